import { applySplices } from "../../text/splices.ts";
import { wordOffsets } from "../../text/words.ts";

export type NamePair = [old: string, fresh: string];

/** The text as it would have been before these renames. */
export function withOldNames(text: string, renamed: readonly NamePair[] = []): string {
	return renamed.reduceRight((line, [old, fresh]) => {
		const splices = wordOffsets(line, fresh).map((start) => ({ start, end: start + fresh.length, text: old }));
		return applySplices(line, splices);
	}, text);
}
