// What a word in TypeScript is doing, where its line leaves no doubt. Parsing every user's file would take longer than
// the server's whole answer.
import type { Occurrence } from "../../../fallback/declarations.ts";
import { lineBefore } from "../../code/language.ts";

const LIST_CHARACTER = /[\w$\s,]/;
const LIST_OPENER = /(?:^|[\n;])\s*(?:import|export)\s*(?:type\s*)?(?:[\w$]+\s*,\s*)?$/;
const IN_A_SPECIFIER = /^\s*(?:import\b|export\b|\})[\w$\s,{}*]*\bfrom\s*["'][^"']*$/;
const BEFORE_A_DECLARATION = /\b(?:function|class|interface|type|const|let|var|enum|namespace)\b[\s*]*$/;
const BEFORE_A_CALL = /(?:\bnew\s+|@)(?:[\w$]+\.)*$/;
// An import, a tag, or an entry of a list in braces, which may be an import or a declaration.
const BEFORE_A_DOUBT = /\b(?:require|import)\b|(?:^|[^\w$])<\/?(?:[\w$]+\.)*$|\bas\s+$|(?:^\s*|[{,]\s*)$/;
const LONGEST_TYPE_ARGUMENTS = 8000;

const plain = (isCall: boolean): Occurrence => ({ role: "plain", isCall });

export function glance(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined {
	const before = lineBefore(text, start);
	if (before === undefined) return undefined;
	if (isInComment(text, start, before)) return { role: "comment", isCall: false };
	if (IN_A_SPECIFIER.test(before)) return { role: "string", isCall: false };
	if (!isBound || BEFORE_A_DECLARATION.test(before)) return undefined;
	if (text[end] === "(" || BEFORE_A_CALL.test(before)) return plain(true);
	if (isInImportList(text, start)) return { role: "import", isCall: false };
	if (text[end] === "<") {
		const after = afterTypeArguments(text, end);
		return after === undefined || /<\/?$/.test(before.replace(/[\w$]<$/, "")) ? undefined : plain(text[after] === "(");
	}
	const following = text.slice(end, end + 8);
	if (/^\s*(?:[<(`!]|\?\.)/.test(following)) return undefined;
	const isArgument =
		/[([][^()[\]{}]*$/.test(before) && !/\b(?:require|import|const|let|var)\b[^=]*$|<\/?$/.test(before);
	const isOperand = /^[.)[\]]/.test(following) && !/\b(?:require|import)\b|<\/?$/.test(before);
	return isArgument || isOperand || !BEFORE_A_DOUBT.test(before) ? plain(false) : undefined;
}

/** The offset after the `>` that closes the `<` at `open`. */
function afterTypeArguments(text: string, open: number): number | undefined {
	let depth = 0;
	for (const { index, 0: mark } of text
		.slice(open, open + LONGEST_TYPE_ARGUMENTS)
		.matchAll(/\/\*[\s\S]*?\*\/|\/\/.*|"[^"\n]*"|=>|[<>]/g)) {
		if (mark === "<") depth++;
		else if (mark === ">" && --depth === 0) return open + index + 1;
	}
	return undefined;
}

function isInComment(text: string, start: number, before: string): boolean {
	if (before.includes("${") || before.includes("*/")) return false;
	if (/^\s*\/[/*]/.test(before)) return !before.includes("`");
	if (!/^\s*\*/.test(before)) return false;
	const opener = text.lastIndexOf("/*", start);
	return opener >= 0 && text.indexOf("*/", opener + 2) > start && lineBefore(text, opener)?.trim() === "";
}

function isInImportList(text: string, start: number): boolean {
	let at = start - 1;
	while (at >= 0 && LIST_CHARACTER.test(text[at] as string)) at--;
	return text[at] === "{" && LIST_OPENER.test(text.slice(Math.max(0, at - 120), at));
}
