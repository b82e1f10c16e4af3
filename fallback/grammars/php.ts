import type { Occurrence } from "../declarations.ts";
import type { Grammar, Tree } from "../syntax/grammar.ts";
import { matches, type Node, spanOf } from "../syntax/node.ts";
import { declarations } from "./php/declarations.ts";

const CALLEES = ["function_call_expression.function", "object_creation_expression>name", "attribute>name"];
const QUALIFIED_CALLEES = [...CALLEES, "object_creation_expression>qualified_name", "attribute>qualified_name"];
const BINDINGS = [
	...["simple_parameter.name", "variadic_parameter.name", "catch_clause.name", "static_variable_declaration.name"],
	...["assignment_expression.left", "list_literal>variable_name", "pair>variable_name"],
];
const ACCESS = /^((nullsafe_)?member_(access|call)|scoped_(call|property_access)|class_constant_access)_expression$/;

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-php.wasm",
	spreads: ["variadic_unpacking"],
	strings: ["string", "encapsed_string", "heredoc", "nowdoc", "shell_command_expression", "text"],
	stringParts: ["string_content", "escape_sequence", "nowdoc_string", "heredoc_start", "heredoc_end"],
	declarations,
	transparent: [
		"compound_statement",
		"colon_block",
		"if_statement",
		"else_clause",
		"else_if_clause",
		"namespace_definition",
	],
	wrappers: ["expression_statement"],
	attributes: ["attribute_list"],
	modifiers: ["visibility", "static", "abstract", "final", "readonly", "var"].map((word) => `${word}_modifier`),
	roles: { "argument.name": "key" },
	callees: CALLEES,
	imports: ["namespace_use_declaration"],
	occurrence,
};

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const isWrapped = matches(node.parent, ["variable_name", "qualified_name"]);
	const whole = isWrapped ? (node.parent as Node) : node;
	const { parent } = whole;
	if (parent && ACCESS.test(parent.type) && whole.index === 2) {
		// In `$a->$b` the variable holds the member's name.
		if (isWrapped && parent.type !== "scoped_property_access_expression") return undefined;
		return { role: "member", isCall: parent.type.includes("_call_"), receiver: lastName(parent.children[0]) };
	}
	if (whole.type === "qualified_name") return { isCall: matches(whole, QUALIFIED_CALLEES) };
	if (whole.type !== "variable_name") return undefined;
	const isLoopVariable = parent?.type === "foreach_statement" && tree.textOf(parent.children[whole.index - 1]) === "as";
	return isLoopVariable || matches(whole, BINDINGS) ? { role: "declaration" } : { isCall: matches(whole, CALLEES) };
}

function lastName(receiver: Node | undefined): Occurrence["receiver"] {
	let last = receiver;
	while (last?.children.length) last = last.children.at(-1);
	return last && /^(name|self|static|parent)$/.test(last.type) ? spanOf(last) : undefined;
}
