// Each path before a move with the same one after it, and whether the two mean the same.
import { WriteRefusal } from "../../refusal.ts";
import { type Crate, homeOf, type Module, modulesOf } from "./crates.ts";
import { isPrimitive, PRELUDE, STANDARD_CRATES } from "./names.ts";
import { mayBeVariable, type ResolvedName } from "./resolution.ts";
import { expansionOf, type Site, sitesIn } from "./sites.ts";
import { idAfter, isCarried, type Transfer } from "./transfer.ts";

export type Pair = [before: Site, after: Site];

function sitesByHome(crates: readonly Crate[]): [Module, Site[]][] {
	return [...Map.groupBy(modulesOf(crates), homeOf)].map(([home, scopes]) => [
		home,
		scopes.flatMap(sitesIn).sort((a, b) => a.start - b.start),
	]);
}

/** A move adds no path to code and takes none away, so their order tells which is which. */
export function pairsOf(transfer: Transfer, after: readonly Crate[]): Pair[] {
	const { view, crates, code } = transfer;
	const expected = new Map<string, Site[]>();
	const carried: Site[] = [];
	for (const [home, sites] of sitesByHome(crates)) {
		const { goes = [], stays = [] } = Object.groupBy(sites, (site) =>
			isCarried(transfer, site.scope, site) ? "goes" : "stays",
		);
		const id = idAfter(transfer, home.id);
		expected.set(id, [...(expected.get(id) ?? []), ...stays]);
		carried.push(...goes);
	}
	if (code) expected.set(code.to, (expected.get(code.to) ?? []).toSpliced(code.pathsAbove, 0, ...carried));
	const found = Map.groupBy(sitesByHome(after), ([{ id }]) => id);
	return [...expected].flatMap(([id, before]) => {
		const sites = found.get(id)?.flatMap(([, some]) => some) ?? [];
		if (sites.length !== before.length) {
			const file = view.display((before[0] ?? (sites[0] as Site)).source.path);
			throw new WriteRefusal(`the module in ${file} could not be found again after the move.`);
		}
		return before.flatMap((old, index): Pair[] => {
			const site = sites[index] as Site;
			const was = expansionOf(old);
			const is = expansionOf(site);
			return [[old, site], ...(was.length === is.length ? was.map((each, at): Pair => [each, is[at] as Site]) : [])];
		});
	});
}

/** One spelling for what has several: a name of the prelude, and an item of a block, wherever that stands. */
function canonical(id: string, isMacro: boolean): string {
	const [root, crate = "", ...rest] = id.split("::");
	if (root?.startsWith("?")) {
		const path = isMacro ? undefined : PRELUDE.get(root.slice(1));
		return path ? `::std::${path}${id.slice(root.length)}` : id;
	}
	if (root !== "" || !STANDARD_CRATES.includes(crate)) return id.slice(Math.max(0, id.lastIndexOf("::{}")));
	if (isMacro) return `?${rest.at(-1)}`;
	return isPrimitive(rest[0] ?? "") ? `?${rest.join("::")}` : `::std::${rest.join("::")}`;
}

/** Of the whole path, or of its first name. */
export function meansTheSame(transfer: Transfer, [before, after]: Pair, step: 0 | -1 = -1): boolean {
	const isLast = step === -1 || before.steps.length === 1;
	const ids = (bindings: ResolvedName[] = [], idFor = (id: string) => id) =>
		new Set(bindings.map(({ target }) => canonical(idFor(target.id), isLast && before.namespace === "macro")));
	const was = ids(before.steps.at(step), (id) => idAfter(transfer, id));
	const is = ids(after.steps.at(step));
	const name = before.path.segments[0]?.text ?? "";
	// Among a macro's tokens, a word that meant no item is a variable or the macro's own syntax.
	const isToken = before.path.namespace === undefined || before.path.isFixed;
	if (isToken && before.steps.length === 1 && mayBeVariable(name) && was.has(`?${name}`)) return true;
	// Where the namespace is not known, more meanings take none away.
	return [...was].every((id) => is.has(id)) && (before.namespace === undefined || is.size === was.size);
}
