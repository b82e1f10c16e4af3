// The code as one call sees it: each file is read once, and unsaved changes can be laid over the disk. Every read goes
// through here, so whoever reads cannot tell those changes from the disk.

import { lstatSync, readlinkSync } from "node:fs";
import { basename, dirname, extname, isAbsolute, join, relative, resolve, sep } from "node:path";
import { languageOf } from "../../fallback/heuristics/file-types.ts";
import type { Found, Selection } from "../../fallback/search/finder.ts";
import type { Server } from "../../servers/server.ts";
import { entriesOf, isInside, type Kind, kindOf, realPath, withSlashes } from "../../system/paths.ts";
import type { Config } from "../config/config.ts";
import { type Language, UNKNOWN_LANGUAGE } from "../language.ts";
import { Refusal } from "../refusal.ts";
import type { WorkspaceFiles } from "./listing.ts";
import { isInGoneFolder, NO_OVERLAY, type Overlay, unsavedEntries } from "./overlay.ts";
import { withOverlay, withUnlisted } from "./overlay-search.ts";
import { createSource, MISSING_FILE, type Source, type Unreadable } from "./source.ts";
import { expandPath } from "./typed-paths.ts";
import { nothingShared, type Shared } from "./view-state.ts";
import type { Workspace } from "./workspace.ts";

export interface Call {
	workspace: Workspace;
	config: Config;
	languages: Record<string, Language>;
	trusted: boolean;
	signal: AbortSignal | undefined;
	/** What the reply must also say about the result. A refusal leaves these out, since there is no result. */
	notes: Set<string>;
	/** What the reply must say however the call ends, such as a server that failed. */
	warnings: Set<string>;
	progress(message: string): void;
	/** A server that the user installs is used only if it is running. */
	startsOnlyBundled?: boolean;
	/** Set once the reply is made. */
	isOver?: boolean;
}

const UNLISTED_FOLDERS = new Set(["node_modules", ".git"]);
export const DEPENDENCY_FOLDER = /(^|[\\/])(node_modules|bower_components|site-packages|dist-packages|\.git)[\\/]/;

export class View {
	readonly call: Call;
	readonly overlay: Overlay;
	readonly #shared: Shared;
	readonly #memos = new Map<string, unknown>();

	constructor(call: Call, overlay = NO_OVERLAY, shared?: Shared) {
		this.call = call;
		this.overlay = overlay;
		this.#shared = shared ?? nothingShared();
	}

	get workspace(): Workspace {
		return this.call.workspace;
	}

	get signal(): AbortSignal | undefined {
		return this.call.signal;
	}

	/** The servers that this call has acquired. */
	get servers(): Map<string, Promise<Server>> {
		return this.#shared.servers;
	}

	/** What this call has learnt of the disk so far. */
	get consulted(): Readonly<Pick<Shared, "disk" | "kinds" | "queries" | "settings" | "listing">> {
		return this.#shared;
	}

	/** The same disk under another overlay. */
	withOverlay(overlay: Overlay): View {
		return new View(this.call, overlay, this.#shared);
	}

	/** For trying out texts that will not be written. */
	with(sources: readonly Source[]): View {
		const files = new Map([...this.overlay.files, ...sources.map((source) => [source.path, source] as const)]);
		return this.withOverlay({ ...this.overlay, files });
	}

	memo<Value>(key: string, make: () => Value): Value {
		if (!this.#memos.has(key)) this.#memos.set(key, make());
		return this.#memos.get(key) as Value;
	}

	onDisk(path: string): Source | Unreadable {
		const known = this.#shared.disk.get(path) ?? this.workspace.sources.read(path);
		this.#shared.disk.set(path, known);
		return known;
	}

	lookUp(path: string, onDisk = (at: string) => this.onDisk(at)): Source | Unreadable {
		const { files, origins } = this.overlay;
		if (files.has(path)) return files.get(path) ?? MISSING_FILE;
		const origin = origins.get(path);
		if (origin === undefined) return isInGoneFolder(this.overlay, path) ? MISSING_FILE : onDisk(path);
		const source = this.onDisk(origin);
		const key = `${origin}\0${path}`;
		if ("problem" in source) return source;
		const moved = this.#shared.moved.get(key) ?? createSource(path, source.text, source.encoding, true);
		this.#shared.moved.set(key, moved);
		return moved;
	}

	tryRead(path: string): Source | undefined {
		const source = this.lookUp(path);
		return "problem" in source ? undefined : source;
	}

	/** For settings, which say nothing if they cannot be read. */
	readText(path: string): string | undefined {
		this.#shared.settings.add(path);
		return this.tryRead(path)?.text;
	}

	isFile(path: string): boolean {
		const { files, origins } = this.overlay;
		if (files.has(path)) return files.get(path) !== undefined;
		return origins.has(path) || (this.#kindOf(path) === "file" && !isInGoneFolder(this.overlay, path));
	}

	isFolder(path: string): boolean {
		return this.#unsavedEntries.has(path) || (this.#kindOf(path) === "folder" && !isInGoneFolder(this.overlay, path));
	}

	exists(path: string): boolean {
		return this.isFile(path) || this.isFolder(path);
	}

	isLink(path: string): boolean {
		const origin = this.overlay.origins.get(path) ?? path;
		const isReplaced = this.overlay.files.has(path) || (origin === path && isInGoneFolder(this.overlay, path));
		if (isReplaced || this.#kindOf(dirname(origin)) !== "folder") return false;
		return lstatSync(origin, { throwIfNoEntry: false })?.isSymbolicLink() ?? false;
	}

	/** As the link spells it; undefined for what is no link. */
	linkTarget(path: string): string | undefined {
		return this.isLink(path) ? readlinkSync(this.overlay.origins.get(path) ?? path) : undefined;
	}

	/** The same entry of a folder, by a path that goes through no linked folder. */
	inRealFolder(path: string): string {
		return this.#shared.real.inRealFolder(path);
	}

	/** A link is no folder, wherever it leads. */
	entriesOf(folder: string): { name: string; isFolder: boolean }[] {
		const entries = new Map<string, boolean>();
		for (const entry of entriesOf(folder)) {
			const path = join(folder, entry.name);
			if (!this.overlay.files.has(path) && !isInGoneFolder(this.overlay, path))
				entries.set(entry.name, entry.isDirectory());
		}
		for (const path of this.#unsavedEntries.get(folder) ?? [])
			entries.set(basename(path), this.#unsavedEntries.has(path));
		return [...entries].map(([name, isFolder]) => ({ name, isFolder }));
	}

	/** The file or link itself, or all of those in a folder, ignored ones too, but for dependencies. */
	filesIn(path: string): string[] {
		if (!this.isFolder(path) || this.isLink(path)) return [path];
		return this.entriesOf(path).flatMap(({ name, isFolder }) => {
			const inner = join(path, name);
			return !isFolder ? [inner] : UNLISTED_FOLDERS.has(name) ? [] : this.filesIn(inner);
		});
	}

	/** The folder itself and all those in it, each after its contents. */
	foldersIn(path: string): string[] {
		if (!this.isFolder(path) || this.isLink(path)) return [];
		return [
			...this.entriesOf(path).flatMap(({ name, isFolder }) => (isFolder ? this.foldersIn(join(path, name)) : [])),
			path,
		];
	}

	get #unsavedEntries(): Map<string, Set<string>> {
		return this.memo("unsaved entries", () => unsavedEntries(this.overlay));
	}

	#kindOf(path: string): Kind {
		const kind = this.#shared.kinds.get(path) ?? kindOf(path);
		this.#shared.kinds.set(path, kind);
		return kind;
	}

	read(path: string): Source {
		const source = this.lookUp(path);
		if (!("problem" in source)) return source;
		const advice = source.cause === "missing" ? ` Paths are relative to ${this.workspace.cwd}.` : "";
		throw new Refusal(`${this.display(path)} ${source.problem}.${advice}`);
	}

	/** Whether this call has already read the file, and this is its real path. */
	hasRead(path: string): boolean {
		const { disk, real } = this.#shared;
		return this.overlay.origins.has(path) || ((this.overlay.files.has(path) || disk.has(path)) && real.isReal(path));
	}

	/** Every file of the workspace. */
	async files(): Promise<string[]> {
		return (await this.listing()).paths;
	}

	listing(): Promise<Found> {
		return this.memo("listing", async () => withOverlay(this, await this.diskListing(), this.selection()));
	}

	async list(selection: Selection): Promise<Found> {
		this.#shared.queries.push({ selection });
		return withOverlay(this, await this.workspace.finder.list(selection, this.signal), selection);
	}

	/** The text files in which any of the words occurs, also inside a longer word. With no selection, ignored code too. */
	async containing(words: string[], given?: Selection, ignoreCase = false): Promise<Found> {
		const selection = given ?? this.selection();
		const sought = { words, ignoreCase };
		const { searches } = this.#shared;
		const key = JSON.stringify([sought, selection]);
		const options = { ignoreCase, signal: this.signal, held: given ? undefined : this.#shared.held };
		const search = searches.get(key) ?? this.workspace.finder.containing(words, selection, options);
		if (!searches.has(key)) this.#shared.queries.push({ selection, ...sought });
		searches.set(key, search);
		const found = await search;
		return withOverlay(this, given ? found : await withUnlisted(this, found, sought), selection, sought);
	}

	/** Reads the workspace once, for a call that is going to search it again and again. */
	async expectManySearches(): Promise<void> {
		this.#shared.held ??= await this.workspace.finder.hold(this.selection(), this.signal);
	}

	async diskListing(): Promise<WorkspaceFiles> {
		const { listing, finder } = this.workspace;
		this.#shared.listing ??= listing.files(() => finder.list(this.selection(), this.signal));
		const files = await this.#shared.listing;
		this.#shared.real.links = files.unlisted.links;
		return files;
	}

	/** With no arguments, the whole workspace. */
	selection(include?: readonly string[], exclude?: readonly string[]): Selection {
		const { root, cwd } = this.workspace;
		const expand = (pattern: string) => {
			const expanded = expandPath(pattern, cwd);
			return isAbsolute(expanded) ? realPath(expanded) : expanded;
		};
		return { root, cwd, include: include?.map(expand), exclude: exclude?.map(expand), trackedHidden: !include };
	}

	/** The real path of what a call names. */
	resolve(input: string): string {
		const path = this.resolveLink(input);
		return this.overlay.files.has(path) ? path : realPath(path);
	}

	/** Like `resolve`, but a symlink in the last place is not followed. */
	resolveLink(input: string): string {
		const path = resolve(this.workspace.cwd, expandPath(input, this.workspace.cwd));
		return join(realPath(join(path, "..")), relative(join(path, ".."), path));
	}

	display(path: string): string {
		return displayPath(this.workspace, path);
	}

	/** In the workspace, and not in a dependency's folder. */
	isOurs(path: string): boolean {
		const { root } = this.workspace;
		return isInside(root, path) && !DEPENDENCY_FOLDER.test(path.slice(root.length));
	}

	/** One with no name goes by its extension. One that we know nothing about has no parts. */
	languageOf(file: { path: string; text?: string }): Language {
		const id = this.languageId(file) ?? extname(file.path);
		return Object.hasOwn(this.call.languages, id) ? (this.call.languages[id] as Language) : UNKNOWN_LANGUAGE;
	}

	languageId({ path, text }: { path: string; text?: string }): string | undefined {
		const { languageIds } = this.#shared;
		if (!languageIds.has(path)) languageIds.set(path, this.#languageByName(path));
		return languageIds.get(path) ?? (text === undefined ? undefined : languageOf(path, text));
	}

	#languageByName(path: string): string | undefined {
		for (const [language, { extensions }] of Object.entries(this.call.config.languages)) {
			if (extensions?.some((extension) => path.endsWith(extension))) return language;
		}
		return languageOf(path);
	}
}

/** Relative to the working folder, with `/`; absolute if outside the workspace. */
export function displayPath({ root, cwd }: Workspace, path: string): string {
	if (!isInside(root, path)) return path;
	const shown = path.startsWith(cwd + sep) ? path.slice(cwd.length + 1) : relative(cwd, path) || ".";
	return withSlashes(shown);
}
