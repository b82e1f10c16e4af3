// Drops the imports that nothing needs once code has gone. One that was unused before is the user's own business.
//     import { tax, RATE } from "./a"; tax(RATE);   →   import { tax } from "./a"; tax(1);

import type { Import } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { ImportEdits } from "./import-edits.ts";
import { isModuleLevel } from "./modules.ts";
import type { Imported, ImportScope } from "./rules.ts";
import { isSameEntry } from "./section.ts";

/** Empty for a language whose imports are not read. */
export const importScopesOf = async (view: View, source: Source): Promise<ImportScope[]> =>
	(await view.languageOf(source).imports?.scopesOf(view, source)) ?? [];

/** The names that the statements bring into their scope. */
export const importedIn = (statements: readonly Import[]): Imported[] =>
	statements
		.filter(({ form, module }) => form === "import" || (form !== "export" && module !== ""))
		.filter(({ isExpression, isDirective }) => !isExpression && !isDirective)
		.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));

/** With a prefix such as `static`, an import takes other things from its module than without. */
const isSameOrigin = (a: Import, b: Import) => a.module === b.module && a.manner?.prefix === b.manner?.prefix;

/**
 * The imports of a scope that were used in `oldScopes`, which are those of its file before an edit, and are no more.
 * The `orphans` can go, and the `kept` have to stay.
 */
export async function lostUsesIn(scope: ImportScope, oldScopes: readonly ImportScope[]) {
	const wasUsed = async ({ entry, binding }: Imported) => {
		for (const old of oldScopes.filter(({ id }) => id === scope.id)) {
			const same = importedIn(old.section.statements).find(
				(each) => isSameOrigin(each.entry, entry) && isSameEntry(each.binding, binding),
			);
			if (same && (await old.isUsed(same))) return true;
		}
		return false;
	};
	const orphans: Imported[] = [];
	const kept: Imported[] = [];
	for (const imported of importedIn(scope.section.statements.filter(isModuleLevel))) {
		const hasLostUse = !(await scope.isUsed(imported)) && (await wasUsed(imported));
		if (!hasLostUse) continue;
		if (await scope.mustStay?.(imported)) kept.push(imported);
		else orphans.push(imported);
	}
	return { orphans, kept };
}

/** Returns an editor that removes the imports. A module that does something as it loads is still loaded. */
export async function editsDropping(scope: ImportScope, dropped: readonly Imported[]): Promise<ImportEdits> {
	const edits = new ImportEdits(scope.section);
	for (const [entry, together] of Map.groupBy(dropped, (each) => each.entry)) {
		const isLoaded = entry.level !== "typing" && !entry.isType && together.some(({ binding }) => !binding.isType);
		const isLast = together.length === entry.bindings.length;
		const hasEffect = isLoaded && isLast && (await scope.loadsWithEffect?.(entry));
		// Where a whole module is imported only by binding its name, there is no barer import to leave.
		if (hasEffect && entry.isReexported && entry.bindings[0]?.imported === "*") continue;
		for (const { binding } of together) edits.remove(binding);
		if (hasEffect)
			edits.add({ form: entry.form, module: entry.module, entries: [], manner: entry.manner }, { beside: entry });
	}
	return edits;
}

/** Drops the imports that the draft's edited files used before it, and no longer do. */
export async function dropOrphanedImports(draft: Draft): Promise<void> {
	let files = draft.edits.filter(({ from }) => from !== undefined);
	while (files.length > 0) {
		// All files are judged in one view, so that what a language works out for it serves them all.
		const { view, base } = draft;
		const unsettled: typeof files = [];
		for (const file of files) {
			const oldScopes = await importScopesOf(base, file.before);
			const splices: Splice[] = [];
			let mayOrphanMore = false;
			for (const scope of await importScopesOf(view, view.read(file.after.path))) {
				const { orphans, kept } = await lostUsesIn(scope, oldScopes);
				if (orphans.length + kept.length === 0) continue;
				const edits = await editsDropping(scope, orphans);
				for (const imported of kept) edits.splice(...(scope.markAsKept?.(imported) ?? []));
				splices.push(...edits.render().splices);
				// A block for the type checker may have been the last use of the flag that it tests.
				mayOrphanMore ||= orphans.some(({ entry }) => entry.level === "typing");
			}
			draft.edit(file.after.path, splices);
			if (mayOrphanMore && splices.length > 0) unsettled.push(file);
		}
		files = unsettled;
	}
}

/** Drops the imports among a symbol's uses that their files neither use nor publish. Returns the other uses. */
export async function dropUnusedImports<Use extends Place>(draft: Draft, uses: readonly Use[]): Promise<Use[]> {
	const { view } = draft;
	const left: Use[] = [];
	for (const [source, places] of Map.groupBy(uses, (use) => use.source)) {
		const splices = await removalIfUnused(await importScopesOf(view, source), places);
		if (splices) draft.edit(source.path, splices);
		else left.push(...places);
	}
	return left;
}

/** Undefined unless each of the places is in an import that nothing uses. */
async function removalIfUnused(scopes: readonly ImportScope[], places: readonly Place[]) {
	const all = scopes.flatMap((scope) =>
		importedIn(scope.section.statements)
			.filter(({ binding }) => places.some((place) => holds(binding, place)))
			.map((imported) => ({ ...imported, scope })),
	);
	if (!places.every((place) => all.some(({ binding }) => holds(binding, place)))) return undefined;
	for (const each of all) if (each.binding.accesses?.length || (await each.scope.isUsed(each))) return undefined;
	const splices: Splice[] = [];
	for (const [scope, unused] of Map.groupBy(all, (each) => each.scope))
		splices.push(...(await editsDropping(scope, unused)).render().splices);
	return splices;
}
