// The hits that a server's search did not claim: each is a missed use, something else, or a gap.
import { isAlias, isInModuleExports } from "./aliases.ts";
import type { Claims } from "./claims.ts";
import { classify, type Hit } from "./hits.ts";
import { type ServerLink, serverFor } from "./server-link.ts";
import { keyOf, type Place, textAfter, textBefore, textOf } from "./source.ts";
import type { View } from "./view.ts";

/** Stands for a definition in a file that we cannot read, which is therefore not ours. */
const ELSEWHERE: Place[] = [];

/** Asks where each hit is defined. One that leads to a claimed place is a use that the server's search missed. */
export async function resolve(view: View, claims: Claims, hits: readonly Hit[]): Promise<Map<Hit, Place[]>> {
	const asked = await Promise.all(
		hits.map(async (hit) => {
			const link = (await serverFor(view, hit.source)) as ServerLink;
			const { places, unreadable } = await link.definitions(hit);
			return { hit, link, definitions: places.length === 0 && unreadable.length > 0 ? ELSEWHERE : places };
		}),
	);
	for (let known = -1; known !== claims.size; ) {
		known = claims.size;
		for (const { hit, link, definitions } of asked) {
			// A call also leads to the function that it runs, whatever variable or property holds that. So all must be ours.
			const named = definitions.filter((place) => textOf(place) === textOf(hit) && keyOf(place) !== keyOf(hit));
			if (claims.has(hit) || named.length === 0 || !named.every((place) => claims.has(place))) continue;
			// A shorthand such as `{ name }` is a use of our symbol, and also the definition of another.
			if (!(await classify(view, named)).some((place) => isShorthand(view, place))) await claims.seed(link, [hit]);
		}
	}
	return new Map(asked.map(({ hit, definitions }) => [hit, definitions]));
}

function isShorthand(view: View, hit: Hit): boolean {
	const isInBraces = /[{,]\s*$/.test(textBefore(hit, 200)) && /^\s*[,}=]/.test(textAfter(hit, 200));
	return (
		Boolean(view.languageOf(hit.source).hasModules) &&
		isInBraces &&
		!isInModuleExports(hit) &&
		(hit.role === "plain" || hit.role === "key")
	);
}

/** Whether the server could not say what a hit means. An import that leads nowhere is its own definition. */
export function isUnresolved(hit: Hit, definitions: readonly Place[]): boolean {
	const isDeadEnd = (place: Place) => hit.role === "import" && place.source === hit.source && !isAlias(hit);
	return definitions !== ELSEWHERE && definitions.every(isDeadEnd);
}
