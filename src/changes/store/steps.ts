// What callers hand to the store and get back.

/** `undefined` is no file: a creation or a deletion. The path is absolute, with symlinks resolved. */
export interface Write {
	kind: "write";
	path: string;
	before: Buffer | undefined;
	after: Buffer | undefined;
}

/** Renames a file, or a folder with all that is in it. */
export interface MoveStep {
	kind: "move";
	from: string;
	to: string;
}

export type Step = Write | MoveStep;

/** All writes are applied first, at the old paths, then the moves in order. Missing parent folders are created. */
export interface Operation {
	label: string;
	steps: Step[];
	/** Each goes as soon as it is empty. By their old paths, each after its contents. */
	removedFolders?: string[];
	/** A digest of the code that it does not write, which is handed back with an undo or a redo. */
	surroundings?: string | undefined;
}

/** A file no longer holds `before`, or a destination appeared. No file has changed; plan again. */
export class StaleFiles extends Error {
	readonly paths: string[];

	constructor(paths: string[]) {
		super(`Changed since the edit was planned: ${paths.join(", ")}`);
		this.paths = paths;
	}
}

export type Direction = "undo" | "redo";

export interface ReplayRequest {
	direction: Direction;
	path: string;
	steps: number;
	allFiles: boolean;
}

export interface ReplayedFile {
	/** Where the file is after the call. */
	path: string;
	before: Buffer | undefined;
	after: Buffer | undefined;
	/** Edits by others were kept. */
	merged: boolean;
}

export interface OperationSummary {
	label: string;
	time: number;
	byAnotherProcess: boolean;
}

export interface Replayed {
	operations: OperationSummary[];
	files: ReplayedFile[];
	/** As this call made them: an undo goes from the new path to the old. */
	moves: { from: string; to: string }[];
	/** Files of the same operations that this call left alone. */
	otherPaths: string[];
	/** Of the operation, if just one was taken and it has a digest. `written` are by their paths before it. */
	surroundings?: { digest: string; written: string[] } | undefined;
}

export interface ListedOperation extends OperationSummary {
	paths: string[];
	undone: boolean;
}

/** Spells a path for a message. */
export type Display = (path: string) => string;
