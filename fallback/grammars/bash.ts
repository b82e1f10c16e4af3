import type { Occurrence } from "../declarations.ts";
import type { FoundDeclaration, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { field, type Node } from "../syntax/node.ts";
import { byFields } from "../syntax/outline.ts";
import { mask, problems } from "./bash/script.ts";

const LISTS = ["declaration_command", "variable_assignments"];

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-bash.wasm",
	mask,
	problems,
	ignoresErrors: true,
	// A here-document's body starts after its first indentation, so the whole redirection stands for it.
	strings: ["string", "raw_string", "ansi_c_string", "heredoc_redirect"],
	stringParts: ["string_content", "heredoc_start", "heredoc_body", "heredoc_content", "heredoc_end", "regex"],
	directive: /^#\s*(shellcheck shell=|vim:|ex:|.*-\*-.*-\*-)/,
	declarations: { function_definition: (node) => byFields(node, "function"), variable_assignment: variable },
	transparent: [
		...["if_statement", "elif_clause", "else_clause", "case_statement", "case_item", "list"],
		...["compound_statement", "redirected_statement", ...LISTS],
	],
	modifiers: ["export"],
	roles: { "for_statement.variable": "declaration" },
	callees: ["command_name>word"],
	occurrence,
};

function variable(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const name = field(node, "name");
	if (name?.type !== "variable_name" || node.children[1]?.type !== "=") return undefined;
	const statement = node.parent && LISTS.includes(node.parent.type) ? node.parent : node;
	const isConstant = /^(readonly|(declare|typeset)( +-\w+)* +-\w*r\w*)\s/.test(tree.textOf(statement));
	const isShared =
		statement !== node && statement.children.filter(({ type }) => type.startsWith("variable_")).length > 1;
	const value = field(node, "value");
	const declarator = isShared ? node : undefined;
	return { kind: isConstant ? "constant" : "variable", name, node: statement, value, declarator, isAssignment: true };
}

function occurrence(node: Node): Partial<Occurrence> | undefined {
	const around =
		node.parent?.type === "variable_assignment" && node.field === "name" ? node.parent.parent : node.parent;
	return node.type === "variable_name" && around?.type === "declaration_command" ? { role: "declaration" } : undefined;
}
