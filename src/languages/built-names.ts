// Gaps where code looks up a name that it puts together, on a receiver that may have the target:
//     getattr(rates, "tax_" + kind)     this[`on${capitalize(kind)}`]
import {
	codeWithPiecesOf,
	lookupsFitting,
	moduleLookupsOf,
	openLookupIn,
	type PlacedLookup,
} from "../code/built-names.ts";
import { type Gap, gapAt } from "../code/gaps.ts";
import { classify, isDeclaration } from "../code/hits.ts";
import { type CodeSymbol, classAround, symbolsAround } from "../code/symbols.ts";
import { mixedWith } from "../code/uses/overrides.ts";
import { isOutput, type Search } from "../code/uses/search.ts";
import { supertypesOf } from "../code/uses/supertypes.ts";
import { unspeltUses } from "../refactor/imports/namespaces.ts";
import { mayHoldModule } from "./unresolved.ts";

const MAY_BE_LOOKED_UP = "the name that is looked up here may be this one";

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
	if (!isMember) gaps.push(...(await moduleLookupGaps(search, judge)));
	return gaps.length > 0 ? gaps : openLookupGaps(search);
}

/** A module that looks up its own names by a key of which nothing is known may reach any that it declares or imports. */
async function moduleLookupGaps(search: Search, judge: ReceiverJudge | undefined): Promise<Gap[]> {
	const { view, link, home, target } = search;
	const signs = view.languageOf(home.source).syntax.lookups?.moduleSigns;
	const lookups = signs ? await moduleLookupsOf(view, link, signs, target.name) : [];
	const answers = await Promise.all(lookups.map((lookup) => judge?.(lookup, search)));
	return lookups.filter((_, index) => answers[index]).map((lookup) => gapAt(lookup, MAY_BE_LOOKED_UP));
}

/**
 * A class that looks up names of which nothing is known may reach any member so. It is likely to reach one that no code
 * names, and a method with a capital letter, which is named after a type that it handles.
 */
async function openLookupGaps({ view, link, home, target: { name, symbol }, claims }: Search): Promise<Gap[]> {
	const owner = symbol && (await symbolsAround(view, home)).findLast((each) => each !== symbol);
	if (owner?.kind !== "class" || !view.languageOf(home.source).syntax.lookups?.ownSign) return [];
	const isNamedAfterType = symbol?.kind === "method" && /^_*\p{Lu}/u.test(name);
	const isUnnamed = async () => (await classify(view, claims.all())).every(isDeclaration);
	if (!isNamedAfterType && !(await isUnnamed())) return [];
	const related = (await supertypesOf(view, link, owner)).union(await mixedWith(view, link, owner));
	for (const type of related) {
		const lookup = view.isOurs(type.source.path) && (await openLookupIn(view, type));
		if (lookup) return [gapAt(lookup, MAY_BE_LOOKED_UP)];
	}
	return [];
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
