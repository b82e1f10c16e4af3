import fs from "node:fs";
import * as fc from "fast-check";
import { expect, test } from "vitest";
import { workspace } from "./workspace.ts";

test("steps go back and forth, and a new change drops the redo steps", async () => {
	const w = workspace({ a: "1" });
	await expect(w.undo("a")).rejects.toThrow("Nothing to undo for a");
	for (const content of "234") await w.commit(w.write("a", content));
	await expect(w.undo("a", { steps: 4 })).rejects.toThrow("only 3 steps");
	await expect(w.undo("a", { steps: 0 })).rejects.toThrow("whole number");
	const { files, operations } = await w.undo("a", { steps: 2 });
	expect(files).toEqual([{ path: w.path("a"), before: Buffer.from("4"), after: Buffer.from("2"), merged: false }]);
	expect(operations.map(({ byAnotherProcess }) => byAnotherProcess)).toEqual([false, false]);
	await w.redo("a");
	expect((await w.store.list(w.path("a"))).map(({ undone }) => undone)).toEqual([true, false, false]);
	await w.commit(w.write("a", "9"));
	await expect(w.redo("a")).rejects.toThrow("Nothing to redo");
});

test("one file of an operation, or all of them unless one has a later step", async () => {
	const w = workspace({ a: "1", b: "1", c: "1" });
	await w.commit(w.write("a", "2"), w.write("b", "2"), w.write("c", "2"));
	await w.commit(w.write("b", "3"));
	await expect(w.undo("a", { allFiles: true })).rejects.toThrow("later step in b");
	expect((await w.undo("a")).otherPaths).toEqual([w.path("b"), w.path("c")]);
	await w.undo("b", { steps: 2, allFiles: true });
	expect(["a", "b", "c"].map(w.read)).toEqual(["1", "1", "1"]);
	await w.commit(w.write("c", "5"));
	await expect(w.redo("a", { allFiles: true })).rejects.toThrow("later step replaced it in c");
	await w.redo("a");
	expect(["a", "b", "c"].map(w.read)).toEqual(["2", "1", "5"]);
});

test("others' edits are kept, and an overlap in any step refuses them all", async () => {
	const w = workspace({ a: "a\nb\nc\n" });
	await w.commit(w.write("a", "A\nb\nc\n"));
	await w.commit(w.write("a", "A\nb\nC\n"));
	w.put("a", "top\nmine\nb\nC\n");
	await expect(w.undo("a", { steps: 2 })).rejects.toThrow(/a was edited.* lines 1-2\./);
	expect(w.read("a")).toBe("top\nmine\nb\nC\n");
	w.put("a", "top\nA\nmine\nC\n");
	expect((await w.undo("a", { steps: 2 })).files[0].merged).toBe(true);
	expect(w.read("a")).toBe("top\na\nmine\nc\n");
});

test("undoing a creation deletes the file and its new folders, unless it changed", async () => {
	const w = workspace();
	await w.commit(w.write("x/y/new", "1"));
	w.put("x/y/new", "1 and mine");
	await expect(w.undo("x/y/new")).rejects.toThrow("changed since");
	w.put("x/y/new", "1");
	await w.undo("x/y/new");
	expect(w.snapshot()).toEqual({});
	w.put("x/y/new", "mine");
	await expect(w.redo("x/y/new")).rejects.toThrow("created by something else");
});

test.each(["a", "lib/b"])("a moved file's whole history is reached through %s", async (name) => {
	const w = workspace({ a: "1", user: "a" });
	const states = [w.snapshot()];
	for (const steps of [
		() => [w.write("a", "2")],
		() => [w.write("a", "3"), w.write("user", "b"), w.move("a", "lib/b")],
		() => [w.write("lib/b", "4")],
	]) {
		await w.commit(...steps());
		states.push(w.snapshot());
	}
	for (const [replay, expected] of [
		[w.undo, [2, 1, 0]],
		[w.redo, [1, 2, 3]],
	]) {
		for (const at of expected) {
			await replay(name, { allFiles: true });
			expect(w.snapshot()).toEqual(states[at]);
		}
	}
	expect(await w.store.list(w.path(name))).toHaveLength(3);
	const { files, moves, otherPaths } = await w.undo(name, { steps: 3 });
	expect(files).toMatchObject([{ path: w.path("a"), before: Buffer.from("4"), after: Buffer.from("1") }]);
	expect([moves, otherPaths]).toEqual([[{ from: w.path("lib/b"), to: w.path("a") }], [w.path("user")]]);
});

test("a folder moves back whole, through any file in it, once later steps in it are undone", async () => {
	const w = workspace({ "d/a": "1\n2\n", "d/b": "1", "d/.hidden": Buffer.of(0, 255) });
	fs.symlinkSync("a", w.path("d/link"));
	const before = w.snapshot();
	await w.commit(w.write("d/a", "one\n2\n"), w.move("d", "e"));
	await w.commit(w.write("e/b", "2"));
	await expect(w.undo("e/a")).rejects.toThrow("later step in e/b");
	await w.undo("e/b");
	await expect(w.undo("e/mistyped")).rejects.toThrow("Nothing to undo");
	w.put("d", "in the way");
	await expect(w.undo("e")).rejects.toThrow("d is in the way");
	fs.rmSync(w.path("d"));
	w.put("e/a", "one\n2\nmine\n");
	await w.undo("e/.hidden");
	expect(w.snapshot()).toEqual({ ...before, "d/a": `${before["d/a"]}mine\n` });
});

test("any operations, fully undone, restore the bytes, and redone give them again", async () => {
	const name = fc.constantFrom("a", "b", "d/a", "d/b", "d/e/a", "f/a");
	const folder = fc.constantFrom("d", "f", "d/e", "g/h");
	const operation = fc.record({
		writes: fc.uniqueArray(fc.tuple(name, fc.option(fc.uint8Array({ maxLength: 8 }), { nil: undefined })), {
			selector: ([file]) => file,
			maxLength: 3,
		}),
		moves: fc.array(fc.oneof(fc.tuple(name, name), fc.tuple(folder, folder)), { maxLength: 2 }),
	});
	const property = fc.asyncProperty(fc.array(operation, { minLength: 3, maxLength: 12 }), async (operations) => {
		const w = workspace({ a: "a", "d/a": "da", "d/b": "db" });
		const made = [];
		for (const { writes, moves } of operations) {
			const before = w.snapshot();
			const count = (await w.store.list()).length;
			const steps = [...writes.map((write) => w.write(...write)), ...moves.map((move) => w.move(...move))];
			await w.commit(...steps).catch((error) => expect(error.message).toMatch(/Changed since|into itself/));
			const listed = await w.store.list();
			if (listed.length === count) expect(w.snapshot()).toEqual(before);
			else made.push({ name: listed[0].paths[0].slice(w.root.length), before, after: w.snapshot() });
		}
		for (const { name, before } of made.toReversed()) {
			await w.undo(name, { allFiles: true });
			expect(w.snapshot()).toEqual(before);
		}
		for (const { name, after } of made) {
			await w.redo(name, { allFiles: true });
			expect(w.snapshot()).toEqual(after);
		}
	});
	await fc.assert(property, { seed: 1, numRuns: 100 });
});
