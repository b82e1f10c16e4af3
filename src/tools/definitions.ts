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
	/** When it beats the host's own tools. */
	guideline?: string;
	parameters: Schema;
	result: Schema;
	readOnly?: boolean;
}

const file = string();
const symbol = string("Exact name: total or Cart.total");
const line = optional(number("Picks one of several; also finds a local"));
const files = list(string(), "Paths or globs, e.g. src/**/*.ts");
const position = optional(string("top, bottom, after:<symbol> or before:<symbol>"));
const flag = optional(boolean());
const mentions = optional(boolean("Also in comments and docs"));
const imports = optional(list(string(), 'Names to import: "tax" or "join from node:path"'));
const keepAlias = optional(boolean("Old name stays importable"));
const force = optional(boolean("Skip the safety checks"));
const history = {
	parameters: object({ file, steps: optional(number()), allFiles: optional(boolean("Every file of that operation")) }),
	result: result("applied", "changed", "checked", "newErrors"),
};

export const DEFINITIONS = {
	find_symbol: {
		summary: "Show a declaration's code by name",
		guideline:
			"To see one function or class use find_symbol, and for a file's structure file_outline: both cost less than read.",
		description: "Show the whole code of each declaration with this exact name, in any language.",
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
		guideline:
			"For a symbol's uses, find_references beats a text search in bash: it leaves out namesakes, comments and strings.",
		description: "List every use of a symbol in the workspace. Says if the list may be partial.",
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
		description: "Show a symbol's type, docs, definition (in a dependency too), implementations and callers.",
		parameters: object({ file, symbol, line }),
		result: result("source", "candidates", ...REACH),
		readOnly: true,
	},
	check_files: {
		summary: "List errors in files",
		guideline: "check_files is quicker than a build. Edits by symbol already report the errors that they add.",
		description: "List the current compiler or syntax errors in files.",
		parameters: object({ files }),
		result: result("source", "checked", "errors", ...REACH),
		readOnly: true,
	},
	find_replace: {
		summary: "Regex search and replace across files",
		guideline: "For one textual change in many files use find_replace, not sed.",
		description:
			"JavaScript regex search over files; with replaceString ($1, $<name>, $&), replace every match, all or nothing. Skips ignored files.",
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
		description: "Find code by ast-grep pattern, e.g. old($A, $$$REST); with replacement, rewrite every match.",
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
		description: "Replace every match of find inside one symbol. Shows the new code and any errors it added.",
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
		result: result(...WRITE),
	},
	replace_function: {
		summary: "Replace a whole function",
		guideline:
			"replace_function, replace_in_symbol and insert_symbol need no prior read, check the result and can be undone; use edit for imports and prose.",
		description:
			"Replace one function or method, keeping its export, modifiers and decorators. Without content, return its code.",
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
		result: result("symbols", ...WRITE),
	},
	insert_symbol: {
		summary: "Add a declaration",
		description: "Add a declaration to a file, indented and spaced like its neighbours.",
		parameters: object({ file, content: string(), position, imports, dryRun: flag, force }),
		result: result(...WRITE),
	},
	delete_symbol: {
		summary: "Delete an unused declaration",
		description: "Delete a declaration with its comments. Refuses while used, unless useInstead takes its uses.",
		parameters: object({
			file,
			symbol,
			line,
			useInstead: optional(object({ file, symbol: string() })),
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH),
	},
	delete_file: {
		summary: "Delete an unused file or folder",
		description: "Delete a file or folder. Refuses while something uses it.",
		parameters: object({ file, dryRun: flag, force }),
		result: result(...WRITE, ...REACH),
	},
	rename_symbol: {
		summary: "Rename a symbol everywhere",
		guideline:
			"Rename and move code with rename_symbol, move_symbol and move_file, not edit, sed or mv: they mend every use. If a reply says Incomplete, look at the places that it lists.",
		description: "Rename a symbol in the whole workspace, all or nothing. Refuses if it would break the code.",
		parameters: object({ file, symbol, newName: string(), line, keepAlias, mentions, dryRun: flag, force }),
		result: result(...WRITE, ...REACH),
	},
	change_signature: {
		summary: "Change a function's parameters and every call",
		description: "Change a function's or constructor's parameters, with its overloads, overrides and every call.",
		parameters: object({
			file,
			symbol,
			parameters: list(
				object({
					code: string("As the language writes it; an old name alone keeps that one"),
					was: optional(stringOrNumber("Old name or position")),
					value: optional(string("What today's calls pass; $name is an old argument")),
				}),
				"The whole new list, without self or this",
			),
			returns: optional(string()),
			imports,
			line,
			dryRun: flag,
			force,
		}),
		result: result(...WRITE, ...REACH),
	},
	move_symbol: {
		summary: "Move a declaration and mend imports",
		description:
			"Move a declaration to another file, new or not, or within its file, and mend all imports. `a, b` move as one; `*` merges the whole file.",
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
		result: result(...WRITE, ...REACH),
	},
	move_file: {
		summary: "Move a file or folder and mend imports",
		description: "Move or rename a file or folder, and mend all imports.",
		parameters: object({ from: file, to: string("The whole new path"), mentions, dryRun: flag, force }),
		result: result(...WRITE, ...REACH),
	},
	code_action: {
		summary: "Extract, inline, organise imports or quick-fix",
		description:
			"List the language server's refactorings and fixes for some lines, a text in them, or the file; with title, apply one.",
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
		guideline: "For a change with several parts use apply_steps: the code may be broken between its steps.",
		description:
			"Run write tools in order, each on the result of the last. Checked once at the end; all or nothing; one undo.",
		parameters: object({ steps: list(object({ tool: string(), args: objectOrJson() })), dryRun: flag, force }),
		result: result(...WRITE, ...REACH),
	},
	undo_file: {
		summary: "Undo a change by these tools",
		description: "Undo these tools' last change to a file, keeping later edits by others.",
		...history,
	},
	redo_file: {
		summary: "Redo an undone change",
		description: "Redo what undo_file took back.",
		...history,
	},
	clipboard: {
		summary: "Keep a text between calls",
		description: "Keep one text for this workspace, across sessions.",
		parameters: object({
			action: oneOf(["store", "get", "status", "clear"]),
			text: optional(string()),
			consume: optional(boolean("With get: also clear")),
		}),
		result: result(),
	},
} satisfies Record<string, Definition>;

export type ToolName = keyof typeof DEFINITIONS;
export type Arguments<Name extends ToolName> = ValueOf<(typeof DEFINITIONS)[Name]["parameters"]>;
