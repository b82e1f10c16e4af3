// Writes out the pieces of each match's replacement, with the matches inside them replaced too.
//
//     With `wrap($X)` as `[$X]`:   wrap(wrap(1))   →   [[1]]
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
export function rewrite(source: Source, matches: readonly Merged[], strings: readonly Span[]): Rewritten {
	const writer = new ReplacementWriter(source, matches, strings);
	for (const match of matches) writer.replace(match);
	return writer.result;
}

/** A match whose replacement is being written. */
interface Filling {
	match: Merged;
	/** How many matches lie around it. */
	depth: number;
	shift: Shift;
	/** Its replacement in the new text. The end is set once all is written. */
	whole: Span;
}

class ReplacementWriter {
	readonly result: Rewritten = { splices: [], slots: [], kept: [] };
	readonly #source: Source;
	readonly #matches: readonly Merged[];
	readonly #strings: readonly Span[];
	readonly #ranksPerLevel: number;
	readonly #copies = new Map<Merged, number>();
	/** The current replacement. */
	#written = "";
	/** The end of `#written` in the new text, and the indentation of the line there. */
	#here = 0;
	#indent = "";

	constructor(source: Source, matches: readonly Merged[], strings: readonly Span[]) {
		this.#source = source;
		this.#matches = matches;
		this.#strings = strings;
		this.#ranksPerLevel = matches.reduce((most, { pieces }) => Math.max(most, pieces.length), 0) + 1;
	}

	/** A match inside an earlier one is skipped, as it was written with that. */
	replace(match: Merged): void {
		const done = this.result.splices.at(-1)?.end ?? 0;
		if (match.start < done) return;
		this.#written = "";
		this.#here += match.start - done;
		this.#indent = this.#codeIndentAt(match.start);
		this.#fill(match, 0);
		this.result.splices.push({ start: match.start, end: match.end, text: this.#written });
	}

	#fill(match: Merged, depth: number): void {
		this.#countCopy(match);
		this.#write(match.separator);
		const { lines } = this.#source;
		const whole = { start: this.#here, end: this.#here };
		const shift = { from: this.#codeIndentAt(match.start), to: this.#indent };
		const filling = { match, depth, shift, whole };
		const rank = depth * this.#ranksPerLevel;
		const lineBreak = lines.breakOf(lines.lineAt(match.start));
		let holes = 0;
		for (const piece of match.pieces) {
			if (piece.kind === "text") this.#write(withLineBreak(piece.text, lineBreak));
			else if (piece.kind === "break") {
				this.#indent = shifted(piece.indent, shift);
				this.#write(withLineBreak(piece.lineBreaks, lineBreak) + this.#indent);
			} else if (piece.kind === "kept") this.#writeKept(piece, filling);
			else this.#writeCapture(piece, filling, rank + ++holes);
		}
		whole.end = this.#here;
		if (whole.end > whole.start) this.result.slots.push({ ...whole, origin: match, rank, isWhole: true, match });
	}

	#countCopy(match: Merged): void {
		const copies = (this.#copies.get(match) ?? 0) + 1;
		this.#copies.set(match, copies);
		if (copies > MOST_COPIES)
			throw new TooLarge("repeat a nested match over the limit of 1,000 times. Use each placeholder once");
	}

	#writeKept(piece: Extract<Piece, { kind: "kept" }>, filling: Filling): void {
		const { match, shift, whole } = filling;
		const { span, code = span } = piece;
		this.#copy(span.start, code.start, shift);
		const start = this.#here;
		this.#copyRewriting(code, filling, shift);
		if (piece.code) this.result.kept.push({ start, end: this.#here, whole, origin: code, match });
		this.#copy(code.end, span.end, shift);
	}

	#writeCapture(piece: Exclude<Piece, { kind: "text" | "break" | "kept" }>, filling: Filling, rank: number): void {
		const start = this.#here;
		const from = this.#codeIndentAt(piece.span.start);
		this.#copyRewriting(piece.span, filling, { from, to: piece.isInString ? from : this.#indent });
		if (piece.isList) return;
		this.result.slots.push({ start, end: this.#here, origin: piece.span, rank, isWhole: false, match: filling.match });
	}

	/** Copies old code, and replaces the matches inside it. */
	#copyRewriting(span: Span, { match: outer, depth }: Filling, shift: Shift): void {
		const matches = this.#matches;
		let copied = span.start;
		for (let index = countBefore(matches, span.start); (matches[index]?.start ?? span.end) < span.end; index++) {
			const match = matches[index] as Merged;
			if (match.start < copied || match.end > span.end || match.end - match.start >= outer.end - outer.start) continue;
			this.#copy(copied, match.start, shift);
			this.#fill(match, depth + 1);
			copied = match.end;
		}
		this.#copy(copied, span.end, shift);
	}

	#copy(start: number, end: number, shift: Shift): void {
		const code = this.#source.text.slice(start, end).replace(/(?<=\n)[ \t]*(?=\S|$)/g, (old, at) => {
			if (this.#stringAround(start + at)) return old;
			this.#indent = shifted(old, shift);
			return this.#indent;
		});
		this.#write(code);
	}

	#write(more: string): void {
		this.#written += more;
		this.#here += more.length;
		if (this.#here > MAX_NAMED_BYTES) throw new TooLarge("take it over the limit of 16 MB");
	}

	/** The indentation of the line of code that an offset is on. A line that starts inside a string has none. */
	#codeIndentAt(offset: number): string {
		const { lines } = this.#source;
		const line = lines.lineAt(offset);
		const string = this.#stringAround(lines.startOf(line));
		return string ? this.#codeIndentAt(string.start) : lines.indentOf(line);
	}

	#stringAround(offset: number): Span | undefined {
		return covering(this.#strings, { start: offset - 1, end: offset + 1 });
	}
}
