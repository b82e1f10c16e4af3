import type { Dialect } from "./dialect.ts";
import { type Masked, mask } from "./mask.ts";

export interface Source extends Masked {
	text: string;
	dialect: Dialect;
	/** At an opening bracket, the offset after its partner; otherwise, or if it has none, 0. */
	after: Int32Array;
	/** At each offset, where its line starts. */
	lineStarts: Int32Array;
	isBalanced: boolean;
	/** Steps that searches may still take. Running out ends the outline, which keeps odd texts linear too. */
	budget: number;
}

const STEPS_PER_CHARACTER = 12;
/** No rule looks further into a statement than this. */
export const WINDOW = 240;

export function readSource(text: string, dialect: Dialect): Source {
	const masked = mask(text, dialect.literals);
	const { code } = masked;
	const after = new Int32Array(code.length + 1);
	const lineStarts = new Int32Array(code.length + 1);
	const open: number[] = [];
	let braces = 0;
	let lineStart = 0;
	let isBalanced = true;
	for (let at = 0; at <= code.length; at++) {
		const character = code[at];
		lineStarts[at] = lineStart;
		if (character === "\n") lineStart = at + 1;
		else if (character === "(" || character === "[") open.push(at);
		else if (character === "{") braces += Math.sign(open.push(at));
		else if (character === ")" || character === "]") {
			if (code[open.at(-1) ?? -1] === (character === ")" ? "(" : "[")) after[open.pop() as number] = at + 1;
		} else if (character === "}" && braces === 0) isBalanced = false;
		else if (character === "}") {
			// A stray parenthesis must not cost a block its end.
			while (code[open.at(-1) as number] !== "{") open.pop();
			after[open.pop() as number] = at + 1;
			braces--;
		}
	}
	isBalanced &&= braces === 0;
	const budget = 100_000 + STEPS_PER_CHARACTER * text.length;
	return { ...masked, text, dialect, after, lineStarts, isBalanced, budget };
}

export const isOpener = (character?: string) => character === "(" || character === "[" || character === "{";
export const isCloser = (character?: string) => character === ")" || character === "]" || character === "}";
const isBlank = (character?: string) => character === " " || character === "\t" || character === "\f";

/** How many `<` of type arguments are open after the character at `at`. One that compares has a space before it. */
export function anglesAfter(code: string, at: number, open: number): number {
	if (code[at] === "<") return open + Number(/^\w<(?![<=\d])/.test(code.slice(at - 1, at + 2)));
	return code[at] === ">" && open > 0 && code[at - 1] !== "=" && code[at - 1] !== "-" ? open - 1 : open;
}

/** The next code on this line, or the line's end. */
export function skipBlanks(source: Source, from: number): number {
	let at = from;
	while (isBlank(source.code[at])) at++;
	source.budget -= (at - from) >> 2;
	return at;
}

/** The next code on any line, or the text's end. */
export function skipSpace(source: Source, from: number): number {
	let at = from;
	while (isBlank(source.code[at]) || source.code[at] === "\n") at++;
	source.budget -= (at - from) >> 2;
	return at;
}

/** The end of the last code before `from`. */
export function trimBack({ code }: Source, from: number): number {
	let at = from;
	while (isBlank(code[at - 1]) || code[at - 1] === "\n") at--;
	return at;
}

/** The width of the indentation of the line that holds `at`. A tab goes to the next multiple of eight. */
export function indentAt({ plain, lineStarts }: Source, at: number): number {
	let width = 0;
	for (let next = lineStarts[at] ?? 0; isBlank(plain[next]) && width < 400; next++) {
		width += plain[next] === "\t" ? 8 - (width % 8) : 1;
	}
	return width;
}

export function startsLine(source: Source, at: number): boolean {
	return trimBack(source, at) <= (source.lineStarts[at] ?? 0);
}

/** The code from `at` to the end of its line, within the window. */
export function lineFrom({ code }: Source, at: number): string {
	const window = code.slice(at, at + WINDOW);
	const end = window.indexOf("\n");
	return end < 0 ? window : window.slice(0, end);
}
