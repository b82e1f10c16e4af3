import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";

/** The line of `source`, a file of the draft's base, that an offset in the draft comes from. New text counts as its start. */
export function lineInBaseOf(draft: Draft, source: Source, offset: number): number {
	let growth = 0;
	for (const { start, end, text } of draft.changeOf(source.path)?.splices ?? []) {
		if (offset < start + growth + text.length) return source.lines.lineAt(Math.min(offset - growth, start));
		growth += text.length - (end - start);
	}
	return source.lines.lineAt(offset - growth);
}
