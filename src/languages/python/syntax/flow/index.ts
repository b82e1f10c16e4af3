// The steps that Python's nodes stand for.
import type { FlowSyntax } from "../../../../../fallback/syntax/flow/builder.ts";
import { definitions } from "./definitions.ts";
import { expressions } from "./expressions.ts";
import { statements } from "./statements.ts";

export const flow: FlowSyntax = {
	nodes: { ...statements, ...definitions, ...expressions },
	isStatement: ({ type, parent }) => type !== "case_clause" && (parent?.type === "module" || parent?.type === "block"),
	expressions: [
		...["identifier", "integer", "float", "string", "concatenated_string", "true", "false", "none", "ellipsis"],
		...["list", "tuple", "set", "dictionary", "expression_list", "lambda", "parenthesized_expression"],
		...["list_comprehension", "set_comprehension", "dictionary_comprehension", "generator_expression"],
		...["attribute", "subscript", "call", "await", "yield", "named_expression", "conditional_expression"],
		...["unary_operator", "binary_operator", "boolean_operator", "not_operator", "comparison_operator"],
	],
};
