// Parameters and calls in JavaScript and TypeScript.

import type { CallSyntax } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";
import { parameterOf } from "../../../../fallback/syntax/sites.ts";
import { boundNames, isFunction, withoutCasts } from "./values.ts";

const INITIAL_VALUES = [
	...["variable_declarator.value", "required_parameter.value", "assignment_pattern.right"],
	...["public_field_definition.value"],
];

const annotated = (node: Node | undefined) => namedChildren(node)[0];

/** What has no name is asked about as a whole. */
function callable(name: Node): Node | undefined {
	if (isFunction(name) || ["function_type", "call_signature"].includes(name.type)) return name;
	// An object's getter holds a value, as a key does. Its own parameters are not those of a function that it gives.
	if (name.parent?.parent?.type === "object" && childOfType(name.parent, "get")) return name;
	const whole = name.field === "property" ? name.parent : name;
	const holder = whole?.parent;
	if (matches(whole, ["assignment_expression.left"])) return withoutCasts(field(holder, "right"));
	if (!["name", "key", "property"].includes(name.field) || field(name.parent, "parameters")) return undefined;
	const value = withoutCasts(field(name.parent, "value"));
	const type = annotated(field(name.parent, "type"));
	return isFunction(value) ? value : type?.type === "function_type" ? type : undefined;
}

const isUntyped = (declaration: Node | undefined) => declaration !== undefined && !field(declaration, "type");

/** What a namespace exports is a member of an object too. */
function isConstant(declarator: Node | undefined): boolean {
	const statement = declarator?.parent;
	const isMember = statement?.parent?.type === "export_statement" && statement.parent.parent?.type !== "program";
	const isConst = declarator?.type === "variable_declarator" && statement?.children[0]?.type === "const";
	return isConst && isUntyped(declarator) && !isMember;
}

/** The name that a declaration gives to a variable, a parameter or a member, unless it is a pattern. */
function declaredName(declaration: Node | undefined): Node | undefined {
	const name = field(declaration, "name") ?? field(declaration, "pattern") ?? field(declaration, "left");
	return name?.type.endsWith("identifier") ? name : undefined;
}

/** Whether the object's type is its own, and not that of what takes it. */
function hasOwnType(object: Node): boolean {
	const isAsConst = object.parent?.type === "as_expression" && object.parent.children.at(-1)?.type === "const";
	const value = isAsConst ? (object.parent as Node) : object;
	if (matches(value, ["pair.value"])) return hasOwnType(value.parent?.parent as Node);
	return (matches(value, INITIAL_VALUES) && isUntyped(value.parent)) || isInferredResult(value);
}

/** Whether a function returns the value, as a hook or a factory does, and no type says what that function returns. */
function isInferredResult(value: Node): boolean {
	const whole = value.parent?.type === "parenthesized_expression" ? value.parent : value;
	if (whole.parent?.type !== "return_statement" && !matches(whole, ["arrow_function.body"])) return false;
	let owner = whole.parent;
	while (owner && !field(owner, "parameters") && !isFunction(owner)) owner = owner.parent;
	if (!owner || field(owner, "return_type")) return false;
	return (
		owner.type === "function_declaration" || (matches(owner, ["variable_declarator.value"]) && isUntyped(owner.parent))
	);
}

interface Holder {
	name: Node;
	isConstant: boolean;
}

const holderNamed = (name: Node | undefined, isConstant = false): Holder | undefined => name && { name, isConstant };

const holder = (use: Node): Holder | undefined =>
	holderByType(use) ?? holderByInitialValue(use) ?? holderInObject(use) ?? holderInPattern(use);

/** `fill` in `let fill: typeof pad`. */
function holderByType({ parent }: Node): Holder | undefined {
	const isWholeAnnotation = parent?.type === "type_query" && parent.parent?.type === "type_annotation";
	return isWholeAnnotation ? holderNamed(declaredName(parent.parent?.parent)) : undefined;
}

/** `fill` in `const fill = pad`, and likewise a parameter or a field. */
function holderByInitialValue(use: Node): Holder | undefined {
	const declaration = use.parent;
	const takesItsType = matches(use, INITIAL_VALUES) && isUntyped(declaration);
	return takesItsType ? holderNamed(declaredName(declaration), isConstant(declaration)) : undefined;
}

/** The key in `{ pad }` and `{ fill: pad }`. */
function holderInObject(use: Node): Holder | undefined {
	const { parent } = use;
	if (use.type === "shorthand_property_identifier") return hasOwnType(parent as Node) ? holderNamed(use) : undefined;
	if (!matches(use, ["pair.value"]) || !hasOwnType(parent?.parent as Node)) return undefined;
	const key = field(parent, "key");
	return key?.type === "property_identifier" ? holderNamed(key) : undefined;
}

/** The variable in `const { pad } = deps` and `const { pad: fill } = deps`, where the key is the use. */
function holderInPattern(use: Node): Holder | undefined {
	const { parent } = use;
	if (use.type === "shorthand_property_identifier_pattern") return holderNamed(use, isConstant(parent?.parent));
	const local = matches(use, ["pair_pattern.key"]) ? field(parent, "value") : undefined;
	return local?.type === "identifier" ? holderNamed(local, isConstant(parent?.parent?.parent)) : undefined;
}

export const calls: CallSyntax = {
	callable,
	holder,
	parameter(node) {
		const pattern = field(node, "pattern") ?? (node.type === "assignment_pattern" ? field(node, "left") : node) ?? node;
		const kind = pattern.type === "this" ? "receiver" : pattern.type === "rest_pattern" ? "rest" : "plain";
		const target = kind === "rest" ? (namedChildren(pattern)[0] as Node) : pattern;
		const value = field(node, node.type === "assignment_pattern" ? "right" : "value");
		const name = target.type === "identifier" ? target : undefined;
		return {
			...parameterOf(node, kind, name, annotated(field(node, "type")), value),
			binds: name ? undefined : boundNames(target).map(spanOf),
			isOptional: value !== undefined || node.type === "optional_parameter",
			isField: childOfType(node, "accessibility_modifier", "readonly") !== undefined,
		};
	},
	returns: (node) =>
		node.type === "function_type" ? field(node, "return_type") : annotated(field(node, "return_type")),
	ownClass(word, tree) {
		let whole = word.field === "property" ? (word.parent as Node) : word;
		const bare = whole;
		while (whole.parent && withoutCasts(whole.parent) === bare) whole = whole.parent;
		return ["this", "this.constructor"].includes(tree.textOf(bare)) ? whole : undefined;
	},
	isTested: ({ parent }) => /^(instanceof|[=!]==?)$/.test(field(parent, "operator")?.type ?? ""),
	callees: ["call_expression.function", "new_expression.constructor"],
	qualified: [
		...["non_null_expression>identifier", "non_null_expression>member_expression", "subscript_expression.index"],
		...["string>string_fragment", "parenthesized_expression>identifier", "parenthesized_expression>member_expression"],
	],
	applied: [
		...["decorator>identifier", "decorator>member_expression"],
		...["jsx_opening_element.name", "jsx_self_closing_element.name", "jsx_closing_element.name"],
	],
	types: ["type_query", "type_annotation", "type_arguments", "lookup_type", "type_identifier", "implements_clause"],
	spreads: { spread_element: "spread" },
	acts: [
		...["call_expression", "new_expression", "await_expression", "yield_expression", "delete"],
		...["assignment_expression", "augmented_assignment_expression", "update_expression"],
	],
	deferred: ["arrow_function", "function_expression", "generator_function", "method_definition"],
	writes: ["assignment_expression.left", "augmented_assignment_expression.left", "update_expression.argument"],
};
