// Members of one name that no inheritance connects, and that one use on a union reaches: `(cat as Cat | Dog).name`.
import { classify, type Hit } from "../hits.ts";
import { noneIfRejected } from "../server-link.ts";
import { keyOf } from "../source.ts";
import { claimOverridesOf, definesAllOfUnion } from "./quirks.ts";
import type { Search } from "./search.ts";

export async function claimUnions(search: Search, unclaimed: () => Hit[]): Promise<void> {
	const { view, link, home, claims, isMember } = search;
	for (let known = 0; isMember && view.languageOf(home.source).names.hasUnions && known < claims.size; ) {
		known = claims.size;
		const rivals = unclaimed().filter(({ role, isAssigned }) => role === "declaration" || isAssigned);
		if (rivals.length === 0) return;
		const accesses = (await classify(view, claims.all())).filter(
			(hit) => hit.role === "member" && link.reads(hit.source),
		);
		for (const rival of await rivalsReached(search, accesses, rivals)) {
			if (claims.has(rival)) continue;
			await claims.seed(link, [rival]);
			await claimOverridesOf(search, rival, unclaimed());
		}
	}
}

/** References lead both ways, so whichever are fewer are asked about. */
async function rivalsReached({ link }: Search, accesses: Hit[], rivals: Hit[]): Promise<Hit[]> {
	const startsAtUses = definesAllOfUnion(link) || accesses.length < rivals.length;
	const others = new Map((startsAtUses ? rivals : accesses).map((hit) => [keyOf(hit), hit]));
	const reached = (startsAtUses ? accesses : rivals).map(async (hit) => {
		const answer = definesAllOfUnion(link) ? link.definitions(hit) : link.references(hit);
		const met = (await answer.catch(noneIfRejected)).places.flatMap((place) => others.get(keyOf(place)) ?? []);
		return startsAtUses || met.length === 0 ? met : [hit];
	});
	return (await Promise.all(reached)).flat();
}
