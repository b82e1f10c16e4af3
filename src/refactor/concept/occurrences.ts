// Where a concept stands in the workspace: one search of the text, and one classification of each file.
import { classify, type Hit } from "../../code/hits.ts";
import { distinctPlaces, type Place, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { View } from "../../code/view.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import { nameAround } from "../rename/leftovers.ts";
import type { Phrase, Wording } from "./wording.ts";

/** What a call asks for. */
export interface Concept {
	wording: Wording;
	/** Whether what this file declares is renamed. */
	covers(path: string): boolean;
	except: ReadonlySet<string>;
	untyped: boolean;
	force: boolean;
}

/** The whole name around the words, or the words themselves where they are not within one name. */
export interface Occurrence {
	hit: Hit;
	phrases: Phrase[];
	isName: boolean;
}

export async function occurrencesOf(view: View, wording: Wording): Promise<Occurrence[]> {
	const { paths, incomplete } = await view.containing(wording.clues, undefined, true);
	refuseIncompleteSearch(incomplete);
	const sources = paths
		.filter((path) => view.isOurs(path) && !view.isLink(path))
		.flatMap((path) => view.tryRead(path) ?? [])
		.filter((source) => textKindOf(view, source) !== "record");
	return (await Promise.all(sources.map((source) => occurrencesIn(view, wording, source)))).flat();
}

async function occurrencesIn(view: View, wording: Wording, source: Source): Promise<Occurrence[]> {
	const phrases = wording.phrasesIn(source.text);
	const spans = phrases.map(({ start, end }) => {
		const name = withSigns(view, nameAround(source, start, false));
		return { ...name, end: Math.max(name.end, nameAround(source, end - 1, false).end) };
	});
	const places = distinctPlaces(spans);
	const isCode = textKindOf(view, source) === "code";
	const hits = isCode
		? await classify(view, places)
		: places.map((place): Hit => ({ ...place, role: "string", isCall: false }));
	const byStart = Map.groupBy(phrases, (_, index) => spans[index]?.start);
	return hits.map((hit) => ({ hit, phrases: byStart.get(hit.start) ?? [], isName: !/[\s-]/.test(textOf(hit)) }));
}

/** Takes in the `$` and the `#` that are part of a name in some languages. */
function withSigns(view: View, place: Place): Place {
	const { dollarJoins, invalidName } = view.languageOf(place.source).names;
	if (!dollarJoins) return place;
	const { source } = place;
	let { start, end } = place;
	while (source.text[start - 1] === "$") start = nameAround(source, start - 1, false).start;
	while (source.text[end] === "$" && source.text[end + 1] !== "{") end = nameAround(source, end + 1, false).end;
	const isPrivate =
		source.text[start - 1] === "#" && invalidName && !invalidName(source.text.slice(start - 1, end), true);
	return { source, start: isPrivate ? start - 1 : start, end };
}
