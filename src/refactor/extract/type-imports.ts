// A type that was only inferred may have a name that its file has not imported.
import type { Span } from "../../../text/lines.ts";
import type { Draft } from "../../changes/draft.ts";
import { serverFor } from "../../code/server-start.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { contains, flowOf, stepsAt } from "../flow/flow.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module } from "../imports/module-system.ts";
import { declarationsOf, importsBinding, moduleAt } from "../imports/modules.ts";
import { importScopesOf } from "../imports/orphans.ts";
import type { ImportScope } from "../imports/rules.ts";
import type { TypeRules } from "./rules.ts";

/**
 * Imports the types that are named in `span` of the draft's file and mean nothing there. `declarations` gives the places
 * where the server says that some of them are declared, and `aliases` those that go by another name here. Returns the names that cannot be imported.
 */
export async function importTypes(
	draft: Draft,
	{ source, ...span }: Place,
	rules: TypeRules,
	declarations: () => Promise<Place[]>,
	aliases: ReadonlyMap<string, Place>,
): Promise<string[]> {
	const { view } = draft;
	const missing = await missingTypesIn(view, source, span);
	const [scope] = missing.length > 0 ? await importScopesOf(view, source) : [];
	if (!scope) return missing;
	const known = await declarations();
	const imports = new ImportEdits(scope.section);
	const unknown: string[] = [];
	for (const name of missing) {
		const declaration = aliases.get(name) ?? known.find((place) => textOf(place) === name);
		const path = declaration?.source.path;
		const exported = declaration ? textOf(declaration) : name;
		const home = rules.ownTypes?.get(name) ?? (path && (view.isOurs(path) ? path : rules.libraryAt?.(path)));
		const newImport = await importOf(scope, exported, home ?? (await nearestHome(view, source, name)), name);
		if (newImport)
			imports.add({ ...newImport, entries: newImport.entries.map((entry) => ({ ...entry, isType: true })) });
		else unknown.push(name);
	}
	draft.edit(source.path, imports.render().splices);
	return unknown;
}

async function missingTypesIn(view: View, source: Source, span: Span): Promise<string[]> {
	const flow = await flowOf(view, source);
	const names = flow ? stepsAt(flow, span).filter((step) => step.isType && contains(span, step)) : [];
	const undeclared = new Map(names.flatMap((step) => (step.variable ? [] : [[step.name as string, step] as const])));
	const link = undeclared.size > 0 ? await serverFor(view, source) : undefined;
	const missing = [...undeclared].map(async ([name, { start, end }]) => {
		const found = await link?.definitions({ source, start, end });
		return found && found.places.length + found.unreadable.length === 0 ? name : [];
	});
	return (await Promise.all(missing)).flat();
}

/** A file's inferred types come from what it imports. This gives the file or library from which the nearest such module has the name. */
async function nearestHome(view: View, source: Source, name: string): Promise<string | undefined> {
	const system = view.languageOf(source).modules;
	const seen = new Set([source.path]);
	for (let wave = [source.path]; system && wave.length > 0; ) {
		const modules = (await Promise.all(wave.map((path) => moduleAt(view, system, path)))).flatMap((each) => each ?? []);
		const home = modules.map((module) => homeIn(view, module, name)).find(Boolean);
		if (home) return home;
		wave = modules
			.flatMap(({ resolved }) => [...resolved.values()])
			.filter((path) => !seen.has(path) && seen.add(path));
	}
	return undefined;
}

function homeIn(view: View, module: Module, name: string): string | undefined {
	if (declarationsOf(module, name).length > 0) return module.source.path;
	const specifier = importsBinding(module, name)[0]?.entry.module;
	const path = module.resolved.get(specifier ?? "");
	return path && view.isOurs(path) ? path : specifier;
}

/** Undefined if the name has no home, or is not exported there. */
async function importOf(scope: ImportScope, name: string, home: string | undefined, local: string) {
	try {
		return home === undefined ? undefined : await (await scope.offersOf(name, home, local))[0]?.newImport();
	} catch (error) {
		if (error instanceof Refusal) return undefined;
		throw error;
	}
}
