// Compares guessed outlines with those of the grammars, with each file's extension shown and hidden.
// Usage: node bench/outlines/heuristics.mjs [--show] [--most=N] EXTENSION FOLDER...

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { parseArgs } from "node:util";
import { languageOf } from "../../fallback/heuristics/file-types.ts";
import { guessDeclarations } from "../../fallback/heuristics/heuristics.ts";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { Lines } from "../../text/lines.ts";

const options = { show: { type: "boolean" }, most: { type: "string", default: "200" } };
const { values, positionals } = parseArgs({ options, allowPositionals: true });
const [extension, ...folders] = positionals;
const all = folders
	.flatMap((folder) => readdirSync(folder, { recursive: true, withFileTypes: true }))
	.filter((entry) => entry.isFile() && entry.name.endsWith(`.${extension}`))
	.map((entry) => join(entry.parentPath, entry.name))
	.sort();
const files = all.filter((_, index) => index % Math.ceil(all.length / Number(values.most)) === 0);

/** By the offset of the name: the exact span of each part that an outline would list. */
const spansOf = (declarations, withLocals) =>
	new Map(
		declarations
			.filter(({ isLocal }) => withLocals || !isLocal)
			.flatMap(({ name, parts }) => parts.map((part) => [part.name.start, { name, start: part.start, end: part.end }])),
	);

const analyzer = new Analyzer(GRAMMARS);
const tally = () => ({ expected: 0, exact: 0, wrongSpan: 0, missed: 0, extra: 0, ms: 0 });
const totals = { shown: tally(), hidden: tally() };
let size = 0;
for (const file of files) {
	const text = readFileSync(file, "utf8");
	const declarations = await analyzer.declarations(languageOf(file), text);
	const expected = spansOf(declarations, false);
	const known = spansOf(declarations, true);
	const lines = new Lines(text);
	size += text.length;
	for (const [mode, total] of Object.entries(totals)) {
		const began = performance.now();
		const guesses = guessDeclarations(mode === "shown" ? file : "hidden.unknown", text);
		total.ms += performance.now() - began;
		const note = (outcome, at) => {
			total[outcome]++;
			if (!values.show || outcome === "exact") return;
			console.log(mode, outcome, `${file}:${lines.lineAt(at)}`, lines.textOf(lines.lineAt(at)).trim().slice(0, 90));
		};
		const guessed = spansOf(guesses, true);
		total.expected += expected.size;
		for (const [at, { start, end }] of expected) {
			const guess = guessed.get(at);
			note(!guess ? "missed" : guess.start === start && guess.end === end ? "exact" : "wrongSpan", at);
		}
		for (const at of spansOf(guesses, false).keys()) if (!known.has(at)) note("extra", at);
	}
}
analyzer.stop();
console.log(`${files.length} files, ${(size / 1e6).toFixed(1)} MB`);
for (const [mode, { ms, ...counts }] of Object.entries(totals)) {
	const agreement = ((100 * counts.exact) / counts.expected).toFixed(2);
	console.log(`extension ${mode}: ${agreement}%`, JSON.stringify(counts), `${Math.round((ms * 1e6) / size)} ms/MB`);
}
