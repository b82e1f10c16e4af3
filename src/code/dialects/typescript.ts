import type { Dialect } from "./dialect.ts";
import { glance } from "./typescript-glance.ts";

const RESERVED = new Set(
	`await break case catch class const continue debugger default delete do else enum export extends false finally for
	function if implements import in instanceof interface let new null package private protected public return static
	super switch this throw true try typeof var void while with yield arguments eval undefined`.split(/\s+/),
);
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

export const typescript: Dialect = {
	dollarJoins: true,
	hasModules: true,
	foreignFiles: /\.(vue|svelte|astro|mdx|gts|gjs|marko)$/,
	untypedModuleAccess: /\b(?:require|import)\s*\(|\b(?:globalThis|window|global)\b|\*\s*as\b/,
	calledByRuntime: /^(constructor|toString|toJSON|valueOf|toLocaleString|then)$/,
	glance,
	invalidName(name, isMember) {
		if (!NAME.test(isMember ? name.replace(/^#/, "") : name)) return "it is not an identifier";
		return (isMember ? name === "constructor" : RESERVED.has(name)) ? "it is a reserved word" : undefined;
	},
};
