// What a class inherits from: its bases by grammar, resolved by the server.
import type { ServerLink } from "../server-link.ts";
import { keyOf, type Place } from "../source.ts";
import { type CodeSymbol, namesOf, symbolNamedAt } from "../symbols.ts";
import type { View } from "../view.ts";

export const classKey = (symbol: CodeSymbol) => keyOf(namesOf(symbol)[0] as Place);

/** The class and all that it inherits from. */
export function supertypesOf(view: View, link: ServerLink, start: CodeSymbol): Promise<Set<CodeSymbol>> {
	return view.memo(`supertypes ${classKey(start)}`, async () => {
		const supertypes = new Set([start]);
		for (const { source, bases = [] } of supertypes) {
			const answers = await Promise.all(bases.map((base) => link.definitions({ source, ...base })));
			const named = answers.flatMap(({ places }) => places).map((place) => symbolNamedAt(view, place));
			for (const base of await Promise.all(named)) if (base) supertypes.add(base);
		}
		return supertypes;
	});
}
