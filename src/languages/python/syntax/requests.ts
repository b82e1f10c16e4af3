// What the parser's process can be asked about a Python module.
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";
import { dictionaryAt, firstArgumentOf, keyFactsAt } from "./dictionaries.ts";
import { pythonFacts } from "./facts.ts";
import { pythonInterface } from "./interface.ts";
import { typedData } from "./outside-data.ts";
import { typeCommentOf } from "./type-comments.ts";
import { waitingFacts } from "./waiting.ts";

export { tidyParentheses } from "./parentheses.ts";

export const facts = async (text: string) => pythonFacts(await parse("python", text));
export const waiting = async (text: string) => waitingFacts(await parse("python", text));
export const typesOfData = async (text: string) => typedData(await parse("python", text));
export const moduleInterface = async (text: string, isPackage: boolean) =>
	pythonInterface(await parse("python", text), isPackage);

export async function keyFacts(text: string, words: Span[]) {
	const tree = await parse("python", text);
	return words.map((word) => keyFactsAt(tree, word));
}

export async function dictionaries(text: string, spans: Span[]) {
	const tree = await parse("python", text);
	return spans.map((span) => dictionaryAt(tree, span));
}

export const firstArgument = async (text: string, method: Span) => firstArgumentOf(await parse("python", text), method);

export const typeComment = async (text: string, name: Span) => typeCommentOf(await parse("python", text), name);
