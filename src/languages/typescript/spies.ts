// A name in a string beside its receiver, as in `spyOn(repo, "load")`. The server is asked about `repo.load` instead.
import { applySplices, type Splice } from "../../../text/splices.ts";
import { classify, type Hit, wordsIn } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { createSource, keyOf, type Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import { keyFactsAt } from "./keys.ts";
import { takesMember } from "./libraries.ts";
import { modules } from "./modules.ts";
import { typedKeys } from "./typed-keys.ts";

type Lookups = Map<string, "use" | "other" | "unknown">;

const known = new WeakMap<Search, Promise<Lookups>>();

/** By place. The server holds other text meanwhile, so nothing else may be asked of it until this settles. */
export function lookupsByName(search: Search): Promise<Lookups> {
	const lookups = known.get(search) ?? resolveLookups(search);
	known.set(search, lookups);
	return lookups;
}

async function resolveLookups(search: Search): Promise<Lookups> {
	const { view, link, target, mentions, claims, isLocal, isMember } = search;
	const sources = isLocal ? [] : mentions.sources.filter((each) => link.reads(each) && modules.isModulePath(each.path));
	const words = claims.without(sources.flatMap((source) => wordsIn(view, source, target.name)));
	const unclaimed = await classify(
		view,
		words.filter(({ source }) => !search.unrelated.has(source)),
	);
	const keys = new Set(isMember ? await typedKeys(search, unclaimed) : []);
	const lookups: Lookups = new Map([...keys].map((hit) => [keyOf(hit), "use"]));
	const hits = unclaimed.filter(
		(hit) => hit.isQuoted && hit.call?.index === 1 && takesMember(hit.call.callee) && !keys.has(hit),
	);
	if (hits.length === 0) return lookups;

	const probes: Source[] = [];
	for (const [{ path, text, encoding }, inFile] of Map.groupBy(hits, ({ source }) => source)) {
		const splices = await Promise.all(inFile.map((hit) => asAccess(search, hit)));
		probes.push(createSource(path, applySplices(text, splices.flat()), encoding, true));
	}
	const probing = view.with(probes);
	for (const hit of hits) {
		const source = probing.read(hit.source.path);
		const answer = await (await serverFor(probing, source))?.definitions({ ...hit, source });
		const isUnknown = !answer || answer.places.length + answer.unreadable.length === 0;
		const isOurs = answer?.places.some((place) => claims.has(place));
		lookups.set(keyOf(hit), isUnknown ? "unknown" : isOurs ? "use" : "other");
	}
	return lookups;
}

/** Every offset stays as it is. */
async function asAccess({ view }: Search, hit: Hit): Promise<Splice[]> {
	const { receiver } = await keyFactsAt(view, hit);
	if (!receiver) return [];
	const blank = (start: number, end: number, last = "") => ({ start, end, text: last.padStart(end - start) });
	const { whole, bare } = receiver;
	return [blank(whole.start, bare.start), blank(bare.end, hit.start, "."), blank(hit.end, hit.end + 1)];
}
