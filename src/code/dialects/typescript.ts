import type { Occurrence } from "../../../fallback/declarations.ts";
import { type Dialect, lineBefore } from "./dialect.ts";

const RESERVED = new Set(
	`await break case catch class const continue debugger default delete do else enum export extends false finally for
	function if implements import in instanceof interface let new null package private protected public return static
	super switch this throw true try typeof var void while with yield arguments eval undefined`.split(/\s+/),
);
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;
const LIST_CHARACTER = /[\w$\s,]/;
const LIST_OPENER = /(?:^|[\n;])\s*(?:import|export)\s*(?:type\s*)?(?:[\w$]+\s*,\s*)?$/;
const BEFORE_A_USE = /(?:[(=|&<.?!]|\b(?:extends|return|typeof|instanceof|implements|keyof))\s*$/;
const BEFORE_A_DECLARATION = /\b(?:function|class|interface|type|const|let|var|enum|namespace)\b[\s*]*$/;

function glance(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined {
	const before = lineBefore(text, start);
	if (before === undefined) return undefined;
	if (isInComment(text, start, before)) return { role: "comment", isCall: false };
	if (/^\s*(?:import\b|export\b|\})[\w$\s,{}*]*\bfrom\s*["'][^"']*$/.test(before))
		return { role: "string", isCall: false };
	if (!isBound || BEFORE_A_DECLARATION.test(before)) return undefined;
	if (text[end] === "(") return { role: "plain", isCall: true };
	if (isInImportList(text, start)) return { role: "import", isCall: false };
	const isPlain = BEFORE_A_USE.test(before) || /:\s*$/.test(before);
	const mayBeMore =
		/\b(?:require|import|new)\b|@|<[\w$.]*$/.test(before) || /^\s*(?:[<(`!]|\?\.)/.test(text.slice(end, end + 8));
	return isPlain && !mayBeMore ? { role: "plain", isCall: false } : undefined;
}

function isInComment(text: string, start: number, before: string): boolean {
	if (before.includes("${") || before.includes("*/") || before.includes("{")) return false;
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

/** `Pick<Type, "a" | "`, the same with `Omit`, and `Type["`. */
const BEFORE_A_KEY =
	/\b(?:Pick|Omit)<\s*(?:[\w$]+\.)*([\w$]+)(?:<[^<>]*>)?\s*,[\s|]*(?:["'][^"'\n]*["']\s*\|\s*)*["']$|(?<![\w$])([\w$]+)\[["']$/d;

function ownerOfQuoted(text: string, start: number, end: number) {
	if (!/["']/.test(text[end] ?? "")) return undefined;
	const from = Math.max(0, start - 1000);
	const indices = BEFORE_A_KEY.exec(text.slice(from, start))?.indices;
	const span = indices?.[1] ?? indices?.[2];
	return span && { start: from + span[0], end: from + span[1] };
}

export const typescript: Dialect = {
	dollarJoins: true,
	hasModules: true,
	foreignFiles: /\.(vue|svelte|astro|mdx|gts|gjs|marko)$/,
	untypedModuleAccess: /\b(?:require|import)\s*\(|\b(?:globalThis|window|global)\b|\*\s*as\b/,
	calledByRuntime: /^(constructor|toString|toJSON|valueOf|toLocaleString|then)$/,
	ownerOfQuoted,
	glance,
	invalidName(name, isMember) {
		if (!NAME.test(isMember ? name.replace(/^#/, "") : name)) return "it is not an identifier";
		return (isMember ? name === "constructor" : RESERVED.has(name)) ? "it is a reserved word" : undefined;
	},
};
