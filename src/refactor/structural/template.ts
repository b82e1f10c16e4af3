// Writes out the pieces of each match's replacement, with the matches inside them replaced too.
import { MAX_NAMED_BYTES } from "../../../fallback/search/finder.ts";
import type { Part } from "../../../fallback/syntax/ancestry.ts";
import { covering } from "../../../fallback/syntax/node.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import { countBefore } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import type { Piece } from "./merge.ts";

/** New text that has to stay one node, where it stands in the rewritten file. */
export interface Slot extends Span {
	/** The code that it was, or stands for. */
	origin: Span;
	/** Outer slots come first. Those of one rank are the same part of the replacement. */
	rank: number;
	isWhole: boolean;
	match: Merged;
}

export interface Merged extends Span {
	pieces: Piece[];
	/** Keeps the replacement from continuing the line above. */
	separator: string;
}

/** Code that the pattern does not spell, where it stands in the rewritten file. */
export interface KeptCode extends Part {
	origin: Span;
	match: Merged;
}

export interface Rewritten {
	splices: Splice[];
	slots: Slot[];
	kept: KeptCode[];
}

/** Lines that start with `from` get `to` in its place. */
type Shift = { from: string; to: string };

/** A placeholder that is repeated doubles the matches inside it, at each level of nesting. */
const MOST_COPIES = 1000;

/** Its message completes "the replacement would". */
export class TooLarge extends Error {}

const shifted = (indent: string, { from, to }: Shift) =>
	indent.startsWith(from) ? to + indent.slice(from.length) : indent;

/** `matches` are by their start, the outer first. The lines of `strings` are never indented anew. */
export function rewrite({ text, lines }: Source, matches: readonly Merged[], strings: readonly Span[]): Rewritten {
	const result: Rewritten = { splices: [], slots: [], kept: [] };
	const copies = new Map<Merged, number>();
	const ranksPerLevel = matches.reduce((most, { pieces }) => Math.max(most, pieces.length), 0) + 1;
	/** The current replacement. */
	let written = "";
	/** The end of `written` in the new text, and the indentation of the line there. */
	let here = 0;
	let indent = "";
	const indentAt = (offset: number) => lines.indentOf(lines.lineAt(offset));

	const write = (more: string) => {
		written += more;
		here += more.length;
		if (here > MAX_NAMED_BYTES) throw new TooLarge("take it over the limit of 16 MB");
	};
	const copy = (start: number, end: number, shift: Shift) => {
		const code = text.slice(start, end).replace(/(?<=\n)[ \t]*(?=\S|$)/g, (old, at) => {
			if (covering(strings, { start: start + at - 1, end: start + at + 1 })) return old;
			indent = shifted(old, shift);
			return indent;
		});
		write(code);
	};
	const copyRewriting = (span: Span, outer: Merged, shift: Shift, depth: number) => {
		let copied = span.start;
		for (let index = countBefore(matches, span.start); (matches[index]?.start ?? span.end) < span.end; index++) {
			const match = matches[index] as Merged;
			if (match.start < copied || match.end > span.end || match.end - match.start >= outer.end - outer.start) continue;
			copy(copied, match.start, shift);
			fill(match, depth + 1);
			copied = match.end;
		}
		copy(copied, span.end, shift);
	};
	/** The indentation of the line of code that an offset is on. A line that starts inside a string has none. */
	const codeIndentAt = (offset: number): string => {
		const start = lines.startOf(lines.lineAt(offset));
		const string = covering(strings, { start: start - 1, end: start + 1 });
		return string ? codeIndentAt(string.start) : indentAt(offset);
	};
	const fill = (match: Merged, depth: number) => {
		copies.set(match, (copies.get(match) ?? 0) + 1);
		if ((copies.get(match) ?? 0) > MOST_COPIES)
			throw new TooLarge("repeat a nested match over the limit of 1,000 times. Use each placeholder once");
		write(match.separator);
		const whole = { start: here, end: here };
		const rank = depth * ranksPerLevel;
		const shift = { from: codeIndentAt(match.start), to: indent };
		const lineBreak = lines.breakOf(lines.lineAt(match.start));
		let holes = 0;
		for (const piece of match.pieces) {
			const start = here;
			if (piece.kind === "text") write(withLineBreak(piece.text, lineBreak));
			else if (piece.kind === "break") {
				indent = shifted(piece.indent, shift);
				write(withLineBreak(piece.lineBreaks, lineBreak) + indent);
			} else if (piece.kind === "kept") {
				const { span, code = span } = piece;
				copy(span.start, code.start, shift);
				const codeStart = here;
				copyRewriting(code, match, shift, depth);
				if (piece.code) result.kept.push({ start: codeStart, end: here, whole, origin: code, match });
				copy(code.end, span.end, shift);
			} else {
				const from = codeIndentAt(piece.span.start);
				copyRewriting(piece.span, match, { from, to: piece.isInString ? from : indent }, depth);
				holes++;
				if (!piece.isList)
					result.slots.push({ start, end: here, origin: piece.span, rank: rank + holes, isWhole: false, match });
			}
		}
		whole.end = here;
		if (here > whole.start) result.slots.push({ ...whole, origin: match, rank, isWhole: true, match });
	};

	for (const match of matches) {
		const done = result.splices.at(-1)?.end ?? 0;
		if (match.start < done) continue;
		written = "";
		here += match.start - done;
		indent = codeIndentAt(match.start);
		fill(match, 0);
		result.splices.push({ start: match.start, end: match.end, text: written });
	}
	return result;
}
