// The imports of a script that other text holds: a string, a shell command, a Makefile.
//     run(["python", "-c", "from shop.tax import levy; levy()"])
import type { Span } from "../../text/lines.ts";

/** How far an import may reach to either side of a name that it takes. */
const REACH = 600;
const OPENING_WORD = /\b(?:from|import|require|const|let|var)\b/g;
const LOADING_WORD = /\b(?:import|require)\b/;
/** `from shop import levy` has two opening words, and so has `const { levy } = require("shop")`. */
const MOST_OPENING_WORDS = 2;
const HOLE = /\$\{(?:[^{}]|\{[^{}]*\})*\}/g;

/** What stands in a statement for each character of a part that is filled in at run time. */
export const UNKNOWN = "§";

export interface Statement {
	/** Its offset in the text that holds it. */
	start: number;
	/** Without escapes, and with each character at its old offset. */
	code: string;
}

/** The statements that may be an import of the word, longest first. Only a parser can tell whether one is. */
export function possibleImportsAround(text: string, word: Span): Statement[] {
	const from = Math.max(0, word.start - REACH);
	const code = unescaped(text.slice(from, word.end + REACH));
	const wordStart = word.start - from;
	const openings = [...code.slice(0, wordStart).matchAll(OPENING_WORD)].slice(-MOST_OPENING_WORDS);
	return openings
		.map(({ index }) => ({ start: from + index, code: code.slice(index, endOfStatement(code, index)) }))
		.filter((statement) => statement.start + statement.code.length >= word.end && LOADING_WORD.test(statement.code));
}

function unescaped(text: string): string {
	const asString = (hole: string, at: number) =>
		/(?:from |\()$/.test(text.slice(Math.max(0, at - 5), at))
			? `"${UNKNOWN.repeat(hole.length - 2)}"`
			: UNKNOWN.repeat(hole.length);
	return text
		.replace(HOLE, asString)
		.replaceAll("\\n", " \n")
		.replace(/\\(["'])/g, " $1");
}

/** A statement ends with its line, unless a bracket is open. */
function endOfStatement(code: string, start: number): number {
	let depth = 0;
	for (let at = start; at < code.length; at++) {
		const character = code.charAt(at);
		if ("({[".includes(character)) depth++;
		else if (")}]".includes(character)) depth--;
		else if (depth <= 0 && ";\r\n".includes(character)) return at;
	}
	return code.length;
}
