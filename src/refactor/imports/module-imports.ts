// The import rules of the languages whose files are modules, which follow from their `ModuleSystem`.

import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { mentionsOf } from "../../code/hits.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import type { RedirectRules } from "../redirect/rules.ts";
import { Graph, scopeOf } from "./graph.ts";
import type { Entry, Module, ModuleSystem, NewImport } from "./module-system.ts";
import {
	declarationsOf,
	exportedNames,
	importsBinding,
	importsOf,
	isGivenByStar,
	isListed,
	isStandIn,
	moduleAt,
	moduleOf,
	possibleImporters,
	sectionOfModule,
	usesOfName,
} from "./modules.ts";
import { importedIn } from "./orphans.ts";
import { type Imported, type ImportRules, type ImportScope, WHOLE_FILE } from "./rules.ts";

/** Where a name comes from: a module of the workspace, or a library by its specifier. */
interface Provider {
	from: Module | string;
	entry: Entry;
}

export function moduleImports(system: ModuleSystem, redirects?: RedirectRules): ImportRules {
	return {
		scopesOf: async (view, source) => [scopeOfModule(view, system, await moduleOf(view, system, source))],
		redirects,
	};
}

function scopeOfModule(view: View, system: ModuleSystem, module: Module): ImportScope {
	return {
		id: WHOLE_FILE,
		section: sectionOfModule(system, module),
		isUsed: (imported) => isMentioned(module, imported.binding.local) || isPublished(view, system, module, imported),
		async mustStay({ entry, binding }) {
			if (isStandIn(module, binding)) return true;
			return Boolean(entry.isReexported) && isTakenByOthers(view, system, module, binding.local);
		},
		markAsKept: ({ binding }) =>
			isStandIn(module, binding) ? [] : (system.markPassedOn?.(module.source, binding) ?? []),
		async loadsWithEffect(statement) {
			const other = await moduleAt(view, system, module.resolved.get(statement.module));
			return other?.facts.statements.some(({ hasEffect, isMainOnly }) => hasEffect && !isMainOnly) ?? false;
		},
		async statusOf(name) {
			if (usesOfName(module.facts.statements, name).length === 0) return "unmentioned";
			const { declared, imported } = scopeOf(module);
			return declared.has(name) || imported.has(name) ? "bound" : "missing";
		},
		async offersOf(name, from, local) {
			// All the files of one call share the search.
			const searched = view.memo("providers", () => new Map<ModuleSystem, Map<string, Promise<Provider[]>>>());
			const known = searched.get(system) ?? new Map<string, Promise<Provider[]>>();
			const key = `${name} ${from}`;
			const providers = known.get(key) ?? providersOf(view, system, name, from);
			searched.set(system, known.set(key, providers));
			// Under an alias, the name is not the one that the module declares itself.
			const others = (await providers).filter((provider) => local === name || provider.from !== module);
			const named = others.map((provider) => ({ ...provider, entry: { ...provider.entry, local } }));
			return named.map((provider) => ({
				origin: typeof provider.from === "string" ? provider.from : view.display(provider.from.source.path),
				newImport: () => importFrom(view, system, module, provider),
				isInScope: () => isImportedFrom(view, system, module, provider),
				section: sectionOfModule(system, module, typeof provider.from === "string" ? module : provider.from),
			}));
		},
	};
}

const isMentioned = (module: Module, name: string): boolean =>
	module.facts.statements.some(({ uses }) => uses.some((use) => use.name === name)) || isListed(module, name);

/**
 * Where all imports are passed on, those of an entry point and a needless alias say that it is meant. An entry
 * point has the standard library for its own use.
 */
export function isPublished(view: View, system: ModuleSystem, module: Module, { entry, binding }: Imported): boolean {
	if (!entry.isReexported) return false;
	if (binding.isRestated) return true;
	if (!system.isEntryPoint(view, module.source.path)) return false;
	return !(system.isLibrary(module, entry) && system.isStandard?.(entry.module));
}

async function isTakenByOthers(view: View, system: ModuleSystem, module: Module, name: string): Promise<boolean> {
	const { path } = module.source;
	const others = await possibleImporters(
		view,
		system,
		[path],
		(other) => other.path !== path && other.text.includes(name),
	);
	return others.some((other) => {
		const takes = ({ isStar, bindings }: Import) =>
			isStar ? isGivenByStar(other, module, name) : bindings.some(({ imported }) => imported === name);
		const isHolding = ({ entry, binding }: Imported) =>
			[system.receiver(entry, binding, []), entry.module].some((each) => other.resolved.get(each ?? "") === path) &&
			binding.accesses?.some((access) => access.path.includes(name));
		const tail = [...system.clues(view, path).slice(0, 1), name].join(".");
		const isQuoted = other.facts.quotedNames.some(({ text }) => `.${text}.`.includes(`.${tail}.`));
		return isQuoted || importsOf(other, path).some(takes) || importedIn(other.facts.imports).some(isHolding);
	});
}

/** Undefined unless the module declares the name and exports it. */
function providerIn(module: Module, name: string): Provider | undefined {
	const names = exportedNames(module, name);
	const imported = names.includes(name) ? name : names[0];
	const declarations = declarationsOf(module, name);
	const isType = declarations.every((each) => each.isType);
	return imported && declarations.length > 0 ? { from: module, entry: { imported, local: name, isType } } : undefined;
}

async function providersOf(
	view: View,
	system: ModuleSystem,
	name: string,
	from: string | undefined,
): Promise<Provider[]> {
	const named = from === undefined ? undefined : await moduleAt(view, system, view.resolve(from));
	if (named && name === "*") return [{ from: named, entry: { imported: name, local: name } }];
	if (named) {
		const graph = await new Graph(view, system).load([named.source.path]);
		const origin = graph.exported(named, name);
		const passedOn = origin && { from: named, entry: { imported: name, local: name, isType: graph.isType(origin) } };
		const provider = providerIn(named, name) ?? passedOn;
		if (provider) return [provider];
		throw new WriteRefusal(`${view.display(named.source.path)} does not export \`${name}\`.`);
	}
	if (from !== undefined && system.isModulePath(from) && from.includes("/") && !from.startsWith("@"))
		throw new WriteRefusal(`${from}, in \`imports\`, is no file. Paths are relative to ${view.workspace.cwd}.`);
	const sources = (await mentionsOf(view, name)).sources.filter((source) => view.languageOf(source).modules === system);
	const modules = await Promise.all(sources.map((source) => moduleOf(view, system, source)));
	// How the project imports it already tells a default or a whole module from a named export.
	const libraries = new Map(
		modules.flatMap((module) =>
			importsBinding(module, name)
				.filter(({ entry }) => system.isLibrary(module, entry))
				.map(({ entry, binding: { imported, isType } }): [string, Provider] => [
					entry.module,
					{ from: entry.module, entry: { imported, local: name, isType: isType || entry.isType } },
				]),
		),
	);
	if (from !== undefined)
		return [libraries.get(from) ?? { from, entry: { imported: from === name ? "*" : name, local: name } }];
	return [...modules.flatMap((module) => providerIn(module, name) ?? []), ...libraries.values()];
}

async function importFrom(
	view: View,
	system: ModuleSystem,
	user: Module,
	{ from, entry }: Provider,
): Promise<NewImport> {
	const form = system.importForm?.(user) ?? "import";
	if (typeof from === "string") return { form, module: from, entries: [entry], isLibrary: true };
	const samples = [user, from].flatMap(({ facts, resolved }) =>
		facts.imports.map(({ module }) => ({ specifier: module, path: resolved.get(module) ?? "" })),
	);
	const model = samples.find((sample) => view.isOurs(sample.path) && system.isModulePath(sample.path));
	const module = await system.specifierFor(view, user, from.source.path, model);
	if (module === undefined)
		throw new WriteRefusal(`${view.display(user.source.path)} has no name by which to import \`${entry.local}\`.`);
	return { form, module, entries: [entry] };
}

async function isImportedFrom(view: View, system: ModuleSystem, user: Module, { from, entry }: Provider) {
	const existing = importsBinding(user, entry.local);
	if (typeof from === "string")
		return existing.some((each) => each.entry.module === from && each.binding.imported === entry.imported);
	if (entry.imported === "*")
		return existing.some(
			(each) => user.resolved.get(system.receiver(each.entry, each.binding, []) ?? "") === from.source.path,
		);
	const graph = await new Graph(view, system).load([user.source.path, from.source.path]);
	const has = graph.originOf(user, entry.local);
	const wants = graph.exported(from, entry.imported);
	return has?.module === wants?.module && has?.name === wants?.name;
}
