// A file's declarations, from the best back end that can give them.

import type { Declaration, Part } from "../../fallback/declarations.ts";
import { hasGrammar } from "../../fallback/heuristics/file-types.ts";
import { isProse } from "../../fallback/heuristics/heuristics.ts";
import { AnalyzerUnavailable } from "../../fallback/process/analyzer.ts";
import { holds } from "../../text/spans.ts";
import { guess } from "./guesses.ts";
import { serverFor, unlessServerFails } from "./server-start.ts";
import { declarationsFromServer } from "./server-symbols.ts";
import type { Place, Source } from "./source.ts";
import type { View } from "./view.ts";

export type BackEnd = "server" | "syntax" | "heuristic";

export interface CodeSymbol extends Declaration {
	source: Source;
	qualifiedName: string;
	backEnd: BackEnd;
}

export interface Outline {
	/** In source order, locals included. */
	symbols: CodeSymbol[];
	backEnd: BackEnd;
}

export function weakest(backEnds: Iterable<BackEnd>, ifNone: BackEnd = "syntax"): BackEnd {
	const used = new Set(backEnds);
	return (["heuristic", "syntax", "server"] as const).find((backEnd) => used.has(backEnd)) ?? ifNone;
}

/** Undefined if the file has no grammar, or if it cannot be used; the reply then says why. */
export async function byGrammar<Result>(
	view: View,
	source: Source,
	ask: (language: string) => Promise<Result>,
): Promise<Result | undefined> {
	const language = view.languageId(source);
	if (language === undefined || !hasGrammar(language)) return undefined;
	try {
		return await ask(language);
	} catch (error) {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
		view.call.warnings.add(`The ${language} grammar could not be used: ${error.message}`);
		return undefined;
	}
}

export function outlineOf(view: View, source: Source): Promise<Outline> {
	return view.memo(`outline ${source.path}`, async () => {
		const [declarations, backEnd] = await declarationsOf(view, source);
		const symbols = declarations.map((declaration) => {
			const qualifiedName = [...declaration.container, declaration.name].join(".");
			return { ...declaration, source, qualifiedName, backEnd };
		});
		return { symbols, backEnd };
	});
}

// A source lives on, from call to call, for as long as its file stays the same.
const parsedDeclarations = new WeakMap<Source, { language: string; declarations: Declaration[] }>();

/** The grammar comes first: it needs no server start, and servers' ranges leave out modifiers or take in comments. */
async function declarationsOf(view: View, source: Source): Promise<[Declaration[], BackEnd]> {
	const { analyzer } = view.workspace;
	const parse = async (language: string) => {
		const known = parsedDeclarations.get(source);
		const declarations =
			known?.language === language
				? known.declarations
				: await analyzer.declarations(language, source.text, view.signal);
		parsedDeclarations.set(source, { language, declarations });
		return declarations;
	};
	const parsed = await byGrammar(view, source, parse);
	if (parsed) return [parsed, "syntax"];
	const answered = await unlessServerFails(view, async () => {
		const link = await serverFor(view, source);
		return link && declarationsFromServer(source, await link.server.symbols(link.document(source), view.signal));
	});
	if (answered) return [answered, "server"];
	return [isProse(source.path) ? [] : await guess(view, "guessDeclarations", source.path, source.text), "heuristic"];
}

export const firstPart = ({ parts }: Declaration): Part => parts[0] as Part;

/** The symbol's parts, grouped where they follow each other. A prototype may stand far above its definition. */
export function runsOf({ source, parts }: Pick<CodeSymbol, "source" | "parts">): Part[][] {
	const runs: Part[][] = [];
	for (const part of parts) {
		const last = runs.at(-1);
		const between = source.text.slice(last?.at(-1)?.end ?? 0, part.commentStart);
		if (last && between.replace(/\/\*[\s\S]*?\*\/|(\/\/|#|--).*/g, "").trim() === "") last.push(part);
		else runs.push([part]);
	}
	return runs;
}

/** The run that has the body, or else the first. */
export function extentOf(symbol: CodeSymbol): Place {
	const runs = runsOf(symbol);
	const run = (runs.find((parts) => parts.some(({ body }) => body)) ?? runs[0]) as Part[];
	return { source: symbol.source, start: (run[0] as Part).start, end: (run.at(-1) as Part).end };
}

export function namesOf({ source, parts }: CodeSymbol): Place[] {
	return parts.map(({ name }) => ({ source, ...name }));
}

/** The symbol whose name stands at a place. */
export async function symbolNamedAt(view: View, { source, start }: Place): Promise<CodeSymbol | undefined> {
	const { symbols } = await outlineOf(view, source);
	return symbols.find(({ parts }) => parts.some(({ name }) => holds(name, { start })));
}

/** The symbols that hold a place, outermost first. */
export async function symbolsAround(view: View, { source, start }: Place): Promise<CodeSymbol[]> {
	const { symbols } = await outlineOf(view, source);
	return symbols.filter(({ parts }) => parts.some((part) => holds(part, { start })));
}

export async function classAround(view: View, place: Place): Promise<CodeSymbol | undefined> {
	return (await symbolsAround(view, place)).findLast(({ kind }) => kind === "class");
}

export async function symbolIn(view: View, source: Source, qualifiedName: string): Promise<CodeSymbol | undefined> {
	return (await outlineOf(view, source)).symbols.find((symbol) => symbol.qualifiedName === qualifiedName);
}
