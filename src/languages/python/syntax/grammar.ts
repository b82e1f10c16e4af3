import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { lookups, paths } from "./built-strings.ts";
import { calls } from "./calls.ts";
import { declarations, isDocstring, joins } from "./declarations.ts";
import { flow } from "./flow/index.ts";
import { formatting } from "./formatting.ts";
import { header } from "./header.ts";
import { indentationProblems } from "./indentation.ts";
import { mask } from "./masks.ts";
import { regroup } from "./regroup.ts";
import { words } from "./words.ts";

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-python.wasm",
	header,
	flow,
	paths,
	lookups,
	formatting,
	mask,
	regroup,
	blank: "line_continuation",
	emptyStatement: "pass",
	strings: ["string"],
	stringParts: ["string_start", "string_content", "escape_sequence", "format_specifier", "type_conversion"],
	isDocstring,
	keptImportMark: "# noqa: F401",
	directive: /^#.*\bcoding[:=]\s*[-\w.]+|^#\s*((ruff|flake8): *noqa|mypy:|pyright:|vim:|(end)?region\b|%%|\/\/\/)/,
	problems: indentationProblems,
	declarations,
	joins,
	transparent: [
		...["block", "if_statement", "elif_clause", "else_clause", "with_statement", "for_statement", "while_statement"],
		...["try_statement", "except_clause", "except_group_clause", "finally_clause", "match_statement", "case_clause"],
	],
	wrappers: ["decorated_definition"],
	attributes: ["decorator"],
	isIndented: true,
	calls,
	...words,
};
