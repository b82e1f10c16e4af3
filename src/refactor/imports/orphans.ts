// Imports that nothing needs once code has gone.

import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { ImportEdits } from "./import-edits.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import {
	importsOf,
	isModuleLevel,
	isStandIn,
	moduleAt,
	moduleOf,
	possibleImporters,
	sectionOfModule,
} from "./modules.ts";

interface Imported {
	entry: Import;
	binding: ImportBinding;
}

const bindingsOf = ({ facts }: Module): Imported[] =>
	facts.imports
		.filter(({ form, isExpression, isDirective }) => form !== "export" && !isExpression && !isDirective)
		.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));

const isUsed = ({ facts }: Module, name: string): boolean =>
	facts.statements.some(({ uses }) => uses.some((use) => use.name === name)) ||
	facts.exports.some(({ bindings }) => bindings.some(({ imported }) => imported === name)) ||
	Boolean(facts.publicNames?.includes(name));

/** Where all imports are passed on, those of an entry point and a needless alias say that it is meant. */
export function isPublished(
	view: View,
	system: ModuleSystem,
	{ source }: Module,
	{ entry, binding }: Imported,
): boolean {
	return Boolean(entry.isReexported) && (binding.isRestated || system.isEntryPoint(view, source.path));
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
		const takes = ({ isStar, bindings }: Import) => isStar || bindings.some(({ imported }) => imported === name);
		const isHolding = ({ entry, binding }: Imported) =>
			[system.receiver(entry, binding, []), entry.module].some((each) => other.resolved.get(each ?? "") === path) &&
			binding.accesses?.some((access) => access.path.includes(name));
		const tail = [...system.clues(view, path).slice(0, 1), name].join(".");
		const isQuoted = other.facts.quotedNames.some(({ text }) => `.${text}.`.includes(`.${tail}.`));
		return isQuoted || importsOf(other, path).some(takes) || bindingsOf(other).some(isHolding);
	});
}

/** A module that does something as it loads is still loaded. */
async function drop(draft: Draft, system: ModuleSystem, module: Module, dropped: readonly Imported[]): Promise<void> {
	const edits = new ImportEdits(sectionOfModule(system, module));
	for (const [entry, together] of Map.groupBy(dropped, (each) => each.entry)) {
		const isLoaded = entry.level !== "typing" && !entry.isType && together.some(({ binding }) => !binding.isType);
		const isLast = isLoaded && together.length === entry.bindings.length;
		const other = isLast ? await moduleAt(draft.view, system, module.resolved.get(entry.module)) : undefined;
		const hasEffect = other?.facts.statements.some((statement) => statement.hasEffect && !statement.isMainOnly);
		if (hasEffect && entry.isReexported && entry.bindings[0]?.imported === "*") continue;
		for (const { binding } of together) edits.remove(binding);
		if (hasEffect)
			edits.add({ form: entry.form, module: entry.module, entries: [], manner: entry.manner }, { beside: entry });
	}
	draft.edit(module.source.path, edits.render().splices);
}

/** Drops the imports that the draft's edited files used before it, and no longer do. */
export async function dropOrphanedImports(draft: Draft): Promise<void> {
	for (const file of draft.edits) {
		const { from, before, after } = file;
		const { modules: system, ownImports } = draft.view.languageOf(after);
		if (ownImports && from !== undefined) draft.edit(after.path, await ownImports.dropOrphans(draft, file));
		if (!system || from === undefined) continue;
		const old = await moduleOf(draft.base, system, before);
		// One import may have been the last use of another, as of the flag that guards it.
		for (let isChanged = true; isChanged; ) {
			const { view } = draft;
			const module = await moduleOf(view, system, view.read(after.path));
			const orphans: Imported[] = [];
			for (const imported of bindingsOf(module).filter(({ entry }) => isModuleLevel(entry))) {
				const { local } = imported.binding;
				if (isUsed(module, local) || !isUsed(old, local) || isPublished(view, system, module, imported)) continue;
				if (isStandIn(module, imported.binding)) continue;
				if (!imported.entry.isReexported || !(await isTakenByOthers(view, system, module, local)))
					orphans.push(imported);
			}
			if (orphans.length > 0) await drop(draft, system, module, orphans);
			isChanged = orphans.some(({ entry }) => entry.guard) && draft.read(after.path).text !== module.source.text;
		}
	}
}

/** Drops the imports among a symbol's uses that their files neither use nor publish. Returns the other uses. */
export async function dropUnusedImports<Use extends Place>(draft: Draft, uses: readonly Use[]): Promise<Use[]> {
	const { view } = draft;
	const left: Use[] = [];
	for (const [source, places] of Map.groupBy(uses, (use) => use.source)) {
		const system = view.languageOf(source).modules;
		const module = system && (await moduleOf(view, system, source));
		const isIn = ({ binding }: Imported, place: Place) => holds(binding, place);
		const all = module ? bindingsOf(module).filter((each) => places.some((place) => isIn(each, place))) : [];
		const isUnused =
			module &&
			places.every((place) => all.some((each) => isIn(each, place))) &&
			all.every(
				(each) =>
					!each.binding.accesses?.length &&
					!isUsed(module, each.binding.local) &&
					!isPublished(view, system, module, each),
			);
		if (isUnused) await drop(draft, system, module, all);
		else left.push(...places);
	}
	return left;
}
