// A name that text gives in full, so that a program or a reader can look it up: in a string, in config or in docs.
import { extname } from "node:path";
import type { Place } from "../source.ts";
import type { CodeSymbol } from "../symbols.ts";
import type { View } from "../view.ts";
import { pathEndingAt, type WrittenPath } from "../written-paths.ts";
import type { Search, Verdict } from "./search.ts";

export async function fullNameVerdict(word: Place, search: Search): Promise<Verdict | undefined> {
	const { view, home, claims, target, isLocal, isMember } = search;
	if (isLocal || !".:#$".includes(word.source.text[word.start - 1] ?? " ")) return undefined;
	if (target.symbol && fileBefore(view, word, target.symbol)) return "use";
	const declared = await view.languageOf(home.source).references.declaredAs?.(word, search);
	if (declared === "unknown") return isMember ? { gap: "this full name may lead to it" } : "other";
	return declared && (declared.some((place) => claims.has(place)) ? "use" : "other");
}

/** The path in `tests/cart.ext::Cart::total`, `src/cart.ext#total` or `src/cart.total`, if it is the symbol's file. */
export function fileBefore(view: View, { source, start }: Place, symbol: CodeSymbol): WrittenPath | undefined {
	const home = symbol.source.path;
	let end = start;
	for (const outer of ["", ...symbol.container.toReversed()]) {
		if (!source.text.endsWith(outer, end)) return undefined;
		end -= outer.length;
		const separator = /(::|[.:#])$/.exec(source.text.slice(Math.max(0, end - 2), end))?.[0];
		if (!separator) return undefined;
		end -= separator.length;
	}
	const withoutEnding = pathEndingAt(view, source, end, home, extname(home));
	const hasFolder = withoutEnding && source.text.slice(withoutEnding.start, end).includes("/");
	// Without its ending, the name could be the middle of another file's.
	const isFileName = /^\w*\.\w/.test(source.text.slice(start, start + symbol.name.length + 2));
	return hasFolder && !isFileName ? withoutEnding : pathEndingAt(view, source, end, home);
}
