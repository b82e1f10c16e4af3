// Whether a formatter changed more than layout and imports.
import { isComponent, markupOf } from "../components/markup.ts";
import { parse } from "../syntax/parse.ts";
import { type Essence, plainTokensOf, type Token } from "./essence.ts";
import { go } from "./languages/go.ts";
import { python } from "./languages/python.ts";
import { rust } from "./languages/rust.ts";
import { essenceOf, type LayoutRules } from "./rules.ts";

const RULES: Record<string, LayoutRules> = { python, go, rust };
const READ_BY_COMPILER = ["typescript", "tsx", "javascript", "json"];

export interface Difference {
	what: "code" | "an import" | "a comment";
	/** In the text that the formatter was given. */
	start: number;
}

/** Undefined if `after` is `before` in another layout. Imports and comments may have been added, but none lost. */
export async function changeBeyondLayout(
	path: string,
	language: string,
	before: string,
	after: string,
): Promise<Difference | undefined> {
	if (isComponent(path)) return changeInComponent(path, before, after);
	if (READ_BY_COMPILER.includes(language)) {
		const { ecmascriptEssence } = await import("./languages/ecmascript.ts");
		return changeIn(ecmascriptEssence(path, before), ecmascriptEssence(path, after));
	}
	const rules = RULES[language];
	if (!rules) return changeInCode(plainTokensOf(before), plainTokensOf(after));
	const oldTree = await parse(language, before);
	const newTree = await parse(language, after);
	const isFlat = oldTree.errors.length > 0;
	return changeIn(essenceOf(oldTree, rules, isFlat), essenceOf(newTree, rules, isFlat));
}

function changeIn(old: Essence, fresh: Essence): Difference | undefined {
	return (
		changeInCode(old.code, fresh.code) ??
		firstLost("an import", old.imports, fresh.imports) ??
		firstLost("a comment", old.words, fresh.words)
	);
}

async function changeInComponent(path: string, before: string, after: string): Promise<Difference | undefined> {
	const partsOf = (text: string) => {
		const { code, language, scripts } = markupOf(path, text);
		const isOutsideScripts = (each: Token) =>
			!scripts.some(({ start, end }) => start <= each.start && each.start < end);
		return { code, language, template: plainTokensOf(text).filter(isOutsideScripts) };
	};
	const old = partsOf(before);
	const fresh = partsOf(after);
	const inScripts = await changeBeyondLayout(
		`${path}.${old.language === "tsx" ? "tsx" : "ts"}`,
		old.language,
		old.code,
		fresh.code,
	);
	return inScripts ?? changeInCode(old.template, fresh.template);
}

function changeInCode(old: Token[], fresh: Token[]): Difference | undefined {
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
