// Declarations by name, across files.
import type { Selection } from "../../fallback/search/finder.ts";
import { mentionsOf, wordsIn } from "./hits.ts";
import { symbolsNamed } from "./locate.ts";
import { lastWordOf } from "./naming.ts";
import { outlineOf } from "./symbols.ts";
import type { View } from "./view.ts";

export async function declarationsNamed(view: View, query: string, selection?: Selection, withLocals = false) {
	const word = lastWordOf(query);
	const mentions = await mentionsOf(view, word, selection);
	const sources = mentions.sources.filter((source) => wordsIn(view, source, word).length > 0);
	const outlines = await Promise.all(sources.map((source) => outlineOf(view, source)));
	const symbols = outlines.flatMap((outline) => symbolsNamed(outline.symbols, query));
	// A local is an answer only where nothing else has the name.
	const visible = symbols.filter(({ isLocal }) => !isLocal);
	return { symbols: visible.length > 0 && !withLocals ? visible : symbols, mentions };
}
