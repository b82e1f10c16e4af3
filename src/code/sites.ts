// The parameter list or the call that belongs to a name.
import type { Site } from "../../fallback/calls.ts";
import { WriteRefusal } from "../refusal.ts";
import type { Hit } from "./hits.ts";
import type { Place, Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

export type SiteHit = Omit<Hit, "call"> & Site;

export async function sitesAt(view: View, places: readonly Place[]): Promise<(Place & Site)[]> {
	const inFile = async ([source, some]: [Source, Place[]]) => {
		const spans = some.map(({ start, end }) => ({ start, end }));
		const sites = await byGrammar(view, source, (language) =>
			view.workspace.analyzer.request("sites", [language, source.text, spans], { signal: view.signal }),
		);
		if (!sites) throw new WriteRefusal(`the calls in ${view.display(source.path)} could not be read.`);
		return some.map((place, index) => ({ ...place, call: undefined, ...(sites[index] as Site) }));
	};
	return (await Promise.all([...Map.groupBy(places, ({ source }) => source)].map(inFile))).flat();
}
