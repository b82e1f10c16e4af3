// Every use of a symbol, by its server. A server's answer may be partial with no sign of it, so each place where the
// name stands in the text has to be accounted for: claimed by the server, resolved to something else, or named as a gap.
import { aliasUsers, exportedAliasOf, foreignAliasGaps, isAlias } from "./aliases.ts";
import { Claims, type Seed } from "./claims.ts";
import { foreignGaps } from "./foreign-gaps.ts";
import { distinctGaps, type Gap, gapAt, skippedFiles, unresolvedGap } from "./gaps.ts";
import { classify, codeMentionsOf, type Hit, isCode, wordsIn } from "./hits.ts";
import { type Target, targetOf } from "./locate.ts";
import { isOutput, type Mirrors, mirrorsOf, originOf } from "./mirrors.ts";
import { type Family, overridesOf } from "./overrides.ts";
import { injectionGaps, missedKeywords, seedOverridingParameters } from "./parameters.ts";
import { quotedUses } from "./quoted-uses.ts";
import { isUnresolved, resolve } from "./resolution.ts";
import { noneIfRejected, type ServerLink } from "./server-link.ts";
import { type Place, textBefore, textOf } from "./source.ts";
import { extentOf, symbolNamedAt, symbolsAround } from "./symbols.ts";
import type { View } from "./view.ts";

export interface Uses {
	target: Target;
	link: ServerLink;
	isMember: boolean;
	isLocal: boolean;
	/** In order, one per place. Uses under an alias are among them; build output is not. */
	places: Place[];
	/** The places whose references, taken together, are all of those. */
	seeds: Seed[];
	/** Those of the places that no server counts, and so no server renames. */
	unseen: Place[];
	/** A place in a dependency that the server counts as the same symbol. */
	inDependency: Place | undefined;
	/** Where the name stands without being a use: in comments and strings, or meaning something else. */
	others: Hit[];
	gaps: Gap[];
	/** Why the search did not cover the workspace, if it did not. */
	incomplete: string | undefined;
	mirrors: Mirrors;
	family: Family | undefined;
}

/** From a place where a name is used to its declaration. An alias stays itself. */
export async function declarationOf(view: View, link: ServerLink, target: Target): Promise<Target> {
	if (target.symbol) return targetOf(await originOf(view, target.symbol));
	const { places } = await link.definitions(target.places[0] as Place);
	const named = places.filter((place) => textOf(place) === target.name);
	const place = named.find(({ source }) => view.isOurs(source.path)) ?? named[0];
	const alias = !place && places.length > 0 && (await exportedAliasOf(view, link, target.places[0] as Place));
	if (alias) return { name: target.name, places: await classify(view, [alias]) };
	// A shorthand such as `{ name }` resolves to a property, though it declares a local.
	if (!place || (target.places[0] as Partial<Hit>).role === "declaration") return target;
	if (!view.isOurs(place.source.path)) return { ...target, dependency: place };
	const symbol = await symbolNamedAt(view, place);
	return symbol ? targetOf(await originOf(view, symbol)) : { name: target.name, places: await classify(view, [place]) };
}

export async function usesOf(view: View, link: ServerLink, target: Target): Promise<Uses> {
	const { name, symbol } = target;
	const first = target.places[0] as Place;
	const claims = new Claims();
	// The text is searched while the server works.
	const search = async () => {
		const found = await codeMentionsOf(view, link, first.source, name);
		return {
			mentions: found,
			everywhere: found.sources.filter((source) => link.reads(source)).flatMap((source) => wordsIn(view, source, name)),
		};
	};
	const [{ mentions, everywhere }] = await Promise.all([search(), claims.seed(link, target.places)]);
	const isLocal = !symbol && (await isLocalName(view, first));
	const isMember = symbol
		? await isMemberSymbol(view, target)
		: !isLocal && (first as Partial<Hit>).role !== "import" && !target.dependency;
	const covered = isLocal ? [first.source] : mentions.sources;
	const words = isLocal ? wordsIn(view, first.source, name) : everywhere;
	const hits = await classify(view, claims.without(words));

	const mirrors = await mirrorsOf(view, symbol);

	const open = () => claims.without(hits).filter((hit) => isCode(hit) && !isOutput(mirrors, hit));
	const isTopLevel = symbol?.container.length === 0;
	const aliased = isTopLevel ? await aliasUsers(view, link, name, claims) : [];
	await claims.load(view, [...open().map(({ source }) => source), ...aliased]);
	await claims.seed(link, mirrors.places);
	const seedNamesakes = ({ places }: { places: Place[] }) =>
		claims.seed(
			link,
			places.filter((place) => textOf(place) === name && view.isOurs(place.source.path)),
		);
	// A definition leads to its prototype. An open header that is read as another dialect does not lead back.
	if (link.profile.indexesOpenFiles) await seedNamesakes(await link.definitions(first));
	const mayBeOverridden = symbol?.kind === "method" && open().some(({ role }) => role === "declaration");
	if (link.profile.listsOverridesApart && mayBeOverridden) {
		// An implementation may lead to its interface, and that to the other implementations.
		for (const { place } of claims.seeds) await seedNamesakes(await link.implementations(place).catch(noneIfRejected));
	}
	if (isLocal && link.profile.ignoresOverrides) await seedOverridingParameters(view, link, first, claims);
	const family = isMember && link.profile.ignoresOverrides ? await overridesOf(view, link, first, open()) : undefined;
	await claims.seed(link, family?.places ?? []);

	const { isForeignFile } = view.languageOf(first.source);
	const resolved = await resolve(view, claims, isMember ? open().filter(mayBeMember(view, first, family)) : open());
	const gaps = claims.without([...resolved.keys()]).flatMap((hit) => {
		const definitions = resolved.get(hit) ?? [];
		if (definitions.some(({ source }) => mirrors.doubtful.has(source.path))) {
			return gapAt(hit, "resolves to build output that cannot be mapped to its source", hit.role === "import");
		}
		return (isUnresolved(hit, definitions) && unresolvedGap(view, hit, target, isMember)) || [];
	});
	const keywords = isLocal ? await missedKeywords(view, link, first, claims) : undefined;
	const unseen = isMember ? await quotedUses(view, link, target, family, claims.without(hits)) : (keywords?.uses ?? []);
	for (const place of unseen) claims.add(place);
	gaps.push(...(keywords?.gaps ?? []));
	if (!isLocal) {
		if (symbol) gaps.push(...(await injectionGaps(view, symbol, claims.without(hits))));
		if (isTopLevel) gaps.push(...(await foreignAliasGaps(view, link, name, claims)));
		for (const source of covered.filter(({ path }) => isForeignFile?.(path))) {
			if (!link.reads(source)) gaps.push(...foreignGaps(view, wordsIn(view, source, name), target, isMember));
		}
		const mattersHere = (path: string) => link.reads({ path }) || Boolean(isForeignFile?.(path));
		gaps.push(...skippedFiles(mentions, (path) => mattersHere(path) && !claims.touches(path)));
	}
	return {
		target,
		link,
		isMember,
		isLocal,
		places: claims.all().filter((place) => view.isOurs(place.source.path) && !isOutput(mirrors, place)),
		seeds: claims.seeds,
		unseen,
		inDependency: claims.all().find(({ source }) => !view.isOurs(source.path)),
		others: claims.without(hits).filter((hit) => !isOutput(mirrors, hit)),
		gaps: distinctGaps(gaps),
		incomplete: isLocal ? undefined : mentions.incomplete,
		mirrors,
		family,
	};
}

/** Spares the server the hits that cannot be the member: bare names, and the keys of ordinary dictionaries. */
function mayBeMember(view: View, member: Place, family: Family | undefined): (hit: Hit) => boolean {
	const { hasModules, readsMembersByKey } = view.languageOf(member.source);
	const keysCount =
		!readsMembersByKey || family?.classes.some((owner) => readsMembersByKey.test(textOf(extentOf(owner))));
	return (hit) => {
		if (hasModules && (hit.role === "plain" || hit.role === "import")) return false;
		return keysCount || !/["']/.test(textBefore(hit, 1));
	};
}

/** A variable or a parameter of a function, which no other file can name. */
async function isLocalName(view: View, place: Place & Partial<Hit>): Promise<boolean> {
	if (place.role === "import")
		return isAlias(place) && !/\bexport\b/.test(place.source.text) && !place.source.path.endsWith(".py");
	if (place.role !== "declaration") return false;
	const inner = (await symbolsAround(view, place)).at(-1);
	const before = textBefore(place, 12);
	return inner?.kind === "function" || inner?.kind === "method" || /\b(const|let|var)\s+$/.test(before);
}

async function isMemberSymbol(view: View, { symbol, places }: Target): Promise<boolean> {
	if (!symbol || symbol.container.length === 0) return false;
	if (symbol.kind === "method" || symbol.kind === "property") return true;
	const parent = (await symbolsAround(view, places[0] as Place)).findLast((outer) => outer !== symbol);
	return parent !== undefined && !["module", "function", "method"].includes(parent.kind);
}
