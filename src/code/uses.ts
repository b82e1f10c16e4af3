// Every use of a symbol, by its server. A server's answer may be partial with no sign of it, so each place where the
// name stands in the text has to be accounted for: claimed by the server, resolved to something else, or named as a gap.

import { isFunctionKind } from "../../fallback/declarations.ts";
import { distinctGaps, type Gap, gapAt } from "./gaps.ts";
import {
	classify,
	codeMentionsOf,
	type Hit,
	hitAt,
	isCode,
	isDeclaration,
	isForReaders,
	skippedFiles,
	wordsIn,
} from "./hits.ts";
import { type Target, targetOf } from "./locate.ts";
import type { ServerLink } from "./server-link.ts";
import { comparePlaces, type Place, textOf } from "./source.ts";
import { type CodeSymbol, symbolNamedAt, symbolsAround } from "./symbols.ts";
import { aliasUsers, exportedAliasOf, followAliases } from "./uses/aliases.ts";
import { Claims } from "./uses/claims.ts";
import { fullNameVerdict } from "./uses/full-names.ts";
import { claimWhatServerOmits } from "./uses/quirks.ts";
import { resolve } from "./uses/resolution.ts";
import { scriptVerdict } from "./uses/scripts.ts";
import { isOutput, type Search, type Verdict } from "./uses/search.ts";
import { type ByShape, claimByShape, NONE_BY_SHAPE, type ShapeOptions } from "./uses/shapes.ts";
import { judgeOtherFiles, mayBeAbout, proseAbout } from "./uses/texts.ts";
import { claimUnions } from "./uses/unions.ts";
import type { View } from "./view.ts";

export interface Uses extends Search {
	/** In order, one per place. Uses under an alias are among them; build output is not. */
	places: Place[];
	/** Those of the places that no server counts, and so no server renames. */
	unseen: Hit[];
	/** Those of the unseen places that are on values of no known type, and count because the call said so. */
	assumed: Hit[];
	/** Those of the places that belong to members which fit the target only by shape. */
	byShape: Place[];
	/** Those of the places that give its full name in a string, in config or in docs. */
	inText: Hit[];
	/** Those of the places that are in files which the server does not read, and that the language found. */
	foreign: Place[];
	/** The bare word in comments and docs. */
	prose: Hit[];
	/** Where the name stands in code and is not known to mean the target. */
	namesakes: Hit[];
	gaps: Gap[];
	/** Those of the gaps that only doubt whether the name on their line means the target. */
	gapsAtHits: Set<Gap>;
	/** What the language's `hiddenCaller` says. */
	hiddenCaller: string | undefined;
	/** Why the search did not cover the workspace, if it did not. */
	incomplete: string | undefined;
}

/** For a change that every use has to share. */
export interface Sharing extends ShapeOptions {
	/** The uses on values of no known type count too. Without an answer, the tool has no such choice. */
	untyped?: boolean;
	/** So do the members of the types that fit only by shape, where a value flows between them. */
	byShape?: boolean;
}

/** With `sharing`, the members of all the types of a union are one. */
export async function usesOf(view: View, link: ServerLink, target: Target, sharing?: Sharing): Promise<Uses> {
	const search = await claimByServer(view, link, target);
	const { home, claims, declarationFiles, mentions, isLocal, isMember } = search;
	const language = view.languageOf(home.source);
	const sources = isLocal ? [home.source] : mentions.sources.filter((source) => link.reads(source));
	const words = claims.without(sources.flatMap((source) => wordsIn(view, source, target.name)));
	let hits: Hit[] = [];
	const namesakes = () => claims.without(hits).filter(isCode);
	const isRelated = ({ source }: Place) => !search.unrelated.has(source);
	const inCode = () => namesakes().filter(isRelated);
	const loadProjects = async () => {
		const unclaimed = [...new Set(claims.without(words).map(({ source }) => source))];
		search.unrelated = new Set(isMember ? await language.references.unrelatedFiles?.(unclaimed, search) : []);
		const telling = words.filter((word) => isRelated(word) || mayBeAbout(word.source, search));
		hits = (await classify(view, telling)).filter((hit) => !isOutput(declarationFiles, hit));
		await claims.load(view, [...inCode().map(({ source }) => source), ...(await aliasUsers(search))]);
	};
	// A member that joins may have to do with further projects, and those have namesakes of their own.
	const followShapes = async (): Promise<ByShape> => {
		const found = await claimByShape(search, hits.filter(isRelated), sharing ?? {});
		const unrelatedCount = search.unrelated.size;
		if (found.places.length > 0 && unrelatedCount > 0) await loadProjects();
		if (search.unrelated.size === unrelatedCount) return found;
		const more = await followShapes();
		return { ...more, places: [...found.places, ...more.places], unseen: [...found.unseen, ...more.unseen] };
	};

	await loadProjects();
	await claims.seed(link, declarationFiles.places);
	await claimWhatServerOmits(search, inCode);
	if (sharing) await claimUnions(search, inCode);
	const byShape = sharing?.byShape ? await followShapes() : NONE_BY_SHAPE;

	const mayBeTarget = (hit: Hit) => !isMember || (language.references.mayBeMember?.(hit, search) ?? true);
	await resolve(search, inCode().filter(mayBeTarget));
	await followAliases(search);

	for (const place of (await language.references.wronglyClaimed?.(search)) ?? []) claims.reject(place);

	const keywords = (isLocal && !target.known && (await language.references.keywordsFor?.(search))) || [];
	const rest = claims.without([...new Set([...hits, ...keywords]).difference(new Set(byShape.others))]);
	const inOwnFiles = rest.map(async (hit): Promise<[Hit, Verdict]> => [hit, await verdictOn(hit, search)]);
	const verdicts = [...(await Promise.all(inOwnFiles)), ...(await judgeOtherFiles(search))];
	const judged = (wanted: Verdict) => verdicts.flatMap(([hit, verdict]) => (verdict === wanted ? hit : []));
	const doubts = verdicts.flatMap(([hit, verdict]) =>
		typeof verdict === "string" || isForReaders(view, hit) ? [] : { hit, ...verdict },
	);
	const assumed = new Set(doubts.filter(({ isUntyped }) => isUntyped && sharing?.untyped).map(({ hit }) => hit));
	const gaps: Gap[] = doubts
		.filter(({ hit }) => !assumed.has(hit))
		.map(({ hit, gap, imports, isUntyped }) => ({
			...gapAt(hit, gap, imports),
			...(isUntyped && { isUntyped: sharing?.untyped === false, isRemote: isRemote(hit, search) }),
		}));
	const gapsAtHits = new Set(gaps);
	const unseen = [...byShape.unseen, ...judged("use"), ...assumed];
	const foreign = (!isLocal && (await language.references.foreignUses?.(search))) || { places: [], gaps: [] };
	for (const place of unseen) claims.add(place);
	gaps.push(...((await language.references.otherSpellings?.(search)) ?? []), ...foreign.gaps, ...byShape.gaps);
	return {
		...search,
		foreign: foreign.places,
		places: [...claims.all(), ...foreign.places]
			.sort(comparePlaces)
			.filter((place) => view.isOurs(place.source.path) && !isOutput(declarationFiles, place)),
		unseen,
		assumed: [...assumed],
		byShape: byShape.places,
		inText: unseen.filter((hit) => !isCode(hit) && !hit.isQuoted),
		prose: await proseAbout(search, judged("prose"), namesakes()),
		namesakes: namesakes(),
		gaps: distinctGaps(isLocal ? gaps : [...gaps, ...(await unreadGaps(search))]),
		gapsAtHits,
		hiddenCaller: isMember ? await language.references.hiddenCaller?.(search) : undefined,
		incomplete: isLocal ? undefined : mentions.incomplete,
	};
}

/** Its file has no other use of the member, and does not name what owns it. */
function isRemote({ source }: Hit, { view, target, claims }: Search): boolean {
	const owner = target.symbol?.container.at(-1)?.toLowerCase();
	const namesOwner = () => owner !== undefined && source.text.toLowerCase().includes(owner);
	return !claims.touches(source.path) && !view.memo(`names ${owner} ${source.path}`, namesOwner);
}

async function claimByServer(view: View, link: ServerLink, target: Target): Promise<Search> {
	const { name, symbol, places, dependency } = target;
	const first = places[0] as Place;
	const claims = new Claims();
	for (const place of target.known ?? []) claims.add(place);
	const searching = codeMentionsOf(view, link, name);
	const [mentions, home] = await Promise.all([searching, hitAt(view, first), claims.seed(link, places)]);
	const isLocal = !symbol && (await isLocalName(view, home));
	const isImported = dependency || home.role === "import" || home.alias;
	const isMember = symbol ? await isMemberSymbol(view, symbol, home) : !isLocal && !isImported;
	const built = symbol && (await view.languageOf(home.source).references.declarationFilesOf?.(view, symbol));
	const declarationFiles = built ?? { places: [], outputs: [], doubtful: new Set() };
	return {
		view,
		link,
		target,
		home,
		isLocal,
		isMember,
		mentions,
		claims,
		declarationFiles,
		unresolved: new Set(),
		unrelated: new Set(),
	};
}

async function verdictOn(hit: Hit, search: Search): Promise<Verdict> {
	const inFull = isCode(hit) ? undefined : await fullNameVerdict(hit, search);
	const mayBeInScript = hit.role === "string" && inFull !== "use" && !isForReaders(search.view, hit);
	const inText = (mayBeInScript && (await scriptVerdict(hit, search))) || inFull;
	const { references } = search.view.languageOf(search.home.source);
	const verdict = inText ?? (search.unrelated.has(hit.source) ? undefined : await references.verdict?.(hit, search));
	if (verdict) return verdict;
	if (hit.isComparedName && hit.isQuoted && !search.isMember && !search.isLocal)
		return { gap: "it is compared with the name that a class or a function has at run time" };
	if (search.unresolved.has(hit)) return { gap: "the server could not resolve it", imports: hit.role === "import" };
	return isForReaders(search.view, hit) ? "prose" : "other";
}

/** Files that may use the target, and that the server does not read or the search left out. */
async function unreadGaps(search: Search): Promise<Gap[]> {
	const { view, link, home, claims, mentions } = search;
	const { isForeignFile, foreignGaps } = view.languageOf(home.source).references;
	const matters = (path: string) => Boolean(link.reads({ path }) || isForeignFile?.(path));
	return [...((await foreignGaps?.(search)) ?? []), ...skippedFiles(mentions, matters, (path) => claims.touches(path))];
}

/** A variable, a parameter or an import's alias, which no other file can name. */
async function isLocalName(view: View, hit: Hit): Promise<boolean> {
	if (hit.role === "import") {
		if (hit.alias?.side !== "alias" || !view.languageOf(hit.source).names.hasExportLists) return false;
		return !(await classify(view, wordsIn(view, hit.source, textOf(hit)))).some(({ exported }) => exported);
	}
	if (!isDeclaration(hit)) return false;
	if (hit.binding) return true;
	// A value takes the members of its type along, wherever that type is written.
	if (await view.languageOf(hit.source).references.memberFlows?.declaresMember(view, hit)) return false;
	return isFunctionKind((await symbolsAround(view, hit)).at(-1)?.kind ?? "");
}

async function isMemberSymbol(view: View, symbol: CodeSymbol, name: Place): Promise<boolean> {
	if (symbol.container.length === 0) return false;
	if (symbol.kind === "method" || symbol.kind === "property") return true;
	const parent = (await symbolsAround(view, name)).findLast((outer) => outer !== symbol);
	return parent !== undefined && !["module", "function", "method"].includes(parent.kind);
}

/** From a place where a name is used to its declaration. An alias stays itself. */
export async function declarationOf(view: View, link: ServerLink, target: Target): Promise<Target> {
	const inSource = async (symbol: CodeSymbol) =>
		targetOf((await view.languageOf(symbol.source).references.originOf?.(view, symbol)) ?? symbol);
	if (target.symbol) return inSource(target.symbol);
	const { name } = target;
	const use = await hitAt(view, target.places[0] as Place);
	const { places } = await link.definitions(use);
	const named = places.filter((place) => textOf(place) === name);
	const place = named.find(({ source }) => view.isOurs(source.path)) ?? named[0];
	const alias = !place && places.length > 0 && (await exportedAliasOf(view, link, use));
	if (alias) return { name, places: [alias] };
	// A shorthand such as `{ name }` resolves to a property, though it declares a local.
	if (!place || isDeclaration(use)) return target;
	if (!view.isOurs(place.source.path)) return { ...target, dependency: place };
	const symbol = await symbolNamedAt(view, place);
	return symbol ? inSource(symbol) : { name, places: [place] };
}
