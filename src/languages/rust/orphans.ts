// The imports that a move leaves without a use are dropped. `refactor/imports/orphans.ts` finds an import again by its
// spelling, which a move changes, and knows no `cfg`. Here it is found by what it leads to.

import { EditSet } from "../../refactor/meanings/edit-set.ts";
import { type CrateMove, idAfter, scopeAfter } from "./crate-move.ts";
import { type Crate, homeOf, type Import, modulesOf } from "./crates.ts";
import { changeImports } from "./import-section.ts";
import { namedImports } from "./imports.ts";
import { targetsOf } from "./resolution.ts";
import { bringsNeededTrait, type CodeOf, codeBoundFor, codeIn, mayBringFreeName } from "./traits.ts";

/** Whether the code that the move leaves in reach of an import needs it, though no path is seen to go through it. */
async function keepsUnnamedUse(move: CrateMove, entry: Import): Promise<boolean> {
	const home = homeOf(entry.module);
	const codeAfter: CodeOf = (own) => {
		const scopes = home.crate.modules.filter((each) => [own, move.code?.from].includes(homeOf(each)));
		return codeBoundFor(move, scopes, own === home ? scopeAfter(move, home, entry.tree) : idAfter(move, own.id));
	};
	return mayBringFreeName(entry, codeAfter) || bringsNeededTrait(move.view, entry, codeAfter);
}

/** One that is left only to tests, or to another `cfg`, goes too. It is imported again where it is used. */
export async function dropOrphans(move: CrateMove, after: readonly Crate[]): Promise<EditSet> {
	const wasNamed = namedImports(move.crates);
	const isNamed = namedImports(after);
	const edits = new EditSet();
	const keyOf = ({ name, tree }: Import, scope: string, id: string) =>
		`${scope} ${name === "*"} ${tree.alias?.text} ${id}`;
	const importsOf = (crates: readonly Crate[]) => modulesOf(crates).flatMap(({ imports }) => imports);
	const earlier = new Map<string, Import>();
	for (const entry of importsOf(move.crates))
		for (const { id } of targetsOf(entry))
			earlier.set(keyOf(entry, scopeAfter(move, entry.module, entry.tree), idAfter(move, id)), entry);
	const isOrphan = async (entry: Import) => {
		const old = earlier.get(keyOf(entry, entry.module.id, targetsOf(entry)[0]?.id ?? ""));
		if (!old || isNamed.get(entry) || entry.use.visibility.text) return false;
		if (isNamed.has(entry) && (entry.name === "*" || !wasNamed.get(old))) return false;
		if (!wasNamed.has(old) && old.module !== move.code?.from) return false;
		if (await keepsUnnamedUse(move, old)) return false;
		return wasNamed.has(old) || bringsNeededTrait(move.view, old, codeIn);
	};
	// In a file that several crates share, each of them has a say.
	const orphans = new Map<Import["tree"], Import | undefined>();
	for (const entry of importsOf(after))
		if (!orphans.has(entry.tree) || orphans.get(entry.tree))
			orphans.set(entry.tree, (await isOrphan(entry)) ? entry : undefined);
	const gone = [...orphans.values()].flatMap((entry) => entry ?? []);
	for (const [use, entries] of Map.groupBy(gone, (entry) => entry.use))
		edits.add(
			(entries[0] as Import).module.file.source,
			...changeImports(use, new Map(entries.map((entry) => [entry, undefined]))),
		);
	return edits;
}
