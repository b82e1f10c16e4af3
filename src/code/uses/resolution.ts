// The hits that a server's search did not claim: each is a missed use, something else, or unresolved.
import { classify, type Hit } from "../hits.ts";
import type { ServerLink } from "../server-link.ts";
import { serverFor } from "../server-start.ts";
import { keyOf, type Place, textOf } from "../source.ts";
import { boundDefinitions } from "./quirks.ts";
import type { Search } from "./search.ts";

/** Asks where each hit is defined. One that leads to a claimed place is a use that the server's search missed. */
export async function resolve({ view, claims, unresolved }: Search, hits: readonly Hit[]): Promise<void> {
	const asked = await Promise.all(
		hits.map(async (hit) => {
			const link = (await serverFor(view, hit.source)) as ServerLink;
			const { places, unreadable } = await boundDefinitions(link, hit);
			// An import that leads nowhere is its own definition.
			const isDeadEnd = (place: Place) =>
				hit.role === "import" && place.source === hit.source && hit.alias?.side !== "alias";
			if (places.length > 0 ? places.every(isDeadEnd) : unreadable.length === 0) unresolved.add(hit);
			return { hit, link, named: namesakesAmong(places, hit) };
		}),
	);
	// A shorthand such as `{ name }` is a use of our symbol, and also the definition of another.
	const definesAnother = ({ isShorthand, exported, role }: Hit) => isShorthand && !exported && role !== "import";
	for (let known = -1; known !== claims.size; ) {
		known = claims.size;
		for (const { hit, link, named } of asked) {
			if (claims.has(hit) || named.length === 0 || !named.every((place) => claims.has(place))) continue;
			if (!(await classify(view, named)).some(definesAnother)) await claims.seed(link, [hit]);
		}
	}
}

/** The definitions that say what a name means. A call also leads to the function that it runs, whatever holds that. */
export const namesakesAmong = (definitions: readonly Place[], use: Place): Place[] =>
	definitions.filter((place) => textOf(place) === textOf(use) && keyOf(place) !== keyOf(use));
