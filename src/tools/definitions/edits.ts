// The tools that write what the call spells out.
import { REACH, result, WRITE } from "../results.ts";
import { boolean, list, number, object, optional, string } from "../schema.ts";
import { type Definition, file, files, flag, force, imports, line, position, symbol } from "./definition.ts";

export const EDITS = {
	find_replace: {
		summary: "Regex search and replace",
		guideline: "For one textual change in many files use find_replace, not sed.",
		description: "Search files by JavaScript regex; with replaceString ($1, $<name>), replace every match.",
		parameters: object({
			regexQuery: string(),
			replaceString: optional(string()),
			files,
			excludeFiles: optional(list(string())),
			dryRun: flag,
			preserveCase: optional(boolean("Match any case, keep each match's style")),
			multiline: optional(boolean(". matches line breaks")),
			force,
		}),
		result: result("matches", "applied", "changed", "checked", "newErrors", ...REACH),
	},
	structural_replace: {
		summary: "Search and replace by shape",
		guideline: "To replace an API everywhere, use structural_replace.",
		description: "Find code by ast-grep pattern: old($A, $$$REST). With replacement, rewrite every match.",
		parameters: object({
			pattern: string(),
			replacement: optional(string()),
			files,
			excludeFiles: optional(list(string())),
			uses: optional(object({ file, symbol: string("Only matches that use it") })),
			imports,
			dryRun: flag,
			force,
		}),
		result: result("matches", "applied", "changed", "checked", "newErrors", ...REACH),
	},
	replace_in_symbol: {
		summary: "Replace text in a symbol",
		description: "Replace every match of find inside one symbol.",
		parameters: object({
			file,
			symbol,
			find: string(),
			replace: string(),
			isRegex: flag,
			imports,
			line,
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH),
	},
	replace_function: {
		summary: "Replace a whole function",
		guideline: "replace_function needs no prior read, and reports the errors that it adds.",
		description: "Replace a function or method, keeping export and decorators. Without content, show it.",
		parameters: object({
			path: file,
			name: symbol,
			content: optional(string("The whole new declaration")),
			params_num: optional(number("Picks an overload")),
			imports,
			line,
			dryRun: flag,
			force,
		}),
		result: result("symbols", "notice", ...WRITE, ...REACH),
	},
	insert_symbol: {
		summary: "Add a declaration",
		description: "Add a declaration to a file, new or not.",
		parameters: object({ file, content: string(), position, imports, dryRun: flag, force }),
		result: result(...WRITE),
	},
} satisfies Record<string, Definition>;
