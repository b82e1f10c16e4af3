// The tools that only read.
import { REACH, result } from "../results.ts";
import { list, number, object, oneOf, optional, string } from "../schema.ts";
import { type Definition, file, files, line, symbol } from "./definition.ts";

export const LOOKUPS = {
	find_symbol: {
		summary: "Show a declaration",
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
		description: "List a symbol's uses, without namesakes or comments.",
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
	find_unused: {
		summary: "List dead code",
		guideline: "For dead code, find_unused beats grep.",
		description: "List unused declarations.",
		parameters: object({ files }),
		result: result("source", "symbols", ...REACH),
		readOnly: true,
	},
	inspect_symbol: {
		summary: "Show a symbol's type",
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
} satisfies Record<string, Definition>;
