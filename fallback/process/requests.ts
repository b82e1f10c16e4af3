// What the child can be asked. Each entry imports its own code, so a new kind costs the others nothing.

import type { Span } from "../../text/lines.ts";
import type { Splice } from "../../text/splices.ts";
import type { Part } from "../syntax/ancestry.ts";

const parse = async (language: string, text: string) => (await import("../syntax/parse.ts")).parse(language, text);

export const requests = {
	/** For a language's own code, of which this process knows only the address. */
	async callExport(url: string, name: string, inputs: unknown[]): Promise<unknown> {
		return (await import(url))[name](...inputs);
	},
	async declarations(language: string, text: string) {
		return (await import("../syntax/outline.ts")).declarationsOf(await parse(language, text));
	},
	async occurrences(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/occurrences.ts")).occurrencesAt(await parse(language, text), spans);
	},
	async sites(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/sites.ts")).sitesAt(await parse(language, text), spans);
	},
	async flow(language: string, text: string) {
		const tree = await parse(language, text);
		const { FlowBuilder } = await import("../syntax/flow/builder.ts");
		return tree.grammar.flow && new FlowBuilder(tree, tree.grammar.flow).build();
	},
	async extents(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/extents.ts")).extentsAt(await parse(language, text), spans);
	},
	async literals(language: string, text: string) {
		return (await import("../syntax/literals.ts")).literalsOf(await parse(language, text));
	},
	async parentheses(language: string, text: string) {
		return (await import("../syntax/literals.ts")).parenthesesOf(await parse(language, text));
	},
	async folds(language: string, text: string) {
		return (await import("../syntax/folds.ts")).foldsOf(language, text);
	},
	async ancestries(language: string, text: string, parts: Part[]) {
		return (await import("../syntax/ancestry.ts")).ancestriesOf(await parse(language, text), parts);
	},
	async statements(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/statements.ts")).statementsAround(await parse(language, text), spans);
	},
	async separators(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/statements.ts")).separatorsBefore(await parse(language, text), spans);
	},
	async neighbours(language: string, text: string, splices: Splice[]) {
		return (await import("../syntax/neighbours.ts")).protectNeighbours(language, text, splices);
	},
	async macros(language: string, text: string) {
		return (await import("../syntax/macros.ts")).openMacros(language, text);
	},
	async importRuns(language: string, text: string) {
		return (await import("../syntax/import-runs.ts")).importRunsOf(await parse(language, text));
	},
	async changeBeyondLayout(language: string, before: string, after: string) {
		return (await import("../formatting/compare.ts")).changeBeyondLayout(language, before, after);
	},
	async guessDeclarations(path: string, text: string) {
		return (await import("../heuristics/heuristics.ts")).guessDeclarations(path, text);
	},
	async guessOccurrences(path: string, text: string, spans: Span[]) {
		return (await import("../heuristics/heuristics.ts")).guessOccurrences(path, text, spans);
	},
	async builtPaths(language: string, text: string) {
		return (await import("../syntax/paths/facts.ts")).builtPathsOf(await parse(language, text));
	},
	async builtLookups(language: string, text: string) {
		return (await import("../syntax/lookups/facts.ts")).builtLookupsOf(await parse(language, text));
	},
	async margins(language: string, text: string, after: number) {
		return (await import("../syntax/margins.ts")).marginsOf(await parse(language, text), after);
	},
	async problems(language: string, text: string) {
		return (await import("../syntax/problems.ts")).problemsOf(await parse(language, text));
	},
	async multilineStrings(language: string, text: string) {
		return (await import("../syntax/strings.ts")).multilineStringsOf(await parse(language, text));
	},
};

export type RequestKind = keyof typeof requests;
export type Inputs<K extends RequestKind> = Parameters<(typeof requests)[K]>;
export type Result<K extends RequestKind> = Awaited<ReturnType<(typeof requests)[K]>>;
