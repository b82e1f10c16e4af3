// Which files the checker must look at again when a module changes. Nothing here depends on where imports are looked for.
import { basename, dirname, join, sep } from "node:path";
import { undividedInterface } from "../../../fallback/syntax/modules/interface.ts";
import { isInside, stemOf } from "../../../system/paths.ts";
import { escapeRegex } from "../../../text/words.ts";
import type { DependencyRules, Importer } from "../../changes/dependents/rules.ts";
import { withAliases } from "../../code/links.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { dotsOf } from "./import-spelling.ts";
import { type PossibleImport, possibleImports } from "./importers.ts";
import { baseOf, INIT, modules } from "./modules.ts";
import { ask } from "./parser.ts";

const BUILTINS = ["builtins.pyi", "__builtins__.pyi"];

// A source lives on, from call to call, for as long as its file stays the same.
const knownImports = new WeakMap<Source, PossibleImport[]>();

function importsOf(source: Source): PossibleImport[] {
	const imports = knownImports.get(source) ?? possibleImports(source.text);
	knownImports.set(source, imports);
	return imports;
}

function modulesOf(view: View): Promise<Source[]> {
	return view.memo("python modules", async () =>
		(await view.files()).filter(modules.isModulePath).flatMap((path) => view.tryRead(path) ?? []),
	);
}

/** The path that a module's dotted name spells: with no extension, and for a package its folder. */
const namedPathOf = (path: string) => (stemOf(path) === "__init__" ? dirname(path) : join(dirname(path), stemOf(path)));

/** By the last part of each module that they may import. */
function importersByName(view: View): Promise<Map<string, Source[]>> {
	return view.memo("python importers", async () => {
		const index = new Map<string, Source[]>();
		for (const source of await modulesOf(view)) {
			const lastPartOf = ({ specifier }: PossibleImport) =>
				specifier.split(".").at(-1) || basename(baseOf(source.path, dotsOf(specifier)));
			for (const name of new Set(importsOf(source).map(lastPartOf))) {
				const importers = index.get(name) ?? [];
				importers.push(source);
				index.set(name, importers);
			}
		}
		return index;
	});
}

async function importersOf(view: View, path: string): Promise<Importer[]> {
	if (!modules.isModulePath(path)) return [];
	const names = (await withAliases(view, [path])).map(namedPathOf);
	const index = await importersByName(view);
	const tests = names.map(leadingTo);
	const lastParts = names.flatMap((named) => [basename(named), basename(named).replace(/-stubs$/, "")]);
	return [...new Set(lastParts.flatMap((name) => index.get(name) ?? []))]
		.map((source) => {
			const leadsThere = (specifier: string) => tests.some((test) => test(source.path, specifier));
			const imports = importsOf(source).filter(({ specifier }) => leadsThere(specifier));
			return { source, leadsThere, imported: imports };
		})
		.filter(({ source, imported }) => source.path !== path && imported.length > 0);
}

/** A folder is a package whether or not it has this file. */
function packageOf(view: View, path: string) {
	const named = namedPathOf(path);
	if (!modules.isModulePath(path) || !isInside(view.workspace.root, dirname(named))) return undefined;
	return { path: join(dirname(named), INIT), member: basename(named) };
}

async function readersOfMembers(view: View, names: readonly string[]): Promise<string[]> {
	if (names.length === 0) return [];
	const member = new RegExp(`\\.[\\s\\\\]*(${names.map(escapeRegex).join("|")})(?!\\p{ID_Continue})`, "u");
	return (await modulesOf(view)).filter(({ text }) => member.test(text)).map(({ path }) => path);
}

/** Gives a test of whether a specifier in some file may mean the module. */
function leadingTo(named: string): (from: string, specifier: string) => boolean {
	// Whichever folder an absolute name counts from, the file's path ends in it.
	const parts = named.split(sep).map((part) => part.replace(/-stubs$/, ""));
	const absoluteNames = new Set(parts.map((_, index) => parts.slice(index).join(".")));
	return (from, specifier) => {
		if (!specifier.startsWith(".")) return absoluteNames.has(specifier);
		const dots = dotsOf(specifier);
		return join(baseOf(from, dots), ...specifier.slice(dots).split(".")) === named;
	};
}

export const dependencies: DependencyRules = {
	importersOf,
	packageOf,
	readersOfMembers,
	async interfaceOf(view, { path, text }) {
		if (BUILTINS.includes(basename(path))) return undividedInterface(text, "project");
		return ask(view, "moduleInterface", text, stemOf(path) === "__init__");
	},
	projectOf: modulesOf,
};
