import { type Dirent, readdirSync, readFileSync, realpathSync, statSync } from "node:fs";
import { basename, dirname, join, sep } from "node:path";

/** True for the folder itself too. Both paths are absolute and normal. */
export function isInside(folder: string, path: string): boolean {
	return path === folder || path.startsWith(folder.endsWith(sep) ? folder : folder + sep);
}

/** Resolves symlinks in as much of the path as exists. */
export function realPath(path: string): string {
	try {
		return realpathSync.native(path);
	} catch {
		const parent = dirname(path);
		return parent === path ? path : join(realPath(parent), basename(path));
	}
}

/** The folders that hold `path`, nearest first, up to and including `root`. */
export function foldersAbove(path: string, root: string): string[] {
	const folders: string[] = [];
	for (let folder = dirname(path); isInside(root, folder) && folder !== folders.at(-1); folder = dirname(folder)) {
		folders.push(folder);
	}
	return folders;
}

/** For settings files that are only consulted: one that cannot be read says nothing. */
export function readIfPresent(path: string): string | undefined {
	try {
		return readFileSync(path, "utf8").replace(/^\uFEFF/, "");
	} catch {
		return undefined;
	}
}

/** A folder that cannot be read has none. */
export function entriesOf(folder: string): Dirent[] {
	try {
		return readdirSync(folder, { withFileTypes: true });
	} catch {
		return [];
	}
}

export type Kind = "file" | "folder" | "none";

export function kindOf(path: string): Kind {
	try {
		const stats = statSync(path, { throwIfNoEntry: false });
		if (!stats) return "none";
		return stats.isDirectory() ? "folder" : "file";
	} catch {
		return "none";
	}
}

/** A file's name without its extension, of which `.d.ts` counts as one. */
export const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.\w+$/, "");
