// The errors that a server has found, kept from call to call. Checking a file can take seconds, and most are asked for twice:
// a write's new text is the next write's old text, and a dry run's text is that of the write which follows it.
//
// Errors are known for two states of the workspace: the disk, and the draft that was last asked about. A change on disk ends
// both, unless it is the commit of that draft. `test/changes/known-errors.test.ts` tries random orders of these events.
import { isDeepStrictEqual } from "node:util";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { DiskChange, Unsaved } from "./profile.ts";

export interface FileErrors {
	errors: Diagnostic[];
	/** The lines that name the definitions which were not checked. */
	skippedLines: ReadonlySet<number>;
}

export type ErrorsByPath = Map<string, FileErrors>;

type Texts = Map<string, string | undefined>;

interface KnownDraft {
	unsaved: Unsaved;
	errors: ErrorsByPath;
	/** Its errors include those of every file in which it can make a difference. */
	isCovered: boolean;
}

export class KnownErrors {
	#onDisk: ErrorsByPath = new Map();
	#draft: KnownDraft | undefined;
	/** A file that has only just been written counts as changed once more, so these tell whether it really has. */
	#recentTexts: Texts = new Map();

	/** Those of the workspace with these unsaved changes. The caller adds what it finds out. */
	with(unsaved: Unsaved): ErrorsByPath {
		if (unsaved.files.length + unsaved.goneFolders.length === 0) return this.#onDisk;
		if (!this.#isDraft(unsaved)) this.#draft = undefined;
		this.#draft ??= { unsaved, errors: new Map(), isCovered: false };
		this.#draft.unsaved = unsaved;
		return this.#draft.errors;
	}

	/** Says that all files which these changes can affect have been checked, so that the errors of others outlast the commit. */
	markCovered(unsaved: Unsaved): void {
		if (this.#draft && this.#isDraft(unsaved)) this.#draft.isCovered = true;
	}

	/** At the start of each call. `textOf` gives a file's text on disk, if it is there. */
	follow(changes: readonly DiskChange[], textOf: (path: string) => string | undefined): void {
		const areAmong = (texts: Texts) => changes.every(({ path }) => texts.has(path) && texts.get(path) === textOf(path));
		if (areAmong(this.#recentTexts)) return;

		const draft = this.#draft;
		const planned: Texts = new Map(draft?.unsaved.files.map(({ path, text }) => [path, text]));
		const expected = new Map([...this.#recentTexts, ...planned]);
		const isCommitted = draft && areAmong(expected) && [...planned].every(([path, text]) => text === textOf(path));
		const unaffected = isCommitted && draft.isCovered ? [...this.#onDisk].filter(([path]) => !planned.has(path)) : [];
		this.#onDisk = new Map(isCommitted ? [...unaffected, ...draft.errors] : []);
		this.#recentTexts = isCommitted ? planned : new Map();
		this.#draft = undefined;
	}

	#isDraft(unsaved: Unsaved): boolean {
		return this.#draft?.unsaved === unsaved || isDeepStrictEqual(this.#draft?.unsaved, unsaved);
	}
}
