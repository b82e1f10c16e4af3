// Whether a file can name a module, told without parsing it.
import { wordOffsets } from "../../../text/words.ts";

const LEADS_TO_MODULE = /((\.|\bfrom)[\s\\]*|["'])$/;
const LONGEST_LEAD = 80;
/** All that the list of an import can be, and often more. */
const IMPORTED = /\bimport\b(?:[\p{ID_Continue}\s,.(\\]+|#.*)*/gu;

/** A module's name follows a dot, a quote or `from`, or stands in the list of an import. */
export function mayName(text: string, clue: string): boolean {
	const offsets = wordOffsets(text, clue);
	if (offsets.length === 0) return false;
	return (
		offsets.some((at) => LEADS_TO_MODULE.test(text.slice(Math.max(0, at - LONGEST_LEAD), at))) ||
		[...text.matchAll(IMPORTED)].some(([list]) => wordOffsets(list, clue).length > 0)
	);
}
