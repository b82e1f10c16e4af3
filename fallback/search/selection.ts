// What the entries of `include` and `exclude` mean.

import { createRequire } from "node:module";
import { dirname, relative, resolve, sep } from "node:path";
import type picomatch from "picomatch";
import { foldersAbove, isInside, pathFrom, prefixOf, realPath, statOf, withSlashes } from "../../system/paths.ts";
import { SearchFailure, type Selection } from "./types.ts";

export type PathTest = (path: string) => boolean;

export interface SearchTarget {
	entry: string;
	kind: "file" | "folder" | "missing";
	/** The longest leading part of the entry that exists, as a real path. */
	base: string;
	/** What follows `base`, if that is a glob. */
	glob?: string;
	matches: PathTest;
}

const GLOB_SYNTAX = /[*?[{]|[@+!]\(/;

/** Applies `include` and `exclude`, and no skip rule, to real paths. */
export function selectionFilter(selection: Selection): PathTest {
	const targets = selection.include?.map((entry) => parseTarget(entry, selection.cwd));
	const isExcluded = exclusionTest(selection);
	return (path) => (targets?.some(({ matches }) => matches(path)) ?? true) && !isExcluded(path);
}

export function parseTarget(entry: string, cwd: string): SearchTarget {
	const whole = resolve(cwd, entry);
	let existing = whole;
	while (!statOf(existing) && existing !== dirname(existing)) existing = dirname(existing);
	const base = realPath(existing);
	const stats = statOf(base);
	const rest = pathFrom(existing, whole);

	if (!GLOB_SYNTAX.test(rest) || !stats?.isDirectory()) {
		const named = resolve(base, rest);
		const kind = rest ? "missing" : stats?.isFile() ? "file" : stats?.isDirectory() ? "folder" : "missing";
		return { entry, kind, base, matches: (path) => isInside(named, path) };
	}
	const glob = entry.endsWith("/") ? `${rest}/**/*` : rest;
	const prefix = prefixOf(base);
	const test = globTest(glob, entry);
	const matches = (path: string) => path.startsWith(prefix) && test(withSlashes(path.slice(prefix.length)));
	return { entry, kind: "folder", base, glob, matches };
}

/** True for an excluded file or folder, and for all that is inside an excluded folder. */
export function exclusionTest({ exclude = [], cwd, root }: Selection): PathTest {
	const tests = exclude.filter(Boolean).map((entry): PathTest => {
		const name = withSlashes(entry).replace(/\/$/, "");
		if (name.includes("/") || /^\.{0,2}$/.test(name)) return withContents(parseTarget(entry, cwd));
		const test = statOf(resolve(cwd, name)) ? (part: string) => part === name : globTest(name, entry);
		const partsOf = (path: string) => relative(root, path).split(sep);
		return (path) => partsOf(path).some((part) => part !== ".." && test(part));
	});
	return (path) => tests.some((test) => test(path));
}

function withContents({ base, glob, matches }: SearchTarget): PathTest {
	if (glob === undefined) return matches;
	return (path) => [path, ...foldersAbove(path, base)].some((part) => part.length > base.length && matches(part));
}

/** Tests a path with slashes. `entry` is what to name if the glob is bad. */
export function globTest(glob: string, entry = glob): PathTest {
	if (glob === "**" || glob === "**/*") return () => true;
	if (!GLOB_SYNTAX.test(glob)) return (path) => path === glob;
	const library: typeof picomatch = createRequire(import.meta.url)("picomatch");
	// Picomatch reads bare parentheses as a regex group; in a path they are a name, as in `(group)`.
	const escaped = glob.replace(/(?<![@+!*?\\])\(([^()|]*)\)/g, "\\($1\\)");
	try {
		const options = { dot: true, nonegate: true, strictBrackets: true, posix: true, windows: false, debug: true };
		const pattern = library.makeRe(escaped, options);
		return (path) => pattern.test(path);
	} catch (error) {
		throw new SearchFailure(`The glob ${entry} is not valid: ${(error as Error).message}`);
	}
}
