// A prototype in one file and the definition in another are one symbol, and go together.
import type { Place } from "../code/source.ts";
import { type CodeSymbol, symbolNamedAt } from "../code/symbols.ts";
import type { View } from "../code/view.ts";

const isDefined = ({ parts }: CodeSymbol) => parts.some(({ body }) => body);

/** The symbol's other declarations among the places that use it. */
export async function redeclarationsOf(view: View, symbol: CodeSymbol, uses: readonly Place[]): Promise<CodeSymbol[]> {
	if (!view.languageOf(symbol.source).names.hasPrototypes) return [];
	const named = new Set(await Promise.all(uses.map((place) => symbolNamedAt(view, place))));
	const others = [...named].flatMap((other) =>
		other && other !== symbol && !other.isLocal && other.qualifiedName === symbol.qualifiedName ? other : [],
	);
	// Definitions in several files that share no prototype belong to different programs.
	return [symbol, ...others].every(isDefined) ? others.filter(({ source }) => source === symbol.source) : others;
}
