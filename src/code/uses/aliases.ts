// Uses of a symbol under another name, which a search for its own name does not find.
import { stemOf } from "../../../system/paths.ts";
import { classify, type Hit, hitAt, hitsIn, isCode, mentionsOf } from "../hits.ts";
import { moduleNameOf } from "../naming.ts";
import type { ServerLink } from "../server-link.ts";
import { keyOf, type Place, type Source, textOf } from "../source.ts";
import type { View } from "../view.ts";
import type { Search } from "./search.ts";

const isExportedAlias = ({ alias, exported }: Hit) => exported === "listed" && alias?.side === "alias";

/** The claimed places that export a top-level symbol by default or by an alias, each with the files that may import it. */
export async function otherExports({ view, target, home, claims }: Search): Promise<[Hit, Source[]][]> {
	if (target.symbol?.container.length !== 0 || !view.languageOf(home.source).names.hasExportLists) return [];
	const withImporters = async (hit: Hit): Promise<[Hit, Source[]]> => {
		const { path } = hit.source;
		const words = hit.exported === "default" ? [stemOf(path), moduleNameOf(view, path)] : [textOf(hit)];
		const mentions = await Promise.all(words.map((word) => mentionsOf(view, word)));
		return [hit, [...new Set(mentions.flatMap(({ sources }) => sources))]];
	};
	const isOther = (hit: Hit) => hit.exported === "default" || (isExportedAlias(hit) && textOf(hit) !== target.name);
	return Promise.all((await classify(view, claims.all(), true)).filter(isOther).map(withImporters));
}

/** Those of the importers that the server may not have loaded. */
export async function aliasUsers(search: Search): Promise<Source[]> {
	const importers = (await otherExports(search)).flatMap(([, sources]) => sources);
	return importers.filter((source) => search.link.reads(source) && !search.claims.touches(source.path));
}

/** Many servers stop where an import gives the symbol another name. */
export async function followAliases(search: Search): Promise<void> {
	const { view, claims, isMember, isLocal } = search;
	for (let known = 0; !isMember && !isLocal && known < claims.size; ) {
		known = claims.size;
		const ours = claims.all().filter(({ source }) => view.isOurs(source.path));
		for (const { source, alias } of await classify(view, ours, true)) {
			const place = alias?.side === "original" && { source, ...alias.other };
			if (place && !claims.has(place)) await claimUsesOf(search, await hitAt(view, place));
		}
	}
}

async function claimUsesOf({ view, link, claims }: Search, alias: Hit): Promise<void> {
	const name = textOf(alias);
	if ((await claims.follow(link, alias)).some((place) => textOf(place) === name && keyOf(place) !== keyOf(alias)))
		return;
	// Some answer for the original alone. The way from a use to its definition still leads through the alias.
	const sources = (await mentionsOf(view, name)).sources.filter((source) => link.reads(source));
	for (const hit of claims.without(await hitsIn(view, sources, name)).filter(isCode))
		if ((await link.definitions(hit)).places.some((place) => claims.has(place))) claims.add(hit);
}

/** The `export { other as name }` that gives a used name. A server's definition skips it, and leads to `other`. */
export async function exportedAliasOf(view: View, link: ServerLink, use: Hit): Promise<Place | undefined> {
	if (use.alias?.side === "alias" || !view.languageOf(use.source).names.hasExportLists) return undefined;
	const { places } = await link.references(use);
	const named = places.filter((place) => textOf(place) === textOf(use) && view.isOurs(place.source.path));
	return (await classify(view, named, true)).find(isExportedAlias);
}
