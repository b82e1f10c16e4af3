// Where each language's grammar is described. The languages that have a folder of their own hand theirs in.
import type { Grammar } from "./grammar.ts";

/** By language, the address of a module that exports its `grammar`. */
export type GrammarModules = Record<string, string>;

let handedIn: GrammarModules = {};

export function useGrammars(modules: GrammarModules): void {
	handedIn = modules;
}

export async function loadGrammar(language: string): Promise<Grammar> {
	const address = handedIn[language] ?? new URL(`../grammars/${language}.ts`, import.meta.url).href;
	return (await import(address)).grammar;
}
