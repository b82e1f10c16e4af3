// How a language is described to the heuristics.
import type { Kind } from "../declarations.ts";

/** A `scope` holds members and declares nothing itself. A `group` is `const (…)`, or a section of one kind. */
export type HeadKind = Kind | "scope" | "group";

/** One way to begin a declaration. It is tried on masked code, after decorators and modifiers. */
export interface Rule {
	/** Ends with the name, or looks ahead from there. Groups: `name`, and maybe `owner` and `keyword`. */
	pattern: RegExp;
	/** Without it, the keyword decides. */
	kind?: HeadKind;
	/** `type`: only among a type's members. `member`: there, or at the top. `top`: not in a type or a function. */
	place?: "type" | "member" | "top";
	/** Looks like a call unless a body follows, or a return type comes before. */
	isBare?: boolean;
	/** Only the first of a name in a scope declares it. */
	isAssignment?: boolean;
}

export interface Dialect {
	blocks: "braces" | "indent" | "end";
	/** Keys of `LITERALS`, separated by spaces. */
	literals: string;
	rules: Rule[];
	/** For `end` blocks: lines that open one, and lines that close one. Used where indentation does not tell. */
	opens?: RegExp;
	closes?: RegExp;
	/** Lines that go on with a declaration although they are not indented under it. */
	continues?: RegExp;
	/** `[Name]` before a declaration is an attribute. */
	hasBracketAttributes?: boolean;
	/** A word alone on its line starts a section of types, constants or variables. */
	hasSections?: boolean;
	/** Successive clauses of one name are one function. */
	hasClauses?: boolean;
	/** `@word` is a keyword or a value, not a decorator, and no word is a modifier. */
	hasNoPrefixes?: boolean;
	/** Where quoting is too free to follow: text that, inside a function, shows that its end was missed. */
	overrun?: RegExp;
	/** A function with no `end` runs up to the next one. */
	mayOmitEnd?: boolean;
}

const KEYWORDS: Record<HeadKind, string> = {
	function: "",
	method: "",
	property: "property",
	class: "class struct structure record object actor union contract library message input exception",
	interface: "interface trait protocol mixin service role defprotocol",
	enum: "enum",
	type: "type typealias newtype data alias scalar",
	module: "module namespace mod package program defmodule submodule",
	constant: "const constant val",
	variable: "var let variable dim local static our my",
	scope: "impl extension extend defimpl",
	group: "",
};
const KINDS = new Map(
	Object.entries(KEYWORDS).flatMap(([kind, words]) => words.split(" ").map((word) => [word, kind as HeadKind])),
);

export function kindOfKeyword(keyword: string): HeadKind {
	return KINDS.get(keyword.toLowerCase()) ?? "function";
}

const WORD = "[A-Za-z_$\\u00aa-\\uffff][\\w$\\u00aa-\\uffff]*";

/** In the pattern, `WORD` is an identifier, `NAME` the declared one, and a space any run of blanks. */
export function rule(kind: HeadKind | undefined, pattern: RegExp, more?: Partial<Rule>): Rule {
	const source = pattern.source
		.replaceAll("NAME", "(?<name>WORD)")
		.replaceAll("WORD", `(?:${WORD})`)
		.replace(/ \?/g, "[\\x20\\t]*")
		.replace(/ /g, "[\\x20\\t]+");
	return { kind, pattern: new RegExp(`^(?:${source})`, `d${pattern.flags}`), ...more };
}

/** `keyword Owner.name`, with what may stand between the two: `<T>`, a `*` or a `!`. */
export function keywords(words: string, flags = "", name = "WORD"): Rule {
	const keyword = `(?<keyword>${words.replaceAll(" ", "|")})(?: (?:class|struct|rec|mut)(?= WORD))?`;
	const gap = "(?: ?<[^()=\\n]*?> ?| ?[*!] ?| )";
	const owner = "(?:(?<owner>WORD(?:(?:\\.|::)WORD)*)(?:<[\\w,?\\x20]*>)?(?:\\.|::|:(?=WORD\\()))?";
	return rule(undefined, new RegExp(`${keyword}${gap}${owner}(?<name>${name})`, flags));
}
