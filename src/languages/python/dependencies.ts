// Which files the checker must look at again when a module changes. Nothing here depends on where imports are looked for.
import { basename, dirname, join } from "node:path";
import { undividedInterface } from "../../../fallback/syntax/modules/interface.ts";
import { isInside, stemOf } from "../../../system/paths.ts";
import { wordsOf } from "../../../text/words.ts";
import type { DependencyRules, Importer } from "../../changes/dependents/rules.ts";
import { withAliases } from "../../code/links.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { baseOf, dotsOf, modules } from "./modules.ts";
import { ask } from "./parser.ts";

const BUILTINS = ["builtins.pyi", "__builtins__.pyi"];

// A source lives on, from call to call, for as long as its file stays the same.
const knownWords = new WeakMap<Source, Set<string>>();

function hasWord(source: Source, word: string): boolean {
	if (!knownWords.has(source) && !source.text.includes(word)) return false;
	const words = knownWords.get(source) ?? new Set(wordsOf(source.text));
	knownWords.set(source, words);
	return words.has(word);
}

function modulesOf(view: View): Promise<Source[]> {
	return view.memo("python modules", async () =>
		(await view.files()).filter(modules.isModulePath).flatMap((path) => view.tryRead(path) ?? []),
	);
}

/** The path that a module's dotted name spells: with no extension, and for a package its folder. */
const namedPathOf = (path: string) => (stemOf(path) === "__init__" ? dirname(path) : join(dirname(path), stemOf(path)));

/** An import spells the last part of its module's name, unless it reaches a package from within, by dots alone. */
async function importersOf(view: View, path: string): Promise<Importer[]> {
	if (!modules.isModulePath(path)) return [];
	const names = (await withAliases(view, [path])).map(namedPathOf);
	const mayName = (source: Source, named: string) =>
		hasWord(source, basename(named).replace(/-stubs$/, "")) || isInside(named, source.path);
	return (await modulesOf(view))
		.filter((source) => source.path !== path && names.some((named) => mayName(source, named)))
		.map((source) => ({
			source,
			leadsThere: (specifier) => names.some((named) => mayLeadTo(source.path, specifier, named)),
		}));
}

function mayLeadTo(from: string, specifier: string, named: string): boolean {
	const dots = dotsOf(specifier);
	const parts = specifier.slice(dots).split(".").filter(Boolean);
	if (dots > 0) return join(baseOf(from, dots), ...parts) === named;
	// Whichever folder the name counts from, the file's path ends in it.
	return named.replaceAll(/-stubs(?=$|[\\/])/g, "").endsWith(join("/", ...parts));
}

export const dependencies: DependencyRules = {
	importersOf,
	async interfaceOf(view, { path, text }) {
		if (BUILTINS.includes(basename(path))) return undividedInterface(text, "project");
		return ask(view, "moduleInterface", text);
	},
	projectOf: modulesOf,
};
