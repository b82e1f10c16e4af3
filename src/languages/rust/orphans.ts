// The imports that a move leaves without a use are dropped.
import { type Crate, homeOf, type Import, isWithin, modulesOf } from "./crates.ts";
import { changeImports } from "./import-edits.ts";
import { stepsOfImport, targetsOf } from "./resolution.ts";
import { expandedSitesIn, memberUsesIn } from "./sites.ts";
import { isNeededBy, traitsIn } from "./traits.ts";
import { Edits, idAfter, scopeAfter, type Transfer } from "./transfer.ts";

function namedImports(crates: readonly Crate[]): Set<Import> {
	const steps = modulesOf(crates).flatMap((module) => [
		...expandedSitesIn(module).flatMap((site) => site.steps),
		...module.imports.flatMap(stepsOfImport),
	]);
	return new Set(steps.flat().flatMap(({ through, globs = [] }) => [...globs, ...(through ? [through] : [])]));
}

/** Whether it brings a trait whose methods the code calls, before the move and after it. */
async function traitUse(transfer: Transfer, entry: Import): Promise<{ before: boolean; after: boolean }> {
	const found = { before: false, after: false };
	const home = homeOf(entry.module);
	const stays = scopeAfter(transfer, home, entry.tree);
	for (const module of home.crate.modules.filter(({ id }) => isWithin(home.id, id))) {
		const traits = traitsIn(module).filter(({ through, globs }) => through === entry || globs?.includes(entry));
		const scopes =
			traits.length > 0 ? home.crate.modules.filter((each) => each === module || homeOf(each) === module) : [];
		const uses = scopes.flatMap(memberUsesIn);
		const left = uses.filter((use) => module !== home || scopeAfter(transfer, home, use) === stays);
		const arriving =
			transfer.code?.to === module.id &&
			transfer.code.from.crate.modules.filter((each) => homeOf(each) === transfer.code?.from);
		left.push(
			...(arriving || []).flatMap(memberUsesIn).filter((use) => scopeAfter(transfer, homeOf(use.scope), use) === stays),
		);
		for (const binding of traits) {
			found.after ||= binding.through?.name === "*" || (await isNeededBy(transfer.view, binding, left));
			found.before ||= found.after || (await isNeededBy(transfer.view, binding, uses));
		}
	}
	return found;
}

export async function dropOrphans(transfer: Transfer, after: readonly Crate[]): Promise<Edits> {
	const [wasNamed, isNamed, edits] = [namedImports(transfer.crates), namedImports(after), new Edits()];
	const keyOf = ({ name, tree }: Import, scope: string, id: string) =>
		`${scope} ${name === "*"} ${tree.alias?.text} ${id}`;
	const importsOf = (crates: readonly Crate[]) => modulesOf(crates).flatMap(({ imports }) => imports);
	const earlier = new Map<string, Import>();
	for (const entry of importsOf(transfer.crates))
		for (const { id } of targetsOf(entry))
			earlier.set(keyOf(entry, scopeAfter(transfer, entry.module, entry.tree), idAfter(transfer, id)), entry);
	const isOrphan = async (entry: Import) => {
		const old = earlier.get(keyOf(entry, entry.module.id, targetsOf(entry)[0]?.id ?? ""));
		if (!old || isNamed.has(entry) || entry.use.visibility.text) return false;
		if (!wasNamed.has(old) && old.module !== transfer.code?.from) return false;
		const { before, after: isStillCalled } = await traitUse(transfer, old);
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
