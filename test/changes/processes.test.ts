import { spawn, spawnSync } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join, relative } from "node:path";
import { expect, onTestFinished, test } from "vitest";
import { workspace } from "./workspace.ts";

const OLD = "the old text";

function start(w, task) {
	const child = spawn(process.execPath, [join(import.meta.dirname, "writer-process.ts"), w.root, w.agentDir, task]);
	onTestFinished(() => void child.kill("SIGKILL"));
	return child;
}

async function pausedMidCommit() {
	const w = workspace({ a: OLD, b: OLD, c: OLD, d: OLD });
	const before = w.snapshot();
	const child = start(w, "pause");
	await once(child.stdout, "data");
	const kill = () => child.kill("SIGKILL") && once(child, "exit");
	return { w, before, kill };
}

/** By the path of the file that each is a copy of. */
function copiesNamedIn(notice, w) {
	const folder = /in place are in (.*)\.$/.exec(notice)[1];
	const read = (name) => fs.readFileSync(join(folder, name), "utf8");
	const rows = read("paths.txt")
		.trim()
		.split("\n")
		.map((row) => row.split("\t"));
	return Object.fromEntries(rows.map(([name, path]) => [relative(w.root, path), read(name)]));
}

test("a live commit is left alone; after SIGKILL it is rolled back, torn file included", async () => {
	const { w, before, kill } = await pausedMidCommit();
	expect(await w.store.recover()).toEqual([]);
	await expect(w.store.exclusively(async () => {}, AbortSignal.timeout(50))).rejects.toThrow(/abort/);
	expect([..."abcd"].map(w.read)).toEqual(["new", "new", "new old text", OLD]);
	await kill();
	const notices = await Promise.all([w.store.recover(), w.store.recover()]);
	expect(notices.flat()).toEqual([expect.stringContaining('"four files" was interrupted and has been rolled back.')]);
	expect(copiesNamedIn(notices.flat()[0], w)).toEqual({ a: "new", b: "new", c: "new old text" });
	expect([w.snapshot(), await w.store.list()]).toEqual([before, []]);
});

test("a waiter takes over from a killed holder, and spares a file edited since", async () => {
	const { w, kill } = await pausedMidCommit();
	const seen = w.store.exclusively(async () => [..."abcd"].map(w.read));
	w.put("b", "mine");
	await kill();
	expect(await seen).toEqual([OLD, "mine", OLD, OLD]);
	const [notice] = await w.store.recover();
	expect(notice).toContain("b (it has changed since)");
	expect(copiesNamedIn(notice, w).b).toBe(OLD);
});

test.each([
	["finished it", "abcd", ["new", "new", "new", "new"], /not rolled back\.$/],
	["made it in a file that it never reached", "d", ["new", "new", OLD, "new"], /missing from 1 file: c\./],
	["saved it again in a file that it had reached", "a", ["new", "new", OLD, OLD], /missing from 2 files: c, d\./],
])("an interrupted change stays where someone has %s", async (_, saved, contents, says) => {
	const { w, kill } = await pausedMidCommit();
	await kill();
	for (const name of saved) w.put(name, "new");
	const [notice] = await w.store.recover();
	expect([..."abcd"].map(w.read)).toEqual(contents);
	expect(notice).toMatch(/carried on by hand/);
	expect(notice).toMatch(says);
	expect(await w.store.recover()).toEqual([]);
});

test("a file that was never reached is left alone, even if it looks torn", async () => {
	const { w, kill } = await pausedMidCommit();
	await kill();
	w.put("d", "new old text");
	await w.store.recover();
	expect([..."abcd"].map(w.read)).toEqual([OLD, OLD, OLD, "new old text"]);
});

test.each([
	["at once", 0, [OLD, OLD, OLD, OLD]],
	["an hour later", 3600, ["new", "new", OLD, "new"]],
])("with no receipts, a file that has the new text %s is judged by its time", async (_, seconds, contents) => {
	const { w, kill } = await pausedMidCommit();
	await kill();
	fs.rmSync(join(w.store.folder, "history/journal.receipts"));
	w.put("d", "new");
	fs.utimesSync(w.path("d"), Date.now() / 1000, Date.now() / 1000 + seconds);
	await w.store.recover();
	expect([..."abcd"].map(w.read)).toEqual(contents);
});

test("the command tells of a recovery even when its reply is exact code", async () => {
	const { w, kill } = await pausedMidCommit();
	await kill();
	w.put("f.js", "function f() {}\n");
	const command = [join(import.meta.dirname, "../../src/hosts/cli/bin.mjs"), "replace_function"];
	const { stdout, stderr } = spawnSync(process.execPath, [...command, '{"path": "f.js", "name": "f"}'], {
		cwd: w.root,
		env: { ...process.env, PI_CODING_AGENT_DIR: w.agentDir },
		encoding: "utf8",
	});
	expect([stdout, stderr]).toEqual(["function f() {}\n", expect.stringContaining("has been rolled back")]);
});

test("a dead holder's claim does not block when its process id is in use again", async () => {
	const { w, before, kill } = await pausedMidCommit();
	await kill();
	const folder = join(w.store.folder, "lock");
	const [claim] = fs.readdirSync(folder);
	const reused = join(folder, claim.replace(/-\d+-/, `-${process.pid}-`));
	fs.renameSync(join(folder, claim), reused);
	if (process.platform !== "linux") fs.utimesSync(reused, 0, 0);
	await w.store.recover();
	expect(w.snapshot()).toEqual(before);
});

test("two processes lose no update and share one history", async () => {
	const w = workspace({ counter: "0" });
	const exits = await Promise.all([start(w, "count"), start(w, "count")].map((child) => once(child, "exit")));
	expect([exits.map(([code]) => code), w.read("counter")]).toEqual([[0, 0], "80"]);
	const { operations } = await w.undo("counter", { steps: 80 });
	expect([operations[0].byAnotherProcess, w.read("counter")]).toEqual([true, "0"]);
});
