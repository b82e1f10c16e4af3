// Telling that a file changed without reading it.

import type { Stats } from "node:fs";
import { statOf } from "./paths.ts";

// File systems take their times from a clock that ticks this coarsely at worst.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

export const MISSING = "missing";

/** Changes when the file does, unless within one tick. Empty if there is no file. */
export const stampFrom = (stats?: Stats) =>
	stats ? `${stats.ctimeMs} ${stats.mtimeMs} ${stats.size} ${stats.ino}` : "";

const isCoarse = ({ ctimeMs }: Stats) => ctimeMs % 1000 === 0;

/** A time that is yet to come is from another machine's clock, and says nothing. */
export function isSavedAfter(path: string, time: number): boolean {
	const stats = statOf(path);
	if (!stats || stats.ctimeMs > Date.now() + COARSE_TICK_MS) return false;
	return Math.floor(stats.ctimeMs) > (isCoarse(stats) ? time - COARSE_TICK_MS : time);
}

/**
 * Equal stamps mean equal content. Undefined means that nothing can be said: the file changed so close to `since`, or
 * after it, that a further change could leave the same times.
 */
export function stampOf(path: string, since = Date.now()): string | undefined {
	const stats = statOf(path);
	if (!stats) return MISSING;
	const tick = isCoarse(stats) ? COARSE_TICK_MS : FINE_TICK_MS;
	return stats.ctimeMs > since - tick ? undefined : stampFrom(stats);
}
