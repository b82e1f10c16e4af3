// What a rename leaves that still says the old name: text, names that are built from it, and files named after it.
//
//     Cart → Basket leaves     "Cart is empty"     TestCart     max_cart     docs/cart.md
import { basename } from "node:path";
import { split } from "change-case";
import { stemOf } from "../../../system/paths.ts";
import type { Draft } from "../../changes/draft.ts";
import { classify, codeInMemory, isCode, isDeclaration, wordsIn } from "../../code/hits.ts";
import { keyOf, type Place, type Source, textOf } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { isOutput } from "../../code/uses/search.ts";
import type { Uses } from "../../code/uses.ts";
import { listProse, markAt } from "../prose.ts";

const MOST_FILES_READ = 100;
const NAME_PART = /[\p{ID_Continue}-]/u;

const wordsOfName = (name: string) => split(name).map((word) => word.toLowerCase());

/** Whether a name has these words in a row, the last of them perhaps in the plural. */
function holdsWords(name: string, words: readonly string[]): boolean {
	const own = ` ${wordsOfName(name).join(" ")} `;
	return [" ", "s ", "es "].some((ending) => own.includes(` ${words.join(" ")}${ending}`));
}

const isTold = ({ view }: Uses, file: { path: string }) => textKindOf(view, file) !== "record";

/** Where the old name still stands after a rename. */
export type OldNameStatus =
	| "gone"
	/** Only where it means something else. */
	| "namesakes"
	/** In text or in a gap, where its meaning cannot be told. */
	| "unknown";

/** Marks the leftovers on the draft. */
export async function markLeftovers(draft: Draft, uses: Uses, newName: string): Promise<OldNameStatus> {
	const { view, target, mentions, declarationFiles, isLocal } = uses;
	const standing = mentions.sources
		.filter((source) => isTold(uses, source))
		.flatMap((source) => wordsIn(view, source, target.name))
		.filter((word) => !draft.isEdited(word) && !isOutput(declarationFiles, word));
	const inCode = standing.length > 0 ? "namesakes" : "gone";
	if (isLocal) return inCode;

	const words = wordsOfName(target.name);
	// One word turns up in text that has nothing to do with the symbol, unless its file uses the symbol.
	const isNear = ({ source }: Place) => words.length > 1 || uses.claims.touches(source.path);
	const looked = standing.filter((word) => isNear(word) || !uses.unrelated.has(word.source));
	const inText = await inStringsAndConfig(uses, looked);
	listProse(draft, "Strings and config keep the old name", unexplained(uses, inText.filter(isNear)));
	// A name such as `_` has no word to build another from.
	if (words.length > 0) await markBuiltNames(draft, uses, words, wordsOfName(newName));
	const isUnsure = inText.length > 0 || uses.gaps.length > 0 || looked.length < standing.length;
	return isUnsure ? "unknown" : inCode;
}

async function markBuiltNames(draft: Draft, uses: Uses, words: string[], newWords: string[]): Promise<void> {
	const { target } = uses;
	// A new name in another style has the same words, and so does all that was built from the old one.
	const isBuilt = (name: string) => holdsWords(name, words) && !holdsWords(name, newWords);
	// One word turns up in names that have nothing to do with the symbol, unless their file uses it.
	const isTelling = words.length > 1;
	const sources = isTelling
		? (await sourcesWith(uses, words)).filter((source) => isTold(uses, source))
		: draft.edits.map(({ before }) => before);
	const built = await builtNames(uses, sources, words, (name) => name !== target.name && isBuilt(name));
	const heading = "Names that are built from the old one";
	const advice = "rename_concept renames such names together.";
	draft.mark(built.map((place) => markAt(draft, place, { heading, advice, name: textOf(place) })));

	// Files are named after what they declare at their top level.
	const files = uses.isMember ? [] : await draft.view.files();
	const paths = isTelling ? files : filesNear(draft, files, target.name);
	const named = paths.filter((path) => isBuilt(stemOf(path)) && isTold(uses, { path }));
	draft.mark(named.map((path) => ({ path, leftover: { heading: "Files that are named after it" } })));
}

async function sourcesWith({ view, link }: Uses, words: string[]): Promise<Source[]> {
	const all = await codeInMemory(view, link);
	if (all) return all;
	const spellings = ["", "_", "-"].map((joint) => words.join(joint));
	return (await view.containing(spellings, undefined, true)).paths.flatMap((path) => view.tryRead(path) ?? []);
}

/** The changed files, and those whose name is the word alone. */
function filesNear(draft: Draft, paths: readonly string[], name: string): string[] {
	return paths.filter(
		(path) => draft.changeTo(path) || basename(path).toLowerCase().startsWith(`${name.toLowerCase()}.`),
	);
}

/** The places that no namesake is likely to account for. */
function unexplained({ namesakes, claims }: Uses, places: Place[]): Place[] {
	const withNamesake = new Set(namesakes.map(({ source }) => source));
	const hasRival = namesakes.some(isDeclaration);
	const isOpen = ({ source }: Place) => !withNamesake.has(source) && (!hasRival || claims.touches(source.path));
	return places.filter(isOpen);
}

/** Leaves out prose and gaps, which the reply lists on their own. */
async function inStringsAndConfig({ view, prose, gaps }: Uses, standing: Place[]): Promise<Place[]> {
	const told = new Set(prose.map(keyOf));
	const gapLines = new Set(gaps.map(({ path, line }) => `${line} ${path}`));
	const open = standing.filter((word) => {
		const { source, start } = word;
		return !told.has(keyOf(word)) && !gapLines.has(`${source.lines.lineAt(start)} ${source.path}`);
	});
	const { code = [], config = [] } = Object.groupBy(open, ({ source }) => textKindOf(view, source));
	const strings = (await classify(view, code)).filter((hit) => !isCode(hit) && !hit.isSpecifier);
	return [...strings, ...config];
}

/** In each file, the first place of each such name. In code that has to be its declaration, which leaves out a library's names. */
async function builtNames({ view }: Uses, sources: Source[], words: string[], isBuilt: (name: string) => boolean) {
	const spelt = new RegExp(words.join("[_-]?"), "giu");
	const firstPlaces = (source: Source) => {
		const isPlain = textKindOf(view, source) !== "code";
		const places = [...source.text.matchAll(spelt)].map(({ index }) => nameAround(source, index, isPlain));
		return [...Map.groupBy(places, textOf)].flatMap(([name, alike]) => (isBuilt(name) ? [alike] : []));
	};
	const found = sources.map(firstPlaces).filter((names) => names.length > 0);
	const settle = async (alike: Place[]): Promise<Place[]> => {
		const [first] = alike as [Place];
		if (textKindOf(view, first.source) !== "code") return words.length > 1 ? [first] : [];
		return (await classify(view, alike)).filter(isDeclaration).slice(0, 1);
	};
	return (await Promise.all(found.slice(0, MOST_FILES_READ).flat().map(settle))).flat();
}

/** Outside code, a hyphen joins the words of a name. */
export function nameAround(source: Source, offset: number, joinsHyphens: boolean): Place {
	const { text } = source;
	const isPart = (character = "") => NAME_PART.test(character) && (joinsHyphens || character !== "-");
	let start = offset;
	let end = offset;
	while (isPart(text[start - 1])) start--;
	while (isPart(text[end])) end++;
	return { source, start, end };
}
