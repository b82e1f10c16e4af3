import type { Span } from "./lines.ts";

/** Replaces a span of the old text. */
export interface Splice extends Span {
	text: string;
}

/** In text order. An insertion comes before a replacement that starts at the same place; insertions keep their order. */
export function sortSplices(splices: readonly Splice[]): Splice[] {
	return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export function applySplices(text: string, splices: readonly Splice[]): string {
	let [result, copied] = ["", 0];
	for (const splice of sortSplices(splices)) {
		if (splice.start < copied || splice.end < splice.start || splice.end > text.length) {
			throw new RangeError(`The edit at ${splice.start}-${splice.end} overlaps another or lies outside the text`);
		}
		result += text.slice(copied, splice.start) + splice.text;
		copied = splice.end;
	}
	return result + text.slice(copied);
}

/** Maps old offsets to new ones. An offset inside replaced text goes to the start of its replacement. */
export function offsetMapper(splices: readonly Splice[]): (offset: number) => number {
	const sorted = sortSplices(splices);
	const shifts = [0];
	for (const { start, end, text } of sorted) shifts.push((shifts.at(-1) as number) + text.length - (end - start));
	return (offset) => {
		let [passed, high] = [0, sorted.length];
		while (passed < high) {
			const middle = (passed + high) >> 1;
			if ((sorted[middle] as Splice).end <= offset) passed = middle + 1;
			else high = middle;
		}
		return Math.min(offset, sorted[passed]?.start ?? offset) + (shifts[passed] as number);
	};
}
