// ast-grep ends a list at the first item that the next placeholder takes, so `f($$$REST, $LAST)` misses `f(1, 2)`.
// Such a pattern is matched as `f($$$REST)`, and the last items are then split off.
import type { Span } from "../../text/lines.ts";
import { covering } from "../syntax/node.ts";
import type { Shape } from "./ast-grep.ts";
import { placeholdersIn } from "./patterns.ts";

export interface Tail {
	list: string;
	/** The placeholders after it. */
	names: string[];
}

const TAIL = /\$\$\$([A-Z][A-Z_\d]*)((?:\s*,\s*\$[A-Z][A-Z_\d]*)+)(?=\s*[)\]}])/g;

export function withoutTails(given: string): { pattern: string; tails: Tail[] } {
	const tails: Tail[] = [];
	const isUnique = (name: string) => placeholdersIn(given).filter((each) => each.name === name).length === 1;
	const pattern = given.replace(TAIL, (whole, list, rest) => {
		const names = placeholdersIn(rest).map(({ name }) => name);
		if (![list, ...names].every(isUnique)) return whole;
		tails.push({ list, names });
		return `$$$${list}`;
	});
	return { pattern, tails };
}

/** Undefined if a list has too few items. */
export function splitTails(match: Shape, tails: readonly Tail[], text: string, comments: Span[]): Shape | undefined {
	const captures = { ...match.captures };
	for (const { list, names } of tails) {
		for (const name of names.toReversed()) {
			const rest = captures[list];
			const end = rest ? codeEnd(text, rest, comments) : 0;
			if (!rest || end <= rest.start) return undefined;
			const comma = match.commas[list]?.findLast(({ start }) => start < end);
			captures[name] = { start: codeStart(text, comma?.end ?? rest.start, comments), end };
			if (comma) captures[list] = { start: rest.start, end: codeEnd(text, { ...rest, end: comma.start }, comments) };
			else delete captures[list];
		}
	}
	return { ...match, captures };
}

function codeStart(text: string, offset: number, comments: readonly Span[]): number {
	const commentAt = (at: number) => covering(comments, { start: at, end: at + 1 });
	let start = offset;
	while (commentAt(start) || /\s/.test(text.charAt(start))) start = commentAt(start)?.end ?? start + 1;
	return start;
}

/** Where a list's last item ends: before blanks, comments and a comma. */
export function codeEnd(text: string, list: Span, comments: readonly Span[]): number {
	const commentBefore = (at: number) => covering(comments, { start: at - 1, end: at });
	let { end } = list;
	while (end > list.start && (commentBefore(end) || /[\s,]/.test(text.charAt(end - 1))))
		end = commentBefore(end)?.start ?? end - 1;
	return end;
}
