// A server as one view uses it: questions and answers in places, on the view's own text.

import { dirname, join } from "node:path";
import { setImmediate } from "node:timers/promises";
import type { Diagnostic } from "vscode-languageserver-protocol";
import { globTest } from "../../fallback/search/selection.ts";
import type { FileRange, ServerEdit } from "../../servers/answers.ts";
import type { Connection } from "../../servers/connection.ts";
import { type Document, protocolLanguageOf } from "../../servers/documents.ts";
import { ServerRejection } from "../../servers/failure.ts";
import type { ErrorsByPath } from "../../servers/known-errors.ts";
import type { Profile, SnapshotState, Snapshots, Unsaved } from "../../servers/profile.ts";
import type { Server } from "../../servers/server.ts";
import { NOTHING_UNSAVED } from "../../servers/unsaved-files.ts";
import { folded, realPath } from "../../system/paths.ts";
import { removedPaths, unsavedPaths } from "./overlay.ts";
import { savedText, unsavedFor } from "./server-overlay.ts";
import { keyOf, type Place, type Source } from "./source.ts";
import type { View } from "./view.ts";

const MOST_SHOWN = 200;
// A snapshot takes a while to set up, but then checks many files in one request and on several cores.
const MOST_CHECKED_IN_TURN = 20;
// Each new file makes the server build its program again.
const MOST_NEW_SHOWN = 20;

/** The view whose planned text each server holds. */
const shownViews = new WeakMap<Server, View>();

/** Some servers say with an error that they know of no such place. */
export function noneIfRejected(error: unknown): Answer {
	if (error instanceof ServerRejection) return { places: [], unreadable: [] };
	throw error;
}

export interface CheckedFile {
	source: Source;
	/** The offsets of the names of the functions and classes whose errors are not needed. */
	skipped?: readonly number[] | undefined;
}

const skippedLinesOf = ({ source, skipped = [] }: CheckedFile) =>
	new Set(skipped.map((offset) => source.lines.positionAt(offset).line));

export class ServerLink {
	readonly #view: View;
	readonly #server: Server;
	readonly #definitions = new Map<string, Promise<Answer>>();
	readonly #errors = new Map<string, Promise<Map<string, Diagnostic[]>>>();
	/** The files of a check. The errors of any other may come from a program that still has the removed files. */
	readonly #prepared = new Set<string>();

	constructor(view: View, server: Server) {
		this.#view = view;
		this.#server = server;
	}

	get profile(): Profile {
		return this.#server.profile;
	}

	get root(): string {
		return this.#server.root;
	}

	/** The server, holding this view's text and no other's. */
	get server(): Server {
		const view = this.#view;
		const server = this.#server;
		if (shownViews.get(server) === view) return server;
		shownViews.set(server, view);
		server.showUnsaved(unsavedFor(view, server.profile), savedText(view));
		return server;
	}

	reads(source: { path: string; text?: string }): boolean {
		return this.profile.languages.includes(this.#view.languageId(source) ?? "");
	}

	document(source: Source): Document {
		const { path, text, isUnsaved } = source;
		this.#server.meet(path);
		return { path, text, isUnsaved, languageId: protocolLanguageOf(path, this.#view.languageId(source)) };
	}

	/** Makes sure that the server has loaded the file. True if it had not been open. */
	open(source: Source): boolean {
		return this.server.documents.show(this.document(source));
	}

	/** Loads ahead of time what the check of a draft that removes files will need. */
	async expectRemoval(): Promise<void> {
		// Loading blocks this thread, so what is waiting to be sent goes first.
		await setImmediate().then(this.profile.snapshots?.load);
	}

	/**
	 * Each file that a server is shown makes it start its analysis over, so a check shows them all before it asks.
	 * With `isAfresh`, the server is to reuse nothing from earlier questions.
	 */
	prepareCheck(wanted: readonly CheckedFile[], isAfresh = false): void {
		if (isAfresh) for (const { source } of wanted) this.#knownErrors?.delete(source.path);
		const sources = wanted.filter((file) => !this.#recall(file)).map(({ source }) => source);
		if (sources.length === 0) return;
		for (const { path } of sources) this.#prepared.add(path);
		const documents = sources.map((source) => this.document(source));
		if (!this.profile.checksClosedFiles)
			for (const document of documents) this.server.documents.show(document, isAfresh);
		const isMany = Math.max(sources.length, this.#server.unsavedCount) > MOST_CHECKED_IN_TURN;
		// A server that is shown a draft goes on finding the files that it removes.
		const needsOwnProgram = isAfresh || this.#removesCode;
		const all = this.#inSnapshot(isMany || needsOwnProgram, needsOwnProgram, (snapshots, ...state) =>
			snapshots.errors(...state, documents),
		);
		if (all) for (const { path } of sources) this.#errors.set(path, all);
	}

	/** Says that all files which the view's changes can affect have been checked. */
	markCovered(): void {
		this.#server.knownErrors.markCovered(this.#unsaved);
	}

	get #unsaved(): Unsaved {
		return this.#view.memo(`unsaved for ${this.profile.name}`, () => unsavedFor(this.#view, this.profile));
	}

	get #knownErrors(): ErrorsByPath | undefined {
		return this.profile.hasLastingErrors ? this.#server.knownErrors.with(this.#unsaved) : undefined;
	}

	get #removesCode(): boolean {
		const { overlay } = this.#view;
		return this.#view.memo(`removes code for ${this.profile.name}`, () => {
			// Where names ignore case, a file that is only spelt anew is still there.
			const present = new Set(unsavedPaths(overlay).map(folded));
			return removedPaths(overlay).some((path) => this.reads({ path }) && !present.has(folded(path)));
		});
	}

	/** Undefined if it is quicker to show the server this view. */
	#inSnapshot<Result>(
		isQuicker: boolean,
		needsOwnProgram: boolean,
		ask: (snapshots: Snapshots, connection: Connection, state: SnapshotState) => Promise<Result>,
	) {
		const view = this.#view;
		const { documents, profile } = this.#server;
		if (!profile.snapshots) return undefined;
		const unsaved = this.#unsaved;
		const unshown =
			shownViews.get(this.#server) === view ? [] : unsaved.files.filter(({ path }) => !documents.get(path));
		const created = unshown.filter(({ path }) => savedText(view)(path) === undefined);
		if (!isQuicker && unshown.length <= MOST_SHOWN && created.length <= MOST_NEW_SHOWN) return undefined;
		// A server that already holds nearly this view has parsed it, too.
		const distance = unshown.length + Math.abs(this.#server.unsavedCount - unsaved.files.length);
		const isOverShown = distance <= MOST_NEW_SHOWN && !needsOwnProgram;
		const { connection } = isOverShown ? this.server : this.#server;
		const state = { isOverShown, unsaved: isOverShown ? NOTHING_UNSAVED : this.#server.withAmendedSettings(unsaved) };
		return connection.wait(ask(profile.snapshots, connection, state), "read the changes", view.signal);
	}

	references(place: Place): Promise<Answer> {
		this.#server.meet(place.source.path);
		const ranges = this.#inSnapshot(false, this.#removesCode, (snapshots, ...state) =>
			snapshots.references(...state, place.source.path, place.start),
		);
		return ranges?.then((found) => this.places(found)) ?? this.#locations("references", place);
	}

	typeDefinitions(place: Place): Promise<Answer> {
		return this.#locations("typeDefinition", place).catch(noneIfRejected);
	}

	implementations(place: Place): Promise<Answer> {
		return this.#locations("implementation", place);
	}

	definitions(place: Place): Promise<Answer> {
		const key = keyOf(place);
		const answer = this.#definitions.get(key) ?? this.#locations("definition", place).catch(noneIfRejected);
		this.#definitions.set(key, answer);
		return answer;
	}

	rename({ source, start }: Place, newName: string): Promise<ServerEdit> {
		return this.server.rename(this.document(source), source.lines.positionAt(start), newName, this.#view.signal);
	}

	async errors(file: CheckedFile): Promise<Diagnostic[] | undefined> {
		const found = this.#recall(file) ?? (await this.#askForErrors(file));
		const waived = this.#server.amendedSettingsFor(file.source.path).flatMap(({ waivedCodes }) => waivedCodes);
		return found?.filter((error) => !waived.includes(Number(error.code)) && !this.#seeksUnsavedFiles(file, error));
	}

	/** Whether an error only says that files are not on disk, which the view has. */
	#seeksUnsavedFiles({ source }: CheckedFile, error: Diagnostic): boolean {
		const pattern = this.profile.soughtOnDisk?.(error);
		if (pattern === undefined) return false;
		let paths = [dirname(source.path)];
		for (const fits of pattern.split("/").map((segment) => globTest(segment)))
			paths = paths.flatMap((folder) =>
				this.#view.entriesOf(folder).flatMap(({ name }) => (fits(name) ? join(folder, name) : [])),
			);
		return paths.length > 0;
	}

	/** The errors from an earlier check of the file, if that left out nothing which this one needs. */
	#recall(file: CheckedFile): Diagnostic[] | undefined {
		const known = this.#knownErrors?.get(file.source.path);
		return known?.skippedLines.isSubsetOf(skippedLinesOf(file)) ? known.errors : undefined;
	}

	async #askForErrors(file: CheckedFile): Promise<Diagnostic[] | undefined> {
		const { source } = file;
		const known = this.#knownErrors;
		const skippedLines = skippedLinesOf(file);
		const all = await this.#errors.get(source.path);
		const errors = all
			? all.get(source.path)
			: await this.server.errors(this.document(source), [...skippedLines], this.#view.signal);
		if (errors && this.#prepared.has(source.path)) known?.set(source.path, { errors, skippedLines });
		return errors;
	}

	/** The file that the server means by a path, which may lead through a symlink. */
	sourceAt(path: string): Source | undefined {
		const view = this.#view;
		const source = view.tryRead(view.hasRead(path) ? path : view.memo(`real ${path}`, () => realPath(path)));
		if (source && view.isOurs(source.path)) this.#server.meet(source.path);
		return source;
	}

	places(ranges: readonly FileRange[]): Answer {
		const answer: Answer = { places: [], unreadable: [] };
		for (const [path, inFile] of Map.groupBy(ranges, (each) => each.path)) {
			const source = this.sourceAt(path);
			if (!source) answer.unreadable.push(path);
			else
				for (const { range } of inFile)
					answer.places.push({
						source,
						start: source.lines.offsetAt(range.start),
						end: source.lines.offsetAt(range.end),
					});
		}
		return answer;
	}

	async #locations(
		what: "references" | "definition" | "typeDefinition" | "implementation",
		{ source, start }: Place,
	): Promise<Answer> {
		const position = source.lines.positionAt(start);
		return this.places(await this.server.locations(what, this.document(source), position, this.#view.signal));
	}
}

export interface Answer {
	places: Place[];
	/** Files that the server named and we cannot read, such as a library inside its own binary. */
	unreadable: string[];
}
