import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import * as fc from "fast-check";
import { describe, expect, test } from "vitest";
import {
	guessDeclarations,
	guessMultilineStrings,
	guessOccurrences,
	isProse,
} from "../../fallback/heuristics/heuristics.ts";
import { Lines } from "../../text/lines.ts";
import { wordOffsets } from "../../text/words.ts";

const folder = join(import.meta.dirname, "../../fixtures/heuristics");
const samples = readdirSync(folder)
	.filter((file) => !file.endsWith(".outline"))
	.sort()
	.map((file) => ({ file, text: readFileSync(join(folder, file), "utf8").replaceAll("\r\n", "\n") }));

function outline(file, text) {
	const lines = new Lines(text);
	return guessDeclarations(file, text).flatMap(({ name, container, kind, parts, bases, isLocal }) =>
		parts.map((part) =>
			[
				`${lines.lineAt(part.start)}-${lines.lastLineOf(part)} ${kind} ${[...container, name].join(".")}`,
				part.signature !== name && `\`${part.signature}\``,
				part.parameterCount !== undefined && `takes ${part.parameterCount}`,
				part.commentStart < part.start && `comment ${lines.lineAt(part.commentStart)}`,
				bases && `bases ${bases.map(({ start, end }) => text.slice(start, end))}`,
				isLocal && "local",
			]
				.filter(Boolean)
				.join(" "),
		),
	);
}

describe("outlines", () => {
	test("of the samples", async () => {
		const all = samples.map(({ file, text }) => [file, ...outline(file, text)].join("\n  "));
		await expect(`${all.join("\n")}\n`).toMatchFileSnapshot(join(folder, "samples.outline"));
	});

	test.each(["\r\n", "\r"])("are the same with %j line breaks", (lineBreak) => {
		for (const { file, text } of samples) {
			expect(outline(file, text.replaceAll("\n", lineBreak)), file).toEqual(outline(file, text));
		}
	});

	test.each([
		["a.js", "function broken() {\n  if (a) {\n}\nfunction whole() {\n}\n"],
		["a.c", "int old(a)\n  int a;\n{\n}\nint whole(void) {\n}\n"],
		["a.pl", 'sub a {\n  s@"@@;\n}\nsub b {\n  s@"@@;\n}\nsub whole {\n}\n'],
		["a.py", "def broken(a:\n    pass\ndef whole():\n    pass\n"],
		["a.lua", "function broken()\n  work()\nfunction whole()\n  work()\nend\n"],
	])("leave out what has no certain end in %s", (file, text) => {
		const functions = guessDeclarations(file, text).filter(({ kind }) => kind === "function");
		expect(functions.map(({ name }) => name)).toEqual(["whole"]);
	});

	test("give the first of several names its own share", () => {
		const [{ parts }] = guessDeclarations("a.js", "let a = f(1, 2), b = 3;");
		expect(parts).toMatchObject([{ start: 0, end: 23, declarator: { start: 4, end: 15 } }]);
	});

	test("survive deep nesting", () => {
		const text = `${"class A {\n".repeat(20_000)}${"}\n".repeat(20_000)}`;
		expect(guessDeclarations("a.java", text)[0].parts[0].end).toBe(text.length - 1);
	});
});

test("roles", () => {
	const text = `import { tax } from "./a";\n// tax\nfunction tax() {}\nf("tax", \`\${tax(1)}\`, a.b.tax(), tax);\n`;
	const spans = wordOffsets(text, "tax").map((start) => ({ start, end: start + 3 }));
	const receiver = text.indexOf("b.tax");
	expect(guessOccurrences("a.unknown", text, spans)).toEqual([
		{ role: "import", isCall: false, module: "./a" },
		{ role: "comment", isCall: false },
		{ role: "declaration", isCall: false },
		{ role: "string", isCall: false },
		{ role: "plain", isCall: true },
		{ role: "member", isCall: true, receiver: { start: receiver, end: receiver + 1 } },
		{ role: "plain", isCall: false },
	]);
});

test("strings that cross lines", () => {
	const text = `def f():\n    """Doc\n    """\n    # '''\n    return '''a\nb''' + "c"\n`;
	const found = guessMultilineStrings("a.py", text).map(({ start, end, isDoc }) => [text.slice(start, end), isDoc]);
	expect(found).toEqual([
		['"""Doc\n    """', true],
		["'''a\nb'''", false],
	]);
});

test("prose", () => {
	const prose = ["docs/a.MD", "LICENSE", "LICENSE-MIT", "a\\yarn.lock", "a.js.map", "a.log.1", ".gitignore"];
	const code = ["license.ts", "CMakeLists.txt", "bin/log", "a.md/b.nim", "Makefile"];
	expect([...prose, ...code].filter(isProse)).toEqual(prose);
	expect(guessDeclarations("a.md", "function f() {}")).toEqual([]);
});

test("in damaged code, spans lie in the text, nest, and hold their names", async () => {
	const piece = fc.constantFrom(..."{}()[]\"'`#;\\\n\r\t é😀", "/*", "end", "\nend\n", '"""', "${", "def f", "class ");
	const edit = fc.tuple(fc.nat(), fc.nat(12), piece);
	const files = [...samples.map(({ file }) => file), "a.ts", "a.py", "a.php", "a.kt", "a.swift", "a.dart", "a.zig"];
	const input = [fc.constantFrom(...samples), fc.option(fc.constantFrom(...files), { freq: 2 }), fc.array(edit)];
	const holds = (sample, other, edits) => {
		const file = other ?? sample.file;
		const text = edits.reduce(
			(text, [at, cut, added]) =>
				text.slice(0, at % (text.length + 1)) + added + text.slice((at % (text.length + 1)) + cut),
			sample.text,
		);
		const parts = guessDeclarations(file, text).flatMap(({ name, parts }) => parts.map((part) => [name, part]));
		for (const [name, { commentStart, start, headStart, name: span, end, body }] of parts) {
			const order = [0, commentStart, start, headStart, span.start, span.end, end, text.length];
			expect(order).toEqual(order.toSorted((a, b) => a - b));
			expect(name !== "" && text.slice(span.start, span.end)).toBe(name);
			expect(!body || (start <= body.start && body.start <= body.end && body.end <= end)).toBe(true);
			expect(parts.filter(([, other]) => start < other.start && other.start < end && end < other.end)).toEqual([]);
		}
		const words = [...text.matchAll(/\w+/g)].map(({ index, 0: word }) => ({ start: index, end: index + word.length }));
		expect(guessOccurrences(file, text, words)).toHaveLength(words.length);
		expect(guessMultilineStrings(file, text).filter(({ end }) => end > text.length)).toEqual([]);
	};
	await fc.assert(fc.property(...input, holds), { seed: 7, numRuns: Number(process.env.FUZZ_RUNS ?? 1500) });
}, 120_000);
