// What a planner hands over: the edit, and how strictly it is to be checked. A plan has written nothing.

import { isInside } from "../../system/paths.ts";
import { applySplices, offsetMapper, type Splice } from "../../text/splices.ts";
import type { CodeError } from "../code/errors.ts";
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
	/** The files of code among those that move, which are checked at their new paths. */
	moved?: Source[];
	/** The moves are left out of the check, which sees each file at its old path. */
	checksInPlace?: boolean;
	/** Whether an error comes only from a file's not being on disk yet. */
	isPremature?(after: View, error: CodeError): Promise<boolean>;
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

const gone = ({ path }: Source): Source => ({ ...emptySource(path), isGone: true });

/** A file as a view has it after a move: gone from its old path, and at its new one. */
export const relocated = (source: Source, path: string): Source[] => [
	gone(source),
	createSource(path, source.text, source.encoding, true),
];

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

	/** The files that only move. */
	readonly moved: EditedFile[];

	constructor(before: View, plan: Plan) {
		const pathAfter = (path: string) => {
			const move = plan.checksInPlace ? undefined : plan.moves?.find(({ from }) => isInside(from, path));
			return move ? move.to + path.slice(move.from.length) : path;
		};
		const edited = ({ source, splices }: FileEdit): EditedFile => {
			const after = createSource(pathAfter(source.path), applySplices(source.text, splices), source.encoding, true);
			return { source, splices, after, map: offsetMapper(splices) };
		};
		this.files = plan.edits.map(edited).filter(({ source, after }) => source.text !== after.text || source.isUnsaved);
		const written = new Set(this.files.map(({ source }) => source.path));
		this.moved = [...new Set(plan.moved)]
			.filter(({ path }) => !written.has(path))
			.map((source) => edited({ source, splices: [] }));
		const all = [...this.files, ...this.moved, ...(plan.rebuilt ?? []).map(edited)];
		this.#byPath = new Map(all.flatMap((file) => [file.source.path, file.after.path].map((path) => [path, file])));
		this.view = before.with(
			all.flatMap(({ source, after }) => (source.path === after.path ? after : [gone(source), after])),
		);
	}

	/** By the old path or the new. */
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
