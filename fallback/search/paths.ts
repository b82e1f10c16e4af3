import { realpathSync, type Stats, statSync } from "node:fs";
import { resolve, sep } from "node:path";

/** The folder with one separator at its end, which a file system's root already has. */
export function prefixOf(folder: string): string {
	return folder.endsWith(sep) ? folder : folder + sep;
}

export function isWithin(folder: string, path: string): boolean {
	return path === folder || path.startsWith(prefixOf(folder));
}

export function withSlashes(path: string): string {
	return sep === "/" ? path : path.replaceAll(sep, "/");
}

export function realPath(path: string): string {
	try {
		return realpathSync.native(path);
	} catch {
		return resolve(path);
	}
}

export function statOf(path: string): Stats | undefined {
	try {
		return statSync(path, { throwIfNoEntry: false });
	} catch {
		return undefined;
	}
}

/** Changes whenever the file does. Empty if there is no file. */
export function stampOf(path: string): string {
	const stats = statOf(path);
	return stats ? `${stats.ino}:${stats.size}:${stats.mtimeMs}:${stats.ctimeMs}` : "";
}

/** Whether a file system error only means that the path is not there. */
export function isGone(error: unknown): boolean {
	const { code } = error as NodeJS.ErrnoException;
	return code === "ENOENT" || code === "ENOTDIR";
}
