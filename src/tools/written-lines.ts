// The lines that a change wrote and that its call did not spell out, so that the caller needs no diff.
//
//     src/cart.ts (+1 line)
//      2: import { tax } from "./tax.js";  (and in 12 more files)
import { count } from "../../text/lists.ts";
import { type Splice, writtenSpans } from "../../text/splices.ts";
import type { Draft, EditedFile } from "../changes/draft.ts";
import { type NamePair, withOldNames } from "../changes/name-pairs.ts";
import type { Source } from "../code/source.ts";

const LONGEST_LINE = 200;

/** What the caller knows without being shown. */
export interface Known {
	/** A line that differs in nothing else is only counted. */
	renamed?: NamePair[] | undefined;
	/** Code that the call's arguments hold. */
	given?: string[] | undefined;
}

export interface WrittenLine {
	line: number;
	text: string;
	/** How many other files got the same line. It is listed only for the first. */
	otherFiles: number;
}

/** By the path that each file has after the change. */
export async function writtenLines(draft: Draft, known: Known): Promise<Map<string, WrittenLine[]>> {
	const essence = (text: string) => withOldNames(text, known.renamed).trim();
	const replacedIn = new Map(draft.files.map((file) => [file.to ?? file.from, replacedLines(file).map(essence)]));
	const given = (known.given ?? []).flatMap((text) => text.split(/\r\n?|\n/)).map(essence);
	const elsewhere = new Set([...[...replacedIn.values()].flat(), ...given]);

	const newIn = async (file: EditedFile) => {
		const { after } = file;
		const essenceOf = (line: number) => essence(after.lines.textOf(line));
		const own = new Set([...(replacedIn.get(after.path) ?? []), ""]);
		const fresh = touchedLines(file).filter((line) => !own.has(essenceOf(line)));
		const hasMoved = (line: number) => elsewhere.has(essenceOf(line));
		// An import is news in its file, even if another file has lost the same one.
		const imports = fresh.some(hasMoved) ? await importLines(draft, after) : new Set();
		const marks = draft.marks.in(after.path).filter(({ leftover }) => !leftover);
		const marked = marks.map(({ start = 0 }) => after.lines.lineAt(start));
		const shown = new Set([...fresh.filter((line) => !hasMoved(line) || imports.has(line)), ...marked]);
		return { source: after, lines: [...shown].sort((a, b) => a - b) };
	};
	return folded(await Promise.all(draft.edits.map(newIn)));
}

export function describeLine({ line, text, otherFiles }: WrittenLine): string {
	const shown = text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text;
	return ` ${line}: ${shown}${otherFiles > 0 ? `  (and in ${count(otherFiles, "more file")})` : ""}`;
}

const range = (first: number, last: number) => Array.from({ length: last - first + 1 }, (_, index) => first + index);

/** The old text of the lines that the file's edits touch. */
function replacedLines({ before, to, splices }: Draft["files"][number]): string[] {
	if (!before) return [];
	const { lines, text } = before;
	const spans = to === undefined ? [{ start: 0, end: text.length }] : splices;
	const numbers = spans.flatMap(({ start, end }) => range(lines.lineAt(start), lines.lineAt(end)));
	return [...new Set(numbers)].map((line) => lines.textOf(line));
}

/** The new numbers of the lines that the file's edits wrote, or wrote into. */
export function touchedLines({ before, after: { lines }, splices }: EditedFile): number[] {
	const numbers = writtenSpans(splices).flatMap((span, index) => {
		const { end } = splices[index] as Splice;
		// An edit that ends inside a line also changes what is left of that line.
		const endsInLine = end > before.lines.startOf(before.lines.lineAt(end));
		return range(lines.lineAt(span.start), endsInLine ? lines.lineAt(span.end) : lines.lastLineOf(span));
	});
	return [...new Set(numbers)].filter((line) => line <= lines.count);
}

async function importLines({ view }: Draft, source: Source): Promise<Set<number>> {
	const scopes = (await view.languageOf(source).imports?.scopesOf(view, source)) ?? [];
	const statements = scopes.flatMap(({ section }) => section.statements).filter(({ level }) => level !== "nested");
	const { lines } = source;
	return new Set(statements.flatMap((statement) => range(lines.lineAt(statement.start), lines.lastLineOf(statement))));
}

/** A run of lines that several files got is listed for the first of them. */
function folded(files: readonly { source: Source; lines: number[] }[]): Map<string, WrittenLine[]> {
	const runs = files.flatMap(({ source, lines }) =>
		runsOf(lines).map((run) => ({
			path: source.path,
			lines: run.map((line) => ({ line, text: source.lines.textOf(line).trimEnd(), otherFiles: 0 })),
		})),
	);
	const listed = new Set<(typeof runs)[number]>();
	for (const alike of Map.groupBy(runs, ({ lines }) => lines.map(({ text }) => text.trim()).join("\n")).values()) {
		const [inFirstFile = [], ...inOthers] = Map.groupBy(alike, ({ path }) => path).values();
		for (const run of inFirstFile) listed.add(run);
		const last = inFirstFile.at(-1)?.lines.at(-1);
		if (last) last.otherFiles = inOthers.length;
	}
	const byPath = Map.groupBy(
		runs.filter((run) => listed.has(run)),
		({ path }) => path,
	);
	return new Map([...byPath].map(([path, inFile]) => [path, inFile.flatMap(({ lines }) => lines)]));
}

function runsOf(lines: readonly number[]): number[][] {
	const runs: number[][] = [];
	for (const line of lines) {
		const run = runs.at(-1);
		if (run?.at(-1) === line - 1) run.push(line);
		else runs.push([line]);
	}
	return runs;
}
