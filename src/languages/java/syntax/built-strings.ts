// How Java puts paths and names together from strings.
import type { LookupSyntax } from "../../../../fallback/syntax/lookups/syntax.ts";
import { type PathSyntax, PERCENT } from "../../../../fallback/syntax/paths/syntax.ts";

export const paths: PathSyntax = {
	joins: /(^|\.)(Paths\.get|Path\.of|File)$/,
	joiningMethods: /^(resolve|toPath|toFile|toAbsolutePath|normalize)$/,
	takesAnyNumber: /(get|of)$/,
	parents: /\.getParent(File)?$/,
	formats: { callee: /^String\.format$|\.formatted$/, placeholder: PERCENT },
	takers: [[/(^|\.)Files\.(list|newDirectoryStream)$|\.listFiles$/, "listing"]],
};

export const lookups: LookupSyntax = {
	sign: /\bget(Declared)?(Method|Field)\(/,
	methods: /\.get(Declared)?(Method|Field)$/,
	own: /^(this\.)?getClass\(\)$/,
};
