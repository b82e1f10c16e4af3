// One folder to walk, with the skip rules that go by name. Every tier walks the same scopes.

import { join } from "node:path";
import { prefixOf, statOf } from "../../system/paths.ts";
import { isLinkedWorkTree } from "./git.ts";
import { type Rules, rulesAbove } from "./ignore-rules.ts";
import { globTest, type PathTest } from "./selection.ts";
import type { GitState } from "./types.ts";

export const BUILD_FOLDERS: ReadonlySet<string> = new Set([
	"node_modules",
	"bower_components",
	"dist",
	"build",
	"Pods",
	"Carthage",
	"DerivedData",
	"__pycache__",
	"venv",
]);

/** How far a glob reaches. Globs with the same base and reach share a walk. */
export interface Reach {
	/** 1 is the folder's own files. Absent for any depth. */
	depth?: number;
	/** The parts of the glob that spell out a hidden name or a build folder, and so ask for it. */
	named: string[];
}

export interface SearchScope {
	base: string;
	/** `base` with a separator at its end. */
	prefix: string;
	depth: number | undefined;
	above: Rules;
	/** Whether any hidden entry may be covered. */
	hasHidden: boolean;
	/** Whether a search goes on past a NUL. */
	readsBinary?: boolean | undefined;
	/** Names of folders that are skipped wherever they are. */
	closed: string[];
	/** Judges the entry alone, by its path from `base` with slashes. */
	skips(inner: string, isFolder: boolean): boolean;
}

/** What a tier found in a scope. */
export interface Listing {
	files: string[];
	unreadable: string[];
	git?: GitState | undefined;
}

export function reachOf(glob: string | undefined): Reach {
	if (glob === undefined) return { named: [] };
	const parts = glob.split("/");
	const named = parts
		.flatMap((part) => /^\{([^{}]*)\}$/.exec(part)?.[1]?.split(",") ?? [part])
		.filter((part) => BUILD_FOLDERS.has(part) || /^\.[^{}]*(\{[^{}]*\}[^{}]*)*$/.test(part));
	return { depth: glob.includes("**") ? undefined : parts.length, named };
}

/** `top` is the highest folder whose ignore files count. `tracked` holds the build folders that git has files in. */
export function scopeOf(base: string, top: string, { depth, named }: Reach, tracked: readonly string[]): SearchScope {
	const hidden: PathTest[] = named.filter((part) => part.startsWith(".")).map((part) => globTest(part));
	const open = new Set(tracked);
	const isInWorkTree = statOf(join(top, ".git")) !== undefined;
	const openNames = new Set([...named, ...tracked.map(lastName)]);
	return {
		base,
		prefix: prefixOf(base),
		depth,
		above: rulesAbove(base, top),
		hasHidden: hidden.length > 0,
		closed: [".git", ...[...BUILD_FOLDERS].filter((name) => !openNames.has(name))],
		skips(inner, isFolder) {
			const name = lastName(inner);
			if (isFolder && isInWorkTree && isLinkedWorkTree(join(base, inner))) return true;
			if (name.startsWith(".")) return (isFolder && name === ".git") || !hidden.some((test) => test(name));
			return isFolder && BUILD_FOLDERS.has(name) && !named.includes(name) && !open.has(inner);
		},
	};
}

export function lastName(inner: string): string {
	return inner.slice(inner.lastIndexOf("/") + 1);
}
