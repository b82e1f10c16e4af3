// Search by shape. The text search picks the files, by its own ignore rules and limits, and ast-grep decides the matches.
import { compilePattern } from "../../fallback/regex/pattern.ts";
import { BadPattern, matchShapes, type Query, type Shape } from "../../fallback/shapes/ast-grep.ts";
import { isUnbalanced, literalOf, type ShapeLanguage, shapeLanguageOf } from "../../fallback/shapes/patterns.ts";
import type { Extent } from "../../fallback/syntax/extents.ts";
import type { Span } from "../../text/lines.ts";
import { listedInline } from "../../text/lists.ts";
import { Refusal } from "../refusal.ts";
import { type FileChoice, type Searched, search } from "./search.ts";
import { createSource, type Source } from "./source.ts";
import { byGrammar } from "./symbols.ts";
import type { View } from "./view.ts";

export interface Shapes extends Omit<Searched, "files"> {
	files: { source: Source; matches: Shape[] }[];
}

export async function searchShapes(view: View, pattern: string, choice: FileChoice): Promise<Shapes> {
	const bad = (cause: string) => new Refusal(`The pattern \`${pattern.slice(0, 200)}\` does not parse${cause}`);
	if (pattern.trim() === "") throw new Refusal("`pattern` is empty. Give code with placeholders, such as `old($A)`.");
	if (isUnbalanced(pattern)) throw bad(": its brackets do not match.");
	const searched = await search(view, compilePattern(literalOf(pattern) ?? "(?<![^])."), choice, false);
	const byLanguage = Map.groupBy(
		searched.files.map(({ source }) => source),
		(source) => shapeLanguageOf(source.path, view.languageId(source)),
	);
	const unparsed = new Set(byLanguage.get(undefined));
	const shapes: Shapes = { ...searched, files: [] };
	const { timeoutSeconds } = view.call.config.search;
	const timeout = AbortSignal.timeout(Math.min(2 ** 31 - 1, Math.ceil(timeoutSeconds * 1000)));
	const signal = AbortSignal.any([timeout, view.signal ?? []].flat());
	const failures = new Map<string, string>();
	for (const [language, sources] of byLanguage) {
		if (!language) continue;
		try {
			const query = await queryFor(view, sources[0] as Source, language, pattern);
			const found = await matchShapes(
				query,
				sources.map(({ text }) => text),
				signal,
			);
			for (const [index, matches] of found.shapes.entries())
				if (matches.length > 0) shapes.files.push({ source: sources[index] as Source, matches });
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
	if (failed) view.call.notes.add(`The pattern is not ${failed}, so those files were passed over.`);
	shapes.files.sort((a, b) => (a.source.path < b.source.path ? -1 : 1));
	const isMissed = (source: Source) =>
		view.languageOf(source).occurrences || choice.files.some((file) => view.resolve(file) === source.path);
	const missed = [...unparsed].filter(isMissed).map(({ path }) => view.display(path));
	if (missed.length > 0)
		shapes.unparsed = `ast-grep does not parse ${listedInline(missed, 5)}; use find_replace there.`;
	return shapes;
}

async function queryFor(view: View, sample: Source, language: ShapeLanguage, given: string): Promise<Query> {
	const pattern = given.trim();
	if (!language.around) return { language, pattern };
	const [before, after] = language.around;
	const code = createSource(sample.path, before + pattern.replaceAll("$", "_") + after, "utf8", true);
	const [extent] = (await extentsIn(view, code, [{ start: before.length, end: before.length + pattern.length }])) ?? [];
	const isExpression = extent?.type.endsWith("_expression");
	return {
		language,
		pattern: extent && isExpression ? { context: before + pattern + after, selector: extent.type } : pattern,
	};
}

/** Undefined if the file has no grammar. */
export function extentsIn(view: View, source: Source, spans: readonly Span[]): Promise<(Extent | null)[] | undefined> {
	const bare = spans.map(({ start, end }) => ({ start, end }));
	return byGrammar(view, source, (language) =>
		view.workspace.analyzer.request("extents", [language, source.text, bare], { signal: view.signal }),
	);
}
