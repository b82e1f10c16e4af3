// Whether reflection by a name that is put together asks a class that may have the target.
import type { PlacedLookup } from "../../code/built-names.ts";
import { symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { mayBeBoth, mayBeOwn } from "../built-names.ts";

export async function mayHaveTarget(lookup: PlacedLookup, search: Search): Promise<boolean | undefined> {
	const { view, link, home, target } = search;
	const { source, receiver } = lookup;
	const owners = (await symbolsAround(view, home)).filter((symbol) => symbol !== target.symbol).slice(-1);
	if (receiver === "own") return mayBeOwn(lookup, search, owners);
	if (typeof receiver !== "object") return undefined;
	const [place] = (await link.definitions({ source, ...receiver })).places;
	const type = place && (await symbolNamedAt(view, place));
	return type?.kind === "class" ? mayBeBoth(search, [type], owners) : undefined;
}
