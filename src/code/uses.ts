// Every use of a symbol, by its server. A server's answer may be partial with no sign of it, so each place where the
// name stands in the text has to be accounted for: claimed by the server, resolved to something else, or named as a gap.
import { aliasUsers, isAlias, isInModuleExports } from "./aliases.ts";

import { Claims, type Seed } from "./claims.ts";
import { dialectOf } from "./dialects/index.ts";
import { distinctGaps, foreignGaps, type Gap, gapAt, skippedFiles, unresolvedGap } from "./gaps.ts";
import { classify, codeMentionsOf, type Hit, isCode, wordsIn } from "./hits.ts";
import { type Target, targetOf } from "./locate.ts";
import { isOutput, type Mirrors, mirrorsOf, originOf } from "./mirrors.ts";
import { type Family, familyOf } from "./overrides.ts";
import { type ServerLink, serverFor } from "./server-link.ts";
import { keyOf, type Place, textAfter, textBefore, textOf } from "./source.ts";
import { symbolNamedAt, symbolsAround } from "./symbols.ts";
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
	const [mentions] = await Promise.all([
		codeMentionsOf(view, link, first.source, name),
		claims.seed(link, target.places),
	]);
	const isLocal = !symbol && (await isLocalName(view, first));
	const isMember = symbol
		? await isMemberSymbol(view, target)
		: !isLocal && (first as Partial<Hit>).role !== "import" && !target.dependency;
	const covered = isLocal ? [first.source] : mentions.sources;
	const words = covered.filter((source) => link.reads(source)).flatMap((source) => wordsIn(view, source, name));
	const hits = await classify(view, claims.without(words));

	const mirrors = await mirrorsOf(view, symbol);

	const open = () => claims.without(hits).filter((hit) => isCode(hit) && !isOutput(mirrors, hit));
	const aliased = symbol?.container.length === 0 ? await aliasUsers(view, link, name, claims) : [];
	await claims.load(view, [...open().map(({ source }) => source), ...aliased]);
	await claims.seed(link, mirrors.places);
	if (link.profile.indexesOpenFiles) {
		// A definition leads to its prototype. An open header that is read as another dialect does not lead back.
		const { places } = await link.definitions(first);
		await claims.seed(
			link,
			places.filter((place) => textOf(place) === name && view.isOurs(place.source.path)),
		);
	}
	if (
		link.profile.listsOverridesApart &&
		symbol?.kind === "method" &&
		open().some(({ role }) => role === "declaration")
	) {
		const { places } = await link.implementations(first);
		await claims.seed(
			link,
			places.filter((place) => textOf(place) === name && view.isOurs(place.source.path)),
		);
	}
	const family = isMember && link.profile.ignoresOverrides ? await familyOf(view, link, first, open()) : undefined;
	await claims.seed(link, family?.places ?? []);

	const { hasModules, foreignFiles } = dialectOf(view, first.source);
	const matters = ({ role }: Hit) => !(hasModules && isMember && (role === "plain" || role === "import"));
	const resolved = await resolve(view, claims, open().filter(matters));
	const gaps = claims.without([...resolved.keys()]).flatMap((hit) => {
		const definitions = resolved.get(hit) ?? [];
		if (definitions.some(({ source }) => mirrors.doubtful.has(source.path))) {
			return gapAt(hit, "resolves to build output that cannot be mapped to its source", hit.role === "import");
		}
		// An import that leads nowhere is its own definition.
		const isDeadEnd = (place: Place) => hit.role === "import" && place.source === hit.source && !isAlias(hit);
		const isUnknown = definitions !== ELSEWHERE && definitions.every(isDeadEnd);
		return (isUnknown && unresolvedGap(view, hit, target, isMember)) || [];
	});
	if (!isLocal) {
		for (const source of covered.filter(({ path }) => foreignFiles?.test(path))) {
			if (!link.reads(source)) gaps.push(...foreignGaps(view, wordsIn(view, source, name), target, isMember));
		}
		const mattersHere = (path: string) => link.reads({ path, text: "" }) || Boolean(foreignFiles?.test(path));
		gaps.push(...skippedFiles(mentions, (path) => mattersHere(path) && !claims.touches(path)));
	}
	return {
		target,
		link,
		isMember,
		isLocal,
		places: claims.all().filter((place) => view.isOurs(place.source.path) && !isOutput(mirrors, place)),
		seeds: claims.seeds,
		others: claims.without(hits).filter((hit) => !isOutput(mirrors, hit)),
		gaps: distinctGaps(gaps),
		incomplete: isLocal ? undefined : mentions.incomplete,
		mirrors,
		family,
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

/** Stands for a definition in a file that we cannot read, which is therefore not ours. */
const ELSEWHERE: Place[] = [];

/** Asks where each hit is defined. One that leads to a claimed place is a use that the server's search missed. */
async function resolve(view: View, claims: Claims, hits: readonly Hit[]): Promise<Map<Hit, Place[]>> {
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
		Boolean(dialectOf(view, hit.source).hasModules) &&
		isInBraces &&
		!isInModuleExports(hit) &&
		(hit.role === "plain" || hit.role === "key")
	);
}
