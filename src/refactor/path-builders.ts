// The code that may reach a file by a path that it puts together, and so without an import that names it.
import { basename, dirname } from "node:path";
import type { BuiltPath } from "../../fallback/syntax/paths/built-path.ts";
import { foldersAbove, stemOf, withSlashes } from "../../system/paths.ts";
import { basesOf, buildsPaths, builtPathsIn, isSpecific, matchFrom } from "../code/built-paths.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import type { Source } from "../code/source.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import { textKindOf } from "../code/text-kinds.ts";
import type { View } from "../code/view.ts";
import { exportedNames, moduleOf } from "./imports/modules.ts";
import { refuseIncompleteSearch } from "./refusals.ts";

const LONGEST_PIECE = 200;

interface PathBuilder {
	source: Source;
	paths: BuiltPath[];
}

/** The files that may put together a path to `from`, and those of `moved` that count from their own place. */
export async function pathBuilders(view: View, from: string, moved: readonly Source[] = []): Promise<PathBuilder[]> {
	const folders = foldersAbove(from, view.workspace.root);
	const names = [stemOf(from), ...folders.slice(0, -1).map((folder) => basename(folder))].filter(Boolean);
	const found = await view.containing(names);
	refuseIncompleteSearch(found.incomplete);
	const read = (paths: string[]) =>
		paths
			.filter((path) => buildsPaths(view, { path }) && textKindOf(view, { path }) === "code")
			.flatMap((path) => view.tryRead(path) ?? []);
	const naming = read(found.paths).filter(({ text }) =>
		names.some((name) => mayBePiece(text, name, withSlashes(from))),
	);
	// From a folder above, a pattern needs no name to reach the file.
	const above = read((await view.files()).filter((path) => folders.includes(dirname(path))));
	const reaching = [...above, ...moved].filter((source) => {
		const { ownPlace, loadsByPattern } = view.languageOf(source).fileMoves ?? {};
		return ownPlace?.test(source.text) || loadsByPattern?.test(source.text);
	});
	const sources = [...new Set([...naming, ...reaching])];
	return Promise.all(sources.map(async (source) => ({ source, paths: await builtPathsIn(view, source) })));
}

/** Spares a parse: whether the name stands in a string that may be a piece of `path`, and is no import's specifier. */
function mayBePiece(text: string, name: string, path: string): boolean {
	for (let at = text.indexOf(name); at >= 0; at = text.indexOf(name, at + 1)) {
		if (!/["'`/.}]/.test(text.charAt(at - 1))) continue;
		const before = text.slice(Math.max(0, at - LONGEST_PIECE), at);
		const [rest = ""] = text.slice(at + name.length, at + LONGEST_PIECE).split(/["'`\n]/, 1);
		const isQuoted = /["'`][^"'`\n]*$/.test(before);
		const isImported = /\b(from|import)\s*["'][^"'\n]*$/.test(before);
		if (!isQuoted || isImported) continue;
		const isOpenEnded = /^([/.].*)?[$]?[{*%]|^([/.].*)?[/._-]$/.test(rest) || /^[/.]$/.test(rest);
		// After a dot it is an extension, unless a dotted name goes on.
		const spelt = name + rest.replace(/\.\w+$/, "");
		const followsPath = !before.endsWith(".") && path.includes(spelt);
		// In a folder that moves, a path goes on past the name.
		const leadsInside = path.endsWith(`/${name}`) && rest.startsWith("/");
		if (isOpenEnded || followsPath || leadsInside) return true;
	}
	return false;
}

/** Code that loads a module by a pattern takes its default export without naming it, so no search for the name finds that. */
export async function loadsOfDefaultExport(view: View, { source: home, qualifiedName }: CodeSymbol): Promise<Gap[]> {
	const { modules } = view.languageOf(home);
	const { hasExportLists } = view.languageOf(home).names;
	if (!modules || !hasExportLists) return [];
	if (!exportedNames(await moduleOf(view, modules, home), qualifiedName).includes("default")) return [];
	const loadsHome = (source: Source, built: BuiltPath) =>
		(built.use === "specifier" || built.use === "bundle") &&
		isSpecific(built) &&
		basesOf(view, source, built, home.path).some(
			(base) => matchFrom(view, source, built, base, home.path) !== undefined,
		);
	return (await pathBuilders(view, home.path)).flatMap(({ source, paths }) =>
		paths
			.filter((built) => loadsHome(source, built))
			.map(({ start, end }) => gapAt({ source, start, end }, "may load its module, and take the default export")),
	);
}
