import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

const WORD = /\p{ID_Continue}+/gu;
const WORD_WITH_DOLLARS = /[\p{ID_Continue}$]+/gu;

// A source lives on, from call to call, for as long as its file stays the same.
const known = new WeakMap<Source, Map<string, number[]>>();

/** The offsets of each word in a file. One pass serves all names, where a search for each would take a pass for each. */
export function wordIndexOf(view: View, source: Source): Map<string, number[]> {
	let offsets = known.get(source);
	if (offsets) return offsets;
	offsets = new Map();
	const pattern = view.languageOf(source).names.dollarJoins ? WORD_WITH_DOLLARS : WORD;
	for (const { 0: word, index } of source.text.matchAll(pattern))
		if (!offsets.get(word)?.push(index)) offsets.set(word, [index]);
	known.set(source, offsets);
	return offsets;
}

export function placesOfWord(view: View, source: Source, word: string): Place[] {
	return (wordIndexOf(view, source).get(word) ?? []).map((start) => ({ source, start, end: start + word.length }));
}
