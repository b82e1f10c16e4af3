// What can be said about a text without a grammar. Everything here is synchronous, pure and linear in the text.
import type { Span } from "../../text/lines.ts";
import type { Declaration, MultilineString, Occurrence } from "../declarations.ts";
import { isProse } from "./files.ts";
import { dialectOf } from "./infer.ts";
import { occurrencesOf } from "./occurrences.ts";
import { declarationsOf } from "./outline.ts";
import { readSource } from "./source.ts";

export { isProse };

/** Flat, in source order, parents before children. A declaration whose end is in doubt is left out. */
export function guessDeclarations(path: string, text: string): Declaration[] {
	return isProse(path) ? [] : declarationsOf(readSource(text, dialectOf(path, text)));
}

/** One for each span, which is a whole word. In prose, every word is a comment. */
export function guessOccurrences(path: string, text: string, spans: Span[]): Occurrence[] {
	if (spans.length === 0 || isProse(path)) return spans.map(() => ({ role: "comment", isCall: false }));
	return occurrencesOf(readSource(text, dialectOf(path, text)), spans);
}

export function guessMultilineStrings(path: string, text: string): MultilineString[] {
	if (isProse(path)) return [];
	const { strings, code, dialect } = readSource(text, dialectOf(path, text));
	const isDoc = (start: number) => {
		if (!/^("""|''')/.test(text.slice(start, start + 3))) return false;
		const before = code.slice(Math.max(0, start - 200), start).trimEnd();
		return /@(module|type)?doc$/.test(before) || (dialect.blocks === "indent" && /(^|:)$/.test(before));
	};
	return strings
		.filter(({ start, end }) => /[\r\n]/.test(text.slice(start, end)))
		.map(({ start, end }) => ({ start, end, isDoc: isDoc(start) }));
}
