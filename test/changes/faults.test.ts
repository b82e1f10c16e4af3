import fs from "node:fs";
import { afterEach, expect, test, vi } from "vitest";
import { Refusal } from "../../src/refusal.ts";
import { workspace } from "./workspace.ts";

const CALLS = "appendFile writeFile write open ftruncate truncate rename mkdir rmdir unlink rm lstat readFile readdir";
const FILES = { grows: "short", shrinks: "rather long", goes: "gone", "d/in": "old" };

afterEach(() => vi.restoreAllMocks());

/** Fails the chosen file-system call, and every later one if `lasting`. A failed write leaves half of its bytes. */
async function withFault(at, lasting, run) {
	let count = 0;
	let depth = 0;
	for (const call of CALLS.split(" ")) {
		const real = fs[`${call}Sync`];
		vi.spyOn(fs, `${call}Sync`).mockImplementation((...args) => {
			const mine = depth++ === 0 ? count++ : -1;
			try {
				if (mine !== at && !(lasting && mine > at)) return real(...args);
				if (mine === at && call === "write") real(args[0], args[1], args[2], args[3] >> 1, args[4]);
				if (mine === at && call.match(/^(append|write)File$/)) real(args[0], args[1].slice(0, args[1].length >> 1));
				throw Object.assign(new Error("injected"), { code: "ENOSPC" });
			} finally {
				depth--;
			}
		});
	}
	const error = await run().then(
		() => undefined,
		(thrown) => thrown,
	);
	vi.restoreAllMocks();
	return { error, wasReached: count > at };
}

function stepsIn(w) {
	const writes = { grows: "much longer now", shrinks: "tiny", goes: undefined, "n/m/new": "made", "d/in": "new" };
	return [...Object.entries(writes).map((write) => w.write(...write)), w.move("d", "x/e"), w.move("grows", "d")];
}

test.each([
	["commit", false],
	["commit", true],
	["undo", false],
	["undo", true],
])("a failure at any step of %s leaves all or nothing (lasting: %s)", async (kind, lasting) => {
	const model = workspace(FILES);
	const states = [model.snapshot()];
	await model.commit(...stepsIn(model));
	states.push(model.snapshot());
	const [none, all] = kind === "commit" ? states : states.toReversed();

	let refusals = 0;
	for (let at = 0, wasReached = true; wasReached; at++) {
		const w = workspace(FILES);
		const steps = stepsIn(w);
		if (kind === "undo") await w.commit(...steps);
		const run = () => (kind === "commit" ? w.commit(...steps) : w.undo("shrinks", { allFiles: true }));
		const outcome = await withFault(at, lasting, run);
		wasReached = outcome.wasReached;
		if (lasting) expect((await w.store.recover()).join()).not.toMatch(/Not restored|damaged/);
		expect(w.snapshot(), `at call ${at}`).toEqual(outcome.error ? none : all);
		if (outcome.error) {
			refusals++;
			expect(outcome.error).toBeInstanceOf(Refusal);
			expect(outcome.error.message).toContain("the disk is full");
			await run();
		}
		await (kind === "commit" ? w.undo : w.redo)("shrinks", { allFiles: true });
		expect(w.snapshot()).toEqual(none);
	}
	expect(refusals).toBeGreaterThan(50);
});
