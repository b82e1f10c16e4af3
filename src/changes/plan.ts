// What a planner hands over: the edit, and how strictly it is to be checked. A plan has written nothing.
import { applySplices, offsetMapper, type Splice } from "../../text/splices.ts";
import type { Gap } from "../code/gaps.ts";
import { createSource, type Place, type Source } from "../code/source.ts";
import type { BackEnd } from "../code/symbols.ts";
import type { View } from "../code/view.ts";

export interface FileEdit {
	/** The file as it is; for a new file, `emptySource`. */
	source: Source;
	splices: Splice[];
}

export interface Plan {
	/** Names the step in the history. */
	label: string;
	edits: FileEdit[];
	/** Made after the edits, which address the old paths. */
	moves?: { from: string; to: string }[];
	/** What found the places, if code was analysed at all. */
	backEnd?: BackEnd;
	/** Set by an operation that has to reach every use. */
	reach?: { complete: boolean; gaps: Gap[] };
	/** Whether a compiler error that the edit adds stops it, or is only reported. */
	newErrors: "refuse" | "report";
	/** Files besides the edited ones in which errors may appear. */
	affected?(): Promise<Source[]>;
	/** Edits to build output, seen by the check and never written: what the next build will make. */
	rebuilt?: FileEdit[];
	/** Throws a refusal if the edit changes what a name refers to. */
	verify?(after: Result): Promise<void>;
}

/** A file that the plan creates. It counts as unsaved from the start. */
export function emptySource(path: string): Source {
	return createSource(path, "", "utf8", true);
}

export interface EditedFile extends FileEdit {
	after: Source;
	/** From an offset in the old text to one in the new. */
	map(offset: number): number;
}

/** The code as it would be with a plan applied. */
export class Result {
	readonly view: View;
	readonly files: EditedFile[];
	readonly #byPath: Map<string, EditedFile>;

	constructor(before: View, plan: Plan) {
		const edited = ({ source, splices }: FileEdit): EditedFile => {
			const after = createSource(source.path, applySplices(source.text, splices), source.encoding, true);
			return { source, splices, after, map: offsetMapper(splices) };
		};
		this.files = plan.edits.map(edited).filter(({ source, after }) => source.text !== after.text);
		const all = [...this.files, ...(plan.rebuilt ?? []).map(edited)];
		this.#byPath = new Map(all.map((file) => [file.source.path, file]));
		this.view = before.with(all.map(({ after }) => after));
	}

	editOf(path: string): EditedFile | undefined {
		return this.#byPath.get(path);
	}

	/** Where the start of an old place ends up. */
	follow({ source, start }: Place, length: number): Place {
		const file = this.editOf(source.path);
		const moved = file?.map(start) ?? start;
		return { source: file?.after ?? source, start: moved, end: moved + length };
	}
}
