// For a language that edits its imports by itself, having no `ModuleSystem`.
import type { Splice } from "../../../text/splices.ts";
import type { Draft, EditedFile } from "../../changes/draft.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

export interface OwnImports {
	/** Nothing, unless the file uses the name and lacks it. `from` is a file or a library, as the call gave it. */
	add(view: View, source: Source, name: string, from: string | undefined): Promise<Splice[]>;
	/** Removes the imports that the file used before the draft, and no longer does. */
	dropOrphans(draft: Draft, file: EditedFile): Promise<Splice[]>;
}
