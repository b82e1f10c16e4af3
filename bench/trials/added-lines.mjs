// The lines that a move adds beyond plain imports: imports for an effect or inside a function, aliases, and copies.
import { globSync, readFileSync } from "node:fs";
import { join } from "node:path";
import { differences } from "../../test/support/snapshot.ts";

/** A line that gains `export`, or whose names get another qualifier or module, is the same line. */
const essenceOf = (line) => line.replace(/^export |^from \S+ |\b(\w+\.)+/g, "");
const aliasesIn = (line) => line.match(/[\w*]+ as \w+/g) ?? [];

/** The text of each source file, by its path. */
export function sourcesOf({ root, extensions }) {
	const files = globSync(`**/*${extensions}`, { cwd: root, exclude: ["node_modules"] });
	return new Map(files.map((file) => [file, readFileSync(join(root, file), "utf8")]));
}

/** The lines of the files that are not blank, and the aliases that their plain imports give. */
function contentsOf(subject, sources, files) {
	const code = [];
	const aliases = [];
	for (const file of files) {
		const source = sources.get(file) ?? "";
		const imports = subject.plainImports(source);
		for (const [index, line] of source.split(/\r?\n/).entries()) {
			const isImport = imports.some(([first, last]) => first <= index + 1 && index + 1 <= last);
			if (isImport) aliases.push(...aliasesIn(line).map((text) => ({ file, text })));
			else if (line.trim() !== "") code.push({ file, text: line.trim() });
		}
	}
	return { code, aliases };
}

/** `before` and `after` come from `sourcesOf`. Each line is given with its file. */
export function addedLines(subject, before, after) {
	const files = differences(before, after);
	const old = contentsOf(subject, before, files);
	const fresh = contentsOf(subject, after, files);
	const unmatched = Map.groupBy(old.code, ({ text }) => essenceOf(text));
	const code = fresh.code.filter(({ text }) => !unmatched.get(essenceOf(text))?.pop());
	const aliases = fresh.aliases.filter(({ text }) => !old.aliases.some((each) => each.text === text));
	return [...code, ...aliases].map(({ file, text }) => `${file}: ${text}`);
}
