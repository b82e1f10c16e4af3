// What the model is told about each tool. The host loads this at start, and the rest only when a tool is called.
import { REACH, result, WRITE } from "./results.ts";
import {
	boolean,
	list,
	number,
	object,
	objectOrJson,
	oneOf,
	optional,
	type Schema,
	string,
	stringOrNumber,
	type ValueOf,
} from "./schema.ts";

export interface Definition {
	description: string;
	/** Its line in the prompt's list of tools. */
	summary: string;
	/** When it beats the usual way. Like the description it names no other tool, since any may be switched off. */
	guideline?: string;
	parameters: Schema;
	result: Schema;
	readOnly?: boolean;
}

const file = string();
const symbol = string("total or Cart.total");
const line = optional(number("Picks among namesakes or locals"));
const files = list(string(), "Paths or globs");
const position = optional(string("top, bottom, after:<symbol> or before:<symbol>"));
const flag = optional(boolean());
const mentions = optional(boolean("Also in comments and docs"));
const imports = optional(list(string(), "tax, or join as j from node:path"));
const keepAlias = optional(boolean("Old name stays importable"));
/** A reply says when these are called for. */
const force = flag;
const untyped = flag;
const history = {
	parameters: object({ file, steps: optional(number()), allFiles: optional(boolean("Every file of that operation")) }),
	result: result("applied", "changed", "checked", "newErrors"),
};

export const DEFINITIONS = {
	find_symbol: {
		summary: "Show a declaration's code by name",
		guideline: "To see one function or class, find_symbol costs less than the whole file.",
		description: "Show the code of each declaration with this name.",
		parameters: object({
			name: symbol,
			kind: optional(
				oneOf(["function", "class", "method", "interface", "type", "variable", "constant", "enum", "any"]),
			),
			scope: optional(string("File, folder or glob")),
			contextLines: optional(number()),
		}),
		result: result("source", "symbols", ...REACH),
		readOnly: true,
	},
	file_outline: {
		summary: "List a file's declarations",
		description: "List a file's declarations with line ranges and signatures.",
		parameters: object({ file }),
		result: result("source", "symbols"),
		readOnly: true,
	},
	find_references: {
		summary: "List a symbol's uses",
		guideline: "For a symbol's uses, find_references beats a text search.",
		description: "List a symbol's uses, without namesakes or comments. Says if it may be partial.",
		parameters: object({
			name: symbol,
			file: optional(string("Where it is declared")),
			line,
			scope: optional(string("File, folder or glob")),
			excludeFiles: optional(list(string())),
		}),
		result: result("source", "references", "candidates", ...REACH),
		readOnly: true,
	},
	inspect_symbol: {
		summary: "Show a symbol's type, docs and callers",
		description: "Show a symbol's type, docs, definition, implementations and callers.",
		parameters: object({ file, symbol, line }),
		result: result("source", "candidates", ...REACH),
		readOnly: true,
	},
	check_files: {
		summary: "List errors in files",
		description: "List compiler or syntax errors in files; quicker than a build.",
		parameters: object({ files }),
		result: result("source", "checked", "errors", ...REACH),
		readOnly: true,
	},
	find_replace: {
		summary: "Regex search and replace across files",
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
		summary: "Search and replace code by shape",
		guideline: "To replace an API or inline a wrapper everywhere, use structural_replace.",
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
		summary: "Replace text inside one symbol",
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
		description: "Replace one function or method, keeping export and decorators. Without content, show it.",
		parameters: object({
			path: file,
			name: symbol,
			content: optional(string("The whole new declaration")),
			params_num: optional(number("Picks an overload by parameter count")),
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
	delete_symbol: {
		summary: "Delete an unused declaration",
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
		summary: "Delete an unused file or folder",
		description: "Delete a file or folder. Refuses while used.",
		parameters: object({ file, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	rename_symbol: {
		summary: "Rename a symbol everywhere",
		guideline:
			"Rename with rename_symbol, never by hand. If a reply says Incomplete, look at the places that it lists.",
		description: "Rename a symbol everywhere. Refuses if that would break the code.",
		parameters: object({ file, symbol, newName: string(), line, keepAlias, mentions, untyped, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	change_signature: {
		summary: "Change a function's parameters and every call",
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
		summary: "Move a declaration and update imports",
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
		summary: "Move a file or folder and update imports",
		guideline: "Move files with move_file, not mv.",
		description: "Move or rename a file or folder, and update imports.",
		parameters: object({ from: file, to: string("The whole new path"), mentions, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	extract_function: {
		summary: "Make a function of lines or an expression",
		guideline: "To split a function use extract_function: it works out parameters, results and types.",
		description: "Make a function of whole statements, or of the expression text, and call it there.",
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
		summary: "Inline a function or variable",
		guideline: "To remove a wrapper or a needless variable use inline_symbol: it rewrites every use and import.",
		description: "Replace each use of a function, method or variable with its code, and delete it.",
		parameters: object({ file, symbol: string("One name, or a, b"), line, dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	code_action: {
		summary: "Extract, inline, organise imports or quick-fix",
		description:
			"List ways to extract, inline, fix or organise imports for lines, a text in them, or the file. With title, apply one.",
		parameters: object({
			file,
			line: optional(number()),
			endLine: optional(number()),
			text: optional(string()),
			title: optional(string("A listed title, or a kind: refactor.extract.function")),
			name: optional(string("For what is extracted")),
			dryRun: flag,
			force,
		}),
		result: result("actions", ...WRITE),
	},
	apply_steps: {
		summary: "Make several changes as one",
		guideline: "For a change with several parts use apply_steps: the code may be broken between steps.",
		description: "Run write tools in order as one change: checked at the end, all or nothing, one undo.",
		parameters: object({ steps: list(object({ tool: string(), args: objectOrJson() })), dryRun: flag, force }),
		result: result(...WRITE, ...REACH, "leftovers"),
	},
	undo_file: {
		summary: "Undo a change by these tools",
		description: "Undo these tools' last change to a file, keeping later edits.",
		...history,
	},
	redo_file: {
		summary: "Redo an undone change",
		description: "Redo an undone change.",
		...history,
	},
	clipboard: {
		summary: "Keep a text between calls",
		description: "Keep one text, across sessions.",
		parameters: object({
			action: oneOf(["store", "get", "status", "clear"]),
			text: optional(string()),
			consume: optional(boolean("With get: also clear")),
		}),
		result: result("notice"),
	},
} satisfies Record<string, Definition>;

export type ToolName = keyof typeof DEFINITIONS;
export type Arguments<Name extends ToolName> = ValueOf<(typeof DEFINITIONS)[Name]["parameters"]>;
