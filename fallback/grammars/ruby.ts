import type { Occurrence } from "../declarations.ts";
import type { Grammar, Tree } from "../syntax/grammar.ts";
import { field, type Node } from "../syntax/node.ts";
import { declarations, isDeclaredSymbol } from "./ruby/declarations.ts";
import { strayEnds } from "./stray-end.ts";

const PARAMETERS = [
	...["method_parameters", "block_parameters", "lambda_parameters", "destructured_parameter", "exception_variable"].map(
		(list) => `${list}>identifier`,
	),
	...["optional", "keyword", "splat", "hash_splat", "block"].map((kind) => `${kind}_parameter.name`),
	"for.pattern",
];

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-ruby.wasm",
	spreads: ["splat_argument", "hash_splat_argument", "forward_argument"],
	strings: ["string", "heredoc_body", "subshell", "regex", "delimited_symbol", "uninterpreted"],
	stringParts: [
		"string_content",
		"escape_sequence",
		"heredoc_beginning",
		"heredoc_content",
		"heredoc_end",
		"character",
	],
	directive: /^#\s*(frozen[_-]string[_-]literal|(en)?coding|typed|shareable_constant_value|warn_indent|vim):|^#\s*-\*-/,
	problems: strayEnds,
	declarations,
	// Blocks are here because `included do` and `class_eval do` hold members.
	transparent: [
		...["body_statement", "singleton_class", "call", "argument_list", "do_block", "block", "block_body"],
		...["if", "unless", "then", "elsif", "else", "if_modifier", "unless_modifier", "case", "when"],
		...["begin", "rescue", "ensure"],
	],
	roles: { ...Object.fromEntries(PARAMETERS.map((selector) => [selector, "declaration"])), hash_key_symbol: "key" },
	accesses: { call: ["receiver", "method"], scope_resolution: ["scope", "name"] },
	occurrence,
};

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = node;
	if (isDeclaredSymbol(node, tree)) return { role: "declaration" };
	if (node.type === "simple_symbol" && node.field === "key") return { role: "key" };
	if (node.type === "identifier" && (parent?.type === "left_assignment_list" || isAssigned(node))) {
		return { role: "declaration" };
	}
	if (parent?.type === "call" && node.field === "method") {
		return field(parent, "receiver") ? { isCall: !isAssigned(parent) } : { role: "plain", isCall: true };
	}
	const whole = parent?.type === "scope_resolution" && node.field === "name" ? parent : node;
	return whole.field === "receiver" && tree.textOf(field(whole.parent, "method")) === "new"
		? { isCall: true }
		: undefined;
}

function isAssigned(node: Node): boolean {
	return node.field === "left" && node.parent?.type === "assignment";
}
