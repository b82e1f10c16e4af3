// Adds and removes a file's imports, in the order and the groups that it has.

import type { Splice } from "../../../text/splices.ts";
import type { JavaFile } from "./files.ts";
import type { Import } from "./syntax/facts.ts";

export type Wanted = Pick<Import, "path" | "isStatic" | "isWildcard">;

export const spelt = ({ path, isStatic, isWildcard }: Wanted): string =>
	`import ${isStatic ? "static " : ""}${path}${isWildcard ? ".*" : ""};`;

function sharedWords(a: Wanted, b: Wanted): number {
	const others = b.path.split(".");
	const differs = a.path.split(".").findIndex((word, index) => word !== others[index]);
	return differs < 0 ? others.length : differs;
}

/** Beside the import that is most like it. */
function insert(rows: Row[], entry: Wanted): void {
	const row = { entry, text: spelt(entry) };
	const peers = rows.filter((each) => each.entry?.isStatic === entry.isStatic) as Required<Row>[];
	if (peers.length === 0) {
		const gap = rows.some((each) => each.entry) ? [{ text: "" }] : [];
		entry.isStatic ? rows.unshift(row, ...gap) : rows.push(...gap, row);
		return;
	}
	const most = Math.max(...peers.map((each) => sharedWords(each.entry, entry)));
	const alike = peers.filter((each) => sharedWords(each.entry, entry) === most);
	const previous = alike.findLast((each) => each.entry.path < entry.path);
	rows.splice(previous ? rows.indexOf(previous) + 1 : rows.indexOf(alike[0] as Row), 0, row);
}

/** A line among the imports. */
interface Row {
	entry?: Wanted;
	text: string;
}

export function importSplices(file: JavaFile, added: readonly Wanted[], removed: readonly Import[]): Splice[] {
	const { source, imports, clause } = file;
	const { lines, text } = source;
	const kept = new Set(imports.filter((entry) => !removed.includes(entry)).map(spelt));
	const fresh = [...new Map(added.map((entry) => [spelt(entry), entry]))].filter(([key]) => !kept.has(key));
	if (fresh.length === 0 && removed.length === 0) return [];
	const lineBreak = lines.breakOf(1) || "\n";
	const first = imports[0];
	const last = imports.at(-1);
	const rows: Row[] = [];
	for (const [index, entry] of imports.entries()) {
		const next = imports[index + 1];
		const [remark = "", ...between] = text.slice(entry.end, next?.start ?? entry.end).split(/\r\n?|\n/);
		rows.push({ entry, text: text.slice(entry.start, entry.end) + remark.trimEnd() });
		rows.push(...between.slice(0, -1).map((line) => ({ text: line })));
	}
	for (const [, entry] of fresh) insert(rows, entry);
	const left = rows.filter(({ entry }) => !removed.includes(entry as Import));
	const isSpare = ({ text }: Row, index: number) => text === "" && !left[index - 1]?.text;
	const block = left
		.flatMap((row, index) => (isSpare(row, index) ? [] : row.text))
		.join(lineBreak)
		.trimEnd();
	const blanksAfter = (at: number) => text.length - at - text.slice(at).trimStart().length;
	if (first && last && block) return [narrowed(text, { start: first.start, end: last.end, text: block })];
	if (first && last) {
		const before = text.slice(0, first.start).trimEnd().length;
		return [
			before > 0
				? { start: before, end: last.end, text: "" }
				: { start: 0, end: last.end + blanksAfter(last.end), text: "" },
		];
	}
	if (!clause) return [{ start: headerEnd(file), end: headerEnd(file), text: block + lineBreak.repeat(2) }];
	const line = lines.lineAt(clause.end);
	const isAlone = (file.declarations[0]?.start ?? Infinity) > lines.endOf(line);
	const at = isAlone ? lines.endOf(line) : clause.end;
	const isApart = !isAlone || line >= lines.count || lines.textOf(line + 1).trim() === "";
	return [{ start: at, end: at, text: lineBreak.repeat(2) + block + (isApart ? "" : lineBreak) }];
}

/** Without the lines that stay, so that their old errors are known again. */
function narrowed(old: string, { start, end, text }: Splice): Splice {
	let head = 0;
	let tail = 0;
	const most = Math.min(end - start, text.length);
	while (head < most && old[start + head] === text[head]) head++;
	while (head > 0 && text[head - 1] !== "\n") head--;
	while (tail < most - head && old[end - tail - 1] === text.at(-tail - 1)) tail++;
	while (tail > 0 && !"\r\n".includes(old.charAt(end - tail))) tail--;
	return { start: start + head, end: end - tail, text: text.slice(head, text.length - tail) };
}

/** After a licence comment, which a blank line parts from the code. */
export function headerEnd({ source: { text }, clause, imports }: JavaFile): number {
	return (
		clause?.start ?? imports[0]?.start ?? /^\/\*(?:(?!\*\/)[\s\S])*\*\/[ \t]*\r?\n\s*\n/.exec(text)?.[0].length ?? 0
	);
}

export function clauseSplices(file: JavaFile, name: string): Splice[] {
	const { clause, source } = file;
	if (name === file.package) return [];
	if (clause && name) return [{ start: clause.name.start, end: clause.name.end, text: name }];
	if (clause)
		return [
			{ start: clause.start, end: source.text.length - source.text.slice(clause.end).trimStart().length, text: "" },
		];
	return [
		{
			start: headerEnd(file),
			end: headerEnd(file),
			text: `package ${name};${(source.lines.breakOf(1) || "\n").repeat(2)}`,
		},
	];
}
