// A declaration as a block of lines, and how to take one out without leaving a hole.

import { commentMark, opensEnum, withoutLineComment } from "../../../fallback/heuristics/snippets.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import type { Layout } from "./layout.ts";

const isBlankLine = ({ lines }: Source, line: number): boolean => lines.textOf(line).trim() === "";

/** The nearest lines with text above `first` and below `last`. Where there is none, it lies outside the file. */
export function linesAround(source: Source, first: number, last: number, isEmpty = isBlankLine): [number, number] {
	let above = first - 1;
	let below = last + 1;
	while (above >= 1 && isEmpty(source, above)) above--;
	while (below <= source.lines.count && isEmpty(source, below)) below++;
	return [above, below];
}

export function startsLine({ lines, text }: Source, offset: number): boolean {
	return text.slice(lines.startOf(lines.lineAt(offset)), offset).trim() === "";
}

/** Nothing follows on its last line but a separator and a comment. */
export function endsLine(source: Source, span: Span): boolean {
	const { lines, text } = source;
	const rest = text
		.slice(span.end, Math.max(span.end, lines.endOf(lines.lastLineOf(span))))
		.replace(/^[ \t]*[,;]?[ \t]*(?:\/\*.*?\*\/[ \t]*)*/, "");
	return rest === "" || commentMark(source).test(rest);
}

/** The symbol's stretches of text with their comments, to the end of the line. Parts that follow each other are one. */
export function blocksOf(symbol: { source: Source; parts: readonly (Span & { commentStart: number })[] }): Span[] {
	const { source, parts } = symbol;
	const blocks: Span[] = [];
	for (const part of parts) {
		const end = endsLine(source, part)
			? Math.max(part.end, source.lines.endOf(source.lines.lastLineOf(part)))
			: part.end;
		const last = blocks.at(-1);
		if (last && source.text.slice(last.end, Math.max(last.end, part.commentStart)).trim() === "")
			last.end = Math.max(last.end, end);
		else blocks.push({ start: part.commentStart, end });
	}
	return blocks;
}

/** Removes a block with the blank lines that only set it apart. */
export function removalOf(source: Source, block: Span, layout: Layout): Splice[] {
	const { lines, text } = source;
	const first = lines.lineAt(block.start);
	const last = lines.lastLineOf(block);
	if (!startsLine(source, block.start) || !endsLine(source, block)) return [inlineRemoval(source, block, layout)];

	const [above, below] = linesAround(source, first, last);
	const depth = lines.indentOf(first).length;
	const isFirst = above < 1 || lines.indentOf(above).length < depth;
	const isLast = below > lines.count || lines.indentOf(below).length < depth;
	if (layout.emptyBody && depth > 0 && isAloneInBody(source, first, last))
		return [{ ...block, text: layout.emptyBody }];

	const keepsAbove = isLast ? false : isFirst || first - above >= below - last;
	const [from, to] = keepsAbove ? [first, below] : [above + 1, below > lines.count ? below : last + 1];
	const isUnended = to > lines.count && !/[\r\n]$/.test(text);
	const start = isUnended && from > 1 ? lines.endOf(from - 1) : lines.startOf(from);
	const removal = { start, end: lines.startOf(to), text: "" };
	const comma = above >= 1 ? /,(?=\s*(\/\/[^"']*)?$)/.exec(lines.textOf(above)) : null;
	const separator = withoutLineComment(source, text.slice(block.start, block.end)).at(-1);
	const endsConstants = separator === ";" && layout.entriesEnd === ";";
	if (!comma) {
		const isOnlyConstant = endsConstants && !isLast && above >= 1 && opensEnum(lines.textOf(above));
		return [isOnlyConstant ? { ...block, text: ";" } : removal];
	}
	const at = lines.startOf(above) + comma.index;
	// An enum's last constant hands its `;` to the one before it.
	if (endsConstants) return [{ start: at, end: at + 1, text: ";" }, removal];
	// The last of a list takes the comma before it along, unless the list has one at its end.
	const isLastEntry = isLast && separator !== "," && separator !== ";" && /^\s*[}\]]/.test(lines.textOf(below));
	return isLastEntry ? [{ start: at, end: at + 1, text: "" }, removal] : [removal];
}

function isAloneInBody(source: Source, first: number, last: number): boolean {
	const { lines } = source;
	const [above, below] = linesAround(source, first, last, (_, line) => /^\s*(#|$)/.test(lines.textOf(line)));
	const depth = lines.indentOf(first).length;
	const opens = above >= 1 && lines.indentOf(above).length < depth && /:\s*(#.*)?$/.test(lines.textOf(above));
	return opens && (below > lines.count || lines.indentOf(below).length < depth);
}

/** For what shares its line: an entry of a list, or one of several statements. */
export function inlineRemoval({ text }: Source, { start, end }: Span, { emptyBody }: Layout = {}): Splice {
	const before = text.slice(Math.max(0, start - 200), start);
	const following = /^\s*,\s*|^[ \t]*;[ \t]*/.exec(text.slice(end, end + 200));
	// The last entry of a list, or a variable after its type's braces, leaves the `;` of the statement.
	const endsList = following?.[0].includes(";") && /,\s*$|\}[ \t]*$/.test(before);
	if (following && !endsList) return { start, end: end + following[0].length, text: "" };
	if (emptyBody && /:[ \t]*$/.test(before)) return { start, end, text: emptyBody };
	// The next key of a dashed list's item moves up to the dash.
	const dashes = /(?:^|[\r\n])( *(?:- +)+)$/.exec(before)?.[1];
	const nextKey = dashes && new RegExp(`^\\s*[\\r\\n] {${dashes.length}}(?=[^\\s#])`).exec(text.slice(end, end + 200));
	if (nextKey) return { start, end: end + nextKey[0].length, text: "" };
	const leading = /\s*,\s*$|[ \t]*$/.exec(before)?.[0] ?? "";
	const opensLine = /(^|[\r\n])[ \t]*$/.test(before) && !leading.includes(",");
	if (!opensLine) return { start: start - leading.length, end, text: "" };
	return { start, end: end + (/^[ \t]*/.exec(text.slice(end, end + 200))?.[0].length ?? 0), text: "" };
}

/** Joins removals that touch or overlap, as those of neighbouring blocks do. */
export function mergeRemovals(splices: readonly Splice[]): Splice[] {
	const merged: Splice[] = [];
	for (const splice of splices.toSorted((a, b) => a.start - b.start)) {
		const last = merged.at(-1);
		if (last && splice.start < last.end) last.end = Math.max(last.end, splice.end);
		else merged.push({ ...splice });
	}
	return merged;
}
