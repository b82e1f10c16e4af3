// The export lists that name a deleted declaration. They do not use it, unless they offer it to other projects.
//     export { rate, tax } from "./tax";   →   export { rate } from "./tax";
import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { Draft } from "../../changes/draft.ts";
import { NO_OVERLAY } from "../../code/overlay.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { importsOf, moduleAt, moduleOf, possibleImporters, sectionOfModule } from "../imports/modules.ts";
import { dropOrphanedImports, dropUnusedImports } from "../imports/orphans.ts";

/** A statement that does nothing but export names which are declared elsewhere. */
export const isExportList = ({ form, isExpression }: Import): boolean =>
	!isExpression && (form === "export" || form === "default");

export type Importers = (module: Module) => Module[] | Promise<Module[]>;

/**
 * Whether a module's export lists may be there for other projects: it is an entry point, or passes its names on to one.
 * A module that nothing imports and that declares nothing can have no other purpose.
 */
export async function isFacade(view: View, system: ModuleSystem, module: Module, importersOf: Importers) {
	const passingOn = new Set([module]);
	for (const each of passingOn) {
		const { source, facts } = each;
		if (system.isEntryPoint(view, source.path)) return true;
		const importers = (await importersOf(each)).filter((other) => importsOf(other, source.path).length > 0);
		if (importers.length === 0 && facts.imports.some(({ form }) => form === "export")) return true;
		for (const other of importers) if (importsOf(other, source.path).some(({ isStar }) => isStar)) passingOn.add(other);
	}
	return false;
}

/** Judged as the call found the module, since an earlier step may have deleted its last importer. */
async function wasFacade(view: View, system: ModuleSystem, module: Module): Promise<boolean> {
	const disk = view.withOverlay(NO_OVERLAY);
	const saved = await moduleAt(disk, system, module.source.path);
	const judgedIn = saved ? disk : view;
	return isFacade(judgedIn, system, saved ?? module, ({ source }) =>
		possibleImporters(judgedIn, system, [source.path]),
	);
}

/** Drops the entries of export lists and the unused imports among a symbol's uses. Returns the other uses. */
export async function dropPassingOn<Use extends Place>(draft: Draft, uses: readonly Use[]): Promise<Use[]> {
	const { view } = draft;
	const left: Use[] = [];
	for (const [source, places] of Map.groupBy(uses, (use) => use.source)) {
		const { modules: system } = view.languageOf(source);
		const module = system?.isModulePath(source.path) ? await moduleOf(view, system, source) : undefined;
		const lists = module ? [...module.facts.imports, ...module.facts.exports].filter(isExportList) : [];
		const listed = lists.flatMap(({ bindings }) => bindings).filter((each) => places.some((use) => holds(each, use)));
		const isDropped = system && module && listed.length > 0 && !(await wasFacade(view, system, module));
		if (!isDropped) {
			left.push(...(await dropUnusedImports(draft, places)));
			continue;
		}
		const edits = new ImportEdits(sectionOfModule(system, module));
		for (const binding of listed) edits.remove(binding);
		const map = draft.edit(source.path, edits.render().splices);
		const others = places.filter((use) => !listed.some((binding) => holds(binding, use)));
		const edited = draft.read(source.path);
		const followed = others.map((use) => ({ source: edited, start: map(use.start), end: map(use.end) }));
		if ((await dropUnusedImports(draft, followed)).length > 0) left.push(...others);
	}
	return left;
}

/** The last step of a plan that removes a declaration. */
export async function pruneAfterRemoval(draft: Draft): Promise<void> {
	await dropOrphanedImports(draft);
	await keepModules(draft);
}

/** A file that has lost its last import and export is a script, which no other file can pass on or hold as a module. */
async function keepModules(draft: Draft): Promise<void> {
	for (const { before, after } of draft.edits) {
		const { modules: system } = draft.base.languageOf(before);
		if (!system) continue;
		const old = await moduleOf(draft.base, system, before);
		if (old.facts.format !== "esm" || (await moduleOf(draft.view, system, draft.read(after.path))).facts.format)
			continue;
		const holdsWhole = ({ isStar, bindings }: Import) => isStar || bindings.some(({ imported }) => imported === "*");
		const importers = await possibleImporters(draft.view, system, [after.path]);
		if (!importers.some((other) => importsOf(other, after.path).some(holdsWhole))) continue;
		const end = after.text.length;
		const text = `${system.statement({ form: "export", module: "", entries: [] }, [old])}${before.lines.breakOf(1)}`;
		draft.edit(after.path, [{ start: end, end, text }]);
	}
}
