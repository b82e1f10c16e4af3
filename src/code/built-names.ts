// The lookups whose key is put together from pieces that a name fits. Only the files that hold such a piece are parsed.
import type { BuiltLookup } from "../../fallback/syntax/lookups/facts.ts";
import { UNKNOWN } from "../../fallback/syntax/paths/built-path.ts";
import { holds } from "../../text/spans.ts";
import { codeInMemory } from "./hits.ts";
import type { ServerLink } from "./server-link.ts";
import { type Source, textOf } from "./source.ts";
import { byGrammar, type CodeSymbol, extentOf } from "./symbols.ts";
import type { View } from "./view.ts";

export interface PlacedLookup extends BuiltLookup {
	source: Source;
}

const WORD = /\p{Lu}+(?!\p{Ll})|\p{Lu}?[\p{Ll}\p{Lo}]+|\p{N}+/gu;
/** Part of a name, between quotes or placeholders. */
const PIECE = /(["'`}]|%(?:\(\w+\))?[a-z])([\p{L}\p{N}_]+)(?=(["'`{%]|\$\{))/gu;
const QUOTES = ['"', "'", "`"];
const PIECE_ENDS = [...QUOTES, "{", "${", "%"];
/** What shows that a whole string may become part of another. */
const JOINED_BEFORE = /(?:(?<![=!])=|\+)\s*$|\b(?:join|concat|format)\(.*$/;
const JOINED_AFTER = /^.\s*\+|^.*\.(?:join|concat)\(/;
const NEARBY = 80;
const SHORTEST_PIECE = 2;

const knownPieces = new WeakMap<Source, string[]>();
const knownLookups = new WeakMap<Source, BuiltLookup[]>();

const isTelling = (piece: string) => piece.replaceAll("_", "").length >= SHORTEST_PIECE;
const saysNothing = (pattern: string) => !pattern.split(UNKNOWN).some(isTelling);

function piecesIn(view: View, source: Source): string[] {
	const known = knownPieces.get(source);
	if (known) return known;
	const { text } = source;
	const pieces = new Set<string>();
	const mayLookUp = view.languageOf(source).syntax.lookups?.sign.test(text);
	for (const { 0: whole, 1: opener = "", 2: piece = "", 3: closer, index } of mayLookUp ? text.matchAll(PIECE) : []) {
		const end = index + whole.length;
		const isJoined =
			opener !== closer ||
			JOINED_AFTER.test(text.slice(end, end + NEARBY)) ||
			JOINED_BEFORE.test(text.slice(Math.max(0, index - NEARBY), index));
		if (isJoined && isTelling(piece)) pieces.add(piece);
	}
	knownPieces.set(source, [...pieces]);
	return [...pieces];
}

/** The offsets at which a piece of the name may end: after each word, and inside the first, as `on` does in `onopen`. */
function pieceEndsOf(name: string): number[] {
	const words = [...name.matchAll(WORD)];
	const bounds = words.flatMap(({ 0: word, index }) => [index, index + word.length]);
	const inFirstWord = Array.from({ length: bounds[1] ?? 0 }, (_, offset) => offset);
	return [...new Set([...inFirstWord, ...bounds, name.length])];
}

/** Has the pieces of all these names searched for together, when the first of them is asked about. */
export function expectPiecesOf(view: View, names: readonly string[]): void {
	let found: Promise<string[]> | undefined;
	const search = async () => {
		const beginnings = names.flatMap((name) => pieceEndsOf(name).map((end) => name.slice(0, end)));
		const tails = beginnings
			.filter(isTelling)
			.map((text) => /_?[\p{L}\p{N}]?[\p{Ll}\p{N}]*_*$/u.exec(text)?.[0] ?? text);
		const words = [...new Set(tails)].flatMap((tail) => PIECE_ENDS.map((end) => tail + end));
		return words.length > 0 ? (await view.containing(words)).paths : [];
	};
	const once = () => {
		found ??= search();
		return found;
	};
	for (const name of names) if (!searchesIn(view).has(name)) searchesIn(view).set(name, once);
}

const searchesIn = (view: View) => view.memo("searches for pieces", () => new Map<string, () => Promise<string[]>>());

/** The code that may hold a piece of the name. */
export async function codeWithPiecesOf(view: View, link: ServerLink, name: string): Promise<Source[]> {
	const all = await codeInMemory(view, link);
	if (all) return all.filter((source) => link.reads(source));
	expectPiecesOf(view, [name]);
	const paths = (await searchesIn(view).get(name)?.()) ?? [];
	return paths.filter((path) => link.reads({ path })).flatMap((path) => view.tryRead(path) ?? []);
}

/** Pieces that say nothing, such as a lone `_`, fit no name. */
export function fitsPattern(name: string, pattern: string, isCapitalized: boolean): boolean {
	const pieces = pattern.split(UNKNOWN);
	if (!pieces.some(isTelling) || !pieces.every((piece) => name.includes(piece))) return false;
	const escaped = pieces.filter((piece, at) => piece || at === 0 || at === pieces.length - 1);
	const literals = escaped.map((piece) => piece.replaceAll("$", "\\$"));
	const first = pieces[0] ?? "";
	const endsInsideWord = /\p{L}$/u.test(first) && /^\p{Ll}/u.test(name.slice(first.length));
	if (isCapitalized && endsInsideWord) return false;
	return new RegExp(`^${literals.join(".*")}$`).test(name);
}

async function lookupsIn(view: View, source: Source): Promise<BuiltLookup[]> {
	const parse = (language: string) =>
		view.workspace.analyzer.request("builtLookups", [language, source.text], { signal: view.signal });
	const lookups = knownLookups.get(source) ?? (await byGrammar(view, source, parse));
	if (lookups) knownLookups.set(source, lookups);
	return lookups ?? [];
}

export async function lookupsFitting(view: View, sources: readonly Source[], name: string): Promise<PlacedLookup[]> {
	const isPiece = (piece: string) => piece !== name && name.includes(piece);
	const inFile = async (source: Source) =>
		(await lookupsIn(view, source))
			.filter(({ patterns, isCapitalized }) => patterns.some((pattern) => fitsPattern(name, pattern, isCapitalized)))
			.map((lookup) => ({ source, ...lookup }));
	const likely = sources.filter((source) => piecesIn(view, source).some(isPiece));
	return (await Promise.all(likely.map(inFile))).flat();
}

/** The first place where a class reads a member of its own by a name that may be any, as in `getattr(self, kind)`. */
export async function openLookupIn(view: View, type: CodeSymbol): Promise<PlacedLookup | undefined> {
	const { source } = type;
	const extent = extentOf(type);
	if (!view.languageOf(source).syntax.lookups?.ownSign?.test(textOf(extent))) return undefined;
	const isOpen = ({ receiver, replaces, patterns }: BuiltLookup) =>
		receiver === "own" && !replaces && patterns.some(saysNothing);
	const lookup = (await lookupsIn(view, source)).find((each) => holds(extent, each) && isOpen(each));
	return lookup && { source, ...lookup };
}

/** The places where a module reads one of its own names by a key that may be this name, as in `globals()[kind]`. */
export async function moduleLookupsOf(view: View, link: ServerLink, signs: string[], name: string) {
	const search = async () => {
		const { paths } = await view.containing(signs);
		return paths.filter((path) => link.reads({ path })).flatMap((path) => view.tryRead(path) ?? []);
	};
	const code = (await codeInMemory(view, link)) ?? (await view.memo(`code with ${signs}`, search));
	const likely = code.filter((source) => link.reads(source) && signs.some((sign) => source.text.includes(sign)));
	const mayBeName = (pattern: string) => pattern === name || (pattern.includes(UNKNOWN) && saysNothing(pattern));
	const inFile = async (source: Source): Promise<PlacedLookup[]> =>
		(await lookupsIn(view, source))
			.filter(({ receiver, replaces, patterns }) => receiver === "module" && !replaces && patterns.some(mayBeName))
			.map((lookup) => ({ source, ...lookup }));
	return (await Promise.all(likely.map(inFile))).flat();
}
