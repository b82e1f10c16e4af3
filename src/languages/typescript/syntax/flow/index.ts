// The steps that JavaScript's and TypeScript's nodes stand for.
import type { FlowSyntax } from "../../../../../fallback/syntax/flow/builder.ts";
import { matches } from "../../../../../fallback/syntax/node.ts";
import { declarations } from "./declarations.ts";
import { expressions } from "./expressions.ts";
import { functions } from "./functions.ts";
import { statements } from "./statements.ts";

const STATEMENT_PLACES = [
	...["if_statement.consequence", "for_statement.body", "for_in_statement.body", "while_statement.body"],
	...["do_statement.body", "switch_case.body", "switch_default.body"],
];
const STATEMENT_LISTS = ["program", "statement_block", "else_clause"];

export const flow: FlowSyntax = {
	nodes: { ...statements, ...declarations, ...functions, ...expressions },
	isStatement: (node) =>
		STATEMENT_LISTS.includes(node.parent?.type ?? "")
			? node.type !== "hash_bang_line" && !matches(node, ["else_clause>statement_block"])
			: node.type !== "statement_block" && matches(node, STATEMENT_PLACES),
	expressions: [
		...["identifier", "this", "number", "string", "template_string", "regex", "true", "false", "null", "undefined"],
		...["array", "object", "arrow_function", "function_expression", "generator_function", "class"],
		...["member_expression", "subscript_expression", "call_expression", "new_expression", "meta_property"],
		...["unary_expression", "binary_expression", "ternary_expression", "update_expression", "sequence_expression"],
		...["assignment_expression", "augmented_assignment_expression", "await_expression", "yield_expression"],
		...["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression", "type_assertion"],
		...["instantiation_expression", "jsx_element", "jsx_self_closing_element"],
	],
};
