import type { Span } from "./lines.ts";

/** By bisection, how many items pass `test`. All that do come before those that do not. */
export function countWhile<T>(items: readonly T[], test: (item: T) => boolean): number {
	let low = 0;
	let high = items.length;
	while (low < high) {
		const middle = (low + high) >> 1;
		if (test(items[middle] as T)) low = middle + 1;
		else high = middle;
	}
	return low;
}

/** How many of the sorted `spans` start before `offset`. */
export const countBefore = (spans: readonly { start: number }[], offset: number) =>
	countWhile(spans, ({ start }) => start < offset);

/** Whether `inner` starts within `outer`. */
export const holds = (outer: Span | undefined, inner: { start: number; end?: number }): boolean =>
	outer !== undefined && outer.start <= inner.start && inner.start < outer.end;
