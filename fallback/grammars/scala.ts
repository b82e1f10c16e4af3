import type { Kind, Occurrence } from "../declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { childOfType, field, findAll, matches, type Node, namedChildren, sibling } from "../syntax/node.ts";
import { enclosingImport } from "../syntax/occurrences.ts";
import { amongMembers, byFields } from "../syntax/outline.ts";
import { asMember } from "../syntax/tokens.ts";
import { mask } from "./scala/masks.ts";

const CALLEES = ["call_expression.function", "annotation.name", "infix_expression.operator"];
const BINDINGS = [
	...["val_definition.pattern", "var_definition.pattern", "case_clause.pattern", "lambda_expression.parameters"],
	...["parameter.name", "class_parameter.name", "binding.name", "type_parameters.name"],
];

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-scala.wasm",
	mask,
	comments: ["comment", "block_comment"],
	strings: ["string", "interpolated_string", "character_literal"],
	stringParts: ["escape_sequence"],
	directive: /^\/\/> using\b/,
	declarations: {
		class_definition: template("class"),
		object_definition: template("class"),
		trait_definition: template("interface"),
		enum_definition: template("enum"),
		package_object: template("module"),
		package_clause: packageBlock,
		given_definition: given,
		type_definition: "type",
		function_definition: callable,
		function_declaration: callable,
		val_definition: values,
		var_definition: values,
		val_declaration: values,
		var_declaration: values,
		class_parameter: constructorProperty,
		enum_case_definitions: enumCases,
	},
	transparent: ["extension_definition"],
	attributes: ["annotation"],
	modifiers: ["modifiers", "opaque_modifier"],
	imports: ["import_declaration", "export_declaration"],
	occurrence,
};

/** Takes in an `end name` marker, which is a sibling. */
function endOf(node: Node): number {
	return (sibling(node, 1)?.type === "end" ? sibling(node, 2)?.end : undefined) ?? node.end;
}

function template(kind: Kind): (node: Node) => Candidate | undefined {
	return (node) => {
		const types = field(node, "extend")?.children.filter((child) => child.isNamed && child.field === "type") ?? [];
		return byFields(node, kind, { end: endOf(node), bases: types.flatMap((type) => typeName(type) ?? []) });
	};
}

function typeName(type: Node | undefined): Node | undefined {
	const plain = type?.type === "generic_type" ? field(type, "type") : type;
	return plain?.type === "type_identifier" ? plain : childOfType(plain, "type_identifier");
}

function packageBlock(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const path = namedChildren(field(node, "name"));
	const body = field(node, "body");
	const name = path.pop();
	return name && body && { kind: "module", name, qualifier: path.map(tree.textOf), body, end: endOf(node) };
}

/** The members of a `given` without a name go under its type. */
function given(node: Node): Candidate | undefined {
	const own = field(node, "name");
	const body = field(node, "body");
	const name = own ?? typeName(field(node, "return_type"));
	const kind = body?.type.endsWith("template_body") ? "class" : "constant";
	return { kind, name, body, end: endOf(node), isContainerOnly: !own };
}

function callable(node: Node): Candidate | undefined {
	const parameters = node.children.flatMap((list) => (list.type === "parameters" ? namedChildren(list) : []));
	return byFields(node, "function", { end: endOf(node), parameterCount: parameters.length });
}

function values(node: Node, scope: Scope, tree: Tree): Candidate[] {
	if (!scope.isMember) return [];
	const isField = scope.owner && scope.owner.kind !== "module";
	const kind = isField ? "property" : node.type.startsWith("val") ? "constant" : "variable";
	const pattern = field(node, "pattern");
	const value = field(node, "value");
	const end = endOf(node);
	const names = pattern ? boundNames(pattern, tree) : node.children.filter((child) => child.field === "name");
	return names.map((name) => {
		if (names.length > 1 || name.parent !== node) return { kind, name, end, declarator: name };
		if (value?.type !== "lambda_expression") return { kind, name, end, value };
		const parameters = field(value, "parameters");
		const parameterCount = parameters?.type === "bindings" ? namedChildren(parameters).length : 1;
		return { kind: "function", name, end, value, body: value.children.at(-1), parameterCount };
	});
}

function boundNames(pattern: Node, tree: Tree): Node[] {
	const isListed = (node: Node) => node === pattern || node.parent?.type === "identifiers";
	const isBound = (node: Node) => node.type === "identifier" && (isListed(node) || isVariablePattern(node, tree));
	return findAll(pattern, isBound, (node) => node.field !== "type");
}

/** In a pattern, a name with a capital is a constant to compare with. */
function isVariablePattern(name: Node, tree: Tree): boolean {
	return name.field !== "operator" && /^[\p{Ll}_]/u.test(tree.textOf(name));
}

function constructorProperty(node: Node, scope: Scope): Candidate | undefined {
	const name = field(node, "name");
	const list = node.parent;
	const owner = list?.parent;
	if (!name || owner?.type === "full_enum_case") return undefined;
	const isOfCaseClass = childOfType(owner, "case") && childOfType(owner, "class_parameters") === list;
	if (!isOfCaseClass && !childOfType(node, "val", "var")) return undefined;
	return { kind: "property", name, scope: amongMembers(scope) };
}

function enumCases(node: Node): Candidate[] {
	const cases = node.children.filter(({ type }) => type.endsWith("_enum_case"));
	return cases.map((item) => {
		const kind = item.type === "full_enum_case" ? "class" : "constant";
		return { kind, name: field(item, "name"), declarator: cases.length > 1 ? item : undefined };
	});
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) {
		const path = statement.children.filter((child) => child.field === "path" && child.isNamed);
		const packages = statement.children.at(-1) === path.at(-1) ? path.slice(0, -1) : path;
		return { module: packages.map(tree.textOf).join(".") };
	}
	const name = !node.isNamed && node.parent?.type.endsWith("identifier") ? node.parent : node;
	if (!name.type.endsWith("identifier")) return undefined;
	if (matches(name, ["assignment_expression.left"]) && name.parent?.parent?.type === "arguments")
		return { role: "key" };
	const member = asMember(name, tree);
	if (!member && isBinding(name, tree)) return { role: "declaration" };
	let callee = (member && name.parent) || name;
	if (matches(callee, ["generic_function.function", "generic_type.type"])) callee = callee.parent ?? callee;
	return { ...member, isCall: matches(callee, CALLEES) || callee.parent?.type === "instance_expression" };
}

function isBinding(name: Node, tree: Tree): boolean {
	if (name.type !== "identifier") return false;
	const parent = name.parent?.type ?? "";
	if (parent.endsWith("_pattern") || matches(name, ["case_clause.pattern"])) return isVariablePattern(name, tree);
	return matches(name, BINDINGS) || parent === "identifiers" || (parent === "enumerator" && name.index === 0);
}
