// Parameters and calls in C and C++.

import type { CallSyntax } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node } from "../../../../fallback/syntax/node.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";
import { readDeclarator } from "./declarators.ts";

const AROUND_NAME = ["qualified_identifier.name", "template_function.name", "template_method.name"];
const AROUND_FUNCTION = ["pointer_declarator", "reference_declarator", "attributed_declarator"];

export const calls: CallSyntax = {
	callable(name) {
		let path = name;
		while (path.parent && matches(path, AROUND_NAME)) path = path.parent;
		return path.type.endsWith("identifier") || path !== name ? declaredBy(path) : undefined;
	},
	entries: (list) =>
		list.children.filter(({ type }) => /parameter_declaration$|^variadic_parameter$|^\.\.\.$/.test(type)),
	parameter(node, tree) {
		if (tree.textOf(node) === "void") return [];
		const declarator = field(node, "declarator");
		const name = declarator && readDeclarator(declarator, tree)?.name;
		const kind = /variadic|\.\.\./.test(node.type) ? "rest" : "plain";
		const type = { start: node.start, end: name?.start ?? (declarator ?? field(node, "type") ?? node).end };
		return {
			...parameterOf(node, kind, undefined, type, field(node, "default_value")),
			name: name && { start: name.start, end: name.end },
		};
	},
	body: (callable) => field(statementOf(callable), "body"),
	returns(callable) {
		const trailing = callable.children.find(({ type }) => type === "trailing_return_type");
		if (trailing) return trailing.children.at(-1);
		const statement = statementOf(callable);
		const type = field(statement, "type");
		if (!statement || !type || statement.children.filter((child) => child.field === "declarator").length > 1)
			return undefined;
		const isConstant = (node: Node | undefined) => ["const", "volatile"].includes(node?.children[0]?.type ?? "");
		const before = statement.children[type.index - 1];
		const after = statement.children[type.index + 1];
		const marks = callable.parent === statement ? undefined : callable.parent?.children[callable.index - 1];
		return {
			start: (before && isConstant(before) ? before : type).start,
			end: (marks ?? (after && isConstant(after) ? after : type)).end,
		};
	},
	callees: ["call_expression.function"],
	qualified: [...AROUND_NAME, "parenthesized_expression>identifier", "dependent_name>template_method"],
	types: ["using_declaration"],
	spreads: { parameter_pack_expansion: "spread" },
	acts: ["call_expression", "assignment_expression", "update_expression", "new_expression", "co_await_expression"],
	deferred: ["lambda_expression"],
	writes: ["update_expression>identifier", "assignment_expression.left"],
	macros: ["#define", "macro_arguments", "macro_statement", "macro_attribute"],
};

/** A list with an error in it would lose that part when it is printed again. */
function declaredBy(path: Node): Node | undefined {
	const list = matches(path, ["function_declarator.declarator"]) && field(path.parent, "parameters");
	return list && findAll(list, ({ type }) => type === "ERROR").length === 0 ? path.parent : undefined;
}

function statementOf(callable: Node): Node | undefined {
	let at = callable.parent;
	while (at && matches(at, AROUND_FUNCTION)) at = at.parent;
	return at;
}
