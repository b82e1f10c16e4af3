// One running language server: what it has been told, and the questions we ask it.

import { dirname, join, parse } from "node:path";
import { setTimeout as sleep } from "node:timers/promises";
import type {
	Diagnostic,
	DocumentDiagnosticReport,
	DocumentSymbol,
	LogMessageParams,
	Position,
	ServerCapabilities,
	SymbolInformation,
	WorkspaceEdit,
} from "vscode-languageserver-protocol";
import { foldersAbove, isInside, kindOf } from "../system/paths.ts";
import { checked, type FileRange, fileRanges, type Locations, type ServerEdit, serverEdit } from "./answers.ts";
import { Connection } from "./connection.ts";
import { DiskChanges } from "./disk-changes.ts";
import { type Document, OpenDocuments } from "./documents.ts";
import { ServerFailure, ServerRejection } from "./failure.ts";
import { type Client, shakeHands } from "./handshake.ts";
import { InstalledFiles } from "./installed-files.ts";
import { KnownErrors } from "./known-errors.ts";
import { openFileIndex } from "./open-file-index.ts";
import type { AmendedSetting, DiskChange, Launch, Profile, Project, Unsaved } from "./profile.ts";
import { whileNoProgress } from "./progress.ts";
import { PushedDiagnostics } from "./pushed-diagnostics.ts";
import {
	NOTHING_UNSAVED,
	overlayVariables,
	switchUnsaved,
	takeReadFiles,
	writeAmendedSettings,
} from "./unsaved-files.ts";
import { uriOf } from "./uri.ts";

const DEFAULT_TIMEOUT_SECONDS = 60;
const CHANGE_TYPES = { created: 1, changed: 2, deleted: 3 };
// "Content modified" and "server cancelled": the protocol's ways to say "ask again".
const ASK_AGAIN = new Set([-32801, -32802]);
const LONGEST_PAUSE_MS = 400;
const ERROR = 1;

export class Server {
	readonly profile: Profile;
	readonly root: string;
	readonly dataFolder: string;
	readonly amendedSettings: readonly AmendedSetting[];
	readonly connection: Connection;
	readonly documents: OpenDocuments;
	readonly disk: DiskChanges;
	readonly knownErrors = new KnownErrors();
	readonly client: Client = { textOf: (path) => this.documents.get(path)?.text };
	capabilities: ServerCapabilities = {};
	readonly #pushed: PushedDiagnostics;
	readonly #started: Promise<void>;
	readonly #settled: () => Promise<void>;
	readonly #timeoutSeconds: number;
	readonly #installed: InstalledFiles;
	/** The files that it has been asked about. */
	readonly #asked = new Set<string>();
	/** Whether it may have read files since it last said which. */
	#mayHaveLoaded = false;
	#hasPackages = false;
	#isBehindDisk = false;
	#unsaved = NOTHING_UNSAVED;

	constructor(
		profile: Profile,
		{ root, dataFolder, environment }: Project,
		launch: Launch & { opened: string; workspaceRoot: string; amendedSettings: readonly AmendedSetting[] },
		log: (line: string) => void,
	) {
		this.profile = profile;
		this.root = root;
		this.disk = new DiskChanges(profile);
		this.dataFolder = dataFolder;
		this.#timeoutSeconds = profile.timeoutSeconds ?? DEFAULT_TIMEOUT_SECONDS;
		this.amendedSettings = launch.amendedSettings;
		this.#installed = new InstalledFiles(launch.workspaceRoot);
		if (profile.readsOverlay) writeAmendedSettings(dataFolder, launch.amendedSettings);
		const { command } = launch;
		const variables = { ...launch.env, ...(profile.readsOverlay && overlayVariables(dataFolder, environment)) };
		const timeoutSeconds = this.#timeoutSeconds;
		this.connection = new Connection({
			name: profile.name,
			command,
			cwd: root,
			environment,
			variables,
			timeoutSeconds,
			log,
		});
		this.connection.onNotification<LogMessageParams>("window/logMessage", ({ message }) => log(String(message)));
		this.documents = new OpenDocuments(this.connection);
		this.#pushed = new PushedDiagnostics(this.connection, this.documents);
		this.#settled = profile.indexesOpenFiles
			? openFileIndex(this.connection, this.documents)
			: (profile.readiness ?? whileNoProgress)(this.connection, this.documents);
		this.#started = shakeHands(this.connection, launch.opened, launch, this.client).then((capabilities) => {
			this.capabilities = capabilities;
		});
		this.#started.catch((error) => this.connection.stop(error));
	}

	started(signal?: AbortSignal): Promise<void> {
		return this.connection.wait(this.#started, "start", signal);
	}

	ready(signal?: AbortSignal): Promise<void> {
		return this.connection.wait(this.#settled(), "get ready", signal);
	}

	/** Comes before any question about a file, and when an answer names one. */
	meet(path: string): void {
		this.disk.follow(path);
		this.#prepareFor(path);
	}

	amendedSettingsFor(path: string): AmendedSetting[] {
		return this.amendedSettings.filter(({ scopes }) => scopes.some((folder) => isInside(folder, path)));
	}

	/** A snapshot that lies over the disk knows nothing that the server has been shown. */
	withAmendedSettings(unsaved: Unsaved): Unsaved {
		const settings = this.amendedSettings.map(({ path, text }) => ({ path, text, languageId: "" }));
		return { ...unsaved, files: [...unsaved.files, ...settings] };
	}

	#prepareFor(path: string): void {
		if (this.profile.readsOverlay || this.#asked.has(path)) return;
		this.#asked.add(path);
		// Opening a config may load its project, so each waits until it is needed.
		for (const setting of this.amendedSettingsFor(path)) this.documents.pin(setting.path, setting.text, "json");
		if (!this.profile.loadedFiles || this.#installed.has(path)) return;
		this.#mayHaveLoaded = true;
		this.#hasPackages ||= foldersAbove(path, parse(path).root).some(
			(folder) => kindOf(join(folder, "node_modules")) === "folder",
		);
	}

	/** Whether a file of an installed package has changed since the server read it. */
	async hasStalePackages(signal?: AbortSignal): Promise<boolean> {
		const { readsOverlay, loadedFiles } = this.profile;
		if (readsOverlay) this.#installed.add(takeReadFiles(this.dataFolder));
		else if (loadedFiles && this.#mayHaveLoaded && this.#hasPackages) {
			try {
				this.#installed.add(await this.connection.wait(loadedFiles(this.connection), "list its files", signal));
			} catch (error) {
				if (error instanceof ServerFailure) return true;
				throw error;
			}
			this.#mayHaveLoaded = false;
		}
		return this.#installed.haveChanged();
	}

	announce(changes: readonly DiskChange[]): void {
		if (changes.length === 0) return;
		this.documents.isDisturbed = true;
		this.#mayHaveLoaded = true;
		const created = this.profile.needsFolderEvents ? changes.filter(({ type }) => type === "created") : [];
		const folders = [...new Set(created.map(({ path }) => dirname(path)))];
		const events = [...folders.map((path): DiskChange => ({ path, type: "created" })), ...changes];
		this.connection.notify("workspace/didChangeWatchedFiles", {
			changes: events.map(({ path, type }) => ({ uri: uriOf(path), type: CHANGE_TYPES[type] })),
		});
	}

	/** Of changes that are on disk. `caughtUp` waits until the server has read them. */
	announceDisk(changes: readonly DiskChange[]): void {
		this.announce(changes);
		this.#isBehindDisk ||= changes.length > 0;
	}

	async caughtUp(signal?: AbortSignal): Promise<void> {
		const { awaitDiskChanges } = this.profile;
		if (!this.#isBehindDisk || !awaitDiskChanges) return;
		await this.connection.wait(awaitDiskChanges(this.connection, this.dataFolder), "read the changes", signal);
		this.#isBehindDisk = false;
	}

	/** Of an open file whose text is now on disk. */
	announceSave({ path, text }: Document): void {
		const { textDocumentSync: sync } = this.capabilities;
		const save = typeof sync === "object" && sync.save;
		const wanted = typeof save === "object" && save.includeText ? { text } : {};
		if (save) this.connection.notify("textDocument/didSave", { textDocument: { uri: uriOf(path) }, ...wanted });
	}

	get unsavedCount(): number {
		return this.#unsaved.files.length;
	}

	/** Shows these unsaved files and no others. `onDisk` gives a file's saved text. */
	showUnsaved(unsaved: Unsaved, onDisk: (path: string) => string | undefined): void {
		for (const { path } of unsaved.files) this.#prepareFor(path);
		this.#mayHaveLoaded ||= unsaved.files.length > 0;
		switchUnsaved(this, this.#unsaved, unsaved, onDisk);
		this.#unsaved = unsaved;
	}

	/** Asks once the server is ready, and again if it says that it was busy with a change. */
	async request<Result>(method: string, params: object, signal?: AbortSignal): Promise<Result> {
		const deadline = Date.now() + this.#timeoutSeconds * 1000;
		for (let pause = 5; ; pause = Math.min(2 * pause, LONGEST_PAUSE_MS)) {
			await this.ready(signal);

			try {
				return await this.connection.request<Result>(method, params, signal);
			} catch (error) {
				if (!(error instanceof ServerRejection && ASK_AGAIN.has(error.code)) || Date.now() > deadline) throw error;
				await sleep(pause);
			}
		}
	}

	/** An answer of the wrong shape is the server's fault, and no bug of ours. */
	read<Answer, Result>(answer: Answer, convert: (answer: Answer) => Result): Result {
		try {
			return convert(answer);
		} catch {
			throw new ServerFailure(this.profile.name, "sent a malformed answer");
		}
	}

	requestAt<Result>(method: string, document: Document, position: Position, more: object, signal?: AbortSignal) {
		this.documents.show(document);
		return this.request<Result>(method, { textDocument: { uri: uriOf(document.path) }, position, ...more }, signal);
	}

	async locations(
		what: "references" | "definition" | "typeDefinition" | "implementation",
		document: Document,
		position: Position,
		signal?: AbortSignal,
	): Promise<FileRange[]> {
		const more = what === "references" ? { context: { includeDeclaration: true } } : {};
		return this.read(
			await this.requestAt<Locations>(`textDocument/${what}`, document, position, more, signal),
			fileRanges,
		);
	}

	async rename(document: Document, position: Position, newName: string, signal?: AbortSignal): Promise<ServerEdit> {
		return this.read(
			await this.requestAt<WorkspaceEdit | null>("textDocument/rename", document, position, { newName }, signal),
			(edit) => serverEdit(edit),
		);
	}

	async willMove(moves: readonly { from: string; to: string }[], signal?: AbortSignal): Promise<ServerEdit> {
		const files = moves.map(({ from, to }) => ({ oldUri: uriOf(from), newUri: uriOf(to) }));
		const answer = await this.request<WorkspaceEdit | null>("workspace/willRenameFiles", { files }, signal);
		return this.read(answer, (edit) => serverEdit(edit, moves));
	}

	async symbols(document: Document, signal?: AbortSignal): Promise<DocumentSymbol[] | SymbolInformation[]> {
		this.documents.show(document);
		const textDocument = { uri: uriOf(document.path) };
		return (await this.request<DocumentSymbol[] | null>("textDocument/documentSymbol", { textDocument }, signal)) ?? [];
	}

	/** Undefined if the server does not say. Those in the definitions that are named on the skipped lines may be left out. */
	async errors(
		document: Document,
		skippedLines: readonly number[],
		signal?: AbortSignal,
	): Promise<Diagnostic[] | undefined> {
		if (!this.profile.checksClosedFiles || document.isUnsaved) this.documents.show(document);
		const diagnostics = await this.diagnostics(document, signal, skippedLines);
		return this.read(diagnostics, (all) =>
			all?.filter(({ severity = ERROR, range }) => severity === ERROR && checked(range)),
		);
	}

	/** Of every severity. */
	async diagnostics(
		document: Document,
		signal?: AbortSignal,
		skippedLines: readonly number[] = [],
	): Promise<Diagnostic[] | undefined> {
		if (this.profile.reportsNoErrors) return undefined;
		await this.ready(signal);
		if (this.profile.diagnostics) {
			return this.connection.wait(this.profile.diagnostics(this.connection, document.path), "check a file", signal);
		}
		if (this.profile.indexesOpenFiles) return this.#pushed.current(document.path, this.#timeoutSeconds, signal);
		if (!this.capabilities.diagnosticProvider) return this.#pushed.next(document, this.#timeoutSeconds, signal);
		const textDocument = { uri: uriOf(document.path) };
		const report = await this.request<DocumentDiagnosticReport | null>(
			"textDocument/diagnostic",
			{ textDocument, ...(this.profile.skipsDefinitions && { skippedLines }) },
			signal,
		);
		return report && "items" in report ? (report.items ?? []) : undefined;
	}
}
