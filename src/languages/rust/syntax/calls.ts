// Parameters and calls in Rust.

import type { CallSyntax } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, sibling, spanOf } from "../../../../fallback/syntax/node.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";

export const calls: CallSyntax = {
	parameter(node, tree) {
		if (node.type === "attribute_item") return [];
		const pattern = field(node, "pattern");
		let first = node;
		while (sibling(first, -1)?.type === "attribute_item") first = sibling(first, -1) ?? first;
		if (node.type === "self_parameter" || tree.textOf(pattern) === "self") return parameterOf(node, "receiver");
		const name = pattern?.type === "identifier" ? pattern : undefined;
		const isBound = (each: typeof node) =>
			matches(each, ["identifier", "shorthand_field_identifier"]) && each.field !== "type";
		return {
			...parameterOf(node, node.type === "variadic_parameter" ? "rest" : "plain", name, field(node, "type")),
			start: first.start,
			binds: pattern && !name ? findAll(pattern, isBound).map(spanOf) : undefined,
		};
	},
	returns: (callable) => field(callable, "return_type"),
	callees: ["call_expression.function"],
	qualified: ["generic_function.function"],
	acts: ["call_expression", "macro_invocation", "await_expression", "try_expression", "assignment_expression"].concat([
		"compound_assignment_expr",
		"return_expression",
		"break_expression",
		"continue_expression",
	]),
	deferred: ["closure_expression", "async_block"],
	writes: ["assignment_expression.left", "compound_assignment_expr.left", "reference_expression.value"],
	tokens: "token_tree",
};
