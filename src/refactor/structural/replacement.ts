// A pattern and its replacement, read for one language and for the lists that a match leaves empty.
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import { placeholdersIn, withAllNamed } from "../../../fallback/shapes/patterns.ts";
import { covering } from "../../../fallback/syntax/node.ts";
import type { Span } from "../../../text/lines.ts";
import { askGrammar, extentsIn, fragmentOf, withEmptyList } from "../../code/shapes.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { commonTokens, type Token, tokensOf } from "./tokens.ts";

export interface Fragment {
	text: string;
	tokens: Token[];
	strings: Span[];
}

export interface Rule {
	pattern: Fragment;
	template: Fragment;
	/** For a token of the template, the one of the pattern that it continues. */
	origins: Map<number, number>;
	/** The other way round. */
	successors: Map<number, number>;
	/** A semicolon after the template would end its statement, and not be one of its own. */
	takesSemicolon: boolean;
}

/** The blanks before a token. The index after the last token stands for the end. */
export const spaceBefore = ({ text, tokens }: Fragment, index: number): string =>
	text.slice(tokens[index - 1]?.end ?? 0, tokens[index]?.start);

export function isInString({ tokens, strings }: Fragment, index: number): boolean {
	const [previous, next] = tokens.slice(Math.max(0, index - 1), index + 1);
	return previous !== undefined && next !== undefined && !!covering(strings, { start: previous.start, end: next.end });
}

export class Replacement {
	readonly #view: View;
	readonly #pattern: string;
	readonly #template: string;
	readonly #lists: string[];
	readonly #rules = new Map<string, Promise<Rule>>();

	constructor(view: View, pattern: string, template: string) {
		this.#view = view;
		this.#pattern = withAllNamed(pattern.trim());
		this.#template = template.trim();
		this.#lists = placeholdersIn(this.#pattern).flatMap(({ name, isList }) => (isList ? name : []));
	}

	/** `captures` lacks the lists that are empty. */
	ruleFor(source: Source, captures: Shape["captures"]): Promise<Rule> {
		const empty = this.#lists.filter((name) => !captures[name]);
		const key = [this.#view.languageId(source), ...empty].join();
		const rule = this.#rules.get(key) ?? this.#read(source, empty);
		this.#rules.set(key, rule);
		return rule;
	}

	async #read(like: Source, empty: readonly string[]): Promise<Rule> {
		const pattern = await this.#fragment(like, this.#pattern, empty);
		const template = await this.#fragment(like, this.#template, empty);
		const origins = commonTokens(pattern.tokens, template.tokens);
		const successors = new Map([...origins].map(([fresh, old]) => [old, fresh]));
		return { pattern, template, origins, successors, takesSemicolon: await this.#takesSemicolon(like, template) };
	}

	async #fragment(like: Source, code: string, empty: readonly string[]): Promise<Fragment> {
		let text = code;
		for (const name of empty) text = await withEmptyList(this.#view, like, text, name);
		const literals = (await askGrammar(this.#view, fragmentOf(like, text), "literals")) ?? NO_LITERALS;
		const bound = new Set(placeholdersIn(this.#pattern).map(({ name }) => name));
		const holes = placeholdersIn(text).filter(({ name }) => bound.has(name));
		return { text, tokens: tokensOf(text, { start: 0, end: text.length }, literals, holes), strings: literals.strings };
	}

	async #takesSemicolon(like: Source, { text, tokens }: Fragment): Promise<boolean> {
		const last = tokens.findLast(({ isComment }) => !isComment);
		if (!last || last.text === ";") return false;
		if (last.text !== "}") return true;
		const semicolon = { start: text.length, end: text.length + 1 };
		const [extent] = (await extentsIn(this.#view, fragmentOf(like, `${text};`), [semicolon])) ?? [];
		return extent?.type !== "empty_statement";
	}
}

export const NO_LITERALS = { comments: [], strings: [] };
