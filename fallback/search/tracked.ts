// What git's index adds to a walk: build folders that hold source, and tracked files that a walk skips.

import { lstatSync } from "node:fs";
import { dirname, join } from "node:path";
import { attempt } from "../../system/attempt.ts";
import type { Environment } from "../../system/environment.ts";
import { foldersAbove, realPath, statOf } from "../../system/paths.ts";
import { stampFrom } from "../../system/stamp.ts";
import { indexStamp, readIndex } from "./git.ts";
import { IGNORE_FILES } from "./ignore-rules.ts";
import { BUILD_FOLDERS, lastName } from "./scope.ts";
import type { GitState } from "./types.ts";

export interface Tracked {
	/** Paths from the base, with slashes. */
	buildFolders: string[];
	/** Absolute paths, outside `node_modules`: all tracked files, until `narrow` leaves those that a walk skips. */
	files: string[];
	isNarrowed: boolean;
	state?: GitState;
}

interface Entry extends Tracked {
	ignoreFiles: string[];
	stamp: string;
}

const MAX_ENTRIES = 16;

export function isInNodeModules(inner: string): boolean {
	return /(^|\/)node_modules(\/|$)/.test(inner);
}

export class TrackedCache {
	readonly #entries = new Map<string, Entry>();

	/** Asks git again when the index has changed, or an ignore file that is tracked or lies in `base` or above. */
	async below(base: string, workTree: string, environment: Environment, signal: AbortSignal): Promise<Tracked> {
		const index = indexStamp(workTree);
		if (!index) return { buildFolders: [], files: [], isNarrowed: true };
		const stampWith = (ignoreFiles: string[]) => [index, ...ignoreFiles.map(statOf).map(stampFrom)].join();
		const known = this.#entries.get(base);
		if (known && known.stamp === stampWith(known.ignoreFiles)) return known;

		const { files: tracked, state } = await readIndex(base, workTree, environment, signal);
		const own = tracked.filter((inner) => !isInNodeModules(inner));
		const ignoreFiles = own.filter((inner) => IGNORE_FILES.includes(lastName(inner))).map((inner) => join(base, inner));
		for (const folder of [base, ...foldersAbove(base, workTree)])
			ignoreFiles.push(...IGNORE_FILES.map((name) => join(folder, name)));
		const entry: Entry = {
			buildFolders: buildFoldersOf(tracked),
			files: own.map((inner) => join(base, inner)),
			isNarrowed: false,
			state: "failure" in state || state.absent.length + state.conflicted.length > 0 ? state : undefined,
			ignoreFiles,
			stamp: stampWith(ignoreFiles),
		};
		if (this.#entries.size >= MAX_ENTRIES) this.#entries.clear();
		if (!signal.aborted) this.#entries.set(base, entry);
		return entry;
	}
}

/** `walked` is all that a plain walk of the base finds. */
export function narrow(tracked: Tracked, walked: string[]): void {
	const seen = new Set(walked);
	tracked.files = tracked.files.filter((path) => !seen.has(path));
	tracked.isNarrowed = true;
}

/** The index also lists symlinks, submodules and files that have gone. */
export function isPlainFile(path: string): boolean {
	return attempt(() => lstatSync(path).isFile()) === true && realPath(dirname(path)) === dirname(path);
}

function buildFoldersOf(files: string[]): string[] {
	const folders = new Set<string>();
	for (const parent of new Set(files.map((file) => file.slice(0, file.lastIndexOf("/") + 1)))) {
		const parts = parent.split("/");
		for (const [index, part] of parts.entries()) {
			if (BUILD_FOLDERS.has(part)) folders.add(parts.slice(0, index + 1).join("/"));
		}
	}
	return [...folders];
}
