// Fills a replacement in for each match, the matches inside its placeholders included.
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import { type Placeholder, placeholdersIn } from "../../../fallback/shapes/patterns.ts";
import type { Span } from "../../../text/lines.ts";
import { countBefore } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";

/** New text that has to stay one node, where it stands in the rewritten file. */
export interface Slot extends Span {
	/** The code that it was, or stands for. */
	origin: Span;
	/** Outer slots come first. Those of one rank are the same part of the replacement. */
	rank: number;
	isWhole: boolean;
}

export interface Rewriting {
	source: Source;
	/** By their start, the outer first. */
	matches: readonly Shape[];
	template: string;
	/** The placeholders of the pattern. */
	bound: readonly Placeholder[];
	/** Strings of several lines, which are never indented anew. */
	strings: readonly Span[];
}

/** Lines that start with `from` get `to` in its place. */
type Shift = { from: string; to: string };

export function rewrite({ source, matches, template, bound, strings }: Rewriting): {
	splices: Splice[];
	slots: Slot[];
} {
	const { text, lines } = source;
	const holes = placeholdersIn(template).filter((hole) => bound.some(({ name }) => name === hole.name));
	const [splices, slots]: [Splice[], Slot[]] = [[], []];
	/** The current replacement, and where it starts in the new text. */
	let [written, base] = ["", 0];
	const here = () => base + written.length;
	const indentAt = (offset: number) => lines.indentOf(lines.lineAt(offset));
	const shifted = (indent: string, { from, to }: Shift) =>
		indent.startsWith(from) ? to + indent.slice(from.length) : indent;

	const copy = (start: number, end: number, shift: Shift) => {
		const isInString = (offset: number) => (strings[countBefore(strings, offset + 1) - 1]?.end ?? 0) > offset;
		written += text
			.slice(start, end)
			.replace(/(?<=\n)[ \t]*(?=\S)|(?<=\n)[ \t]+$/g, (indent, at) =>
				isInString(start + at - 1) ? indent : shifted(indent, shift),
			);
	};
	const copyRewriting = (span: Span, outer: Shape, shift: Shift, depth: number) => {
		let copied = span.start;
		for (let index = countBefore(matches, span.start); (matches[index]?.start ?? span.end) < span.end; index++) {
			const match = matches[index] as Shape;
			if (match.start < copied || match.end > span.end || match.end - match.start >= outer.end - outer.start) continue;
			copy(copied, match.start, shift);
			fill(match, shifted(indentAt(match.start), shift), depth + 1);
			copied = match.end;
		}
		copy(copied, span.end, shift);
	};
	const fill = (match: Shape, indent: string, depth: number) => {
		const [start, rank] = [here(), depth * (holes.length + 1)];
		const literal = (piece: string) => piece.replace(/\r?\n/g, lines.breakOf(lines.lineAt(match.start)) + indent);
		let copied = 0;
		for (const [index, hole] of holes.entries()) {
			written += literal(template.slice(copied, hole.start));
			copied = hole.end;
			const origin = match.captures[hole.name];
			if (!origin) {
				// An empty list takes its comma along.
				const comma = /^\s*,\s*/.exec(template.slice(copied))?.[0];
				if (comma) copied += comma.length;
				else written = written.slice(0, start - base) + written.slice(start - base).replace(/,\s*$/, "");
				continue;
			}
			const own = /^[ \t]*/.exec(template.slice(template.lastIndexOf("\n", hole.start) + 1))?.[0];
			const at = here();
			copyRewriting(origin, match, { from: indentAt(origin.start), to: indent + own }, depth);
			if (!hole.isList) slots.push({ start: at, end: here(), origin, rank: rank + index + 1, isWhole: false });
		}
		written += literal(template.slice(copied));
		if (here() > start) slots.push({ start, end: here(), origin: match, rank, isWhole: true });
	};

	let growth = 0;
	for (const match of matches) {
		if (match.start < (splices.at(-1)?.end ?? 0)) continue;
		[written, base] = ["", match.start + growth];
		fill(match, indentAt(match.start), 0);
		splices.push({ start: match.start, end: match.end, text: written });
		growth += written.length - (match.end - match.start);
	}
	return { splices, slots };
}
