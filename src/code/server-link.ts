// A server as one view uses it: questions and answers in places, on the view's own text.
import { setImmediate } from "node:timers/promises";
import type { Diagnostic } from "vscode-languageserver-protocol";
import type { FileRange, ServerEdit } from "../../servers/answers.ts";
import type { Connection } from "../../servers/connection.ts";
import { type Document, protocolLanguageOf } from "../../servers/documents.ts";
import { ServerFailure, ServerRejection } from "../../servers/failure.ts";
import type { ErrorsByPath } from "../../servers/known-errors.ts";
import type { Profile, SnapshotState, Snapshots, Unsaved } from "../../servers/profile.ts";
import type { Server } from "../../servers/server.ts";
import { NOTHING_UNSAVED } from "../../servers/unsaved-files.ts";
import { folded, kindOf, realPath } from "../../system/paths.ts";
import { removedPaths, unsavedPaths } from "./overlay.ts";
import { chosenProfile, hasServer, profileFor, rootFor, standInFor } from "./server-choice.ts";
import { acquireImporting } from "./server-imports.ts";
import { hiddenChange, savedText, unsavedFor, unsavedStart } from "./server-overlay.ts";
import { keyOf, type Place, type Source } from "./source.ts";
import type { View } from "./view.ts";

const MOST_SHOWN = 200;
// A snapshot takes a while to set up, but then checks many files in one request and on several cores.
const MOST_CHECKED_IN_TURN = 20;
// Each new file makes the server build its program again.
const MOST_NEW_SHOWN = 20;

/** The view whose planned text each server holds. */
const shownViews = new WeakMap<Server, View>();

/** Undefined if the file's language has no server. Throws ServerFailure if it has one that does not start. */
export async function serverFor(
	view: View,
	source: Pick<Source, "path" | "text">,
	given?: Profile,
): Promise<ServerLink | undefined> {
	const profile = given ?? (await chosenProfile(view, source));
	if (!profile) return undefined;
	const root = rootFor(view, profile, source.path);
	const link = view.memo(`link ${profile.name} ${root}`, async () => {
		const settings = profile.readsOverlay ? await unsavedStart(view, profile, root) : undefined;
		const key = `${profile.name} ${root} ${settings}`;
		const acquired = view.servers.get(key) ?? acquire(view, profile, root, settings !== undefined);
		view.servers.set(key, acquired);
		return new ServerLink(view, await acquired);
	});
	return link.catch((error) => {
		const other = !given && error instanceof ServerFailure && standInFor(view, view.languageId(source) ?? "", profile);
		if (!other) throw error;
		view.workspace.pool.replaced.add(profile.name);
		view.call.warnings.add(`${error.message}, so ${other.name} answers.`);
		return serverFor(view, source);
	});
}

/** Why the file's server cannot see the view as it is, if it cannot. */
export async function whyUnseen(view: View, source: Source): Promise<string | undefined> {
	const profile = await chosenProfile(view, source);
	if (!profile) return undefined;
	const root = rootFor(view, profile, source.path);
	const hidden = kindOf(root) === "folder" ? hiddenChange(view, profile) : `a project in ${view.display(root)}`;
	return hidden && `${profile.name} cannot see ${hidden} until it is written`;
}

/** Like `serverFor`, but a server that cannot find references counts as none. */
export async function referenceServerFor(view: View, source: Source): Promise<ServerLink | undefined> {
	const link = await serverFor(view, source);
	// A server may register what it can do while it gets ready.
	if (link && !link.server.capabilities.referencesProvider) await link.server.ready(view.signal);
	return link?.server.capabilities.referencesProvider ? link : undefined;
}

/** Like `serverFor`, but the one that has the language's refactorings. */
export async function actionServerFor(view: View, source: Source): Promise<ServerLink | undefined> {
	const language = view.languageId(source);
	if (!hasServer(view, language)) return undefined;
	return serverFor(view, source, profileFor(view, language, (await view.diskListing()).paths, true));
}

/** Has the server start and load the file's project while other work goes on. Whoever needs it meets any failure. */
export function startServerFor(view: View, source: Source): void {
	serverFor(view, source)
		// A call that ended meanwhile must not touch what the next one has shown the server.
		.then((link) => view.call.isOver || link?.open(source))
		.catch(() => {});
}

async function acquire(view: View, profile: Profile, root: string, isTransient: boolean): Promise<Server> {
	const { paths: files } = await (isTransient ? view.listing() : view.diskListing());
	const { workspace, trusted, signal, progress, warnings } = view.call;
	const note = profile.trustNote?.(workspace.pool.project({ profile, root, files, trusted }));
	if (note) warnings.add(note);
	return acquireImporting(
		workspace.pool,
		{
			profile,
			root,
			files,
			unlisted: (await view.diskListing()).unlisted.others,
			trusted,
			signal,
			unsavedSettings: isTransient ? unsavedFor(view, profile) : undefined,
			isSource: (path) => profile.languages.includes(view.languageId({ path }) ?? ""),
			textOf: savedText(view),
			onStart: () => progress(`Starting ${profile.name}`),
		},
		warnings,
	);
}

/** For a read: a server that fails is named in the reply, and the result is undefined. */
export async function unlessServerFails<Result>(view: View, ask: () => Promise<Result>): Promise<Result | undefined> {
	try {
		return await ask();
	} catch (error) {
		if (!(error instanceof ServerFailure)) throw error;
		view.call.warnings.add(`${error.message}.`);
		return undefined;
	}
}

/** Some servers say with an error that they know of no such place. */
export function noneIfRejected(error: unknown): Answer {
	if (error instanceof ServerRejection) return { places: [], unreadable: [] };
	throw error;
}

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
	prepareCheck(wanted: readonly Source[], isAfresh = false): void {
		const known = this.#knownErrors;
		if (isAfresh) for (const { path } of wanted) known?.delete(path);
		const sources = wanted.filter(({ path }) => !known?.has(path));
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

	async errors(source: Source): Promise<Diagnostic[] | undefined> {
		const known = this.#knownErrors;
		const found = known?.get(source.path) ?? (await this.#askForErrors(source));
		if (found && this.#prepared.has(source.path)) known?.set(source.path, found);
		const waived = this.#server.amendedSettingsFor(source.path).flatMap(({ waivedCodes }) => waivedCodes);
		return found?.filter(({ code }) => !waived.includes(Number(code)));
	}

	async #askForErrors(source: Source): Promise<Diagnostic[] | undefined> {
		const all = await this.#errors.get(source.path);
		return all ? all.get(source.path) : this.server.errors(this.document(source), this.#view.signal);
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
