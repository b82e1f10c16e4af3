import type { Span } from "./lines.ts";
import { countWhile } from "./lists.ts";

/** How many of the sorted `spans` start before `offset`. */
export const countBefore = (spans: readonly { start: number }[], offset: number) =>
	countWhile(spans, ({ start }) => start < offset);

/** Whether `inner` starts within `outer`. */
export const holds = (outer: Span | undefined, inner: { start: number; end?: number }): boolean =>
	outer !== undefined && outer.start <= inner.start && inner.start < outer.end;
