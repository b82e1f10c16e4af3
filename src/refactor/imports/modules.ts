// Files as modules: what they declare and import, and where their imports lead.

import { AnalyzerUnavailable } from "../../../fallback/process/analyzer.ts";
import type {
	Declared,
	Import,
	ImportBinding,
	ModuleFacts,
	NameUse,
	Statement,
} from "../../../fallback/syntax/modules/facts.ts";
import { realPath } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { linksOf, withAliases } from "../../code/links.ts";
import { createSource, type Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import type { ImportSection } from "./section.ts";

// A source lives on, from call to call, for as long as its file stays the same.
const knownFacts = new WeakMap<Source, ModuleFacts>();

function readable<Result>(view: View, source: Source, read: () => Promise<Result>): Promise<Result> {
	return read().catch((error) => {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
		throw new WriteRefusal(`the imports of ${view.display(source.path)} could not be read: ${error.message}.`);
	});
}

async function linked(view: View, system: ModuleSystem, source: Source, facts: ModuleFacts): Promise<Module> {
	const specifiers = [...new Set(facts.imports.flatMap(system.specifiersOf))];
	const links = await linksOf(view);
	const paths = (await system.resolve(view, source.path, specifiers)).map((path) =>
		path && links.includes(path) ? realPath(path) : path,
	);
	const resolved = new Map(specifiers.flatMap((specifier, index) => (paths[index] ? [[specifier, paths[index]]] : [])));
	return { source, facts, resolved };
}

export function moduleOf(view: View, system: ModuleSystem, source: Source): Promise<Module> {
	const read = async () => {
		const facts = knownFacts.get(source) ?? (await system.facts(view, source));
		knownFacts.set(source, facts);
		return linked(view, system, source, facts);
	};
	return view.memo(`module ${source.path}`, () => readable(view, source, read));
}

/** With the facts of its text up to `end` alone. */
export function headOfModule(view: View, system: ModuleSystem, source: Source, end: number): Promise<Module> {
	const head = createSource(source.path, source.text.slice(0, end), source.encoding, true);
	return readable(view, source, async () => linked(view, system, source, await system.facts(view, head)));
}

/** Undefined for what is not the workspace's own code in this language. */
export async function moduleAt(
	view: View,
	system: ModuleSystem,
	path: string | undefined,
): Promise<Module | undefined> {
	const source = path !== undefined && view.isOurs(path) && system.isModulePath(path) ? view.tryRead(path) : undefined;
	return source && moduleOf(view, system, source);
}

/** The modules that may import one of the files, by their text. `isWanted` can spare a file its parse. */
export async function possibleImporters(
	view: View,
	system: ModuleSystem,
	files: readonly string[],
	isWanted = (_: Source) => true,
): Promise<Module[]> {
	const paths = await withAliases(view, files);
	const words = [...new Set(paths.flatMap((path) => system.clues(view, path)))];
	const found = await view.containing(words);
	refuseIncompleteSearch(found.incomplete);
	const sources = found.paths
		.flatMap((path) => view.tryRead(path) ?? [])
		.filter((source) => view.languageOf(source).modules === system && isWanted(source));
	const modules = sources.map(async (source) => {
		const mayName = await readable(view, source, () => system.mayName(view, source, words, paths));
		return mayName ? moduleOf(view, system, source) : [];
	});
	return (await Promise.all(modules)).flat();
}

export const importsOf = ({ facts, resolved }: Module, path: string): Import[] =>
	facts.imports.filter(({ module }) => resolved.get(module) === path);

export const isModuleLevel = ({ level, isExpression }: Import): boolean =>
	(level === "top" || level === "typing") && !isExpression;

/** It stands in for a declaration in another branch of its statement, and so is a part of that. */
export const isStandIn = (module: Module, { local, start }: ImportBinding): boolean =>
	declaring(module, local).some((statement) => holds(statement, { start }));

/** The imports that bind a name in the module's own scope. */
export function importsBinding(module: Module, name: string) {
	return module.facts.imports
		.filter((entry) => isModuleLevel(entry) && entry.form !== "export")
		.flatMap((entry) => entry.bindings.filter(({ local }) => local === name).map((binding) => ({ entry, binding })))
		.filter(({ binding }) => !isStandIn(module, binding));
}

export const declaring = ({ facts }: Module, name: string): Statement[] =>
	facts.statements.filter(({ declares }) => declares.some((each) => each.name === name));

/** Whether the module only describes the name, which is a global. */
export function describesGlobal(module: Module, name: string): boolean {
	const statements = declaring(module, name);
	return statements.length > 0 && statements.every(({ isAmbient }) => isAmbient);
}

/** Whether it also reads that global as it runs. Exported, the name would mean a variable that nothing sets. */
export const readsGlobal = (module: Module, name: string): boolean =>
	describesGlobal(module, name) && usesOfName(module.facts.statements, name).some(({ isType }) => !isType);

export const declarationsOf = ({ facts }: Module, name: string): Declared[] =>
	facts.statements.flatMap(({ declares }) => declares.filter((each) => each.name === name));

/** The names by which a module exports one of its own. */
export function exportedNames(module: Module, name: string): string[] {
	const listed = module.facts.exports.flatMap(({ bindings }) =>
		bindings.filter(({ imported }) => imported === name).map(({ local }) => local),
	);
	return [...new Set([...declarationsOf(module, name).flatMap(({ exportedAs }) => exportedAs ?? []), ...listed])];
}

/** What a module exports by name, which leaves out what it passes on by a star. The value says whether it is only a type. */
export function ownExports(module: Module): Map<string, boolean> {
	const { statements, exports, imports } = module.facts;
	const isType = (name: string) =>
		declarationsOf(module, name).every((each) => each.isType) &&
		importsBinding(module, name).every(({ entry, binding }) => entry.isType || binding.isType);
	const names = new Map<string, boolean>();
	for (const { name, exportedAs } of statements.flatMap(({ declares }) => declares))
		if (exportedAs) names.set(exportedAs, isType(name));
	for (const entry of [...exports, ...imports.filter(({ form }) => form === "export")]) {
		for (const binding of entry.bindings)
			names.set(
				binding.local,
				Boolean(entry.isType || binding.isType) || (entry.module === "" && isType(binding.imported)),
			);
	}
	return names;
}

export const usesOfName = (statements: readonly Statement[], name: string): NameUse[] =>
	statements.flatMap(({ uses }) => uses.filter((use) => use.name === name));

/** Whether a use such as `os.path.join` spells out the module of an import such as `import os.path`. */
export const leadsThrough = ({ name, path }: NameUse, { module }: Import): boolean =>
	`${[name, ...path].join(".")}.`.startsWith(`${module}.`);

export const starOf = (user: Module, { source }: Module) => importsOf(user, source.path).find(({ isStar }) => isStar);

/** Whether a star import of `source` would be what gives `user` the name, which `source` has or imports. */
export function isGivenByStar(user: Module, source: Module, name: string): boolean {
	if (source.facts.publicNames?.includes(name) === false) return false;
	const originsIn = (module: Module) =>
		importsBinding(module, name)
			.filter(({ entry }) => entry.level === "top")
			.map(({ entry, binding }) => `${module.resolved.get(entry.module) ?? entry.module} ${binding.imported}`);
	const passedOn = originsIn(source);
	const own = originsIn(user);
	return passedOn.length === 0 || !passedOn.every((origin) => own.includes(origin));
}

export const reaches = ({ resolved }: Module, { source }: Module) => [...resolved.values()].includes(source.path);

export const importsAndExports = ({ facts }: Module) =>
	[...facts.imports, ...facts.exports].flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));

/** Whether a module lists types among values, or imports one module twice to keep them apart. Undefined if it shows neither. */
function mixesTypes({ facts }: Module): boolean | undefined {
	const lists = facts.imports.filter(({ form, list, isExpression }) => form === "import" && list && !isExpression);
	if (lists.some(({ isType, bindings }) => !isType && bindings.some((binding) => binding.isType))) return true;
	const givingValues = new Set(lists.flatMap(({ isType, module }) => (isType ? [] : module)));
	return lists.some(({ isType, module }) => isType && givingValues.has(module)) ? false : undefined;
}

/**
 * The module's imports as the import editor takes them. `model` gives the style where the module has none of its own, and
 * `neighbours` show where types go if neither does.
 */
export function sectionOfModule(
	system: ModuleSystem,
	module: Module,
	model: Module = module,
	neighbours: Iterable<Module> = [],
): ImportSection {
	const { source, facts, resolved } = module;
	const { separatesLibraries, blankLinesAboveDefinition, typeGuard, emptyBody } = system;
	const styles = [module, model];
	let mixes = mixesTypes(module) ?? mixesTypes(model);
	for (const neighbour of neighbours) {
		if (mixes !== undefined) break;
		mixes = mixesTypes(neighbour);
	}
	const keepsTypesApart = !mixes && facts.imports.some(({ isType, isExpression }) => isType && !isExpression);
	return {
		source,
		model: model.source,
		statements: [...facts.imports.filter(({ isExpression }) => !isExpression), ...facts.exports],
		order: {
			kind: "run",
			code: facts.statements,
			isLibrary: (statement) => system.isLibrary(module, statement),
			separatesLibraries,
			blankLinesAboveDefinition,
			typeGuard,
			emptyBody,
		},
		spell: (newImport) => system.statement(newImport, styles),
		spellEntry: (entry, into) =>
			keepsTypesApart && entry.isType && !into.isType ? undefined : system.entry(entry, into),
		mixesTypes: mixes,
		standsAlone: system.standsAlone,
		isSameModule: (specifier, other) => resolved.has(specifier) && resolved.get(specifier) === resolved.get(other),
	};
}

/** Whether only a type checker sees the imported name. */
export const isForTypes = ({ entry, binding }: { entry: Import; binding: ImportBinding }): boolean =>
	Boolean(entry.isType || binding.isType) || entry.level === "typing";

/** Whether an export list or the list of public names has the name, which is then needed though no code uses it. */
export const isListed = ({ facts }: Module, name: string): boolean =>
	facts.exports.some(({ bindings }) => bindings.some(({ imported }) => imported === name)) ||
	Boolean(facts.publicNames?.includes(name));
