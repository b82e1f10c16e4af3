// What the languages' `quickOccurrence` shortcuts share.
import type { Occurrence } from "../../fallback/declarations.ts";

const LONGEST_LINE = 400;

/** The line's text before an offset; undefined if it is too long for a quick look. */
export function lineBefore(text: string, offset: number): string | undefined {
	const near = text.slice(Math.max(0, offset - LONGEST_LINE), offset);
	const start = Math.max(near.lastIndexOf("\n"), near.lastIndexOf("\r")) + 1;
	return start > 0 || offset <= LONGEST_LINE ? near.slice(start) : undefined;
}

/** A bare name, or a member of a named receiver. Any other receiver is left to the tree. */
export function quickUse(before: string, start: number, isCall: boolean): Occurrence | undefined {
	if (!before.endsWith(".") || before.endsWith("...")) return { role: "plain", isCall };
	const receiver = /(?<![^\s([{,.<:=!@|&])([\w$]+)\.$/.exec(before)?.[1];
	if (!receiver || ["this", "self", "cls"].includes(receiver)) return undefined;
	return { role: "member", isCall, receiver: { start: start - 1 - receiver.length, end: start - 1 } };
}
