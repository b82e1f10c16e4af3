// The edits of which a grammar can say nothing, because it could not read the code around them before either.
import type { CodeError } from "../code/errors.ts";
import { rewritesOf } from "./added-errors.ts";
import type { EditedFile } from "./draft.ts";

/** Whether an edit touches an error that remains and is not among the `added` ones. A new error may hide in such a one. */
export function editsUnreadableCode(
	file: EditedFile,
	after: readonly CodeError[],
	added: readonly CodeError[],
): boolean {
	const excused = after.filter((error) => !added.includes(error));
	return rewritesOf(file).some(({ written }) =>
		excused.some(({ start, end }) => start <= written.end && written.start <= end),
	);
}
