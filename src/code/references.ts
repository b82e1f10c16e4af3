// References for a reader: by the server where one answers, else by syntax, each with its kind.

import { isProse } from "../../fallback/heuristics/heuristics.ts";
import { isInside } from "../../system/paths.ts";
import { escapeRegex } from "../../text/words.ts";
import type { Gap } from "./gaps.ts";
import { classify, type Hit, hitsIn, isCode, mentionsOf, skippedFiles, wordsIn } from "./hits.ts";
import { memberOutsideOutline, type Target, targetOf } from "./locate.ts";
import { isNamed, lastWordOf } from "./naming.ts";
import { familyOf, noteAbsentServer } from "./server-choice.ts";
import { referenceServerFor, startServerFor, unlessServerFails } from "./server-start.ts";
import { comparePlaces, keyOf, type Place, type Source } from "./source.ts";
import { type BackEnd, classAround, outlineOf, symbolIn, weakest } from "./symbols.ts";
import { declarationOf, usesOf } from "./uses.ts";
import { DEPENDENCY_FOLDER, type View } from "./view.ts";

export type ReferenceKind = "definition" | "import" | "call" | "reference";

export interface Reference extends Place {
	kind: ReferenceKind;
}

/** The uses of one declaration; by syntax, of all the declarations of that name in a family of languages. */
export interface ReferenceGroup {
	target: Target;
	references: Reference[];
	gaps: Gap[];
	backEnd: BackEnd;
	incomplete: string | undefined;
}

export async function referencesTo(view: View, target: Target): Promise<ReferenceGroup> {
	return (await unlessServerFails(view, () => byServer(view, target))) ?? bySyntax(view, target);
}

async function byServer(view: View, named: Target): Promise<ReferenceGroup | undefined> {
	const link = await referenceServerFor(view, (named.places[0] as Place).source);
	if (!link) return undefined;
	const target = await declarationOf(view, link, named);
	const { places, gaps, incomplete, isMember } = await usesOf(view, link, target);
	const declared = new Set(target.symbol ? target.places.map(keyOf) : []);
	const hits = await classify(view, places, Boolean(target.symbol) && !isMember);
	const references = hits.map((hit) => referenceAt(hit, declared));
	const unsearched = incomplete ?? whyOutOfReach(view, (named.places[0] as Place).source);
	return withCallsOfClass(view, { target, references, gaps, incomplete: unsearched, backEnd: "server" });
}

/** The users of a file in another project are not searched for. A dependency is asked about for the sake of ours. */
function whyOutOfReach({ workspace: { root } }: View, { path }: Source): string | undefined {
	if (isInside(root, path) || DEPENDENCY_FOLDER.test(path)) return undefined;
	return `${path} is outside the workspace, and only the uses in ${root} are listed. Start in its own project for the others.`;
}

/** A constructor is called by the name of its class, and by those of the subclasses that inherit it. */
async function withCallsOfClass(view: View, group: ReferenceGroup): Promise<ReferenceGroup> {
	const { symbol, places } = group.target;
	if (!symbol || !view.languageOf(symbol.source).names.isConstructor?.(symbol.name)) return group;
	const classes = new Set([(await classAround(view, places[0] as Place)) ?? []].flat());
	for (const built of classes) {
		const { references, gaps } = await referencesTo(view, targetOf(built));
		group.references.push(...references.filter(({ kind }) => kind === "call"));
		group.gaps.push(...gaps);
		for (const place of references.filter(({ kind }) => kind === "reference")) {
			const subtype = await classAround(view, place);
			if (!subtype?.bases?.some(({ start }) => start === place.start)) continue;
			if (!(await symbolIn(view, subtype.source, `${subtype.qualifiedName}.${symbol.name}`))) classes.add(subtype);
		}
	}
	group.references.sort(comparePlaces);
	return group;
}

function referenceAt(hit: Hit, declared: ReadonlySet<string>): Reference {
	const { source, start, end, role, isCall } = hit;
	if (role === "declaration" || declared.has(keyOf(hit))) return { source, start, end, kind: "definition" };
	return { source, start, end, kind: role === "import" ? "import" : isCall ? "call" : "reference" };
}

/** Whether a file can name what another declares: the same family of languages, or else the same extension. */
export function isRelated(view: View, home: Source, other: { path: string; text?: string }): boolean {
	const language = view.languageId(home);
	const otherLanguage = view.languageId(other);
	if (language !== undefined) return familyOf(language).includes(otherLanguage ?? "");
	return other.path === home.path || other.path.endsWith(/\.[^./\\]+$/.exec(home.path)?.[0] ?? "\0");
}

export async function bySyntax(view: View, target: Target): Promise<ReferenceGroup> {
	const home = (target.places[0] as Place).source;
	noteAbsentServer(view, home);
	const mentions = await mentionsOf(view, target.name);
	const sources = [...new Set([...mentions.sources, home])].filter((source) => isRelated(view, home, source));
	const hits = await hitsIn(view, sources, target.name);
	const declared = new Set(target.symbol ? target.places.map(keyOf) : []);
	const references = hits
		.filter((hit) => isCode(hit) || declared.has(keyOf(hit)))
		.map((hit) => referenceAt(hit, declared));
	const { backEnd } = await outlineOf(view, home);
	const gaps = skippedFiles(mentions, (path) => isRelated(view, home, { path }));
	return {
		target,
		references,
		gaps,
		incomplete: mentions.incomplete ?? whyOutOfReach(view, home),
		backEnd: weakest([backEnd, "syntax"]),
	};
}

/** With no file to say which declaration is meant: a group for each. Files that a group accounts for are not parsed. */
export async function referencesByName(view: View, query: string): Promise<ReferenceGroup[]> {
	const word = lastWordOf(query);
	const looksDeclared = new RegExp(
		`\\b(?:function|class|interface|type|enum|const|def|func|fn|struct)\\s+${escapeRegex(word)}(?![\\w$])`,
	);
	const { sources } = await mentionsOf(view, word);
	const likely = sources.filter(({ text }) => looksDeclared.test(text));
	if (likely[0]) startServerFor(view, likely[0]);

	const groups: ReferenceGroup[] = [];
	const accounted = new Set<string>();
	const add = async (target: Target) => {
		const group = await referencesTo(view, target);
		groups.push(group);
		for (const place of [...group.references, ...target.places]) accounted.add(keyOf(place));
	};
	const undeclared: Hit[] = [];
	for (const source of new Set([...likely, ...sources])) {
		const unaccounted = wordsIn(view, source, word).filter((place) => !accounted.has(keyOf(place)));
		if (unaccounted.length === 0 || !isCodeFile(view, source)) continue;
		const hits = likely.includes(source) ? undefined : (await classify(view, unaccounted)).filter(isCode);
		if (hits?.length === 0) continue;
		for (const symbol of (await outlineOf(view, source)).symbols) {
			const target = isNamed(symbol, query) ? targetOf(symbol) : undefined;
			if (target && !target.places.some((place) => accounted.has(keyOf(place)))) await add(target);
		}
		undeclared.push(...(hits ?? (await classify(view, unaccounted)).filter(isCode)));
	}
	if (groups.length > 0) return groups;
	if (word !== query) {
		for (const source of new Set(undeclared.map((hit) => hit.source))) {
			const target = await memberOutsideOutline(view, source, query);
			if (target) await add(target);
		}
		return groups;
	}
	// Nothing here declares it: it comes from a dependency, or is only ever a local.
	const importsFirst = undeclared.toSorted((a, b) => Number(b.role === "import") - Number(a.role === "import"));
	for (const hit of importsFirst) if (!accounted.has(keyOf(hit))) await add({ name: word, places: [hit] });
	return groups;
}

/** Data files and prose do not use a symbol by having its name. */
function isCodeFile(view: View, source: Source): boolean {
	const language = view.languageId(source);
	return language === undefined ? !isProse(source.path) : !view.languageOf(source).syntax.isData;
}
