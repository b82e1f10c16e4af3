import { basename, dirname } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Names } from "../../language.ts";

const RESERVED = new Set(
	`await break case catch class const continue debugger default delete do else enum export extends false finally for
	function if implements import in instanceof interface let new null package private protected public return static
	super switch this throw true try typeof var void while with yield arguments eval undefined`.split(/\s+/),
);
const NAME = /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u;

/** Files that can import a script, and that no server of ours reads. */
export const isForeignFile = (path: string): boolean => /\.(vue|svelte|astro|mdx|gts|gjs|marko)$/.test(path);

export const names: Names = {
	dollarJoins: true,
	compiledPath: (path) => path.replace(/\.([cm]?)tsx?$/, ".$1js"),
	hasExportLists: true,
	hasUnions: true,
	moduleName: (path) => (stemOf(path) === "index" ? basename(dirname(path)) : stemOf(path)),
	isCalledByRuntime: (name) =>
		/^(constructor|toString|toJSON|valueOf|toLocaleString|then|(connected|disconnected|adopted|attributeChanged)Callback|\[Symbol\..*)$/.test(
			name,
		),
	invalidName(name, isMember) {
		if (!NAME.test(isMember ? name.replace(/^#/, "") : name)) return "it is not an identifier";
		return (isMember ? name === "constructor" : RESERVED.has(name)) ? "it is a reserved word" : undefined;
	},
};
