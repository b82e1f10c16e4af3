// The imports that a move leaves without a use are dropped.

import { EditSet } from "../../refactor/meanings/edit-set.ts";
import { type CrateMove, idAfter, scopeAfter } from "./crate-move.ts";
import { type Crate, homeOf, type Import, isWithin, type Module, modulesOf } from "./crates.ts";
import { changeImports } from "./import-section.ts";
import { namedImports } from "./imports.ts";
import { targetsOf } from "./resolution.ts";
import { isFree } from "./sites.ts";
import { codeBoundFor, isNeededBy, traitsIn } from "./traits.ts";

/** Whether it brings what no path can be seen to take from it, before the move and after it. */
async function unnamedUse(move: CrateMove, entry: Import): Promise<{ before: boolean; after: boolean }> {
	const { view, code } = move;
	const home = homeOf(entry.module);
	const found = { before: false, after: false };
	const stays = scopeAfter(move, home, entry.tree);
	const scopesOf = (...homes: (Module | undefined)[]) =>
		home.crate.modules.filter((each) => homes.includes(homeOf(each)));
	for (const module of home.crate.modules.filter(({ id }) => isWithin(home.id, id))) {
		const traits = traitsIn(module).filter(({ through, globs }) => through === entry || globs?.includes(entry));
		const isOpen = module === entry.module && entry.name === "*";
		if (traits.length === 0 && !isOpen) continue;
		const own = homeOf(module);
		const left = codeBoundFor(move, scopesOf(own, code?.from), own === home ? stays : idAfter(move, own.id));
		// A glob also brings what a macro declares.
		found.after ||= isOpen && targetsOf(entry).some((target) => target.module) && left.sites.some(isFree);
		for (const binding of traits) {
			found.after ||= await isNeededBy(view, binding, left);
			found.before ||= found.after || (await isNeededBy(view, binding, codeBoundFor(move, scopesOf(own))));
		}
	}
	return found;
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
		const { before, after: isStillCalled } = await unnamedUse(move, old);
		return !isStillCalled && (before || wasNamed.has(old));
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
