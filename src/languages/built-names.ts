// Gaps where code looks up a name that it puts together, on a receiver that may have the target:
//     getattr(rates, "tax_" + kind)     this[`on${capitalize(kind)}`]
import { codeWithPiecesOf, lookupsFitting, type PlacedLookup } from "../code/built-names.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import { type CodeSymbol, classAround } from "../code/symbols.ts";
import { mixedWith, supertypesOf } from "../code/uses/overrides.ts";
import { isOutput, type Search } from "../code/uses/search.ts";
import { unspeltUses } from "../refactor/imports/namespaces.ts";
import { mayHoldModule } from "./unresolved.ts";

/** Whether the lookup's receiver may have the target; undefined if nothing is known of it. */
type ReceiverJudge = (lookup: PlacedLookup, search: Search) => Promise<boolean | undefined>;

/** Without `holdsModules`, as `unresolvedVerdict` takes it, the language has no way to look up a top-level name. */
export async function builtNameGaps(search: Search, judge?: ReceiverJudge, holdsModules?: RegExp): Promise<Gap[]> {
	const { view, link, target, declarationFiles, isLocal, isMember } = search;
	if (isLocal || (!isMember && !holdsModules)) return [];
	const mayBeHeld = async (lookup: PlacedLookup) =>
		!holdsModules || (await mayHoldModule(lookup, search, holdsModules)) || (await unspeltUses(search)).length > 0;
	const gaps: Gap[] = [];
	for (const lookup of await lookupsFitting(view, await codeWithPiecesOf(view, link, target.name), target.name)) {
		if (isOutput(declarationFiles, lookup)) continue;
		const mayHave = (await judge?.(lookup, search)) ?? (isMember || (await mayBeHeld(lookup)));
		if (mayHave) gaps.push(gapAt(lookup, "a name that is put together here may be this one"));
	}
	return gaps;
}

/** Whether one value can be of one of `types` and of one of `owners`: by inheritance either way, or by a shared subclass. */
export async function mayBeBoth({ view, link }: Search, types: readonly CodeSymbol[], owners: readonly CodeSymbol[]) {
	for (const owner of owners) {
		const above = await supertypesOf(view, link, owner);
		if (types.some((type) => above.has(type))) return true;
		const mixed = await mixedWith(view, link, owner);
		for (const type of types) if (mixed.has(type) || (await supertypesOf(view, link, type)).has(owner)) return true;
	}
	return false;
}

/** The judge's answer for `self` or `this`. */
export async function mayBeOwn(lookup: PlacedLookup, search: Search, owners: readonly CodeSymbol[]) {
	const own = await classAround(search.view, lookup);
	return own && mayBeBoth(search, [own], owners);
}
