// Macros that stand where the grammar allows no name. They are told by their spelling and their neighbours.

import { blankSpans, type Hidden } from "../../../../fallback/syntax/hidden.ts";
import { hideDirectives } from "../../../../fallback/syntax/preprocessor.ts";
import type { Span } from "../../../../text/lines.ts";
import { countBefore } from "../../../../text/spans.ts";

/** Comments, then raw and ordinary strings, and characters. */
export const LITERALS =
	/\/\/(?:\\\r?\n|.)*|\/\*[\s\S]*?\*\/|\b(?:u8|[uUL])?R"([^\s()\\]{0,16})\([\s\S]*?\)\1"|"(?:[^"\\\n]|\\\r?[\s\S])*"|(?<!\b\d\w{0,20})'(?:[^'\\\n]|\\.){1,10}'/g;
const TOKEN = /[\p{ID_Continue}$]+|"+|::|->|\S/gu;
const MACRO = /^(?:_*[A-Z][A-Z\d_]+|__\w+|_[A-Z]\w*_|\w*[A-Z_]_[A-Z]{3}[A-Z\d_]*|[A-Z][a-z]*_[A-Z\d_]{3,}|_Complex)$/;
const LOWER_CASE_CALL = /for_?each|^va_arg$|_of$|_entry$/i;
const LOWER_CASE_WORD = /^local$|\w(?:inline|_const)$/;
const QUALIFIER =
	/^(?:const|volatile|static|extern|inline|virtual|explicit|friend|constexpr|consteval|mutable|register|typedef|typename|thread_local)$/;
const TYPE = /^(?:void|char|short|int|long|float|double|signed|unsigned|bool|auto)$/;
const TAG = /^(?:struct|class|union|enum|namespace)$/;
const KEYWORD =
	/^(?:if|else|for|while|do|switch|case|default|return|goto|break|continue|sizeof|new|delete|throw|try|using|template|operator|public|private|protected|requires|concept|decltype|static_assert|co_\w+|and|or|not)$/;
const ATTRIBUTE =
	/API|EXPORT|INLINE|CONSTEXPR|DEPRECATED|NODISCARD|NORETURN|UNUSED|ATTR|EXTERN$|STATIC$|^__(?!BEGIN|END)/i;
const ASSEMBLY = /^__(?:asm(?:__)?|volatile__)$/;

interface Token extends Span {
	text: string;
	/** For `(`: the index of its partner. */
	close?: number;
	/** For `)`: the token before its partner. */
	callee?: string;
}

/** A name with its arguments, if it has any. */
interface MacroUse {
	name: string;
	inside?: Token[];
	/** The nearest first, without what is hidden. */
	before: (Token | undefined)[];
	after: string[];
	/** Line breaks between it and the next token. */
	breaks: number;
	/** The next word names a class, so it may be a constructor. */
	precedesClass: boolean;
}

export function hide(text: string): { visible: string; hidden: Hidden[] } {
	const { visible, hidden, code } = hideDirectives(text, LITERALS);
	const tokens = tokensOf(code);
	const classes = new Set(code.match(/(?<=\b(?:class|struct) (?:\w+ )?)\w+(?=\s*(?:[{:]|final))/g));
	const macros: Hidden[] = [];
	const kept: Token[] = [];
	for (let index = 0; index < tokens.length; index++) {
		const token = tokens[index] as Token;
		const close = tokens[index + 1]?.close;
		const last = close ?? index;
		const { end } = tokens[last] as Token;
		const isCandidate = MACRO.test(token.text) || (close ? LOWER_CASE_CALL : LOWER_CASE_WORD).test(token.text);
		const type =
			isCandidate &&
			!classes.has(token.text) &&
			classify({
				name: token.text,
				inside: close === undefined ? undefined : tokens.slice(index + 2, Math.min(close, index + 500)),
				before: [kept.at(-1), kept.at(-2)],
				precedesClass: classes.has(tokens[last + 1]?.text ?? ""),
				after: tokens.slice(last + 1, last + 40).map((next) => next.text),
				breaks: text.slice(end, tokens[last + 1]?.start).split("\n").length - 1,
			});
		if (!type || type === "macro_arguments") kept.push(token);
		if (!type) continue;
		const isType = type === "macro_arguments" && isName(tokens[last + 1]?.text);
		const inset = type === "macro_arguments" && !isType ? 1 : 0;
		const start = type === "macro_arguments" ? (tokens[index + 1] as Token).start + inset : token.start;
		if (inset) kept.push({ ...(tokens[last] as Token), callee: token.text });
		macros.push({ type, start, end: end - inset, children: literalsIn(text, start, end - inset) });
		index = last;
	}
	const holdsDirective = ({ start, end }: Span) => countBefore(hidden, start) < countBefore(hidden, end);
	return { visible: blankSpans(visible, macros), hidden: [...hidden, ...macros.filter((one) => !holdsDirective(one))] };
}

function literalsIn(text: string, start: number, end: number): Hidden[] {
	return [...text.slice(start, end).matchAll(LITERALS)].map(({ 0: match, index }) => ({
		type: match.startsWith("/") ? "macro_comment" : "string_literal",
		start: start + index,
		end: start + index + match.length,
	}));
}

function tokensOf(code: string): Token[] {
	const tokens: Token[] = [];
	const open: number[] = [];
	for (const { 0: text, index } of code.matchAll(TOKEN)) {
		const token: Token = { text, start: index, end: index + text.length };
		if (text === "(") open.push(tokens.length);
		const partner = text === ")" ? open.pop() : undefined;
		if (partner !== undefined) {
			(tokens[partner] as Token).close = tokens.length;
			token.callee = tokens[partner - 1]?.text;
			if (tokens.slice(Math.max(0, partner - 4), partner).some((one) => one.text === "operator")) token.callee = "call";
		}
		tokens.push(token);
	}
	return tokens;
}

function isWord(text = ""): boolean {
	return /^[\p{ID_Start}_$]/u.test(text);
}

function isName(text = ""): boolean {
	return isWord(text) && !QUALIFIER.test(text) && !TYPE.test(text) && !TAG.test(text) && !KEYWORD.test(text);
}

/** An attribute belongs to the declaration that it stands in or before; a statement stands alone. */
function classify(use: MacroUse): "macro_attribute" | "macro_statement" | "macro_arguments" | undefined {
	const { name, inside, before, after, breaks } = use;
	const [previous = ";", next = "}"] = [before[0]?.text, after[0]];
	const startsStatement = /^[;{}:]$/.test(previous);
	if (/for_?each/i.test(name) && inside)
		return startsStatement && (next === "{" || isWord(next)) ? "macro_statement" : undefined;
	if (isSuffix(use)) return "macro_attribute";
	if (ASSEMBLY.test(name)) return undefined;
	const followsType = TYPE.test(previous) || isName(previous) || /^[*&]$/.test(previous);
	// A function whose own name looks like a macro, or a macro that spells name and parameters: `int F(f, (int a));`.
	if (followsType && inside && (MACRO.test(next) || next === ";") && !/attr|declspec/i.test(name)) {
		return inside.some((one, index) => one.text === "," && inside[index + 1]?.text === "(")
			? "macro_arguments"
			: undefined;
	}
	if (previous.startsWith('"') && !inside && /^[",);]/.test(next)) return "macro_attribute";
	if (previous === "(" && /^\* \w+ \) \(/.test(after.join(" "))) return "macro_attribute";
	const isReturnType = isName(next) && !MACRO.test(next) && !startsDeclaration(after) && !use.precedesClass;
	const standsAlone =
		breaks > 0 && (isWord(next) || /^[~[]$/.test(next) || (next === "}" && (previous !== "{" || inside)));
	if (startsStatement && standsAlone && !(isReturnType && breaks === 1)) {
		return breaks === 1 && ATTRIBUTE.test(name) && next !== "}" ? "macro_attribute" : "macro_statement";
	}
	if (TAG.test(previous)) {
		const isHead = isName(next) && next !== "final" && (previous === "class" || /^([{:<]|final)$/.test(after[1] ?? ""));
		if (isHead || (inside && (next === "{" || isName(next)))) return "macro_attribute";
	} else if (!KEYWORD.test(previous) && startsDeclaration(after)) return "macro_attribute";
	if (followsType && (isName(next) || next === "operator" || (next === "*" && !/^[*&]$/.test(previous))))
		return "macro_attribute";
	if (!inside?.length) return undefined;
	if (isName(next) && (startsStatement || QUALIFIER.test(previous))) return "macro_arguments";
	if (startsStatement && next === "{" && inside.some(({ text }) => /^["\d]/.test(text))) return "macro_arguments";
	const isDeclared = followsType || previous === "::" || previous === ">" || next === "{";
	return !isDeclared && takesNoExpressions(inside) ? "macro_arguments" : undefined;
}

/** After a declarator: `f(void) NOTHROW;`, `int a UNUSED;`. */
function isSuffix({ inside, before: [previous, earlier], after: [next = ""], name }: MacroUse): boolean {
	if (!previous || !(/^([;{,=:)]|->|const|override|noexcept|final|requires)$/.test(next) || MACRO.test(next)))
		return false;
	const endsParameters = (token?: Token) => token?.callee === ")" || isName(token?.callee);
	if (endsParameters(previous)) return previous.callee !== ")" || /^__|ATTR/.test(name);
	if (/^(noexcept|override|final)$/.test(previous.text)) return true;
	if (previous.text === "const") return endsParameters(earlier);
	if (previous.text === "]") return earlier?.text !== "[" && earlier?.text !== "]";
	if (previous.text === "}") return /PACKED|ALIGN|^__attribute/i.test(name);
	if (earlier?.text === "namespace") return isName(previous.text) && inside !== undefined;
	const type = earlier?.text ?? "";
	return isName(previous.text) && (TYPE.test(type) || isName(type) || type === "*");
}

/** Whether the words hold a type and a name of their own, so that the macro before them is neither. */
function startsDeclaration(words: string[]): boolean {
	const [first = ""] = words;
	if (first === "const" || first === "volatile") return startsDeclaration(words.slice(1));
	if (QUALIFIER.test(first) || TYPE.test(first) || TAG.test(first) || /^(template|using|decltype)$/.test(first))
		return true;
	if (first === "~") return words[2] === "(";
	if (!isName(first)) return false;
	const rest = words.slice(1).join(" ");
	return /^(?::: \w+ |< [^;{}()]*?> (?![>,]))*(?:[*&] )*[A-Za-z_]/.test(rest);
}

/** Types, statements, bare operators and empty arguments are for macros only. */
function takesNoExpressions(inside: Token[]): boolean {
	return inside.some(({ text }, index) => {
		const next = inside[index + 1]?.text ?? ",";
		const isOpen = /^[*&<>=,]$/.test(text) && next === ",";
		return isOpen || text === ";" || TYPE.test(text) || TAG.test(text) || (isWord(text) && isWord(next));
	});
}
