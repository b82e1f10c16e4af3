import type { Occurrence } from "../declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { childOfType, type Node, namedChildren, sibling } from "../syntax/node.ts";
import { enclosingImport } from "../syntax/occurrences.ts";
import { amongMembers } from "../syntax/outline.ts";
import { asMember, tokenBeside } from "../syntax/tokens.ts";
import { mask } from "./kotlin/masks.ts";

const BODIES = ["class_body", "enum_class_body"];

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-kotlin.wasm",
	mask,
	comments: ["line_comment", "multiline_comment"],
	spreads: ["spread_expression"],
	strings: ["string_literal", "character_literal"],
	stringParts: ["string_content"],
	directive: /^\/\/\s*(end)?region\b/,
	declarations: {
		class_declaration: classDeclaration,
		object_declaration: classDeclaration,
		companion_object: classDeclaration,
		type_alias: (node) => ({ kind: "type", name: childOfType(node, "type_identifier") }),
		function_declaration: callable,
		secondary_constructor: callable,
		property_declaration: property,
		class_parameter: constructorProperty,
		enum_entry: enumEntry,
	},
	// The members of a companion without a name are called as the class's own.
	transparent: ["companion_object", "class_body"],
	modifiers: ["modifiers"],
	roles: {
		"variable_declaration>simple_identifier": "declaration",
		"parameter>simple_identifier": "declaration",
		"parameter_with_optional_type>simple_identifier": "declaration",
		"class_parameter>simple_identifier": "declaration",
		"catch_block>simple_identifier": "declaration",
		"type_parameter>type_identifier": "declaration",
	},
	imports: ["import_header"],
	occurrence,
};

function classDeclaration(node: Node): Candidate | undefined {
	const kind = childOfType(node, "interface") ? "interface" : childOfType(node, "enum") ? "enum" : "class";
	const bases = node.children.flatMap((child) => {
		if (child.type !== "delegation_specifier") return [];
		const type = childOfType(child, "user_type") ?? childOfType(child.children[0], "user_type");
		return type?.children.findLast((part) => part.type === "type_identifier") ?? [];
	});
	return { kind, name: childOfType(node, "type_identifier"), body: childOfType(node, ...BODIES), bases };
}

function enumEntry(node: Node): Candidate | undefined {
	const body = childOfType(node, "class_body");
	return { kind: "constant", name: childOfType(node, "simple_identifier"), body, members: body };
}

function callable(node: Node, scope: Scope): Candidate | undefined {
	const name = childOfType(node, "simple_identifier", "constructor");
	const block = childOfType(node, "function_body");
	const opening = childOfType(node, "{");
	const body =
		block?.children[0]?.type === "=" ? block.children[1] : (block ?? (opening && { ...opening, end: node.end }));
	const parameters = namedChildren(childOfType(node, "function_value_parameters"));
	const parameterCount = parameters.filter(({ type }) => type === "parameter").length;
	return { kind: scope.isMember && scope.owner ? "method" : "function", name, body, parameterCount };
}

function property(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const name = childOfType(node, "variable_declaration")?.children[0];
	if (!name || !scope.isMember) return undefined;
	// Accessors on lines of their own are siblings.
	let last = node;
	for (let next = sibling(node, 1); next && /^[gs]etter$/.test(next.type); next = sibling(next, 1)) last = next;
	const sign = childOfType(node, "=");
	const value = sign ? sibling(sign, 1) : childOfType(node, "property_delegate");
	if (value?.type === "lambda_literal") {
		const parameterCount = namedChildren(childOfType(value, "lambda_parameters")).length;
		return { kind: "function", name, value, body: value, parameterCount, end: last.end };
	}
	const modifiers = childOfType(node, "modifiers")?.children.map(tree.textOf);
	const isValue = tree.textOf(childOfType(node, "binding_pattern_kind")) === "val";
	const kind = modifiers?.includes("const") ? "constant" : scope.owner ? "property" : isValue ? "constant" : "variable";
	const accessor = childOfType(node, "getter", "setter") ?? (last === node ? undefined : sibling(node, 1));
	return { kind, name, value, end: last.end, body: accessor && { ...accessor, end: last.end } };
}

function constructorProperty(node: Node, scope: Scope): Candidate | undefined {
	const name = childOfType(node, "binding_pattern_kind") && childOfType(node, "simple_identifier");
	return { kind: "property", name, scope: amongMembers(scope) };
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) {
		const path = tree.textOf(childOfType(statement, "identifier"));
		return { module: childOfType(statement, "wildcard_import") ? path : path.replace(/\.[^.]*$/, "") };
	}
	// A soft keyword that is used as a name has the keyword inside it.
	const name = !node.isNamed && node.parent?.type.endsWith("_identifier") ? node.parent : node;
	if (!/^(simple|type)_identifier$/.test(name.type)) return undefined;
	if (name.parent?.type === "value_argument" && sibling(name, 1)?.type === "=") return { role: "key" };
	const role = name === node ? undefined : grammar.roles?.[`${name.parent?.type}>${name.type}`];
	return role ? { role } : { ...asMember(name, tree), isCall: isCalled(name) };
}

function isCalled(name: Node): boolean {
	if (name.parent?.type === "infix_expression") return name.index === 1;
	if (name.type === "type_identifier") {
		return (
			sibling(name, 1)?.type !== "." && /^(constructor_invocation|annotation)$/.test(name.parent?.parent?.type ?? "")
		);
	}
	let opened = tokenBeside(name, 1);
	while (opened?.index === 0) opened = opened.parent;
	return opened?.type === "call_suffix";
}
