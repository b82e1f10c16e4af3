// What any move within a crate does to paths, whether an item moves or a module's file does.

import { listedInline } from "../../../text/lists.ts";
import type { Gap } from "../../code/gaps.ts";
import type { View } from "../../code/view.ts";
import { EditSet } from "../../refactor/meanings/edit-set.ts";
import type { NameRules } from "../../refactor/meanings/meanings.ts";
import { type CrateMove, idAfter, nameOf } from "./crate-move.ts";
import { cratesAround, homeOf, modulesOf } from "./crates.ts";
import { docTestsOf } from "./doc-tests.ts";
import { rewriteMentions } from "./mentions.ts";
import { dropOrphans } from "./orphans.ts";
import { rewritePaths } from "./rewrite-paths.ts";
import { expansionOf, type Site, sitesIn } from "./sites.ts";
import { spellerFor } from "./spelling.ts";
import { refuseChangedMeanings, unreadUses } from "./verify.ts";
import { widenItems, widenMembers } from "./visibility.ts";

export interface PathUpdates {
	/** To the old text: the paths that lead through the old place, and the members that would become private. */
	edits: EditSet;
	names: NameRules<Site, Site>;
	/** Notes what became visible or kept its old path. Returns the gaps, which are places in the old text. */
	report(): Promise<Gap[]>;
}

export async function pathUpdatesFor(move: CrateMove, force: boolean): Promise<PathUpdates> {
	const { view: base, crates, origin, ids } = move;
	const words = [...[...ids].flat().map(nameOf), "*"];
	const docTests = await docTestsOf(base, crates, words);
	const edits = new EditSet();
	rewritePaths(move, docTests, edits);
	await rewriteMentions(move, edits);
	const widened = await widenMembers(move, edits);

	const names: NameRules<Site, Site> = {
		units: [...(await sitesByModule(base, origin)).keys()],
		unitAfter: (id) => idAfter(move, id),
		referencesIn: async (view, id) => (await sitesByModule(view, origin)).get(id) ?? [],
		impliedBy: expansionOf,
		// A site is resolved as it is read.
		meaningOf: (site) => site,
		// An import of a macro shows what its body needs, and one of a glob what that hides.
		mostRounds: 4,
		speller: async (view, sites) => spellerFor(move, await cratesAround(view, origin), sites),
		unusedImports: async ({ view }) => (await dropOrphans(move, await cratesAround(view, origin))).all,
		spellsAfterPruning: true,
		async widen(view, sites) {
			const exposed = sites.flatMap(({ meaning, reference }) => (widened.exposed.has(meaning) ? reference : []));
			return widenItems(await cratesAround(view, origin), exposed, widened.names).all;
		},
		async verify(view, sites) {
			if (force) return;
			const after = await cratesAround(view, origin);
			const withDocTests = [...after, ...(await docTestsOf(view, after, words))];
			refuseChangedMeanings(move, [...crates, ...docTests], withDocTests, sites);
		},
	};
	function report(): Promise<Gap[]> {
		const kept = [...move.aliased].map(nameOf);
		if (widened.names.size > 0) base.call.notes.add(`Now \`pub(crate)\`: ${listedInline([...widened.names], 12)}.`);
		if (kept.length > 0) base.call.notes.add(`A re-export keeps the old path of ${listedInline(kept, 12)}.`);
		return unreadUses(move, docTests);
	}
	return { edits, names, report };
}

/** By the id of a module, the paths in it and in its blocks. Its variants for other `cfg`s share that id. */
function sitesByModule(view: View, origin: string): Promise<Map<string, Site[]>> {
	return view.memo(`rust sites ${origin}`, async () => {
		const byId = new Map<string, Site[]>();
		for (const [{ id }, scopes] of Map.groupBy(modulesOf(await cratesAround(view, origin)), homeOf)) {
			const sites = scopes.flatMap(sitesIn).sort((a, b) => a.start - b.start);
			byId.set(id, [...(byId.get(id) ?? []), ...sites]);
		}
		return byId;
	});
}
