// Which TypeScript a project is built with, told without running any of it.
import { join, parse } from "node:path";
import { foldersAbove } from "./paths.ts";
import { parseJson } from "./typescript-layout.ts";

interface Manifest {
	version?: string;
	dependencies?: Record<string, string>;
	devDependencies?: Record<string, string>;
	peerDependencies?: Record<string, string>;
}

const FIRST_WITH_NEW_DEFAULTS = 6;

/** By the package that is installed for the file, or else by the nearest range that a manifest declares. */
export function isBeforeTypeScript6(path: string, read: (path: string) => string | undefined): boolean {
	const folders = foldersAbove(path, parse(path).root);
	const manifestIn = (folder: string) => parseJson<Manifest>(read(join(folder, "package.json")));
	for (const folder of folders) {
		const version = manifestIn(join(folder, "node_modules/typescript"))?.version;
		if (typeof version === "string") return endsBefore6(version);
	}
	for (const folder of folders) {
		const { devDependencies, dependencies, peerDependencies } = manifestIn(folder) ?? {};
		const range = devDependencies?.typescript ?? dependencies?.typescript ?? peerDependencies?.typescript;
		if (typeof range === "string") return range.split("||").every(endsBefore6);
	}
	return false;
}

/** For a version, or a range with no alternatives. One that is open, or is no range at all, may install the newest. */
function endsBefore6(range: string): boolean {
	const bounds = range.replace(/^npm:typescript@/, "").matchAll(/(?:^|\s)([<>]?=?|[~^])\s*v?(\d+)(\S*)/g);
	const [, operator = ">", major, rest = ""] = [...bounds].at(-1) ?? [];
	if (operator.startsWith(">")) return false;
	const excludesMajor = operator === "<" && /^[.0]*(-0)?$/.test(rest);
	return Number(major) - Number(excludesMajor) < FIRST_WITH_NEW_DEFAULTS;
}
