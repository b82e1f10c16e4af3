// The code as one call sees it: each file is read once, and planned text can be laid over the disk.
import { homedir } from "node:os";
import { isAbsolute, join, relative, resolve, sep } from "node:path";
import { languageOf } from "../../fallback/languages.ts";
import type { Found, Selection } from "../../fallback/search/finder.ts";
import type { Server } from "../../servers/server.ts";
import { isInside, type Kind, kindOf, realPath } from "../../system/paths.ts";
import type { Config } from "../config/config.ts";
import { Refusal } from "../refusal.ts";
import type { Language } from "./language.ts";
import type { Source, Unreadable } from "./source.ts";
import type { Workspace } from "./workspace.ts";

export interface Call {
	workspace: Workspace;
	config: Config;
	languages: Record<string, Language>;
	trusted: boolean;
	signal: AbortSignal | undefined;
	/** What the reply must also say, such as a server that failed. */
	notes: Set<string>;
	progress(message: string): void;
	/** Set once the reply is made. */
	isOver?: boolean;
}

/** What a view shares with the views laid over it. */
interface Shared {
	disk: Map<string, Source | Unreadable>;
	kinds: Map<string, Kind>;
	servers: Map<string, Promise<Server>>;
	listing?: Promise<Found>;
}

const NO_LANGUAGE: Language = {};
const DEPENDENCY_FOLDER = /(^|[\\/])(node_modules|bower_components|site-packages|dist-packages|\.git)[\\/]/;

export class View {
	readonly call: Call;
	readonly unsaved: ReadonlyMap<string, Source>;
	readonly #shared: Shared;
	readonly #memos = new Map<string, unknown>();

	constructor(
		call: Call,
		unsaved = new Map<string, Source>(),
		shared: Shared = { disk: new Map(), kinds: new Map(), servers: new Map() },
	) {
		this.call = call;
		this.unsaved = unsaved;
		this.#shared = shared;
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

	with(sources: readonly Source[]): View {
		const unsaved = new Map([...this.unsaved, ...sources.map((source) => [source.path, source] as const)]);
		return new View(this.call, unsaved, this.#shared);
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

	tryRead(path: string): Source | undefined {
		const source = this.unsaved.get(path) ?? this.onDisk(path);
		return "problem" in source || source.isGone ? undefined : source;
	}

	isFile(path: string): boolean {
		const planned = this.unsaved.get(path);
		return planned ? !planned.isGone : this.#kindOf(path) === "file";
	}

	/** On disk. */
	isFolder(path: string): boolean {
		return this.#kindOf(path) === "folder";
	}

	#kindOf(path: string): Kind {
		const kind = this.#shared.kinds.get(path) ?? kindOf(path);
		this.#shared.kinds.set(path, kind);
		return kind;
	}

	read(path: string): Source {
		const source = this.unsaved.get(path) ?? this.onDisk(path);
		if (!("problem" in source)) return source;
		const advice = source.cause === "missing" ? ` Paths are relative to ${this.workspace.cwd}.` : "";
		throw new Refusal(`${this.display(path)} ${source.problem}.${advice}`);
	}

	/** Whether this call has already read the file, which it does only by its real path. */
	hasRead(path: string): boolean {
		return this.unsaved.has(path) || this.#shared.disk.has(path);
	}

	/** Every file of the workspace. */
	async files(): Promise<string[]> {
		return (await this.listing()).paths;
	}

	listing(): Promise<Found> {
		const { listing, finder } = this.workspace;
		this.#shared.listing ??= listing.files(() => finder.list(this.selection(), this.signal));
		return this.#shared.listing;
	}

	/** With no arguments, the whole workspace. */
	selection(include?: readonly string[], exclude?: readonly string[]): Selection {
		const { root, cwd } = this.workspace;
		const expand = (pattern: string) => {
			const expanded = expandPath(pattern);
			return isAbsolute(expanded) ? realPath(expanded) : expanded;
		};
		return { root, cwd, include: include?.map(expand), exclude: exclude?.map(expand), trackedHidden: !include };
	}

	/** The real path of what a call names. */
	resolve(input: string): string {
		return realPath(this.resolveLink(input));
	}

	/** Like `resolve`, but a symlink in the last place is not followed. */
	resolveLink(input: string): string {
		const path = resolve(this.workspace.cwd, expandPath(input));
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

	/** One that we know nothing about has no parts. */
	languageOf(file: { path: string; text?: string }): Language {
		const id = this.languageId(file) ?? "";
		return Object.hasOwn(this.call.languages, id) ? (this.call.languages[id] as Language) : NO_LANGUAGE;
	}

	languageId({ path, text }: { path: string; text?: string }): string | undefined {
		for (const [language, { extensions }] of Object.entries(this.call.config.languages)) {
			if (extensions?.some((extension) => path.endsWith(extension))) return language;
		}
		return languageOf(path, text);
	}
}

/** Relative to the working folder, with `/`; absolute if outside the workspace. */
export function displayPath({ root, cwd }: Workspace, path: string): string {
	if (!isInside(root, path)) return path;
	const shown = path.startsWith(cwd + sep) ? path.slice(cwd.length + 1) : relative(cwd, path) || ".";
	return sep === "/" ? shown : shown.replaceAll(sep, "/");
}

function expandPath(input: string): string {
	if (input.trim() === "") throw new Refusal("A path is empty. Name a file.");
	if (input.includes("\0")) throw new Refusal("A path holds a NUL character. Name a file.");
	const path = input.replace(/^@/, "");
	return /^~($|[\\/])/.test(path) ? homedir() + path.slice(1) : path;
}
