import * as fc from "fast-check";
import { expect, test } from "vitest";
import { hunksBetween } from "../../src/changes/store/hunks.ts";
import { merge } from "../../src/changes/store/merge.ts";
import { encode } from "../../text/encoding.ts";

const merged = (...texts) => {
	const result = merge(...texts.map((text) => Buffer.from(text)));
	return Buffer.isBuffer(result) ? result.toString() : result;
};

test.each([
	["neighbouring lines", "a\nb\n", "a\nB\n", "A\nb\n", "A\nB\n"],
	["insertions on both sides of a change", "a\n", "0\na\n1\n", "A\n", "0\nA\n1\n"],
	["appending to an unended last line", "a\r\nb", "a\r\nb\r\nc", "a\r\nB", "a\r\nB\r\nc"],
	["the same edit on both sides", "a\nb\nc\n", "A\nb\nc\n", "A\nb\nC\n", "A\nb\nC\n"],
	["one line changed twice", "a\nb\n", "0\na\nx\n", "a\ny\n", [{ line: 3, endLine: 3 }]],
	["two insertions at one place", "a\n", "a\nx\n", "a\ny\n", [{ line: 2, endLine: 2 }]],
	["an insertion inside a deletion", "a\nb\n", "a\nx\nb\n", "", [{ line: 2, endLine: 2 }]],
	["binary content", "a\0\nb\n", "a\0\nc\n", "b\0\nb\n", undefined],
])("%s", (_name, base, current, wanted, expected) => {
	expect(merged(base, current, wanted)).toEqual(expected);
});

test("edits to different lines merge, byte for byte, in every encoding", async () => {
	const line = fc.record({ by: fc.constantFrom("", "us", "them"), ending: fc.constantFrom("\n", "\r\n", "\r") });
	const encodings = fc.constantFrom("utf8", "utf8-bom", "utf16le", "utf16be", "latin1");
	const property = fc.property(fc.array(line, { maxLength: 30 }), encodings, (lines, encoding) => {
		const version = (...editors) =>
			encode(lines.map(({ by, ending }, at) => `${at}${editors.includes(by) ? "é" : ""}${ending}`).join(""), encoding);
		expect(merge(version(), version("them"), version("us"))).toEqual(version("us", "them"));
	});
	await fc.assert(property, { seed: 1, numRuns: 300 });
});

test("hunks turn the old lines into the new", async () => {
	const lines = fc.array(fc.constantFrom(..."aabbcdefg"), { maxLength: 25 });
	const property = fc.property(lines, lines, (old, now) => {
		const apply = (result, { start, end, lines }) => result.toSpliced(start, end - start, ...lines);
		expect(hunksBetween(old, now).reduceRight(apply, old)).toEqual(now);
	});
	await fc.assert(property, { seed: 1, numRuns: 1000 });
});

test("50,000 changes in a file of 200,000 lines merge", async () => {
	const text = (name) => Array.from({ length: 50_000 }, (_, at) => `f${at}() {\n\t${name}();\n}\n\n`).join("");
	const edited = (name) => text(name).replace("f777()", "mine()");
	expect(merged(text("levy"), edited("levy"), text("tax")) === edited("tax")).toBe(true);
});
