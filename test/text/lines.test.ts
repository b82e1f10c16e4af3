import * as fc from "fast-check";
import { expect, test } from "vitest";
import { Lines, withLineBreak } from "../../text/lines.ts";

const anyText = fc.string({ unit: fc.constantFrom("a", " ", "\t", "\n", "\r", "\r\n", "😀", "\u2028"), maxLength: 12 });
const forAnyText = (check) => fc.assert(fc.property(anyText, check), { seed: 1, numRuns: 500 });

test("lines and their breaks are those of a plain split", async () => {
	await forAnyText((text) => {
		const lines = new Lines(text);
		const parts = text.split(/\r\n|\r|\n/);
		const breaks = text.match(/\r\n|\r|\n/g) ?? [];
		expect(lines.count).toBe(parts.length - (parts.at(-1) === "" ? 1 : 0));
		for (const [index, part] of parts.entries()) {
			expect([lines.textOf(index + 1), lines.breakOf(index + 1)]).toEqual([
				part,
				breaks[index] ?? breaks.at(-1) ?? "\n",
			]);
		}
		expect(lines.textOf(parts.length + 1)).toBe("");
	});
});

test("an offset becomes a position and comes back, except from inside a CRLF", async () => {
	await forAnyText((text) => {
		const lines = new Lines(text);
		for (let offset = 0; offset <= text.length; offset++) {
			const splitsBreak = text[offset - 1] === "\r" && text[offset] === "\n";
			const position = lines.positionAt(offset);
			expect(lines.offsetAt(position)).toBe(splitsBreak ? offset - 1 : offset);
			expect(lines.placeAt(offset)).toEqual({ line: position.line + 1, column: position.character + 1 });
		}
	});
});

test("a position out of range is clamped to its line, or to the text", () => {
	const lines = new Lines("ab\r\n\t c\n");
	expect([lines.offsetAt({ line: 0, character: 9 }), lines.offsetAt({ line: 9, character: 9 })]).toEqual([2, 8]);
	expect([lines.lastLineOf({ start: 0, end: 4 }), lines.indentOf(2)]).toEqual([1, "\t "]);
});

test("changing the line breaks keeps the lines", async () => {
	await forAnyText((text) => {
		expect(withLineBreak(text, "\r\n").split("\r\n")).toEqual(text.split(/\r\n|\r|\n/));
	});
});
