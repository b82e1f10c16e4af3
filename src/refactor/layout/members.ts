// The separators that new code needs beside a member of a list, or beside what shares its line.

import type { Part } from "../../../fallback/declarations.ts";
import { opensEntry, withoutLineComment } from "../../../fallback/heuristics/snippets.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { endsLine, startsLine } from "./blocks.ts";
import type { Layout } from "./layout.ts";

export interface Anchor {
	symbol: CodeSymbol;
	side: "after" | "before";
}

/** Either lines of code with the changes to the anchor's own separator, or one splice within the anchor's line. */
export type Separated = { code: string; separators: Splice[] } | { inline: Splice };

function isInList({ text }: Source, layout: Layout, part: Part): boolean {
	if (/[;,]/.test(text[part.end - 1] ?? "")) return false;
	if (layout.isOneObject || /^\s*,/.test(text.slice(part.end, part.end + 80))) return true;
	return opensEntry(text.slice(Math.max(0, part.commentStart - 200), part.commentStart));
}

/** A key after a list's dash stands in a column, as the first of its line would. */
export function followsDash({ lines, text }: Source, offset: number): boolean {
	return /^\s*(- +)+$/.test(text.slice(lines.startOf(lines.lineAt(offset)), offset));
}

export function separated(source: Source, layout: Layout, { symbol, side }: Anchor, code: string): Separated {
	const { isEntry = () => true, emptyBody } = layout;
	const isAfter = side === "after";
	const part = (isAfter ? symbol.parts.at(-1) : symbol.parts[0]) as Part;
	const uncommented = withoutLineComment(source, code);
	const comment = code.slice(uncommented.length);
	const isListed = isInList(source, layout, part);
	const takesComma = isListed && isEntry(uncommented);
	const bare = takesComma ? uncommented.replace(/[,;]$/, "") : uncommented;
	const insertion = (at: number, text: string) => ({ start: at, end: at, text });

	const startsOwnLine = startsLine(source, part.commentStart);
	// An indented body that begins on its header's line must end there.
	const sharesLine = isAfter ? !endsLine(source, part) || (emptyBody && !startsOwnLine) : !startsOwnLine;
	if (sharesLine) {
		const indent = source.lines.indentOf(source.lines.lineAt(part.start));
		const text = bare.trimStart();
		const jointAfter = (left: string) =>
			takesComma ? "," : left.endsWith(";") || (left.endsWith("}") && !emptyBody) ? "" : ";";
		if (isAfter) {
			const joint = jointAfter(source.text.slice(part.start, part.end));
			const closing = takesComma || joint !== "" || endsLine(source, part) ? "" : jointAfter(text);
			const rest = comment === "" || endsLine(source, part) ? comment : `${comment}\n${indent}`;
			return { inline: insertion(part.end, `${joint} ${text}${closing}${rest}`) };
		}
		if (followsDash(source, part.start))
			return { inline: insertion(part.start, `${code.trimStart()}\n${/^ */.exec(code)?.[0]}`) };
		const rest = comment === "" ? " " : `${comment}\n${indent}`;
		return { inline: insertion(part.commentStart, text + jointAfter(text) + rest) };
	}

	const ending = (separator: string) => bare + separator + comment;
	if (!isListed) return { code, separators: [] };
	if (!isAfter) return { code: ending(takesComma ? "," : ""), separators: [] };
	const own = /^\s*,|^;/.exec(source.text.slice(part.end, part.end + 80))?.[0].trim();
	if (own === ",") return { code: ending(takesComma ? "," : ""), separators: [] };
	if (own === ";") {
		const separators = takesComma ? [{ start: part.end, end: part.end + 1, text: "," }] : [];
		return { code: ending(takesComma ? ";" : ""), separators };
	}
	const needed = takesComma ? "," : (layout.entriesEnd ?? ";");
	const isAnchorEntry = isEntry(source.text.slice(part.start, part.end));
	return {
		code: ending(takesComma && !isAnchorEntry ? "," : ""),
		separators: isAnchorEntry ? [insertion(part.end, needed)] : [],
	};
}
