// Telling that a file changed without reading it.
import { statSync } from "node:fs";

// File systems take their times from a clock that ticks this coarsely at worst.
const FINE_TICK_MS = 20;
const COARSE_TICK_MS = 2000;

export const MISSING = "missing";

/**
 * Equal stamps mean equal content. Undefined means that nothing can be said: the file changed so close to `since`, or
 * after it, that a further change could leave the same times.
 */
export function stampOf(path: string, since = Date.now()): string | undefined {
	try {
		const stats = statSync(path, { throwIfNoEntry: false });
		if (!stats) return MISSING;
		const { ctimeMs, mtimeMs, size, ino } = stats;
		const tick = ctimeMs % 1000 === 0 ? COARSE_TICK_MS : FINE_TICK_MS;
		return ctimeMs > since - tick ? undefined : `${ctimeMs} ${mtimeMs} ${size} ${ino}`;
	} catch {
		return MISSING;
	}
}
