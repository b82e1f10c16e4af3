// How a workspace with unsaved changes differs from the disk.
import { dirname } from "node:path";
import { isInside } from "../../system/paths.ts";
import type { Source } from "./source.ts";

export interface Overlay {
	/** Files with other text than on disk. Undefined stands for one that is removed, or has moved away. */
	files: ReadonlyMap<string, Source | undefined>;
	/** For each file that has moved, where it is on disk. One that is not also in `files` is read from there. */
	origins: ReadonlyMap<string, string>;
	/** Folders that are removed, or have moved away. One is there again if a file is put into it. */
	goneFolders: readonly string[];
}

export const NO_OVERLAY: Overlay = { files: new Map(), origins: new Map(), goneFolders: [] };

/** The files that are there, and are not on disk just so. */
export function unsavedPaths({ files, origins }: Overlay): string[] {
	return [...new Set([...origins.keys(), ...files.keys()])].filter((path) => !files.has(path) || files.get(path));
}

export function removedPaths({ files }: Overlay): string[] {
	return [...files.keys()].filter((path) => !files.get(path));
}

export const isInGoneFolder = ({ goneFolders }: Overlay, path: string): boolean =>
	goneFolders.some((folder) => isInside(folder, path));

/** Each folder that has taken the place of one that is gone, with that one. */
export function movedFolders(overlay: Overlay): [path: string, origin: string][] {
	const origins = new Map<string, string>();
	const addAbove = (path: string, origin: string) => {
		if (origins.has(dirname(path)) || !isInGoneFolder(overlay, dirname(origin))) return;
		origins.set(dirname(path), dirname(origin));
		addAbove(dirname(path), dirname(origin));
	};
	for (const [path, origin] of overlay.origins) addAbove(path, origin);
	return [...origins];
}

/** Each folder above an unsaved file, with the paths of its entries that lead to one. */
export function unsavedEntries(overlay: Overlay): Map<string, Set<string>> {
	const entries = new Map<string, Set<string>>();
	for (const file of unsavedPaths(overlay)) {
		for (let path = file; dirname(path) !== path; path = dirname(path)) {
			const known = entries.get(dirname(path));
			entries.set(dirname(path), (known ?? new Set<string>()).add(path));
			if (known) break;
		}
	}
	return entries;
}
