// Finds the pattern's tokens in a match. ast-grep passes over comments, keywords and trailing clauses, so a match may
// hold more than the pattern spells: `if (a) { b } else { c }` matches `if ($A) { $B }`.
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import { codeEnd } from "../../../fallback/shapes/tails.ts";
import type { Literals } from "../../../fallback/syntax/literals.ts";
import { covering } from "../../../fallback/syntax/node.ts";
import type { Span } from "../../../text/lines.ts";
import { indexAfter, type Token, tokensOf } from "./tokens.ts";

/** What a match has between two tokens of the pattern, blanks included. */
export interface Interval extends Span {
	unspelled: Token[];
}

export interface Alignment {
	/** Where each token of the pattern is. */
	places: Span[];
	/** The one before each token of the pattern, and the one after the last. */
	intervals: Interval[];
}

/** A list is captured with the comments and the comma at its end, which would be in the way of code that follows it. */
export function trimmedCaptures(text: string, { captures }: Shape, { comments }: Literals): Shape["captures"] {
	const trimmed: Shape["captures"] = {};
	for (const [name, capture] of Object.entries(captures)) {
		const endsInComment = covering(comments, { start: capture.end - 1, end: capture.end });
		const end = endsInComment ? codeEnd(text, capture, comments) : capture.end;
		if (end > capture.start) trimmed[name] = { start: capture.start, end };
	}
	return trimmed;
}

/** Undefined if some token of the pattern is not found. */
export function align(
	text: string,
	match: Shape,
	pattern: readonly Token[],
	literals: Literals,
): Alignment | undefined {
	// Of a placeholder that is repeated only one place is reported, so all of them are found by their tokens.
	const isRepeated = (name: string) => pattern.filter(({ hole }) => hole?.name === name).length > 1;
	const holes = Object.entries(match.captures).flatMap(([name, span]) => (isRepeated(name) ? [] : { ...span, name }));
	const tokens = tokensOf(
		text,
		match,
		literals,
		holes.sort((a, b) => a.start - b.start),
	);
	const spellingOf = (token: Token) => {
		const capture = token.hole && isRepeated(token.hole.name) && match.captures[token.hole.name];
		return capture ? tokensOf(text, capture, literals, []) : [token];
	};

	const places: Span[] = [];
	const intervals: Interval[] = [];
	let next = 0;
	const passOver = (until: number) => {
		const start = places.at(-1)?.end ?? match.start;
		intervals.push({ start, end: tokens[until]?.start ?? match.end, unspelled: tokens.slice(next, until) });
	};
	for (const wanted of pattern) {
		const spelling = spellingOf(wanted);
		const isAt = (index: number) => spelling.every((token, step) => tokens[index + step]?.text === token.text);
		let found = next;
		while (found < tokens.length && !isAt(found)) found = indexAfter(tokens, found);
		const first = tokens[found];
		const last = tokens[found + spelling.length - 1];
		if (!first || !last) return undefined;
		passOver(found);
		places.push({ start: first.start, end: last.end });
		next = found + spelling.length;
	}
	passOver(tokens.length);
	return { places, intervals };
}
