import { offsetBefore } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";

/** The line of `source`, a file of the draft's base, that an offset in the draft comes from. */
export function lineInBaseOf(draft: Draft, source: Source, offset: number): number {
	return source.lines.lineAt(offsetBefore(draft.changeOf(source.path)?.splices ?? [], offset));
}
