// The parameter list or the call that belongs to a name.
import type { Site } from "../../fallback/calls.ts";
import { WriteRefusal } from "../refusal.ts";
import type { Hit } from "./hits.ts";
import type { Place, Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

export type SiteHit = Omit<Hit, "call"> & Site;

const spanKeyOf = ({ start, end }: Place) => `${start} ${end}`;

/** The parser is asked about each place once in a view. */
export async function sitesAt(view: View, places: readonly Place[]): Promise<(Place & Site)[]> {
	const known = view.memo("sites", () => new Map<Source, Map<string, Site>>());
	const inFile = async ([source, some]: [Source, Place[]]) => {
		const sites = known.get(source) ?? new Map<string, Site>();
		known.set(source, sites);
		const unread = some.filter((place) => !sites.has(spanKeyOf(place)));
		const found = unread.length > 0 ? await readSites(view, source, unread) : [];
		for (const [index, place] of unread.entries()) sites.set(spanKeyOf(place), found[index] as Site);
		return some.map((place) => ({ ...place, call: undefined, ...(sites.get(spanKeyOf(place)) as Site) }));
	};
	return (await Promise.all([...Map.groupBy(places, ({ source }) => source)].map(inFile))).flat();
}

async function readSites(view: View, source: Source, places: readonly Place[]): Promise<Site[]> {
	const spans = places.map(({ start, end }) => ({ start, end }));
	const sites = await byGrammar(view, source, (language) =>
		view.workspace.analyzer.request("sites", [language, source.text, spans], { signal: view.signal }),
	);
	if (!sites) throw new WriteRefusal(`the calls in ${view.display(source.path)} could not be read.`);
	return sites;
}
