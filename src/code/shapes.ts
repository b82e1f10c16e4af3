// Search by shape. The text search picks the files, by its own ignore rules and limits, and ast-grep decides the matches.

import type { Inputs, Result } from "../../fallback/process/requests.ts";
import { compilePattern } from "../../fallback/regex/pattern.ts";
import { BadPattern, matchShapes, type Query, type Shape, spansOf } from "../../fallback/shapes/ast-grep.ts";
import { type ShapeLanguage, shapeLanguageOf } from "../../fallback/shapes/languages.ts";
import {
	asPlainCode,
	isUnbalanced,
	LONG_LINE,
	listsBesideCommas,
	withAllNamed,
	withoutList,
	wordsOf,
} from "../../fallback/shapes/patterns.ts";
import { splitTails, withoutTails } from "../../fallback/shapes/tails.ts";
import type { Extent } from "../../fallback/syntax/extents.ts";
import type { OpenedMacros } from "../../fallback/syntax/macros.ts";
import { spanOf } from "../../fallback/syntax/node.ts";
import type { Span } from "../../text/lines.ts";
import { countWhile, listedInline } from "../../text/lists.ts";
import { applySplices } from "../../text/splices.ts";
import { wordOffsets } from "../../text/words.ts";
import { Refusal } from "../refusal.ts";
import { type FileChoice, type Searched, search } from "./search.ts";
import { createSource, type Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

// Each one doubles the patterns to try.
const MOST_LISTS = 6;

export interface Shapes extends Omit<Searched, "files"> {
	files: { source: Source; matches: Shape[] }[];
}

export async function searchShapes(view: View, pattern: string, choice: FileChoice): Promise<Shapes> {
	const bad = (cause: string) => new Refusal(`The pattern \`${pattern.slice(0, 200)}\` does not parse${cause}`);
	if (pattern.trim() === "") throw new Refusal("`pattern` is empty. Give code with placeholders, such as `old($A)`.");
	if (isUnbalanced(pattern)) throw bad(": its brackets do not match.");
	const searched = await search(view, compilePattern(wordsOf(pattern)[0] ?? "(?<![^])."), choice, false);
	const byLanguage = Map.groupBy(
		searched.files.map(({ source }) => source),
		(source) => shapeLanguageOf(source.path, view.languageId(source)),
	);
	const unparsed = new Set(byLanguage.get(undefined));
	const shapes: Shapes = { ...searched, files: [] };
	const { timeoutSeconds } = view.call.config.search;
	const timeout = AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(timeoutSeconds * 1000)));
	const signal = AbortSignal.any([timeout, view.signal ?? []].flat());
	const { pattern: matchable, tails } = withoutTails(withAllNamed(pattern.trim()));
	const words = wordsOf(pattern);
	const unreadMacros: string[] = [];
	const failures = new Map<string, string>();
	for (const [language, sources] of byLanguage) {
		if (!language) continue;
		try {
			const query = await queryFor(view, sources[0] as Source, language, matchable);
			const found = await matchWithMacros(view, query, sources, signal);
			for (const { source, tokens } of found.closed) {
				const code = source.text.slice(tokens.start, tokens.end);
				const mayMatch = words.length > 0 && words.every((word) => wordOffsets(code, word).length > 0);
				if (mayMatch) unreadMacros.push(`${view.display(source.path)}:${source.lines.lineAt(tokens.start)}`);
			}
			for (const [index, source] of sources.entries()) {
				const all = found.shapes[index] ?? [];
				const literals = tails.length > 0 && all.length > 0 ? await askGrammar(view, source, "literals") : undefined;
				const matches = all.flatMap((match) => splitTails(match, tails, source.text, literals?.comments ?? []) ?? []);
				if (matches.length > 0) shapes.files.push({ source, matches });
			}
			if (found.isCut)
				shapes.incomplete = "The search stopped at its limit of 500,000 matches or 10 MB. Narrow the files.";
		} catch (error) {
			if (error instanceof BadPattern) failures.set(language.name, error.message);
			else if (!timeout.aborted) throw error;
			else shapes.incomplete = `The search timed out after ${timeoutSeconds} s. Narrow the files.`;
		}
	}
	const failed = [...failures.keys()].join(" or ");
	if (failed && failures.size === byLanguage.size - Math.min(1, unparsed.size))
		throw bad(` as ${failed}: ${[...failures.values()][0]}`);
	if (failed) view.call.warnings.add(`The pattern is not ${failed}, so those files were passed over.`);
	shapes.files.sort((a, b) => (a.source.path < b.source.path ? -1 : 1));
	const isMissed = (source: Source) =>
		view.languageOf(source).syntax.occurrences || choice.files.some((file) => view.resolve(file) === source.path);
	const missed = [...unparsed].filter(isMissed).map(({ path }) => view.display(path));
	missed.push(...unreadMacros.map((place) => `the macro's arguments at ${place}`));
	if (missed.length > 0)
		shapes.unparsed = `ast-grep does not parse ${listedInline(missed, 5)}; use find_replace there.`;
	return shapes;
}

/** Whether a span lies between the brackets of a call whose arguments are code. */
export const isInMacro = ({ opened }: OpenedMacros, { start, end }: Span): boolean =>
	opened.some(({ tokens }) => tokens.start < start && end < tokens.end);

/** Also matches the arguments of macros, in copies in which they are code. `closed` are those that are no code. */
async function matchWithMacros(view: View, query: Query, sources: readonly Source[], signal: AbortSignal) {
	const found = await matchFolded(view, query, sources, signal);
	const callers: { index: number; source: Source; macros: OpenedMacros }[] = [];
	for (const [index, source] of sources.entries()) {
		const macros = view.languageOf(source).syntax.hasTokenMacros && (await askGrammar(view, source, "macros"));
		if (macros) callers.push({ index, source, macros });
	}
	const closed = callers.flatMap(({ source, macros }) => macros.closed.map((tokens) => ({ source, tokens })));
	if (callers.length === 0) return { ...found, closed };
	const copies = callers.map(({ source, macros }) => withText(source, macros.text));
	const inCopies = await matchFolded(view, query, copies, signal);
	for (const [copy, { index, macros }] of callers.entries()) {
		const plain = found.shapes[index]?.filter((match) => !isInMacro(macros, match)) ?? [];
		const inner = inCopies.shapes[copy]?.filter((match) => isInMacro(macros, match)) ?? [];
		found.shapes[index] = [...plain, ...inner].sort((a, b) => a.start - b.start || b.end - a.end);
	}
	return { shapes: found.shapes, isCut: found.isCut || inCopies.isCut, closed };
}

/** Matches copies whose long lines are broken up, and gives places in the sources themselves. */
async function matchFolded(view: View, query: Query, sources: readonly Source[], signal: AbortSignal) {
	const folds: number[][] = [];
	for (const source of sources) {
		const hasLongLine = source.text.split("\n").some((line) => line.length > LONG_LINE);
		folds.push((hasLongLine && (await askGrammar(view, source, "folds"))) || []);
	}
	const lineBreakAt = (offset: number) => ({ start: offset, end: offset, text: "\n" });
	const texts = sources.map(({ text }, index) => applySplices(text, folds[index]?.map(lineBreakAt) ?? []));
	const found = await matchShapes(query, texts, view.workspace.environment, signal);
	for (const [index, matches] of found.shapes.entries()) {
		const added = folds[index]?.map((offset, earlier) => offset + earlier) ?? [];
		const unfolded = (offset: number) => offset - countWhile(added, (each) => each < offset);
		for (const span of matches.flatMap(spansOf))
			Object.assign(span, { start: unfolded(span.start), end: unfolded(span.end) });
	}
	return found;
}

/** To ast-grep a list beside a comma is never empty, so the pattern is also given without each such list. */
async function queryFor(view: View, sample: Source, language: ShapeLanguage, pattern: string): Promise<Query> {
	const lists = listsBesideCommas(pattern);
	if (lists.length > MOST_LISTS)
		throw new Refusal(`The pattern has more than ${MOST_LISTS} \`$$$\` lists beside commas. Use fewer.`);
	const forms = [pattern];
	for (const name of lists) for (const form of [...forms]) forms.push(await withEmptyList(view, sample, form, name));
	// Without its list, `$A, $$$REST` would match every node there is.
	const kindOf = async (form: string) =>
		(await extentsIn(view, fragmentOf(sample, form), [{ start: 0, end: form.length }]))?.[0]?.type;
	const kinds = lists.length > 0 ? await Promise.all(forms.map(kindOf)) : [];
	const alike = forms.filter((_, index) => kinds[index] === kinds[0]);
	const patterns = await Promise.all(alike.map((form) => inContext(view, sample, form)));
	return { language, patterns };
}

/** Code with placeholders, without the list of that name. Its comma stays where that makes a tuple. */
export async function withEmptyList(view: View, like: Source, code: string, name: string): Promise<string> {
	const shorter = withoutList(code, name);
	if (!listsBesideCommas(code).includes(name)) return shorter;
	const withComma = withoutList(code, name, true);
	const parenthesesIn = (form: string) => askGrammar(view, fragmentOf(like, form), "parentheses");
	const [meant, without, kept] = await Promise.all([code, shorter, withComma].map(parenthesesIn));
	return without !== meant && kept === meant ? withComma : shorter;
}

/** Code with placeholders, as a file in the language of `like`. */
export const fragmentOf = (like: Source, code: string): Source => withText(like, asPlainCode(code));

export const withText = ({ path, encoding }: Source, text: string): Source => createSource(path, text, encoding, true);

async function inContext(view: View, sample: Source, pattern: string) {
	const { expressionContext } = view.languageOf(sample).syntax;
	if (!expressionContext) return pattern;
	const [before, after] = expressionContext;
	const code = fragmentOf(sample, before + pattern + after);
	const [extent] = (await extentsIn(view, code, [{ start: before.length, end: before.length + pattern.length }])) ?? [];
	return extent?.type.endsWith("_expression") ? { context: before + pattern + after, selector: extent.type } : pattern;
}

type Question =
	| "extents"
	| "literals"
	| "parentheses"
	| "folds"
	| "ancestries"
	| "statements"
	| "separators"
	| "neighbours"
	| "macros";
type Details<Kind extends Question> = Inputs<Kind> extends [string, string, ...infer Rest] ? Rest : never;

/** Undefined if the file has no grammar. */
export function askGrammar<Kind extends Question>(
	view: View,
	source: Source,
	kind: Kind,
	...details: Details<Kind>
): Promise<Result<Kind> | undefined> {
	return byGrammar(view, source, (language) => {
		const inputs = [language, source.text, ...details] as unknown as Inputs<Kind>;
		return view.workspace.analyzer.request(kind, inputs, { signal: view.signal });
	});
}

export function extentsIn(view: View, source: Source, spans: readonly Span[]): Promise<(Extent | null)[] | undefined> {
	return askGrammar(view, source, "extents", spans.map(spanOf));
}
