// Places that may use a symbol and that no server could judge.
import { lineOf, type Place } from "./source.ts";

export interface Gap {
	path: string;
	line: number;
	reason: string;
	/** It imports the symbol, so a rename or a move would break it for certain. */
	imports?: boolean;
}

export const gapAt = (place: Place, reason: string, imports = false): Gap => ({
	path: place.source.path,
	line: lineOf(place),
	reason,
	imports,
});

/** One per line, in order. */
export function distinctGaps(gaps: readonly Gap[]): Gap[] {
	const byLine = new Map<string, Gap>();
	for (const gap of gaps) {
		const key = `${gap.line} ${gap.path}`;
		if (!byLine.has(key) || gap.imports) byLine.set(key, gap);
	}
	return [...byLine.values()].sort((a, b) => (a.path === b.path ? a.line - b.line : a.path < b.path ? -1 : 1));
}
