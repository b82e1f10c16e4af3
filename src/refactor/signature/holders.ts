// A function is also called under the names that hold it.
//
//     const deps = { pad };
//     deps.pad("a", 2);   →   deps.pad(2, "a");
import { classify } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import { type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import type { SignatureRules } from "./rules.ts";

/** The function's own uses, and those of the names that hold it, or that hold one of these in turn. */
export async function withUsesOfHolders(view: View, link: ServerLink, rules: SignatureRules, own: readonly Place[]) {
	const places = [...own];
	const searches: Uses[] = [];
	const known = new Set(own.map(keyOf));
	const holders = await holdersAt(view, rules, own);
	for (const holder of holders) {
		const symbol = await symbolNamedAt(view, holder);
		const uses = await usesOf(view, link, symbol ? targetOf(symbol) : { name: textOf(holder), places: [holder] });
		refuseIncompleteSearch(uses.incomplete);
		for (const each of holders) known.add(keyOf(each));
		const fresh = uses.places.filter((place) => !known.has(keyOf(place)));
		for (const place of fresh) known.add(keyOf(place));
		places.push(...fresh);
		searches.push(uses);
		holders.push(...(await holdersAt(view, rules, fresh)));
	}
	const storedInHolders = new Set((await entriesForHolders(view, link, own, holders)).map(keyOf));
	return { places: places.filter((place) => !storedInHolders.has(keyOf(place))), searches };
}

/** In `run({ pad })`, the function goes into a member that is known to hold it, so nothing new can call it. */
async function entriesForHolders(view: View, link: ServerLink, places: readonly Place[], holders: readonly Place[]) {
	if (holders.length === 0) return [];
	const holderKeys = new Set(holders.map(keyOf));
	const isHolder = (place: Place) => holderKeys.has(keyOf(place));
	const entries = (await classify(view, places)).filter(
		(hit) => hit.isShorthand && !hit.isDestructured && !isHolder(hit),
	);
	const answers = await Promise.all(entries.map((entry) => link.definitions(entry)));
	return entries.filter((_, index) => answers[index]?.places.some(isHolder));
}

async function holdersAt(view: View, rules: SignatureRules, places: readonly Place[]): Promise<Place[]> {
	const readable = places.filter(({ source }) => view.languageOf(source).signatures === rules);
	return (await sitesAt(view, readable)).flatMap(({ source, holder }) => (holder ? { source, ...holder.name } : []));
}
