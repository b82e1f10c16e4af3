// The name outside the code that a server reads: in comments, docs, config and the strings of other languages.
import { type Hit, hitAt, isCode, wordsIn } from "../hits.ts";
import { moduleNameOf } from "../naming.ts";
import type { Place, Source } from "../source.ts";
import { extentOf, firstPart, symbolsAround } from "../symbols.ts";
import { textKindOf } from "../text-kinds.ts";
import { isInUrl } from "../written-paths.ts";
import { fullNameVerdict } from "./full-names.ts";
import { scriptVerdict } from "./scripts.ts";
import { isOutput, type Search, type Verdict } from "./search.ts";

const MANY_RIVALS = 3;

/** The words in the files that are not in the target's language, each with its verdict. */
export async function judgeOtherFiles(search: Search): Promise<[Hit, Verdict][]> {
	const { view, link, home, target, mentions, declarationFiles, claims, isLocal } = search;
	const { isForeignFile, templateVerdict } = view.languageOf(home.source).references;
	const judge = async (word: Place): Promise<[Hit, Verdict][]> => {
		const kind = textKindOf(view, word.source);
		if (kind === "record" || isOutput(declarationFiles, word) || claims.has(word)) return [];
		const inFull = await fullNameVerdict(word, search);
		const inTemplate = inFull === "use" ? undefined : await templateVerdict?.(word, search);
		const inScript = inFull === "use" || kind === "docs" ? undefined : await scriptVerdict(word, search);
		const verdict = inTemplate ?? inScript ?? inFull ?? (kind === "docs" ? "prose" : "other");
		if (verdict === "other") return [];
		const hit: Hit = kind === "code" ? await hitAt(view, word) : { ...word, role: "string", isCall: false };
		return isCode(hit) ? [] : [[hit, verdict]];
	};
	const sources = isLocal ? [] : mentions.sources.filter((each) => !link.reads(each) && !isForeignFile?.(each.path));
	return (await Promise.all(sources.flatMap((source) => wordsIn(view, source, target.name)).map(judge))).flat();
}

const isEverydayWord = (name: string) => /^\p{Ll}+$/u.test(name);

function namesHolder(source: Source, { view, home, target }: Search): boolean {
	const holder = target.symbol?.container.at(-1) ?? moduleNameOf(view, home.source.path);
	return source.text.includes(holder) && wordsIn(view, source, holder).length > 0;
}

/** Whether the comments and strings of a file that cannot use the target may speak of it all the same. */
export const mayBeAbout = (source: Source, search: Search): boolean =>
	!isEverydayWord(search.target.name) || namesHolder(source, search);

/** Leaves out the words that are about something else: a path, a namesake, or another function's variable. */
export async function proseAbout(search: Search, words: readonly Hit[], namesakes: readonly Hit[]): Promise<Hit[]> {
	const { view, home, target, claims, isLocal, isMember } = search;
	const scope = isLocal && (await symbolsAround(view, home)).at(-1);
	const isInScope = ({ start }: Place) =>
		!scope || (firstPart(scope).commentStart <= start && start < extentOf(scope).end);
	const declaring = new Set(namesakes.filter(({ role }) => role === "declaration").map(({ source }) => source));
	const rivals = new Set(
		namesakes.filter((hit) => hit.role === "declaration" && !hit.binding).map(({ source }) => source),
	);
	// A name that many files declare, or an everyday word in another file's comment, may be about anything.
	const isVague = (source: Source) =>
		rivals.size >= MANY_RIVALS || (isEverydayWord(target.name) && textKindOf(view, source) === "code");
	const isAboutIt = (source: Source) => !isVague(source) || claims.touches(source.path) || namesHolder(source, search);
	const relevant = new Set([...new Set(words.map(({ source }) => source))].filter(isAboutIt));
	return words.filter((word) => {
		const { source, start, end } = word;
		if (!relevant.has(source)) return false;
		if (!isInScope(word) || isInUrl(word) || (declaring.has(source) && !claims.touches(source.path))) return false;
		const before = source.text.slice(Math.max(0, start - 80), start);
		const after = source.text.slice(end, end + 2);
		if (/(\/|\w-)$/.test(before) || /^[/-]\w/.test(after)) return false;
		const type = /\b(\p{Lu}\w*)[.#]$/u.exec(before)?.[1];
		const owners = [...(target.symbol?.container ?? []), ...(search.family?.classes ?? []).map(({ name }) => name)];
		return !type || !target.symbol || (isMember && owners.includes(type)) || owners.at(-1) === type;
	});
}
