import * as fc from "fast-check";
import { expect, test } from "vitest";
import { differences } from "../../text/differences.ts";
import { applySplices } from "../../text/splices.ts";

test("the splices turn the one text into the other", async () => {
	const text = fc.array(fc.constantFrom("a", "bc", " ", "\n", "😀", "(")).map((pieces) => pieces.join(""));
	await fc.assert(
		fc.property(text, text, (old, fresh) => applySplices(old, differences(old, fresh)) === fresh),
		{ seed: 1, numRuns: 500 },
	);
});

test("a line that only has another break is left alone", () => {
	expect(differences("a\r\nb c\nd\r\n", "a\nb e\nd\n")).toEqual([{ start: 5, end: 6, text: "e" }]);
});
