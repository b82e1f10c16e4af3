import type { Span } from "./lines.ts";
import { countWhile } from "./lists.ts";

/** Replaces a span of the old text. */
export interface Splice extends Span {
	text: string;
}

/** In text order. An insertion comes before a replacement that starts at the same place; insertions keep their order. */
export function sortSplices(splices: readonly Splice[]): Splice[] {
	return splices.toSorted((a, b) => a.start - b.start || a.end - b.end);
}

export function applySplices(text: string, splices: readonly Splice[]): string {
	let result = "";
	let copied = 0;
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
		const passed = countWhile(sorted, ({ end }) => end <= offset);
		return Math.min(offset, sorted[passed]?.start ?? offset) + (shifts[passed] as number);
	};
}

/** The old offset that a new one comes from, given sorted `splices`. New text counts as the start of what it replaced. */
export function offsetBefore(splices: readonly Splice[], offset: number): number {
	const undoing = writtenSpans(splices).map((span, index) => {
		const { start, end } = splices[index] as Splice;
		return { ...span, text: " ".repeat(end - start) };
	});
	return offsetMapper(undoing)(offset);
}

/** Where the text of each of the sorted `splices` stands once they are applied. */
export function writtenSpans(splices: readonly Splice[]): Span[] {
	let growth = 0;
	return splices.map(({ start, end, text }) => {
		const written = { start: start + growth, end: start + growth + text.length };
		growth += text.length - (end - start);
		return written;
	});
}

/** One list of splices that does what `first` does and then `second`. `middle` is the text between the two. */
export function composeSplices(first: readonly Splice[], middle: string, second: readonly Splice[]): Splice[] {
	if (first.length === 0) return sortSplices(second);
	let shift = 0;
	const written = sortSplices(first).map(({ start, end, text }) => {
		const growth = text.length - (end - start);
		shift += growth;
		return { start: start + shift - growth, end: end + shift, growth };
	});
	const pieces = [...written, ...sortSplices(second)].sort((a, b) => a.start - b.start);
	const composed: Splice[] = [];
	shift = 0;
	for (let next = 0; next < pieces.length; ) {
		const { start } = pieces[next] as Span;
		const oldStart = start - shift;
		const inner: Splice[] = [];
		let end = start;
		for (let piece = pieces[next]; piece && piece.start <= end; piece = pieces[++next]) {
			end = Math.max(end, piece.end);
			if ("growth" in piece) shift += piece.growth;
			else inner.push({ start: piece.start - start, end: piece.end - start, text: piece.text });
		}
		composed.push({ start: oldStart, end: end - shift, text: applySplices(middle.slice(start, end), inner) });
	}
	return composed;
}
