import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "../../syntax/grammar.ts";
import { childOfType, field, type Node, namedChildren, sibling } from "../../syntax/node.ts";

export const MODIFIERS = ["static", "external", "abstract", "covariant", "late"];
/** What may stand before a signature or a list of variables, in the same declaration. */
const PREFIX = /^(annotation|external|late|\w+_builtin|\w+_type|type_identifier|type_arguments|[.?])$/;

export const declarations: Record<string, Rule> = {
	class_definition: typeDeclaration,
	mixin_declaration: typeDeclaration,
	enum_declaration: typeDeclaration,
	extension_declaration: extension,
	enum_constant: "constant",
	type_alias: typeAlias,
	function_signature: callable,
	getter_signature: callable,
	setter_signature: callable,
	operator_signature: callable,
	constructor_signature: callable,
	constant_constructor_signature: callable,
	factory_constructor_signature: callable,
	redirecting_factory_constructor_signature: callable,
	static_final_declaration_list: variables,
	initialized_identifier_list: variables,
	identifier_list: variables,
};

function typeDeclaration(node: Node): Candidate {
	const name = childOfType(childOfType(node, "mixin_application_class") ?? node, "identifier");
	const superclass = childOfType(node, "superclass");
	const clauses = [node, superclass, childOfType(superclass ?? node, "mixins"), childOfType(node, "interfaces")];
	const bases = clauses
		.flatMap(namedChildren)
		.filter((type) => type.type === "type_identifier" && sibling(type, 1)?.type !== ".");
	const kind = node.type === "enum_declaration" ? "enum" : "class";
	return { kind, name, bases, body: childOfType(node, "class_body", "enum_body") };
}

/** The members of an extension without a name go under the type that it is on. */
function extension(node: Node): Candidate | undefined {
	const own = field(node, "name");
	return { kind: "class", name: own ?? field(node, "class"), body: field(node, "body"), isContainerOnly: !own };
}

function typeAlias(node: Node): Candidate | undefined {
	const after = childOfType(node, "=", "formal_parameter_list");
	const name = node.children.slice(0, after?.index).findLast(({ type }) => type === "type_identifier");
	return { kind: "type", name };
}

/** Where the declaration around `core` starts and ends, and the sibling that closes it. */
function extentOf(core: Node): Pick<FoundDeclaration, "start" | "headStart" | "end"> & { closer?: Node } {
	const outer = /^(declaration|method_signature)$/.test(core.parent?.type ?? "") ? (core.parent ?? core) : core;
	const pieces = outer === core ? [core] : [...outer.children];
	for (let before = sibling(outer, -1); before && PREFIX.test(before.type); before = sibling(before, -1)) {
		pieces.unshift(before);
	}
	const head = pieces.find(({ type }) => type !== "annotation" && !MODIFIERS.includes(type));
	const next = sibling(outer, 1);
	const closer = next?.type === "function_body" || next?.type === ";" ? next : undefined;
	return { start: pieces[0]?.start, headStart: head?.start, end: (closer ?? outer).end, closer };
}

function callable(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const keyword = childOfType(node, "operator");
	const last = keyword ? sibling(keyword, 1) : node.children.findLast(({ type }) => type === "identifier");
	if (!last) return undefined;
	const { closer, ...extent } = extentOf(node);
	const parameters = namedChildren(childOfType(node, "formal_parameter_list")).flatMap((item) =>
		item.type === "optional_formal_parameters" ? item.children : item,
	);
	const whole = closer?.type === "function_body" ? closer : undefined;
	// `async` is not part of the body.
	const opening = childOfType(whole, "block", "=>");
	return {
		...extent,
		kind: scope.isMember && scope.owner ? "method" : "function",
		name: keyword ? { start: keyword.start, end: last.end } : last,
		label: keyword && `operator${tree.textOf(last)}`,
		body: whole && opening && { ...opening, end: whole.end },
		locals: whole && [whole],
		parameterCount: parameters.filter(({ type }) => type === "formal_parameter").length,
		tag: /^[gs]etter_/.test(node.type) ? "accessor" : undefined,
	};
}

function variables(list: Node, scope: Scope, tree: Tree): Candidate[] {
	if (!scope.isMember) return [];
	const { closer: _, ...extent } = extentOf(list);
	const keywords = tree.text.slice(extent.headStart, list.start);
	const isConstant = /^const\b/.test(keywords) || (!scope.owner && /^final\b/.test(keywords));
	const kind = isConstant ? "constant" : scope.owner ? "property" : "variable";
	const items = namedChildren(list);
	return items.map((item) => {
		const [name = item, , first] = item.children;
		const common = { ...extent, name, declarator: items.length > 1 ? item : undefined };
		const value = first && { start: first.start, end: item.end };
		if (first?.type !== "function_expression") return { ...common, kind, value };
		const parameterCount = namedChildren(field(first, "parameters")).length;
		return { ...common, kind: "function", value, body: field(first, "body"), parameterCount };
	});
}
