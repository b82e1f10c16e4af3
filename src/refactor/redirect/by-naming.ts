// `useInstead` in a language that names declarations by their paths. The language rewrites each use, and the import
// editor swaps the imports.
//     use crate::a::tax; tax(1)   →   use crate::b::levy; levy(1)
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft } from "../../changes/draft.ts";
import { classify, isCode, isForReaders } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { dropOrphanedImports, editsDropping, importedIn, importScopesOf, lostUsesIn } from "../imports/orphans.ts";
import type { Imported, ImportScope, Naming, NewReference } from "../imports/rules.ts";

export interface Redirection {
	references: (NewReference & Place)[];
	/** Where imports name the old declaration. */
	imports: Place[];
	/** The uses that cannot be redirected. */
	stuck: Place[];
	/** The links and mentions in docs. */
	described: Place[];
}

export async function redirectUses(
	view: View,
	naming: Naming,
	places: readonly Place[],
	old: CodeSymbol,
	substitute: CodeSymbol,
): Promise<Redirection> {
	const redirection: Redirection = { references: [], imports: [], stuck: [], described: [] };
	for (const [source, inFile] of Map.groupBy(places, (place) => place.source)) {
		const imports = (await importScopesOf(view, source)).flatMap(({ section }) => importedIn(section.statements));
		for (const hit of await classify(view, inFile)) {
			const imported = imports.find(({ entry }) => holds(entry, hit));
			if (imported) {
				// An import that others rely on, or that takes something out of the old declaration, cannot simply go.
				const binding = imported.entry.bindings.find((each) => holds(each, hit));
				const canGo = binding?.imported.endsWith(old.name) && !imported.entry.isReexported;
				(canGo ? redirection.imports : redirection.stuck).push(hit);
				continue;
			}
			const isDescribed = hit.isDocLink || (!isCode(hit) && isForReaders(view, hit));
			const reference = isDescribed ? undefined : await naming.redirect(view, hit, old, substitute);
			if (reference) redirection.references.push({ ...reference, source });
			else (isDescribed ? redirection.described : redirection.stuck).push(hit);
		}
	}
	return redirection;
}

/** The draft has the new references. Each of its files loses the imports that it needs no more, and gains the new ones. */
export async function swapImports(draft: Draft, redirection: Redirection, substitute: CodeSymbol): Promise<void> {
	const { base, view } = draft;
	const references = Map.groupBy(redirection.references, ({ source }) => source.path);
	const oldImports = Map.groupBy(redirection.imports, ({ source }) => source.path);
	for (const path of new Set([...draft.edits.map(({ after }) => after.path), ...oldImports.keys()])) {
		const oldScopes = await importScopesOf(base, base.read(path));
		const oldNames = (oldImports.get(path) ?? []).map((place) => draft.follow(place, place.end - place.start));
		const splices: Splice[] = [];
		for (const scope of await importScopesOf(view, view.read(path))) {
			const stale = await staleImports(view, scope, oldNames, substitute);
			const { orphans } = await lostUsesIn(scope, oldScopes);
			const edits = await editsDropping(scope, [...stale, ...orphans]);
			for (const { needs } of references.get(path) ?? []) if (needs?.scope === scope.id) edits.add(needs.newImport);
			splices.push(...edits.render().splices);
		}
		draft.edit(path, splices);
	}
	// A wildcard counts as used for as long as some name lacks its import.
	await dropOrphanedImports(draft);
}

/** The imports of the old declaration. One that also brings overloads of it stays while those are used. */
async function staleImports(view: View, scope: ImportScope, oldNames: readonly Place[], substitute: CodeSymbol) {
	const { hasOverloads } = view.languageOf(scope.section.source).names;
	const stale: Imported[] = [];
	for (const imported of importedIn(scope.section.statements)) {
		const { entry, binding } = imported;
		if (!oldNames.some((place) => holds(binding, place))) continue;
		const mayBringOverloads = hasOverloads && entry.manner?.prefix && binding.local !== substitute.name;
		if (!mayBringOverloads || !(await scope.isUsed(imported))) stale.push(imported);
	}
	return stale;
}
