// The paths that code puts together, and the files that each may lead to.
import { dirname, join } from "node:path";
import { ANY_FOLDERS, type BuiltPath, UNKNOWN } from "../../fallback/syntax/paths/built-path.ts";
import { foldersAbove, isInside, pathFrom, stemOf } from "../../system/paths.ts";
import { moduleNameOf } from "./naming.ts";
import type { Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

const known = new WeakMap<Source, BuiltPath[]>();
const NAMED_STEP = /(^|\/)[\p{L}\p{N}_][\p{L}\p{N}_. -]*(\/|$)/u;
const EXTENSION = /\.\w+$/;

export const buildsPaths = (view: View, file: { path: string }): boolean =>
	view.languageOf(file).syntax.paths !== undefined;

export async function builtPathsIn(view: View, source: Source): Promise<BuiltPath[]> {
	const parse = (language: string) =>
		view.workspace.analyzer.request("builtPaths", [language, source.text], { signal: view.signal });
	// Several moves may ask about one file before the first has its answer.
	const asked = view.memo("built paths", () => new Map<Source, Promise<BuiltPath[] | undefined>>());
	if (!known.has(source) && !asked.has(source)) asked.set(source, byGrammar(view, source, parse));
	const paths = known.get(source) ?? (await asked.get(source));
	if (paths) known.set(source, paths);
	return paths ?? [];
}

/** Whether its literals single out some files. A path such as `join(folder, name)` could be any. */
export function isSpecific({ use, base, pattern }: BuiltPath): boolean {
	if (base === "own") return use === "path" || use === "text" ? /[\p{L}\p{N}]/u.test(pattern) : true;
	if (pattern.startsWith("/") || !NAMED_STEP.test(pattern)) return false;
	// Routes and URLs are put together too, and seldom end in an extension.
	return use !== "text" || EXTENSION.test(pattern);
}

/** The folders from which a path in `source` may count, if it is to lead to `file`. */
export function basesOf(view: View, source: Source, { base }: BuiltPath, file: string): string[] {
	return base === "own"
		? [dirname(source.path)]
		: foldersAbove(base === "working" ? source.path : file, view.workspace.root);
}

/** What the unknown parts have to be for the path to lead from `base` to the file; undefined if it cannot. */
export function matchFrom(view: View, source: Source, built: BuiltPath, base: string, file: string) {
	const [, ups = "", rest = ""] = /^((?:\.\.(?:\/|$))*)(.*)$/s.exec(built.pattern) ?? [];
	const folder = ups === "" ? base : join(base, ups);
	if (!isInside(folder, file)) return undefined;
	const pattern = view.memo(`path pattern ${built.use} ${rest}`, () => regexFor(rest, built.use === "specifier"));
	const matches = spellingsOf(view, source, built, file).map((spelling) => pattern.exec(pathFrom(folder, spelling)));
	return matches.find(Boolean)?.slice(1).join("\0");
}

/** Bundlers let an unknown part of a specifier span folders, below one that is named. */
function regexFor(pattern: string, isSpecifier: boolean): RegExp {
	const unknown = isSpecifier && NAMED_STEP.test(pattern) ? "(.*)" : "([^/]*)";
	const escaped = pattern === "." ? "" : pattern.replace(/[\\^$.*+?()[\]{}|]/g, "\\$&");
	const merged = escaped.replace(new RegExp(`${UNKNOWN}+`, "g"), UNKNOWN);
	return new RegExp(`^${merged.replaceAll(UNKNOWN, unknown).replaceAll(ANY_FOLDERS, "((?:[^/]+/)*)")}$`);
}

/** A module is also loaded without its extension, by its folder, or by the name of what it is compiled to. */
function spellingsOf(view: View, source: Source, { use }: BuiltPath, file: string): string[] {
	if (use !== "specifier" && use !== "dotted name") return [file];
	const bare = join(dirname(file), stemOf(file));
	if (view.languageOf({ path: file }).modules !== view.languageOf(source).modules)
		return use === "specifier" ? [file, bare] : [];
	const asModule = moduleNameOf(view, file) === stemOf(file) ? [bare] : [dirname(file), bare];
	return use === "specifier"
		? [...asModule, file, view.languageOf(source).names.compiledPath?.(file) ?? file]
		: asModule;
}
