import { chmodSync } from "node:fs";
import { expect, test } from "vitest";
import { stillAlive } from "./processes.ts";
import { lines, project, TYPESCRIPT } from "./project.ts";

const isWindows = process.platform === "win32";

test("a snapshot shows added, removed and edited files", () => {
	const workspace = project({ "kept.txt": "a", "gone.txt": "a", "deep/edited.txt": "a" });
	const before = workspace.snapshot();
	workspace.remove("gone.txt").write({ "kept.txt": "a", "deep/edited.txt": "b", ".new": "" });
	expect(workspace.changedSince(before)).toEqual([".new", "deep/edited.txt", "gone.txt"]);
});

test.skipIf(isWindows)("a snapshot shows a changed mode", () => {
	const workspace = project({ "run.sh": "" });
	const before = workspace.snapshot();
	chmodSync(workspace.path("run.sh"), 0o755);
	expect(workspace.changedSince(before)).toEqual(["run.sh"]);
});

test("the compiler and Python really run", () => {
	const workspace = project({ ...TYPESCRIPT, "a.ts": "export const a = 1;", "a.py": lines("print(6 * 7)") });
	expect(workspace.tscErrors()).toEqual([]);
	expect(workspace.write({ "a.ts": "export const a: string = 1;" }).tscErrors()).toEqual([
		expect.stringMatching(/TS2322/),
	]);
	expect(workspace.python("a.py").trim()).toBe("42");
});

test("real Pi answers a batch in order, and ok and refused tell the outcomes apart", async () => {
	const pi = project({ "a.txt": "one\u2028line", "b.txt": "two" }).pi({ extensions: [] });
	const replies = await pi.batch(["a.txt", "b.txt"].map((path) => ["read", { path }]));
	expect(replies.map(({ text }) => text)).toEqual(["one\u2028line", "two"]);
	await pi.refused("read", { path: "c.txt" }, /c\.txt/);
	await expect(pi.ok("read", { path: "c.txt" })).rejects.toThrow(/read failed/);
	await expect(pi.refused("read", { path: "b.txt" }, /two/)).rejects.toThrow(/not refused/);
	expect(pi.rpc.noise).toBe("");
});

test.skipIf(isWindows)("Pi's children are listed, and a call to a Pi that ends fails", async () => {
	const pi = project().pi({ extensions: [] });
	const outcome = pi.call("bash", { command: "sleep 20" }).catch((error) => error);
	const sleepers = () => pi.children().filter(({ command }) => command.includes("sleep 20"));
	await expect.poll(sleepers, { timeout: 60_000 }).not.toEqual([]);
	const children = sleepers();
	expect(stillAlive(children)).toEqual(children);
	await pi.kill("SIGTERM");
	expect(await outcome).toBeInstanceOf(Error);
	await expect.poll(() => stillAlive(children), { timeout: 60_000 }).toEqual([]);
});
