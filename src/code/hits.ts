// Where a name stands in the text, and what it is doing there.

import type { Occurrence } from "../../fallback/declarations.ts";
import { type Found, MAX_SEARCHED_BYTES, type Selection } from "../../fallback/search/finder.ts";
import type { Span } from "../../text/lines.ts";
import { wordOffsets } from "../../text/words.ts";
import { type BlindSpot, blindSpots } from "./blind-spots.ts";
import type { Gap } from "./gaps.ts";
import { guess } from "./guesses.ts";
import type { ServerLink } from "./server-link.ts";
import type { Place, Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import { textKindOf } from "./text-kinds.ts";
import type { View } from "./view.ts";

export interface Hit extends Place, Occurrence {}

export interface Mentions extends Omit<Found, "paths"> {
	sources: Source[];
	blindSpots: BlindSpot[];
}

const CONFLICT_MARKER = /^<{7}(?= |$)/gm;
const MOST_FILES_IN_MEMORY = 2500;
const MOST_CHARACTERS_IN_MEMORY = 16_000_000;

export const isCode = ({ role }: Occurrence): boolean => role !== "comment" && role !== "string";

/** A shorthand in a pattern reads a property, and also declares a variable. */
export const isDeclaration = ({ role, binding }: Occurrence): boolean =>
	role === "declaration" || (role === "key" && binding !== undefined);

/** A parser skips one side of a conflict, or misreads both. Git need not know of it: markers outlive `git add`. */
export async function conflictsIn(view: View, sources: readonly Source[]): Promise<BlindSpot[]> {
	const { git } = await view.diskListing();
	const spots: BlindSpot[] = [];
	for (const source of sources.filter(({ text }) => text.includes(">>>>>>>"))) {
		const { path, text, lines } = source;
		const markers = [...text.matchAll(CONFLICT_MARKER)].map(({ index }) => ({ source, start: index, end: index + 1 }));
		// A string or a comment may only show what a conflict looks like.
		const [marker] = git?.conflicted.includes(path) ? markers : (await classify(view, markers)).filter(isCode);
		if (!marker) continue;
		const line = lines.lineAt(marker.start);
		spots.push({ path, line, reason: "has a merge conflict; resolve it first", imports: true, files: [path] });
	}
	return spots;
}

async function blindSpotsFor(view: View, name: string, found: Omit<Found, "paths">, sources: readonly Source[]) {
	const conflicts = await conflictsIn(view, sources);
	const holdsName = ({ path }: BlindSpot) => wordOffsets(view.readText(path) ?? "", name).length > 0;
	return [...(await blindSpots(view, found)), ...conflicts.filter(holdsName)];
}

/** The files that hold a name, as this view has them. With no selection, in the whole workspace. */
export function mentionsOf(view: View, name: string, selection?: Selection): Promise<Mentions> {
	const search = async () => {
		const { paths, ...rest } = await view.containing([name], selection);
		const sources = paths.flatMap((path) => view.tryRead(path) ?? []);
		return { ...rest, sources, blindSpots: selection ? [] : await blindSpotsFor(view, name, rest, sources) };
	};
	return selection ? search() : view.memo(`mentions ${name}`, search);
}

/** Searches once for all the names, so that `mentionsOf` need not search for each. */
export async function expectNames(view: View, names: readonly string[]): Promise<void> {
	const { paths, ...rest } = await view.containing([...names]);
	const all = paths.flatMap((path) => view.tryRead(path) ?? []);
	const mentions = async (name: string): Promise<Mentions> => {
		const sources = all.filter(({ text }) => text.includes(name));
		return { ...rest, sources, blindSpots: await blindSpotsFor(view, name, rest, sources) };
	};
	await Promise.all(names.map((name) => view.memo(`mentions ${name}`, () => mentions(name))));
}

/**
 * All files but the records that are in no language, if they are few enough to be held in memory.
 * Looking through them there is quicker than any search of the disk.
 */
export function codeInMemory(view: View, link: ServerLink): Promise<Source[] | undefined> {
	const read = async () => {
		const { paths, incomplete, unreadable } = await view.listing();
		const covered = paths.filter((path) => link.reads({ path }) || textKindOf(view, { path }) !== "record");
		if (incomplete || unreadable.length > 0 || covered.length > MOST_FILES_IN_MEMORY) return undefined;
		const sources: Source[] = [];
		let size = 0;
		for (const path of covered) {
			const source = view.lookUp(path);
			if ("problem" in source) {
				if (source.cause === "missing" || (source.cause === "binary" && !link.reads({ path }))) continue;
				return undefined;
			}
			size += source.text.length;
			// Near a limit, the search has the last word.
			if (size > MOST_CHARACTERS_IN_MEMORY || 3 * source.text.length > MAX_SEARCHED_BYTES) return undefined;
			if (sources.push(source) % 200 === 0) await new Promise(setImmediate);
		}
		return sources.sort((a, b) => (a.path < b.path ? -1 : 1));
	};
	return view.memo(`code ${link.profile.name}`, read);
}

/** Like `mentionsOf`, less the records that are in no language. */
export function codeMentionsOf(view: View, link: ServerLink, name: string): Promise<Mentions> {
	view.consulted.queries.push({ selection: view.selection(), words: [name] });
	return codeInMemory(view, link).then(async (all) => {
		const sources = all?.filter(({ text }) => text.includes(name));
		if (!sources) return mentionsOf(view, name);
		const found = { oversized: [], unreadable: [], unmatched: [] };
		return { ...found, sources, blindSpots: await blindSpotsFor(view, name, found, sources) };
	});
}

// One call asks for a name in a file several times, and the next call is often about the same name.
const lastWords = new WeakMap<Source, { name: string; offsets: number[]; bound: Map<number, Hit> }>();

export function wordsIn(view: View, source: Source, name: string): Place[] {
	let last = lastWords.get(source);
	if (last?.name !== name) {
		last = {
			name,
			offsets: wordOffsets(source.text, name, view.languageOf(source).names.dollarJoins),
			bound: new Map(),
		};
		lastWords.set(source, last);
	}
	return last.offsets.map((start) => ({ source, start, end: start + name.length }));
}

function quickHit(view: View, { source, start, end }: Place, isBound: boolean): Hit | undefined {
	const kept = isBound ? lastWords.get(source)?.bound : undefined;
	if (kept?.get(start)?.end === end) return kept.get(start);
	const occurrence = view.languageOf(source).syntax.quickOccurrence?.(source.text, start, end, isBound);
	const hit = occurrence && { source, start, end, ...occurrence };
	if (hit) kept?.set(start, hit);
	return hit;
}

/** Gives each place its role and form, in the same order. `isBound`: a server has called them all uses of a top-level name. */
export async function classify(view: View, places: readonly Place[], isBound = false): Promise<Hit[]> {
	const known = view.memo("hits", () => new Map<Source, Map<number, Hit>>());
	const classifyFile = async ([source, inFile]: [Source, Place[]]) => {
		const hits = known.get(source) ?? new Map<number, Hit>();
		known.set(source, hits);
		const spans: Span[] = [];
		for (const place of inFile) {
			const { start, end } = place;
			if (hits.get(start)?.end === end) continue;
			const hit = quickHit(view, place, isBound);
			if (hit) hits.set(start, hit);
			else spans.push({ start, end });
		}
		if (spans.length === 0) return;
		const parsed = await byGrammar(view, source, (language) =>
			view.workspace.analyzer.occurrences(language, source.text, spans, view.signal),
		);
		const occurrences =
			parsed ??
			(await view.languageOf(source).syntax.occurrences?.(view, source, spans)) ??
			(await guess(view, "guessOccurrences", source.path, source.text, spans));
		for (const [index, span] of spans.entries())
			hits.set(span.start, { source, ...span, ...(occurrences[index] as Occurrence) });
	};
	await Promise.all([...Map.groupBy(places, ({ source }) => source)].map(classifyFile));
	return places.map(({ source, start }) => known.get(source)?.get(start) as Hit);
}

export const hitAt = async (view: View, place: Place): Promise<Hit> => (await classify(view, [place]))[0] as Hit;

export function hitsIn(view: View, sources: readonly Source[], name: string): Promise<Hit[]> {
	const words = sources.flatMap((source) => wordsIn(view, source, name));
	return classify(view, words);
}

/** Files of the language that the search had to leave out. `isSeen`: a server has answered for it all the same. */
export function skippedFiles(
	{ oversized, unreadable, blindSpots }: Mentions,
	isRelated: (path: string) => boolean,
	isSeen = (_: string) => false,
): Gap[] {
	const matters = (path: string) => isRelated(path) && !isSeen(path);
	return [
		...blindSpots.flatMap(({ files, ...gap }) => ((files?.some(isRelated) ?? true) ? gap : [])),
		...oversized.filter(matters).map((path) => ({ path, line: 1, reason: "over the size limit, so not searched" })),
		...unreadable.filter(matters).map((path) => ({ path, line: 1, reason: "cannot be read" })),
	];
}

/** Only people read it. */
export const isForReaders = (view: View, hit: Hit): boolean =>
	textKindOf(view, hit.source) === "docs" ||
	(hit.role === "comment" && !view.languageOf(hit.source).references.isRunAsTest?.(hit)) ||
	hit.isDocstring === true;
