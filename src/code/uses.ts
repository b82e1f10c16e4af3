// Every use of a symbol, by its server. A server's answer may be partial with no sign of it, so each place where the
// name stands in the text has to be accounted for: claimed by the server, resolved to something else, or named as a gap.
import { isInside } from "../../system/paths.ts";
import { Claims, type Seed } from "./claims.ts";
import { dialectOf } from "./dialects/index.ts";
import { distinctGaps, foreignGaps, type Gap, gapAt, skippedFiles, stemOf, unresolvedGap } from "./gaps.ts";
import { classify, type Hit, isCode, mentionsOf, wordsIn } from "./hits.ts";
import { type Target, targetOf } from "./locate.ts";
import { type Mirrors, mirrorsOf } from "./mirrors.ts";
import { type Family, familyOf } from "./overrides.ts";
import { type ServerLink, serverFor } from "./server-link.ts";
import { type Place, type Source, textOf } from "./source.ts";
import { symbolNamedAt, symbolsAround } from "./symbols.ts";
import type { View } from "./view.ts";

export interface Uses {
	target: Target;
	link: ServerLink;
	isMember: boolean;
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
	if (target.symbol) return target;
	const { places } = await link.definitions(target.places[0] as Place);
	const named = places.filter((place) => textOf(place) === target.name);
	const place = named.find(({ source }) => view.isOurs(source.path)) ?? named[0];
	// A shorthand such as `{ name }` resolves to a property, though it declares a local.
	if (!place || (target.places[0] as Partial<Hit>).role === "declaration") return target;
	if (!view.isOurs(place.source.path)) return { ...target, dependency: place };
	const symbol = await symbolNamedAt(view, place);
	return symbol ? targetOf(symbol) : { name: target.name, places: await classify(view, [place]) };
}

export async function usesOf(view: View, link: ServerLink, target: Target): Promise<Uses> {
	const { name, symbol } = target;
	const first = target.places[0] as Place;
	const claims = new Claims();
	const [mentions] = await Promise.all([mentionsOf(view, name), claims.seed(link, target.places)]);
	const isLocal = !symbol && (await isLocalName(view, first));
	const isMember = symbol
		? await isMemberSymbol(view, target)
		: !isLocal && (first as Partial<Hit>).role !== "import" && !target.dependency;
	const covered = isLocal ? [first.source] : mentions.sources;
	const words = covered.filter((source) => link.reads(source)).flatMap((source) => wordsIn(view, source, name));
	const hits = await classify(view, claims.without(words));

	const mirrors = await mirrorsOf(view, symbol);
	const isOutput = ({ source }: Place) => mirrors.outputs.some((folder) => isInside(folder, source.path));
	const open = () => claims.without(hits).filter((hit) => isCode(hit) && !isOutput(hit));
	await claims.load(view, [...open().map(({ source }) => source), ...(await aliasUsers(view, link, target, claims))]);
	await claims.seed(link, mirrors.places);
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
		places: claims.all().filter((place) => view.isOurs(place.source.path) && !isOutput(place)),
		seeds: claims.seeds,
		others: claims.without(hits).filter((hit) => !isOutput(hit)),
		gaps: distinctGaps(gaps),
		incomplete: isLocal ? undefined : mentions.incomplete,
		mirrors,
		family,
	};
}

const isAlias = ({ source, start }: Place) => /\bas\s+$/.test(source.text.slice(Math.max(0, start - 12), start));

/** A variable or a parameter of a function, which no other file can name. */
async function isLocalName(view: View, place: Place & Partial<Hit>): Promise<boolean> {
	if (place.role === "import")
		return isAlias(place) && !/\bexport\b/.test(place.source.text) && !place.source.path.endsWith(".py");
	if (place.role !== "declaration") return false;
	const inner = (await symbolsAround(view, place)).at(-1);
	const before = place.source.text.slice(Math.max(0, place.start - 12), place.start);
	return inner?.kind === "function" || inner?.kind === "method" || /\b(const|let|var)\s+$/.test(before);
}

async function isMemberSymbol(view: View, { symbol, places }: Target): Promise<boolean> {
	if (!symbol || symbol.container.length === 0) return false;
	if (symbol.kind === "method" || symbol.kind === "property") return true;
	const parent = (await symbolsAround(view, places[0] as Place)).findLast((outer) => outer !== symbol);
	return parent !== undefined && !["module", "function", "method"].includes(parent.kind);
}

/** Files that may use the symbol under another name: a default export, or an alias that is exported on. */
async function aliasUsers(view: View, link: ServerLink, { name, symbol }: Target, claims: Claims): Promise<Source[]> {
	if (!symbol || symbol.container.length > 0) return [];
	const names = new Set<string>();
	for (const place of claims.all()) {
		const { text, path } = place.source;
		const line = text.slice(Math.max(0, place.start - 60), place.end + 12);
		if (
			/\bexport\s+default\b[\w\s*]*$|\bmodule\.exports\s*=[\w\s]*$/.test(
				text.slice(Math.max(0, place.start - 60), place.start),
			)
		) {
			names.add(stemOf(path));
		} else if (line.includes(`${name} as default`)) names.add(stemOf(path));
		else if (
			isAlias(place) &&
			textOf(place) !== name &&
			/\bexport\s*(type\s*)?\{[^}]*$/.test(text.slice(Math.max(0, place.start - 2000), place.start))
		) {
			names.add(textOf(place));
		}
	}
	const mentions = await Promise.all([...names].map((other) => mentionsOf(view, other)));
	return mentions
		.flatMap(({ sources }) => sources)
		.filter((source) => link.reads(source) && !claims.touches(source.path));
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
			if (!claims.has(hit) && definitions.some((place) => claims.has(place) && textOf(place) === textOf(hit))) {
				await claims.seed(link, [hit]);
			}
		}
	}
	return new Map(asked.map(({ hit, definitions }) => [hit, definitions]));
}
