// Declarations of C and C++.

import type { Kind } from "../../../../fallback/declarations.ts";
import { withoutComments } from "../../../../fallback/syntax/comments.ts";
import type { FoundDeclaration, Rule, Scope, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren, sibling } from "../../../../fallback/syntax/node.ts";
import { statementOf } from "../../../../fallback/syntax/part.ts";
import type { Span } from "../../../../text/lines.ts";
import { type Declarator, parametersOf, readDeclarator, readName, typesOf } from "./declarators.ts";

const SPECIFIERS = ["struct_specifier", "class_specifier", "union_specifier", "enum_specifier"];
const STATEMENTS = ["declaration", "field_declaration", "type_definition", "function_definition"];
const FILE: Scope = { container: [], isLocal: false, isMember: true };

export const transparent = [
	...[...SPECIFIERS, ...STATEMENTS, "field_declaration_list", "enumerator_list"],
	...["declaration_list", "linkage_specification", "namespace_definition"],
];

export const declarations: Record<string, Rule> = {
	...Object.fromEntries(STATEMENTS.map((type) => [type, statement])),
	...Object.fromEntries(SPECIFIERS.map((type) => [type, bareType])),
	enumerator: "constant",
	alias_declaration: "type",
	concept_definition: "interface",
	namespace_alias_definition: "module",
	namespace_definition: (node, _scope, tree) => {
		const path = field(node, "name");
		let name = path;
		while (name?.children.length) name = name.children.at(-1);
		const qualifier = tree.textOf(path).match(/\w+(?=\s*::)/g) ?? [];
		return name && { kind: "module", name, qualifier, body: field(node, "body") };
	},
	"#define": macro,
};

/** Namesakes that meet here have the same parameters, since each list of them has a scope of its own. */
export function joins(previous: FoundDeclaration, next: FoundDeclaration): boolean {
	return previous.tag === "forward" || next.tag === "forward";
}

const files = new WeakMap<Tree, { scopes: Map<string, Scope>; namespaces: Set<string> }>();

function scopesOf(tree: Tree) {
	const known = files.get(tree) ?? {
		scopes: new Map<string, Scope>(),
		namespaces: new Set(tree.text.match(/(?<=\bnamespace )[\w:]+/g)?.flatMap((path) => path.split("::"))),
	};
	files.set(tree, known);
	return known;
}

/** Gives a prototype and its definition one scope, whether they stand in a class, after it, or in two namespace blocks. */
function placed(found: FoundDeclaration, scope: Scope, overload: string, tree: Tree): FoundDeclaration {
	if (scope.isLocal) return found;
	const { scopes } = scopesOf(tree);
	const container = [...scope.container, ...(found.qualifier ?? [])];
	const key = `${container.join("::")} ${overload}`;
	if (!scopes.has(key)) scopes.set(key, { ...FILE, container });
	return { ...found, qualifier: undefined, scope: scopes.get(key) };
}

function macro(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const name = childOfType(node, "macro_name");
	if (!name) return undefined;
	const [head = "", list] = /^(?:\(([^)]*)\))?[\s\\]*/.exec(tree.text.slice(name.end, node.end)) ?? [];
	const rest = { ...node, start: name.end + head.length };
	const value = rest.start < rest.end ? rest : undefined;
	const common = { name, scope: FILE, headStart: node.start };
	if (list === undefined) return { ...common, kind: "constant", value };
	const body = value && { ...value, start: name.end + head.lastIndexOf(")") + 1 };
	return { ...common, kind: "function", body, parameterCount: list.trim() ? list.split(",").length : 0 };
}

function typeDefinedBy(
	specifier: Node | undefined,
	tree: Tree,
): (Omit<FoundDeclaration, "name"> & { name?: Span }) | undefined {
	const body = matches(specifier, SPECIFIERS) ? field(specifier, "body") : undefined;
	if (!body) return undefined;
	const bases = namedChildren(childOfType(specifier, "base_class_clause"))
		.filter(({ type }) => /identifier$|^template_type$/.test(type))
		.map((base) => readName(base, tree).name);
	const name = field(specifier, "name");
	const kind = specifier?.type === "enum_specifier" ? "enum" : "class";
	return { kind, body, bases, ...(name && readName(name, tree)) };
}

function bareType(node: Node, scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const type = matches(node.parent, STATEMENTS) ? undefined : typeDefinedBy(node, tree);
	if (!type?.name) return undefined;
	let next = sibling(statementOf(node, tree.grammar), 1);
	while (next?.type === "macro_attribute") next = sibling(next, 1);
	return placed({ ...type, name: type.name, end: next?.type === ";" ? next.end : undefined }, scope, "type", tree);
}

function statement(node: Node, scope: Scope, tree: Tree): FoundDeclaration[] {
	const isDefinition = node.type === "function_definition";

	if (node.parent?.type === "friend_declaration" && !isDefinition) return [];
	// `REGISTER(name);` reads as a variable in parentheses.
	const all = node.children.filter(
		(child) =>
			child.field === "declarator" && (child.type !== "parenthesized_declarator" || child.children[1]?.children.length),
	);
	const declarators = scope.isMember ? all.flatMap((one) => readDeclarator(one, tree) ?? []) : [];
	const type = typeDefinedBy(field(node, "type"), tree);
	const isTypedef = node.type === "type_definition";
	const found = declarators.map((declarator, index) => {
		const { name, label, qualifier, whole } = declarator;
		const signatureStart = tree.text[name.end] === ")" ? name.end + 1 : undefined;
		// In `struct point { ... } origin;` the variable shares its statement with the type.
		const isShared = all.length > 1 || (type?.name !== undefined && !isTypedef);
		const common = { name, label, qualifier, signatureStart, declarator: isShared ? whole : undefined };
		// `typedef struct { ... } A` and `typedef struct A { ... } A` are one type.
		const takesBody = type && (type.name ? tree.textOf(type.name) === tree.textOf(name) && isTypedef : index === 0);
		const members = takesBody ? type.body : undefined;
		if (isTypedef) {
			const kind = members ? (type?.kind ?? "type") : "type";
			return placed({ ...common, kind, members, tag: "forward" }, scope, "type", tree);
		}
		if (declarator.callable) return callable(node, declarator, common, scope, tree);
		const value = field(whole, "value") ?? (all.length === 1 ? field(node, "default_value") : undefined);
		const isForward = node.children.some((child) => childOfType(child, "extern")) || node.type === "field_declaration";
		const kind = kindOfData(node, declarator, scope, tree);
		return placed({ ...common, kind, value, members, tag: isForward ? "forward" : undefined }, scope, "data", tree);
	});
	if (!type?.name || found.some(({ members }) => members)) return found;
	const own = { ...type, name: type.name, node: all.length > 0 ? field(node, "type") : node };
	return [...found, placed(own, scope, "type", tree)];
}

function kindOfData(node: Node, { whole, qualifier }: Declarator, scope: Scope, tree: Tree): Kind {
	const words = node.children.filter((child) => child.end <= whole.start && child.children.length < 2).map(tree.textOf);
	const isMember = scope.owner?.kind === "class" || node.type === "field_declaration";
	if (words.includes("constexpr") || (words.includes("const") && (!isMember || words.includes("static"))))
		return "constant";
	return isMember || qualifier.length > 0 ? "property" : "variable";
}

function callable(
	node: Node,
	declarator: Declarator,
	common: Omit<FoundDeclaration, "kind">,
	scope: Scope,
	tree: Tree,
): FoundDeclaration {
	const owner = declarator.qualifier.at(-1);
	const isInClass = scope.owner?.kind === "class" && node.parent?.type !== "friend_declaration";
	const isMethod = owner === undefined ? isInClass : !scopesOf(tree).namespaces.has(owner);
	const body = field(node, "body") ?? childOfType(node, "try_statement");
	const parameters = parametersOf(declarator.callable, tree);
	const qualifiers = declarator.callable?.children.filter(({ type }) => /^(type|ref)_qualifier$/.test(type)) ?? [];
	const overload = [typesOf(parameters, tree), ...qualifiers.map((one) => withoutComments(tree, one))].join(" ");
	const found: FoundDeclaration = {
		...common,
		kind: isMethod ? "method" : "function",
		node: node.parent?.type === "linkage_specification" ? node.parent : node,
		body,
		parameterCount: parameters.length,
		tag: node.type === "function_definition" ? undefined : "forward",
	};
	// C has no overloads, and `f()` there says nothing of the parameters.
	return placed(found, scope, tree.grammar.wasm.endsWith("cpp.wasm") ? `(${overload})` : "()", tree);
}
