// What the languages' `quickOccurrence` shortcuts share.
import type { Occurrence } from "../../fallback/declarations.ts";
import { textCache } from "../../text/cache.ts";
import type { Span } from "../../text/lines.ts";
import { countBefore, holds } from "../../text/spans.ts";

const LONGEST_LINE = 400;

/** The line's text before an offset; undefined if it is too long for a quick look. */
export function lineBefore(text: string, offset: number): string | undefined {
	const near = text.slice(Math.max(0, offset - LONGEST_LINE), offset);
	const start = Math.max(near.lastIndexOf("\n"), near.lastIndexOf("\r")) + 1;
	return start > 0 || offset <= LONGEST_LINE ? near.slice(start) : undefined;
}

/**
 * Gives a test of whether an offset may be in a string of several lines, where any line can look like code or a comment.
 * `long` matches such a string. `others` match the comments and the literals, in which its delimiter means nothing.
 */
export function longStringTest(long: RegExp, others: RegExp[]): (text: string, offset: number) => boolean {
	const tokens = new RegExp([`(${long.source})`, ...others.map(({ source }) => source)].join("|"), "g");
	const known = textCache<Span[]>(1000, 16_000_000);
	const stringsIn = (text: string) =>
		[...text.matchAll(tokens)].flatMap(({ index, 1: string }) =>
			string ? { start: index, end: index + string.length } : [],
		);
	return (text, offset) => {
		const strings = known.get(text) ?? stringsIn(text);
		known.set(text, strings);
		return holds(strings[countBefore(strings, offset) - 1], { start: offset });
	};
}

export const SHORT_STRINGS = [/"[^"\\\r\n]*(?:\\.[^"\\\r\n]*)*"/, /'[^'\\\r\n]*(?:\\.[^'\\\r\n]*)*'/];

/** A bare name, or a member of a named receiver. Any other receiver is left to the tree. */
export function quickUse(before: string, start: number, isCall: boolean): Occurrence | undefined {
	if (!before.endsWith(".") || before.endsWith("...")) return { role: "plain", isCall };
	const receiver = /(?<![^\s([{,.<:=!@|&])([\w$]+)\.$/.exec(before)?.[1];
	if (!receiver || ["this", "self", "cls"].includes(receiver)) return undefined;
	return { role: "member", isCall, receiver: { start: start - 1 - receiver.length, end: start - 1 } };
}
