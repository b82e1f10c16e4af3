import type { Kind } from "../../declarations.ts";
import type { Candidate, Rule, Scope, Tree } from "../../syntax/grammar.ts";
import { childOfType, field, type Node, namedChildren } from "../../syntax/node.ts";
import { byFields } from "../../syntax/outline.ts";

export const declarations: Record<string, Rule> = {
	namespace_definition: (node) => (field(node, "body") ? byFields(node, "module") : undefined),
	class_declaration: (node) => type(node, "class"),
	trait_declaration: (node) => type(node, "class"),
	interface_declaration: (node) => type(node, "interface"),
	enum_declaration: (node) => type(node, "enum"),
	function_definition: "function",
	method_declaration: "method",
	enum_case: (node) => byFields(node, "constant", { value: field(node, "value") }),
	const_declaration: (node) => elements(node, "const_element", "constant"),
	property_declaration: (node) => elements(node, "property_element", "property"),
	property_promotion_parameter: promoted,
	assignment_expression: variable,
	function_call_expression: defined,
};

function type(node: Node, kind: Kind): Candidate | undefined {
	const clauses = node.children.filter(({ type }) => type === "base_clause" || type === "class_interface_clause");
	return byFields(node, kind, { bases: clauses.flatMap(namedChildren).map((base) => base.children.at(-1) ?? base) });
}

/** A variable's name leaves out its `$`, as its uses after `->` do. */
function bareName(node: Node | undefined): Node | undefined {
	return childOfType(node, "name") ?? childOfType(childOfType(node, "variable_name"), "name");
}

function elements(node: Node, type: string, kind: Kind): Candidate[] {
	const all = node.children.filter((child) => child.type === type);
	return all.flatMap((element) => {
		const name = bareName(element);
		const value = element.children[2];
		const declarator = all.length > 1 ? element : undefined;
		return name ? [{ kind, name, value, declarator, body: childOfType(node, "property_hook_list") }] : [];
	});
}

function promoted(node: Node, { outer }: Scope): Candidate | undefined {
	const name = bareName(field(node, "name"));
	return name && outer && { kind: "property", name, scope: outer, value: field(node, "default_value") };
}

function variable(node: Node, scope: Scope): Candidate | undefined {
	const left = field(node, "left");
	const value = field(node, "right");
	const name = left?.type === "variable_name" ? bareName(left) : undefined;
	if (!name || !scope.isMember || node.parent?.type !== "expression_statement") return undefined;
	const parameters = field(value, "parameters");
	if (!parameters) return { kind: "variable", name, value, isAssignment: true };
	return { kind: "function", name, body: field(value, "body"), parameterCount: namedChildren(parameters).length };
}

/** `define("NAME", value)`. */
function defined(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	if (!/^\\?define$/.test(tree.textOf(field(node, "function")))) return undefined;
	const literal = namedChildren(field(node, "arguments"))[0]?.children[0];
	const [name, ...rest] = namedChildren(literal);
	if (name?.type !== "string_content" || rest.length > 0) return undefined;
	return { kind: "constant", name, signatureStart: node.end };
}
