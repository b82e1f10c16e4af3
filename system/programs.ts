import { accessSync, constants } from "node:fs";
import { basename, delimiter, isAbsolute, join } from "node:path";
import { attempt } from "./attempt.ts";
import { statOf } from "./paths.ts";

export function isExecutable(path: string): boolean {
	const mayRun = attempt(() => accessSync(path, constants.X_OK) === undefined);
	return mayRun === true && statOf(path)?.isFile() === true;
}

/** Relative PATH entries are skipped: they would let a project supply the program. */
export function allOnPath(name: string, path = process.env.PATH ?? ""): string[] {
	const suffixes = process.platform === "win32" ? [".exe", ".com", ".cmd", ".bat", ""] : [""];
	return path
		.split(delimiter)
		.filter((folder) => isAbsolute(folder))
		.flatMap((folder) => suffixes.map((suffix) => join(folder, name + suffix)))
		.filter(isExecutable);
}

export const findOnPath = (name: string, path?: string): string | undefined => allOnPath(name, path)[0];

/** In a standalone build of the host, `process.execPath` is the host itself. */
export function findNode(): string | undefined {
	const isNode = !process.versions.bun && /^node(js)?[\d.-]*(\.exe)?$/i.test(basename(process.execPath));
	return isNode ? process.execPath : findOnPath("node");
}

export const NO_NODE = "Node.js was not found on PATH";
