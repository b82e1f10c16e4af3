// The files of installed packages that a server has read. No listing has them, and all of them would be too many to look at.
import { basename, dirname, join } from "node:path";
import { entriesOf, foldersAbove, isInside, statOf } from "../system/paths.ts";
import { isSavedAfter, stampFrom } from "../system/stamp.ts";

const IN_PACKAGES = /^.*[\\/](node_modules|site-packages|dist-packages)(?=[\\/])/;
const SERVERS_OWN = /[\\/]typeshed-fallback[\\/]|[\\/]lib[\\/]lib(\.[\w.]+)?\.d\.ts$/;
const CACHE_NAME = /^(\.|__pycache__$)/;

export class InstalledFiles {
	readonly #workspaceRoot: string;
	readonly #startedAt = Date.now();
	readonly #seen = new Set<string>();
	readonly #stamps = new Map<string, string>();
	#hasChanged = false;

	constructor(workspaceRoot: string) {
		this.#workspaceRoot = workspaceRoot;
	}

	/** Whether the server is known to have read the file, be it installed or not. */
	has(path: string): boolean {
		return this.#seen.has(path);
	}

	/** Takes any files that the server has read, and follows those that are not the workspace's own. */
	add(paths: readonly string[]): void {
		for (const path of paths) {
			if (this.#seen.has(path)) continue;
			this.#seen.add(path);
			const packages = IN_PACKAGES.exec(path)?.[0];
			const isOwn = isInside(this.#workspaceRoot, path) && !(packages && isInside(this.#workspaceRoot, packages));
			if (isOwn || SERVERS_OWN.test(path)) continue;
			this.#follow(path);
			// A folder tells of a file that is added to it, and a manifest decides which file an import means.
			for (const folder of packages ? foldersAbove(path, packages).slice(0, -1) : []) {
				if (this.#stamps.has(folder)) break;
				this.#follow(folder);
				if (IN_PACKAGES.exec(folder)?.[0] === dirname(folder) || basename(dirname(folder)).startsWith("@"))
					this.#follow(join(folder, "package.json"));
			}
		}
	}

	/** Whether any may differ from what the server read. */
	haveChanged(): boolean {
		for (const [path, known] of this.#stamps) {
			const stamp = stampFrom(statOf(path));
			if (stamp === known) continue;
			this.#stamps.set(path, stamp);
			this.#hasChanged ||= !statOf(path)?.isDirectory() || this.#hasNewEntry(path);
		}
		return this.#hasChanged;
	}

	/** When the server read it is not known, so any save since its start counts. */
	#follow(path: string): void {
		const stats = statOf(path);
		if (!stats) {
			this.#hasChanged ||= this.#seen.has(path);
			return;
		}
		this.#stamps.set(path, stampFrom(stats));
		if (isSavedAfter(path, this.#startedAt)) this.#hasChanged ||= !stats.isDirectory() || this.#hasNewEntry(path);
	}

	/** Running a program leaves caches among its packages. */
	#hasNewEntry(folder: string): boolean {
		const entries = entriesOf(folder).filter((entry) => entry.isFile() && !CACHE_NAME.test(entry.name));
		return entries.some(({ name }) => isSavedAfter(join(folder, name), this.#startedAt));
	}
}
