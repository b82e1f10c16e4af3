// Places that may use a symbol and that no server could judge.
import { lineOf, type Place } from "./source.ts";

export interface Gap {
	path: string;
	line: number;
	reason: string;
	/** It imports the symbol, so a rename or a move would break it for certain. */
	imports?: boolean;
	/** It is a use on a value of no known type, which the call's `untyped` would change. */
	isUntyped?: boolean;
	/** Nothing but the name ties it to the symbol. */
	isRemote?: boolean;
}

export const gapAt = (place: Place, reason: string, imports = false): Gap => ({
	path: place.source.path,
	line: lineOf(place),
	reason,
	imports,
});

/** Among gaps that are alike, a name that one file has many times is most often another thing's. */
export function likeliestFirst(gaps: readonly Gap[]): Gap[] {
	const rankOf = (group: Gap[]) => (group.some(({ imports }) => imports) ? -1 : group[0]?.isRemote ? group.length : 0);
	const groups = Map.groupBy(gaps, ({ path, reason, isRemote }) => `${Boolean(isRemote)} ${reason} ${path}`);
	return [...groups.values()].sort((a, b) => rankOf(a) - rankOf(b)).flat();
}

/** One per line, in order. */
export function distinctGaps(gaps: readonly Gap[]): Gap[] {
	const byLine = new Map<string, Gap>();
	for (const gap of gaps) {
		const key = `${gap.line} ${gap.path}`;
		if (!byLine.has(key) || gap.imports) byLine.set(key, gap);
	}
	return [...byLine.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}
