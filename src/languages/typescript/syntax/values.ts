// What a name is, going by the value that it is given.

import type { Kind } from "../../../../fallback/declarations.ts";
import type { FoundDeclaration } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, findAll, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";

const FUNCTIONS = ["arrow_function", "function_expression", "generator_function"];
const CASTS = ["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"];

export function withoutCasts(expression: Node | undefined): Node | undefined {
	let inner = expression;
	while (inner && (CASTS.includes(inner.type) || inner.type === "type_assertion")) {
		inner = namedChildren(inner).at(inner.type === "type_assertion" ? -1 : 0);
	}
	return inner;
}

export function isFunction(node: Node | undefined): boolean {
	return node !== undefined && FUNCTIONS.includes(node.type);
}

export function parameterCountOf(callable: Node): number {
	if (field(callable, "parameter")) return 1;
	return namedChildren(field(callable, "parameters")).filter((one) => field(one, "pattern")?.type !== "this").length;
}

export function basesOf(declaration: Node): Node[] {
	const heritage = childOfType(declaration, "class_heritage", "extends_type_clause");
	return namedChildren(heritage)
		.flatMap((clause) => (clause.type.endsWith("_clause") ? namedChildren(clause) : clause))
		.map((base) => (base.type === "generic_type" ? (field(base, "name") ?? base) : base))
		.map((base) => field(base, "property") ?? field(base, "name") ?? base)
		.filter(({ type }) => type.endsWith("identifier"));
}

/** A function or a class if the value is one; otherwise of the kind given. */
export function holding(name: Node, value: Node | undefined, otherwise: Kind): FoundDeclaration {
	const inner = withoutCasts(value);
	if (!inner) return { kind: otherwise, name };
	const body = field(inner, "body");
	if (isFunction(inner)) {
		const signatureStart = (field(inner, "type_parameters") ?? field(inner, "parameters"))?.start;
		return { kind: "function", name, value, body, signatureStart, parameterCount: parameterCountOf(inner) };
	}
	if (inner.type === "class") {
		const signatureStart = (field(inner, "name") ?? childOfType(inner, "class"))?.end;
		return { kind: "class", name, body, signatureStart, bases: basesOf(inner) };
	}
	return { kind: otherwise, name, value, members: inner.type === "object" ? inner : undefined };
}

/** Whether an object literal has a method, itself or a few objects down. */
export function hasMethods(object: Node | undefined, depth = 4): boolean {
	if (object?.type !== "object" || depth === 0) return false;
	return object.children.some((member) => {
		const value = withoutCasts(field(member, "value"));
		return member.type === "method_definition" || isFunction(value) || hasMethods(value, depth - 1);
	});
}

/** The names that a destructuring pattern binds. */
export function boundNames(pattern: Node): Node[] {
	const binds = ({ field }: Node) => field !== "key" && field !== "right";
	const isName = ({ type }: Node) => type === "identifier" || type === "shorthand_property_identifier_pattern";
	return findAll(pattern, isName, binds).filter(binds);
}
