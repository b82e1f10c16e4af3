import { type Dirent, readdirSync, readFileSync, realpathSync, type Stats, statSync } from "node:fs";
import { basename, dirname, join, relative, sep } from "node:path";
import { attempt } from "./attempt.ts";

/** The folder with one separator at its end, which a file system's root already has. */
export const prefixOf = (folder: string): string => (folder.endsWith(sep) ? folder : folder + sep);

export const withSlashes = (path: string): string => (sep === "/" ? path : path.replaceAll(sep, "/"));

/** An empty step, `.` or `..`. */
const DETOUR = /[\\/]\.{0,2}([\\/]|$)/;

export function pathFrom(base: string, path: string): string {
	// Most paths lie plainly below their base, and `relative` is slow to see that.
	const isPlainlyBelow = base !== "" && path.startsWith(base + sep) && !DETOUR.test(path);
	return withSlashes(isPlainlyBelow ? path.slice(base.length + 1) : relative(base, path));
}

export const statOf = (path: string): Stats | undefined => attempt(() => statSync(path, { throwIfNoEntry: false }));

/** Whether a file system error only means that the path is not there. */
export const isGone = (error: unknown) => ["ENOENT", "ENOTDIR"].includes((error as NodeJS.ErrnoException).code ?? "");

/** True for the folder itself too. Both paths are absolute and normal. */
export function isInside(folder: string, path: string): boolean {
	return path === folder || path.startsWith(prefixOf(folder));
}

/** Resolves symlinks in as much of the path as exists. */
export function realPath(path: string): string {
	const parent = dirname(path);
	return attempt(() => realpathSync.native(path)) ?? (parent === path ? path : join(realPath(parent), basename(path)));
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
	return attempt(() => readFileSync(path, "utf8").replace(/^\uFEFF/, ""));
}

/** A folder that cannot be read has none. */
export function entriesOf(folder: string): Dirent[] {
	return attempt(() => readdirSync(folder, { withFileTypes: true })) ?? [];
}

export type Kind = "file" | "folder" | "none";

export function kindOf(path: string): Kind {
	const stats = statOf(path);
	return stats?.isDirectory() ? "folder" : stats ? "file" : "none";
}

/** A file's name without its extension, of which `.d.ts` counts as one. */
export const stemOf = (path: string): string => basename(path).replace(/(\.d)?\.\w+$/, "");

/** The same for all spellings of a name that some file system takes for one. */
export const folded = (name: string): string => name.normalize().toLowerCase();
