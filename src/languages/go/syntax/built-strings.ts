// How Go puts paths and names together from strings.
import type { LookupSyntax } from "../../../../fallback/syntax/lookups/syntax.ts";
import { type PathSyntax, PERCENT } from "../../../../fallback/syntax/paths/syntax.ts";

export const paths: PathSyntax = {
	joins: /^(file)?path\.(Join|Clean|FromSlash)$/,
	takesAnyNumber: /Join$/,
	parents: /^(file)?path\.Dir$/,
	formats: { callee: /^fmt\.Sprintf$/, placeholder: PERCENT },
	takers: [
		[/\.(Glob|ParseGlob)$/, "glob"],
		[/\.ReadDir$/, "listing"],
	],
	embeds: /^\/\/go:embed\s+(.*)/,
};

export const lookups: LookupSyntax = { sign: /ByName\(/, methods: /\.(Method|Field)ByName$/ };
