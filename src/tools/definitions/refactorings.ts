// The tools that work a change out, and keep what the code does.
import { REACH, result, WRITE } from "../results.ts";
import { list, number, object, objectOrJson, optional, string, stringOrNumber } from "../schema.ts";
import {
	type Definition,
	file,
	flag,
	force,
	imports,
	keepAlias,
	line,
	mentions,
	symbol,
	untyped,
} from "./definition.ts";

export const REFACTORINGS = {
	delete_symbol: {
		summary: "Delete a declaration",
		description: "Delete a declaration. Refuses while used, unless useInstead takes its uses.",
		parameters: object({
			file,
			symbol,
			line,
			useInstead: optional(object({ file, symbol: string() })),
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	delete_file: {
		summary: "Delete a file or folder",
		description: "Delete a file or folder. Refuses while used.",
		parameters: object({ file, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	rename_symbol: {
		summary: "Rename a symbol",
		guideline:
			"Rename with rename_symbol, never by hand. Writes are checked first: look only at what a reply calls Incomplete.",
		description: "Rename a symbol everywhere.",
		parameters: object({ file, symbol, newName: string(), line, keepAlias, mentions, untyped, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	change_signature: {
		summary: "Change a function's signature",
		description: "Change a function's parameters or make it async, with its overrides and every caller.",
		parameters: object({
			file,
			symbol,
			parameters: optional(
				list(
					object({
						code: string("As the language writes it; an old name alone keeps that one"),
						was: optional(stringOrNumber("Old name or position")),
						value: optional(string("What today's calls pass; $name is an old argument")),
						fields: optional(list(string(), "Old parameters that it holds")),
					}),
					"The whole new list, without self or this",
				),
			),
			returns: optional(string()),
			async: flag,
			imports,
			line,
			untyped,
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	move_symbol: {
		summary: "Move a declaration",
		description:
			"Move a declaration to a file, new or not, and update imports. `a, b` move as one; `*` merges the file.",
		parameters: object({
			symbol,
			from: file,
			to: file,
			position: optional(string("top, bottom, after:<symbol>, before:<symbol> or in:<class>")),
			line,
			keepAlias,
			mentions,
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	move_file: {
		summary: "Move a file or folder",
		guideline: "Move files with move_file, not mv.",
		description: "Move or rename a file or folder, and update imports.",
		parameters: object({ from: file, to: string("The whole new path"), mentions, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	extract_function: {
		summary: "Extract a function",
		guideline: "extract_function works out parameters, results and types.",
		description: "Make a function of whole statements, or of the expression text.",
		parameters: object({
			file,
			line: number(),
			endLine: optional(number()),
			text: optional(string()),
			name: string(),
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH),
	},
	inline_symbol: {
		summary: "Inline a symbol",
		guideline: "To remove a wrapper use inline_symbol: it rewrites every use.",
		description: "Replace each use of a function, method or variable with its code, and delete it.",
		parameters: object({ file, symbol: string("a, or a, b"), line, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	code_action: {
		summary: "Organise imports or quick-fix",
		description: "List the server's fixes and refactorings for lines, a text or the file. With title, apply one.",
		parameters: object({
			file,
			line: optional(number()),
			endLine: optional(number()),
			text: optional(string()),
			title: optional(string("A listed title, or a kind: source.organizeImports")),
			name: optional(string("For what is extracted")),
			dryRun: flag,
			force,
		}),
		result: result("actions", ...WRITE),
	},
	apply_steps: {
		summary: "Make several changes as one",
		guideline: "With apply_steps the code may be broken between steps.",
		description: "Run write tools in order as one change: checked at the end, all or nothing, one undo.",
		parameters: object({ steps: list(object({ tool: string(), args: objectOrJson() })), dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
} satisfies Record<string, Definition>;
