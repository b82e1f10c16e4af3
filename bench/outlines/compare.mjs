// Compares our outlines of a folder's files with those of an independent source, by name and line.

import { readdirSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { languageOf } from "../../fallback/heuristics/file-types.ts";
import { Analyzer } from "../../fallback/process/analyzer.ts";
import { GRAMMARS } from "../../src/languages/index.ts";
import { Lines } from "../../text/lines.ts";

export function filesOf(folder, language) {
	return readdirSync(folder, { recursive: true, withFileTypes: true })
		.filter((entry) => entry.isFile() && language.split(",").includes(languageOf(entry.name)))
		.map((entry) => join(entry.parentPath, entry.name))
		.sort();
}

/**
 * `theirs(file, text)` gives `{ name, line, endLine?, isOptional? }` for each declaration. `line` is that of the name or
 * of the start. An optional one may confirm one of ours, but is not asked of us. `isCompared` picks among ours.
 * Prints the totals; with VERBOSE set, each difference too.
 */
export async function compare(files, theirs, isCompared = () => true) {
	const analyzer = new Analyzer(GRAMMARS);
	const totals = { files: 0, flagged: 0, theirs: 0, found: 0, ours: 0, confirmed: 0, ends: 0, sameEnds: 0 };
	const note = (...words) => process.env.VERBOSE && console.log(...words);
	for (const file of files) {
		const text = readFileSync(file, "utf8").replace(/^\uFEFF/, "");
		const lines = new Lines(text);
		const lineAt = (offset) => lines.placeAt(offset).line;
		const ours = (await analyzer.declarations(languageOf(file), text)).flatMap((declaration) =>
			declaration.parts.map((part) => ({ declaration, part, lines: [lineAt(part.name.start), lineAt(part.start)] })),
		);
		const byName = Map.groupBy(ours, ({ declaration }) => declaration.name.replace(/\s/g, ""));
		for (const { name, line, endLine, isOptional } of await theirs(file, text)) {
			const match = byName.get(name.replace(/\s/g, ""))?.find((one) => !one.isConfirmed && one.lines.includes(line));
			if (match) match.isConfirmed = true;
			if (isOptional) continue;
			totals.theirs++;
			if (match) totals.found++;
			else note("missing", `${file}:${line}`, name);
			if (!match || endLine === undefined) continue;
			totals.ends++;
			if (lineAt(match.part.end - 1) === endLine) totals.sameEnds++;
			else note("end", `${file}:${line}`, name, lineAt(match.part.end - 1), endLine);
		}
		for (const one of ours.filter(({ declaration }) => !declaration.isLocal && isCompared(declaration))) {
			totals.ours++;
			if (one.isConfirmed) totals.confirmed++;
			else note("extra", `${file}:${one.lines[0]}`, one.declaration.name, one.declaration.kind);
		}
		const problems = await analyzer.problems(languageOf(file), text);
		totals.files++;
		if (problems.length > 0) totals.flagged++;
		for (const { start, message } of problems.slice(0, 2)) note("problem", `${file}:${lineAt(start)}`, message);
	}
	await analyzer.stop();
	const share = (part, whole) => `${part}/${whole} (${whole ? ((100 * part) / whole).toFixed(1) : "-"}%)`;
	console.log(`theirs that we find: ${share(totals.found, totals.theirs)}`);
	console.log(`ours that they have: ${share(totals.confirmed, totals.ours)}`);
	console.log(`same end line: ${share(totals.sameEnds, totals.ends)}`);
	console.log(`files with a syntax problem: ${share(totals.flagged, totals.files)}`);
}
