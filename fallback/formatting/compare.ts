// Whether a formatter changed more than layout and imports.
import { hasGrammar } from "../heuristics/file-types.ts";
import { parse } from "../syntax/parse.ts";
import { type Essence, plainTokensOf, type Token } from "./essence.ts";
import { essenceOf } from "./rules.ts";

export interface Difference {
	what: "code" | "an import" | "a comment";
	/** In the text that the formatter was given. */
	start: number;
}

/** Undefined if `after` is `before` in another layout. Imports and comments may have been added, but none lost. */
export async function changeBeyondLayout(
	language: string,
	before: string,
	after: string,
): Promise<Difference | undefined> {
	const oldTree = hasGrammar(language) ? await parse(language, before) : undefined;
	const rules = oldTree?.grammar.formatting;
	if (!oldTree || !rules) return changeInCode(plainTokensOf(before), plainTokensOf(after));
	const newTree = await parse(language, after);
	const isFlat = oldTree.errors.length > 0;
	return changeIn(essenceOf(oldTree, rules, isFlat), essenceOf(newTree, rules, isFlat));
}

export function changeIn(old: Essence, fresh: Essence): Difference | undefined {
	return (
		changeInCode(old.code, fresh.code) ??
		firstLost("an import", old.imports, fresh.imports) ??
		firstLost("a comment", old.words, fresh.words)
	);
}

export function changeInCode(old: Token[], fresh: Token[]): Difference | undefined {
	const changed = old.find(({ text }, index) => text !== fresh[index]?.text);
	if (!changed && old.length === fresh.length) return undefined;
	return { what: "code", start: (changed ?? old.at(-1))?.start ?? 0 };
}

function firstLost(what: Difference["what"], old: Token[], fresh: Token[]): Difference | undefined {
	const counts = new Map<string, number>();
	for (const { text } of fresh) counts.set(text, (counts.get(text) ?? 0) + 1);
	for (const { text, start } of old) {
		const left = counts.get(text) ?? 0;
		if (left === 0) return { what, start };
		// A sorter drops an import that is there twice.
		if (what !== "an import") counts.set(text, left - 1);
	}
	return undefined;
}
