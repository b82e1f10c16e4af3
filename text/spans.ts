import type { Span } from "./lines.ts";

/** How many of the sorted `spans` start before `offset`. */
export function countBefore(spans: readonly Span[], offset: number): number {
	let [low, high] = [0, spans.length];
	while (low < high) {
		const middle = (low + high) >> 1;
		if ((spans[middle] as Span).start < offset) low = middle + 1;
		else high = middle;
	}
	return low;
}
