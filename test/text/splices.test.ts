import * as fc from "fast-check";
import { expect, test } from "vitest";
import { applySplices, offsetMapper } from "../../text/splices.ts";

const short = fc.string({ maxLength: 3 });

/** Built from pieces, so that the result and the new place of every kept character are known beforehand. */
const anyEdit = fc.array(fc.tuple(short, short, short), { maxLength: 6 }).map((pieces) => {
	const edit = { before: "", after: "", splices: [], moves: [] };
	for (const [kept, removed, text] of pieces) {
		for (let at = 0; at < kept.length; at++) edit.moves.push([edit.before.length + at, edit.after.length + at]);
		const start = edit.before.length + kept.length;
		edit.splices.push({ start, end: start + removed.length, text });
		edit.before += kept + removed;
		edit.after += kept + text;
	}
	return edit;
});
const forAnyEdit = (check) => fc.assert(fc.property(anyEdit, check), { seed: 1, numRuns: 1000 });

test("splices give the same text in any order, as long as insertions keep theirs", async () => {
	await forAnyEdit(({ before, after, splices }) => {
		const replacements = splices.filter(({ start, end }) => end > start);
		const insertions = splices.filter(({ start, end }) => end === start);
		expect(applySplices(before, [...replacements.toReversed(), ...insertions])).toBe(after);
	});
});

test("kept characters are mapped to their new places, and offsets stay in order", async () => {
	await forAnyEdit(({ before, after, splices, moves }) => {
		const map = offsetMapper(splices);
		expect(moves.map(([from]) => [from, map(from)])).toEqual(moves);
		const all = Array.from({ length: before.length + 1 }, (_, offset) => map(offset));
		expect([all, all.at(-1)]).toEqual([all.toSorted((a, b) => a - b), after.length]);
	});
});

test.for(["0-2 1-3", "0-3 1-1", "2-1", "2-9"])("the splices %s are an error", (spans) => {
	const splices = spans.split(" ").map((span) => ({ start: Number(span[0]), end: Number(span[2]), text: "" }));
	expect(() => applySplices("abc", splices)).toThrow(RangeError);
});
