import { spawn } from "node:child_process";
import { once } from "node:events";
import fs from "node:fs";
import { join } from "node:path";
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

test("a live commit is left alone; after SIGKILL it is rolled back, torn file included", async () => {
	const { w, before, kill } = await pausedMidCommit();
	expect(await w.store.recover()).toEqual([]);
	await expect(w.store.exclusively(async () => {}, AbortSignal.timeout(50))).rejects.toThrow(/abort/);
	expect([..."abcd"].map(w.read)).toEqual(["new", "new", "new old text", OLD]);
	await kill();
	const notices = await Promise.all([w.store.recover(), w.store.recover()]);
	expect(notices.flat()).toEqual(['The change "four files" was interrupted and has been rolled back.']);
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
	expect(fs.readFileSync(join(/contents are in (.*)\.$/.exec(notice)[1], "1-b"), "utf8")).toBe(OLD);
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
