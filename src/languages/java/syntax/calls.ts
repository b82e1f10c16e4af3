// Parameters and calls in Java.

import type { CallSyntax } from "../../../../fallback/syntax/grammar.ts";
import { field } from "../../../../fallback/syntax/node.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";
import { parameterName, parameterType } from "./facts.ts";

const KINDS = { spread_parameter: "rest", receiver_parameter: "receiver" } as const;

export const calls: CallSyntax = {
	parameter: (node) =>
		parameterOf(node, KINDS[node.type as keyof typeof KINDS] ?? "plain", parameterName(node), parameterType(node)),
	returns: (callable) => field(callable, "type"),
	callees: [
		"method_invocation.name",
		"object_creation_expression.type",
		"explicit_constructor_invocation.constructor",
		"enum_constant.name",
	],
	qualified: [
		"generic_type>type_identifier",
		"generic_type>scoped_type_identifier",
		"scoped_type_identifier>type_identifier",
	],
	acts: ["method_invocation", "object_creation_expression", "assignment_expression", "update_expression"],
	deferred: ["lambda_expression"],
	writes: ["assignment_expression.left", "update_expression>identifier"],
};
