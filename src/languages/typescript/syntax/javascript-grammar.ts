import type { Grammar } from "../../../../fallback/syntax/grammar.ts";
import { maskAwaits, restoreAwaits } from "./awaits.ts";
import { lookups, paths } from "./built-strings.ts";
import { calls } from "./calls.ts";
import { declarations, joins } from "./declarations.ts";
import { flow } from "./flow/index.ts";
import { header } from "./header.ts";
import { maskAmpersands, maskJavaScript } from "./masks.ts";
import { words } from "./words.ts";

/** TypeScript's grammar extends JavaScript's, so the tables here serve both. */
export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-javascript.wasm",
	header,
	paths,
	lookups,
	mask: (text) => maskAwaits(maskJavaScript(text)),
	regroup: restoreAwaits,
	remask: maskAmpersands,
	comments: ["comment", "html_comment"],
	separator: ";",
	strings: ["string", "template_string", "template_literal_type"],
	stringParts: ["string_fragment", "escape_sequence", "regex_pattern", "regex_flags", "jsx_text", "hash_bang_line"],
	directive:
		/^\/\/\/\s*<|^\/[/*]+\s*(@ts-(no)?check|@flow|@jsx\w*|@(vitest|jest)-environment|#(end)?region|biome-ignore-all)\b|^\/\*\s*(eslint(-disable|-enable|-env)?|globals?)[\s*]/,
	declarations,
	joins,
	transparent: ["lexical_declaration", "variable_declaration", "statement_block"],
	wrappers: ["export_statement", "ambient_declaration", "expression_statement"],
	attributes: ["decorator"],
	modifiers: [
		...["export", "default", "declare", "abstract", "static", "readonly", "accessor"],
		...["accessibility_modifier", "override_modifier"],
	],
	calls,
	flow,
	...words,
};
