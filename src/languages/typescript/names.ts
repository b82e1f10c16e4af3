import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Language } from "../../code/language.ts";
import { glance } from "./quick-occurrence.ts";

const RESERVED = new Set(
	`await break case catch class const continue debugger default delete do else enum export extends false finally for
	function if implements import in instanceof interface let new null package private protected public return static
	super switch this throw true try typeof var void while with yield arguments eval undefined`.split(/\s+/),
);
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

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

export const names: Language = {
	dollarJoins: true,
	hasModules: true,
	isForeignFile: (path) => /\.(vue|svelte|astro|mdx|gts|gjs|marko)$/.test(path),
	moduleName: (path) => (stemOf(path) === "index" ? basename(dirname(path)) : stemOf(path)),
	untypedModuleAccess: /\b(?:require|import)\s*\(|\b(?:globalThis|window|global)\b|\*\s*as\b/,
	calledByRuntime: /^(constructor|toString|toJSON|valueOf|toLocaleString|then)$/,
	ownerOfQuoted,
	glance,
	invalidName(name, isMember) {
		if (!NAME.test(isMember ? name.replace(/^#/, "") : name)) return "it is not an identifier";
		return (isMember ? name === "constructor" : RESERVED.has(name)) ? "it is a reserved word" : undefined;
	},
};
