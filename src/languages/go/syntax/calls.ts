// Parameters and calls in Go.

import type { CallSyntax } from "../../../../fallback/syntax/grammar.ts";
import { field, namedChildren } from "../../../../fallback/syntax/node.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";

export const calls: CallSyntax = {
	parameter(node) {
		const names = namedChildren(node).filter((child) => child.field === "name");
		const type = field(node, "type");
		const kind = node.type === "variadic_parameter_declaration" ? "rest" : "plain";
		if (names.length < 2) return parameterOf(node, kind, names[0], type);
		return names.map((name) => ({
			...parameterOf(name, kind, name, type),
			...(name === names.at(-1) ? { end: node.end } : { sharesType: true }),
		}));
	},
	returns: (callable) => field(callable, "result"),
	callees: ["call_expression.function"],
	qualified: [
		"parenthesized_expression>identifier",
		"parenthesized_expression>selector_expression",
		"index_expression.operand",
	],
	spreads: { variadic_argument: "spread" },
	acts: ["call_expression", "<-"],
	deferred: ["func_literal"],
	writes: ["inc_statement>identifier", "dec_statement>identifier", "assignment_statement.left"],
};
