// Members that are one with the target only by shape: a value flows from the type of one into the type of the other.
import { type Gap, gapAt } from "../gaps.ts";
import { classify, type Hit, isCode } from "../hits.ts";
import { keyOf, type Source, textOf } from "../source.ts";
import { symbolNamedAt } from "../symbols.ts";
import type { View } from "../view.ts";
import type { Search } from "./search.ts";

export interface Spot {
	path: string;
	start: number;
}

export interface MemberLink {
	/**
	 * `flow`: a value passes between the members. `optional flow`: the same, and it would compile without the member.
	 * `possible flow`: there may be an optional flow, inside a library's types.
	 * `use`: the name at `at` means them. `overwrite`: the last of them overwrites the others in a copy of an object.
	 */
	kind: "flow" | "optional flow" | "possible flow" | "use" | "overwrite";
	at: Spot;
	/** The names in their declarations. */
	members: Spot[];
}

/** Asks for the links that some files make to and from some members of one name. */
export interface FlowQuestion {
	name: string;
	namesakes: readonly Hit[];
	sources: readonly Source[];
	toLibraries?: LibraryLinks | undefined;
}

/**
 * No link is wanted unless a library may declare a member of that name too. With `optional`, that member or one of the
 * namesakes must also be optional, since a compiler reports any other that a value has lost.
 */
export type LibraryLinks = "all" | "optional";

/** The links to and from some members of one name, in the files that have been looked at so far. */
export interface KnownFlows {
	namesakes: readonly Hit[];
	visited: Set<Source>;
	links: MemberLink[];
}

export interface MemberFlows {
	/** Whether the hit gives an object, a class or a type a member. */
	declaresMember(view: View, hit: Hit): Promise<boolean>;
	/** Whether it names an entry of an object that is written out: a key, a method or a getter. */
	isObjectEntry(view: View, hit: Hit): Promise<boolean>;
	/** The files that can hold a value of a type that one of these declares. */
	filesSeeing(view: View, sources: readonly Source[]): Promise<Set<Source>>;
	/** The answer to each question. Undefined if that could not be found out. */
	linksIn(view: View, questions: readonly FlowQuestion[]): Promise<MemberLink[][] | undefined>;
}

export interface ByShape {
	/** The members and their uses, less what a server finds from those. */
	places: Hit[];
	/** Those of the places that no server will rename. */
	unseen: Hit[];
	/** The keys that fill a member of some other type. */
	others: Hit[];
	gaps: Gap[];
}

export interface ShapeOptions {
	/** What is known of the values already. */
	flows?: KnownFlows | undefined;
	/** It is a gap where a value passes to or from a library's member that would be lost with no error. */
	withLibraries?: boolean;
}

export const NONE_BY_SHAPE: ByShape = { places: [], unseen: [], others: [], gaps: [] };

async function declaring(view: View, flows: MemberFlows, hits: readonly Hit[]): Promise<Hit[]> {
	const answers = await Promise.all(hits.map((hit) => flows.declaresMember(view, hit)));
	return hits.filter((_, index) => answers[index]);
}

const filesSeeing = (view: View, flows: MemberFlows, hits: readonly Hit[]) =>
	flows.filesSeeing(
		view,
		hits.map(({ source }) => source),
	);

/** The places of one name where many of its members change at once. */
export interface Candidates {
	hits: readonly Hit[];
	/** Those of them that change only if a value flows between them and one that does. */
	loose: readonly Hit[];
}

/** Follows the values of all the names in one run of each compiler, for the searches for their members to share. */
export async function followValues<Each extends Candidates>(
	view: View,
	names: readonly Each[],
): Promise<Map<Each, KnownFlows>> {
	const known = new Map<Each, KnownFlows>();
	const flowsFor = ({ loose: [first] }: Each) => first && view.languageOf(first.source).references.memberFlows;
	for (const [flows, some] of Map.groupBy(names, flowsFor)) {
		if (!flows) continue;
		const questions = await Promise.all(some.map((each) => questionAbout(view, flows, each)));
		for (const [index, links] of (await flows.linksIn(view, questions))?.entries() ?? []) {
			const { namesakes, sources } = questions[index] as FlowQuestion;
			known.set(some[index] as Each, { namesakes, visited: new Set(sources), links });
		}
	}
	return known;
}

/**
 * The keys of the members that have to keep their names, since a value passes between them and a member of a library's
 * type, at once or through other members. Each entry holds the places of one name. `unknown` are the members for which
 * that could not be found out.
 */
export async function membersTiedToLibraries(view: View, names: readonly Candidates[]) {
	const tied = new Set<string>();
	const unknown: Hit[] = [];
	const flowsFor = ({ hits: [first] }: Candidates) => first && view.languageOf(first.source).references.memberFlows;
	for (const [flows, some] of Map.groupBy(names, flowsFor)) {
		if (!flows) continue;
		const questions = await Promise.all(some.map(({ hits }) => questionForLibraries(view, flows, hits, "all")));
		const answers = await flows.linksIn(view, questions.flat());
		if (!answers) unknown.push(...questions.flat().flatMap(({ namesakes }) => namesakes));
		const groups = (answers?.flat() ?? [])
			.filter(({ kind }) => kind === "flow" || kind === "optional flow")
			.map(({ members }) => members);
		const isFixed = (spot: Spot) => !view.isOurs(spot.path) || tied.has(keyOfSpot(spot));
		for (let known = -1; known < tied.size; ) {
			known = tied.size;
			for (const spot of groups.filter((members) => members.some(isFixed)).flat()) tied.add(keyOfSpot(spot));
		}
	}
	return { tied, unknown };
}

export const unknownToLibraries = (members: readonly Hit[]): Gap[] =>
	members.map((hit) => gapAt(hit, "it could not be found out whether a library's type has this member too"));

/** None if the hits declare no member. */
async function questionForLibraries(
	view: View,
	flows: MemberFlows,
	hits: readonly Hit[],
	toLibraries: LibraryLinks,
): Promise<FlowQuestion[]> {
	// A constructor's parameter may declare a member too.
	const bound = hits.filter(({ binding }) => binding);
	const symbols = await Promise.all(bound.map((hit) => symbolNamedAt(view, hit)));
	const fields = bound.filter((_, index) => symbols[index]?.kind === "property");
	const namesakes = [...fields, ...(await declaring(view, flows, hits.filter(isCode)))];
	if (namesakes.length === 0) return [];
	const sources = [...(await filesSeeing(view, flows, namesakes))];
	return [{ name: textOf(namesakes[0] as Hit), namesakes, sources, toLibraries }];
}

async function questionAbout(view: View, flows: MemberFlows, { hits, loose }: Candidates): Promise<FlowQuestion> {
	const namesakes = await declaring(view, flows, loose);
	const others = namesakes.length > 0 ? [...new Set(hits).difference(new Set(loose))] : [];
	const seeingOthers = await filesSeeing(view, flows, await declaring(view, flows, others));
	const sources = [...seeingOthers.intersection(await filesSeeing(view, flows, namesakes))];
	return { name: textOf(loose[0] as Hit), namesakes, sources };
}

/**
 * Claims such members and their uses. Without `withLibraries`, it costs nothing unless another member has the target's name.
 * With `flows`, only the namesakes there are looked for.
 */
export async function claimByShape(search: Search, hits: readonly Hit[], options: ShapeOptions): Promise<ByShape> {
	const { flows: shared, withLibraries } = options;
	const { view, home, target, claims } = search;
	const flows = view.languageOf(home.source).references.memberFlows;
	if (!flows || !search.isMember) return NONE_BY_SHAPE;

	const result: ByShape = { places: [], unseen: [], others: [], gaps: [] };
	if (target.byShape) {
		await join(search, await classify(view, target.byShape), result);
		return result;
	}
	const namesakes = shared?.namesakes ?? (await declaring(view, flows, claims.without(hits)));
	const hasRivals = claims.without(namesakes).length > 0;
	if (!hasRivals && !withLibraries) return result;
	const seeingNamesake = hasRivals ? await filesSeeing(view, flows, namesakes) : new Set<Source>();
	const libraryLinks: MemberLink[] = [];
	const asked = new Set<string>();
	const links = shared?.links ?? [];
	const visited = shared?.visited ?? new Set<Source>();
	// A member that joins brings its own files, in which more may flow into it.
	for (let known = 0; known < claims.size; ) {
		known = claims.size;
		const claimed = await classify(view, claims.all());
		const ours = [home, ...(await declaring(view, flows, claimed))];
		const sources = [...(await filesSeeing(view, flows, ours)).intersection(seeingNamesake).difference(visited)];
		const unasked = withLibraries ? claimed.filter((hit) => !asked.has(keyOf(hit))) : [];
		for (const hit of unasked) asked.add(keyOf(hit));
		// Both questions go to one run of the compiler.
		const forLibraries = await questionForLibraries(view, flows, unasked, "optional");
		const found = await flows.linksIn(view, [{ name: target.name, namesakes, sources }, ...forLibraries]);
		if (!found) {
			const reason = "it could not be found out whether its value flows into the type";
			const unlinked = claims.without(namesakes).map((hit) => gapAt(hit, reason));
			return { ...result, gaps: [...unlinked, ...unknownToLibraries(forLibraries.flatMap((each) => each.namesakes))] };
		}
		for (const source of sources) visited.add(source);
		const [amongOurs = [], toLibraries = []] = found;
		links.push(...amongOurs);
		libraryLinks.push(...toLibraries.filter(({ members }) => members.some(({ path }) => !view.isOurs(path))));
		await join(search, linkedHits(ours, hits, links), result);
	}
	const gaps = flowGaps(search, [...links, ...libraryLinks]);
	return { ...result, others: keysOfOtherTypes(claims.without(namesakes), links), gaps };
}

async function join({ link, claims }: Search, hits: readonly Hit[], { places, unseen }: ByShape): Promise<void> {
	const joining = claims.without(hits);
	places.push(...joining);
	// From a declaration, the server finds the overrides, and the uses in other projects.
	const declarations = joining.filter(({ role, isShorthand }) => role === "declaration" && !isShorthand);
	await claims.seed(link, declarations);
	for (const hit of claims.without(joining)) {
		unseen.push(hit);
		claims.add(hit);
	}
}

/** The hits that a chain of links connects with the target's declarations. */
function linkedHits(ours: readonly Hit[], hits: readonly Hit[], links: readonly MemberLink[]): Hit[] {
	const byKey = new Map([...hits, ...ours].map((hit) => [keyOf(hit), hit]));
	const hitsAt = (spots: readonly Spot[]) => spots.flatMap((spot) => byKey.get(keyOfSpot(spot)) ?? []);
	const groupsWith = new Map<Hit, Hit[][]>();
	for (const { kind, at, members } of links) {
		if (kind === "overwrite" || kind === "possible flow") continue;
		const group = hitsAt(kind === "use" ? [at, ...members] : members);
		for (const hit of group)
			groupsWith
				.set(hit, groupsWith.get(hit) ?? [])
				.get(hit)
				?.push(group);
	}
	const connectedTo = (starts: readonly Hit[]) => {
		const reached = new Set(starts);
		for (const hit of reached) for (const other of groupsWith.get(hit)?.flat() ?? []) reached.add(other);
		return reached;
	};

	const linked = connectedTo(ours);
	for (const { kind, members } of links) {
		if (kind !== "overwrite" || !hitsAt(members.slice(0, -1)).some((hit) => linked.has(hit))) continue;
		// A key that fills another type's member belongs to that type, whatever it overwrites.
		const withKey = [...connectedTo(hitsAt(members.slice(-1)))];
		if (withKey.every(({ role }) => role !== "declaration")) for (const hit of withKey) linked.add(hit);
	}
	return [...linked].filter((hit) => isCode(hit) || hit.isQuoted);
}

function keysOfOtherTypes(namesakes: readonly Hit[], links: readonly MemberLink[]): Hit[] {
	const keys = new Map(
		namesakes.filter((hit) => hit.role === "key" || hit.isShorthand).map((hit) => [keyOf(hit), hit]),
	);
	return links.flatMap(({ kind, members }) => {
		const given = members.flatMap((spot) => keys.get(keyOfSpot(spot)) ?? []);
		const isFlow = kind === "flow" || kind === "optional flow";
		return isFlow && given.length < members.length ? given : [];
	});
}

const GAP_REASONS: Partial<Record<MemberLink["kind"], string>> = {
	"optional flow": "its value passes to or from a type whose member keeps the old name",
	"possible flow": "its value may pass through a library's types to or from a member that keeps the old name",
};

/**
 * A dependency's member keeps its name, and so does one that is not known to be linked. Where it is optional, no compiler would
 * say that the value has lost it.
 */
function flowGaps({ view, claims }: Search, links: readonly MemberLink[]): Gap[] {
	const claimed = new Set(claims.all().map(keyOf));
	return links.flatMap(({ kind, at, members }) => {
		const isClaimed = (spot: Spot) => claimed.has(keyOfSpot(spot));
		const reason = GAP_REASONS[kind];
		if (!reason || !members.some(isClaimed) || members.every(isClaimed)) return [];
		const place = { source: view.read(at.path), start: at.start, end: at.start };
		return gapAt(place, reason);
	});
}

const keyOfSpot = ({ path, start }: Spot): string => keyOf({ source: { path } as Source, start, end: start });
