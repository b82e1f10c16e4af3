import * as fc from "fast-check";
import { expect, test } from "vitest";
import { escapeRegex, wordOffsets } from "../../text/words.ts";

const RUNS = { seed: 1, numRuns: 2000 };

test("a word is found exactly where splitting the text into identifiers finds it", async () => {
	const anyText = fc.string({
		unit: fc.constantFrom("a", "a", "_", "1", "é", "𝒳", "$", " ", ".", "😀"),
		maxLength: 12,
	});
	const agrees = (text, dollarJoins) => {
		const words = [...text.matchAll(dollarJoins ? /[a_1é𝒳$]+/gu : /[a_1é𝒳]+/gu)];
		for (const word of ["a", ...words.map(String)]) {
			const expected = words.filter((match) => match[0] === word).map((match) => match.index);
			expect(wordOffsets(text, word, dollarJoins)).toEqual(expected);
		}
	};
	await fc.assert(fc.property(anyText, fc.boolean(), agrees), RUNS);
});

test("a name that starts or ends with punctuation needs no boundary there", () => {
	expect(wordOffsets("a.#b a#b #bc", "#b")).toEqual([2, 6]);
	expect(wordOffsets("any", "")).toEqual([]);
});

test("an escaped text matches itself, with and without the Unicode flag", async () => {
	const matchesItself = (text, flags) => {
		expect(new RegExp(`^(?:${escapeRegex(text)})$`, flags).test(text)).toBe(true);
	};
	await fc.assert(fc.property(fc.string(), fc.constantFrom("", "u"), matchesItself), RUNS);
});
