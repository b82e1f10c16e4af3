// Lays a replacement out for one match. What the replacement shares with the pattern stays as the match has it, with its
// line breaks, its comments and the code that the pattern does not spell.
//
//     if ($A) { $$$B }  →  if (ok($A)) { $$$B }     makes     if (x) { y } else { z }  →  if (ok(x)) { y } else { z }
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Source } from "../../code/source.ts";
import type { Alignment, Interval } from "./alignment.ts";
import { type Fragment, isInString, type Rule, spaceBefore } from "./replacement.ts";
import { isOpener, type Token } from "./tokens.ts";

export type Piece =
	/** Text of the replacement. Outside strings, a line break is followed by the indentation that the match has. */
	| { kind: "text"; text: string }
	| { kind: "break"; lineBreaks: string; indent: string }
	/** Text of the match. `code` is the part of it that must still belong to the same construct afterwards. */
	| { kind: "kept"; span: Span; code?: Span | undefined }
	| { kind: "hole"; span: Span; isList: boolean; isInString: boolean };

/** Its message says why the match is left as it is. */
export class Unmergeable extends Error {}

export function wouldDrop({ text }: Source, { start, end }: Span): string {
	const code = text.slice(start, Math.min(end, start + 200)).replace(/\s+/g, " ");
	return `the pattern does not spell \`${code.length > 40 ? `${code.slice(0, 40)}…` : code}\`, and the replacement has no place for it`;
}

const hasBreak = (text: string) => /[\r\n]/.test(text);
const isPunctuation = (token: Token | undefined) => token?.text === "," || token?.text === ";";
const spanning = (tokens: readonly Span[]): Span => ({ start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 });
const breaksIn = (fragment: Fragment) =>
	fragment.tokens
		.map((_, index) => spaceBefore(fragment, index))
		.filter(hasBreak)
		.join();

export class Merge {
	readonly #source: Source;
	readonly #rule: Rule;
	readonly #alignment: Alignment;
	/** By the template's token, what stands before it in place of the template's own blanks. */
	readonly #before = new Map<number, Piece[]>();
	/** Likewise the match's last comma or semicolon, and comments about the token before and about the token itself. */
	readonly #marks = new Map<number, Span>();
	readonly #trailing = new Map<number, Span & { endsLine: boolean }>();
	readonly #leading = new Map<number, Span>();

	constructor(source: Source, rule: Rule, alignment: Alignment) {
		this.#source = source;
		this.#rule = rule;
		this.#alignment = alignment;
	}

	pieces(): Piece[] {
		for (const [index, interval] of this.#alignment.intervals.entries()) this.#place(interval, index);
		const { tokens } = this.#rule.template;
		const pieces = tokens.flatMap((token, index) => [...this.#between(index), this.#pieceFor(token, index)]);
		return [...pieces, ...this.#between(tokens.length)];
	}

	#pieceFor({ text, hole }: Token, index: number): Piece {
		if (!hole) return { kind: "text", text };
		const { pattern, template, origins } = this.#rule;
		const origin = origins.get(index) ?? -1;
		const own = pattern.tokens[origin]?.text === text ? origin : pattern.tokens.findIndex((each) => each.text === text);
		const span = this.#alignment.places[own] as Span;
		return { kind: "hole", span, isList: hole.isList ?? false, isInString: index > 0 && isInString(template, index) };
	}

	/** The template's blanks before a token. Its levels of indentation become those that the match has for them. */
	#ownSpace(index: number): Piece[] {
		const { pattern, template } = this.#rule;
		const space = spaceBefore(template, index);
		if (!hasBreak(space) || isInString(template, index)) return [{ kind: "text", text: space }];
		const indentIn = (blanks: string) => blanks.slice(blanks.lastIndexOf("\n") + 1);
		const wanted = indentIn(space);
		const { lines } = this.#source;
		let level = { written: "", actual: lines.indentOf(lines.lineAt(this.#alignment.intervals[0]?.start ?? 0)) };
		for (const [at, interval] of this.#alignment.intervals.entries()) {
			const written = indentIn(spaceBefore(pattern, at));
			const startsLine = hasBreak(spaceBefore(pattern, at)) && hasBreak(this.#textOf(interval));
			if (startsLine && wanted.startsWith(written) && written.length > level.written.length)
				level = { written, actual: lines.indentOf(lines.lineAt(interval.end)) };
		}
		const indent = level.actual + wanted.slice(level.written.length);
		return [{ kind: "break", lineBreaks: space.replace(/[^\n]/g, ""), indent }];
	}

	#textOf({ start, end }: Span): string {
		return this.#source.text.slice(start, end);
	}

	#add(index: number, ...pieces: Piece[]): void {
		this.#before.set(index, [...(this.#before.get(index) ?? []), ...pieces]);
	}

	/** Where in the template an interval would be, going by the token before it and by the token after it. */
	#anchors(index: number): { left: number | undefined; right: number | undefined } {
		const { pattern, template, successors } = this.#rule;
		const previous = index === 0 ? -1 : successors.get(index - 1);
		const right = index === pattern.tokens.length ? template.tokens.length : successors.get(index);
		return { left: previous === undefined ? undefined : previous + 1, right };
	}

	#place(interval: Interval, index: number): void {
		const { unspelled } = interval;
		const code = unspelled.filter(({ isComment }) => !isComment);
		const isSurplus = code.length === 1 && code.every(isPunctuation);
		if (code.length > 0 && !isSurplus) this.#placeCode(interval, index, spanning(code));
		else if (code.length < unspelled.length) this.#placeComments(interval, index);
		else this.#placeLayout(interval, index);
	}

	#placeCode(interval: Interval, index: number, code: Span): void {
		const { left, right } = this.#anchors(index);
		const at = right ?? (index > 0 ? left : undefined);
		if (at === undefined || this.#rule.template.tokens.length === 0)
			throw new Unmergeable(wouldDrop(this.#source, code));
		const lead = index === 0 && at > 0 ? this.#ownSpace(at) : [];
		const isTight = right === undefined && code.end === interval.end;
		this.#add(at, ...lead, { kind: "kept", span: interval, code }, ...(isTight ? this.#ownSpace(at) : []));
	}

	/** Blanks, with perhaps a comma or a semicolon that the language does not need. Comments are not its concern. */
	#placeLayout(interval: Interval, index: number): void {
		const { pattern, template, takesSemicolon } = this.#rule;
		const { left, right } = this.#anchors(index);
		const mark = interval.unspelled.find(isPunctuation);
		const blanks = { start: interval.unspelled.at(-1)?.end ?? interval.start, end: interval.end };
		const keepMark = (at: number, { start, end }: Token) =>
			this.#marks.set(at, { start: interval.unspelled[0] === mark ? interval.start : start, end });
		if (index === pattern.tokens.length) {
			const isNeeded = mark?.text === ";" ? takesSemicolon : template.tokens.length > 0;
			if (mark && isNeeded) keepMark(template.tokens.findLastIndex(({ isComment }) => !isComment) + 1, mark);
			if (left === right) this.#add(template.tokens.length, { kind: "kept", span: blanks });
			return;
		}
		const at = this.#layoutAnchor(index);
		if (at === undefined || this.#before.has(at)) return;
		const space = spaceBefore(template, at);
		const isBroken = hasBreak(this.#textOf(blanks));
		const previous = template.tokens[at - 1];
		const followsItem = previous !== undefined && !isOpener(previous) && !isPunctuation(previous);
		// On one line, a last comma matters only after a single item, where it may make a tuple.
		const isWanted = isBroken || mark?.text === ";" || !template.tokens.some(({ text }) => text === ",");
		if (mark && (left === right || (at === right && followsItem && isWanted))) keepMark(at, mark);
		// The replacement's own layout counts where it differs from the pattern's, or adds lines to a match on one line.
		const isLaidOut = space !== spaceBefore(pattern, index);
		const addsLines = hasBreak(space) && !isBroken && breaksIn(template) !== breaksIn(pattern);
		if (isLaidOut || addsLines || (left !== right && isInString(template, at))) return;
		if (isBroken || !interval.unspelled.some(({ isComment }) => isComment))
			this.#add(at, { kind: "kept", span: blanks });
	}

	/** Beside new code, a line break is safe only after an opening bracket or a separator, and before a closing bracket. */
	#layoutAnchor(index: number): number | undefined {
		const { tokens } = this.#rule.pattern;
		const { left, right } = this.#anchors(index);
		if (left === right || tokens.some(({ closer }) => closer === index)) return right;
		const previous = tokens[index - 1];
		return previous && (isOpener(previous) || isPunctuation(previous)) ? left : undefined;
	}

	/** Comments stay where they are if the tokens around them do. Otherwise they go with the token that they are about. */
	#placeComments(interval: Interval, index: number): void {
		const { pattern, template, successors } = this.#rule;
		const comments = interval.unspelled.filter(({ isComment }) => isComment);
		const all = spanning(comments);
		const subject = this.#subjectOf(interval, index, all);
		const { text: name, hole } = pattern.tokens[subject] as Token;
		const successor = successors.get(subject) ?? -1;
		const hasMoved = hole !== undefined && template.tokens[successor]?.text !== name;
		const { left, right } = this.#anchors(index);
		if (!hasMoved && right !== undefined && left === right) {
			this.#add(right, { kind: "kept", span: interval });
			return;
		}
		const target = hasMoved ? template.tokens.findIndex(({ text }) => text === name) : successor;
		const endsLine = hasBreak(this.#textOf({ start: all.end, end: interval.end }));
		const hasMarkInside = interval.unspelled.some((token) => !token.isComment && holds(all, token));
		// A line break after a word such as `return` would end the statement.
		const previous = template.tokens[target - 1];
		const mayBreak =
			!previous || isOpener(previous) || isPunctuation(previous) || hasBreak(spaceBefore(template, target));
		if (target < 0 || hasMarkInside || (subject === index && endsLine && !mayBreak))
			throw new Unmergeable(wouldDrop(this.#source, all));

		this.#placeLayout(interval, index);
		if (subject === index) {
			this.#leading.set(target, {
				start: all.start,
				end: interval.unspelled.at(-1)?.isComment ? interval.end : all.end,
			});
			return;
		}
		const at = endsLine && isPunctuation(template.tokens[target + 1]) ? target + 2 : target + 1;
		const start = interval.unspelled.findLast(({ end }) => end <= all.start)?.end ?? interval.start;
		if (this.#trailing.has(at)) throw new Unmergeable(wouldDrop(this.#source, all));
		this.#trailing.set(at, { start, end: all.end, endsLine });
	}

	/** All that stands between a token of the template and the one before it. */
	#between(index: number): Piece[] {
		const kept = (span: Span | undefined): Piece[] => (span ? [{ kind: "kept", span }] : []);
		const comment = this.#trailing.get(index);
		const space = this.#before.get(index) ?? this.#ownSpace(index);
		const closed = comment?.endsLine ? this.#onNewLine(space, comment, index) : space;
		return [...kept(this.#marks.get(index)), ...kept(comment), ...closed, ...kept(this.#leading.get(index))];
	}

	/** What follows a comment that ended its line has to start a new one. */
	#onNewLine(space: Piece[], comment: Span, index: number): Piece[] {
		const { lines } = this.#source;
		const [first] = space;
		const startsLine =
			first?.kind === "kept" ? /^[ \t]*[\r\n]/.test(this.#textOf(first.span)) : first?.kind === "break";
		const end = this.#alignment.intervals.at(-1)?.end ?? 0;
		const isAtLineEnd = index === this.#rule.template.tokens.length && end === lines.endOf(lines.lineAt(end));
		const content = space.filter((piece) => piece.kind === "kept" && this.#textOf(piece.span).trim() !== "");
		if (startsLine || (isAtLineEnd && content.length === 0)) return space;
		return [{ kind: "break", lineBreaks: "\n", indent: lines.indentOf(lines.lineAt(comment.end)) }, ...content];
	}

	/** The pattern's token that comments are about: the one before them if they end its line or its item, else the next. */
	#subjectOf(interval: Interval, index: number, comments: Span): number {
		const { tokens } = this.#rule.pattern;
		const previous = tokens[index - 1];
		if (!previous || (isOpener(previous) && tokens[index]?.hole)) return index;
		if (previous.hole && !tokens[index]?.hole) return index - 1;
		const startsLine = hasBreak(this.#textOf({ start: interval.start, end: comments.start }));
		const endsLine = hasBreak(this.#textOf({ start: comments.end, end: interval.end }));
		if (startsLine || !endsLine) return tokens[index]?.hole ? index : index - 1;
		return previous.text === "," && tokens[index - 2]?.hole ? index - 2 : index - 1;
	}
}
