// What the child can be asked. Each entry imports its own code, so a new kind costs the others nothing.

import type { Span } from "../../text/lines.ts";
import type { Splice } from "../../text/splices.ts";
import { isComponent } from "../components/markup.ts";
import type { Overlay } from "../modules/typescript/resolution.ts";
import type { Part } from "../syntax/ancestry.ts";

const parse = async (language: string, text: string) => (await import("../syntax/parse.ts")).parse(language, text);

export const requests = {
	async declarations(language: string, text: string) {
		return (await import("../syntax/outline.ts")).declarationsOf(await parse(language, text));
	},
	async occurrences(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/occurrences.ts")).occurrencesAt(await parse(language, text), spans);
	},
	async sites(language: string, text: string, spans: Span[]) {
		return (await import("../syntax/sites.ts")).sitesAt(await parse(language, text), spans);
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
	async importRuns(language: string, text: string) {
		return (await import("../syntax/import-runs.ts")).importRunsOf(await parse(language, text));
	},
	async changeBeyondLayout(path: string, language: string, before: string, after: string) {
		return (await import("../formatting/compare.ts")).changeBeyondLayout(path, language, before, after);
	},
	async guessDeclarations(path: string, text: string) {
		return (await import("../heuristics/heuristics.ts")).guessDeclarations(path, text);
	},
	async guessOccurrences(path: string, text: string, spans: Span[]) {
		return (await import("../heuristics/heuristics.ts")).guessOccurrences(path, text, spans);
	},
	async typescriptFacts(path: string, text: string) {
		if (isComponent(path)) return (await import("../components/facts.ts")).componentFacts(path, text);
		return (await import("../modules/typescript/facts.ts")).typescriptFacts(path, text);
	},
	async typescriptInterface(path: string, text: string) {
		return (await import("../modules/typescript/interface.ts")).typescriptInterface(path, text);
	},
	async pythonInterface(text: string) {
		return (await import("../modules/python/interface.ts")).pythonInterface(await parse("python", text));
	},
	async keyFacts(path: string, text: string, offsets: number[]) {
		return (await import("../modules/typescript/keys.ts")).keyFacts(path, text, offsets);
	},
	async resolveSpecifiers(id: number, overlay: Overlay | null, asked: [string, string][]) {
		return (await import("../modules/typescript/resolution.ts")).resolveSpecifiers(id, overlay, asked);
	},
	async builtPaths(language: string, text: string) {
		return (await import("../modules/paths/facts.ts")).builtPathsOf(language, await parse(language, text));
	},
	async builtLookups(language: string, text: string) {
		return (await import("../modules/lookups/facts.ts")).builtLookupsOf(language, await parse(language, text));
	},
	async pythonFacts(text: string) {
		return (await import("../modules/python/facts.ts")).pythonFacts(await parse("python", text));
	},
	async goFacts(text: string) {
		return (await import("../modules/go/facts.ts")).goFacts(await parse("go", text));
	},
	async rustFacts(text: string) {
		return (await import("../modules/rust/items.ts")).rustFacts(await parse("rust", text));
	},
	async javaFacts(text: string) {
		return (await import("../modules/java/facts.ts")).javaFacts(await parse("java", text));
	},
	async preprocessorFacts(text: string) {
		return (await import("../modules/c/facts.ts")).preprocessorFacts(text);
	},
	async margins(language: string, text: string, after: number) {
		return (await import("../syntax/margins.ts")).marginsOf(language, await parse(language, text), after);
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
