import type { Span } from "../../text/lines.ts";
import type { Kind, Occurrence } from "../declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import type { Preprocessing } from "../syntax/hidden.ts";
import { childOfType, field, matches, type Node, namedChildren, sibling } from "../syntax/node.ts";
import { asGeneric, enclosingImport, lastIdentifier } from "../syntax/occurrences.ts";
import { byFields } from "../syntax/outline.ts";
import { conditionalProblems, hideDirectives } from "../syntax/preprocessor.ts";

const BINDINGS = [
	...["variable_declarator.name", "parameter.name", "parameter_list.name", "implicit_parameter", "type_parameter.name"],
	...["foreach_statement.left", "catch_declaration.name", "declaration_pattern.name", "declaration_expression.name"],
	...["tuple_pattern.name", "from_clause.name"],
];
/** Comments, then raw, verbatim and ordinary strings, and characters. */
const LITERALS =
	/\/\/.*|\/\*[\s\S]*?\*\/|("{3,})[\s\S]*?\1|@\$?"(?:[^"]|"")*"|"(?:[^"\\\n]|\\.)*"|'(?:[^'\\\n]|\\.\w*)'/g;

export const grammar: Grammar & Preprocessing = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-c-sharp.wasm",
	hide: (text) => hideDirectives(text, LITERALS),
	problems: conditionalProblems,
	strings: [
		...["string_literal", "verbatim_string_literal", "raw_string_literal", "interpolated_string_expression"],
		"character_literal",
	],
	stringParts: [
		...["string_literal_content", "string_content", "raw_string_content", "character_literal_content"],
		...["escape_sequence", "interpolation_format_clause", "prose"],
	],
	declarations: {
		namespace_declaration: namespace,
		class_declaration: (node) => type(node, "class"),
		struct_declaration: (node) => type(node, "class"),
		record_declaration: (node) => type(node, "class"),
		interface_declaration: (node) => type(node, "interface"),
		enum_declaration: "enum",
		enum_member_declaration: "constant",
		delegate_declaration: "type",
		method_declaration: (node) => callable(node, field(node, "name")),
		constructor_declaration: (node) => callable(node, field(node, "name")),
		local_function_statement: (node) => callable(node, field(node, "name")),
		destructor_declaration: (node) => callable(node, between(childOfType(node, "~"), field(node, "name"))),
		operator_declaration: operator,
		conversion_operator_declaration: operator,
		property_declaration: (node) => property(node, field(node, "name")),
		event_declaration: (node) => property(node, field(node, "name")),
		indexer_declaration: (node) => property(node, childOfType(node, "this")),
		field_declaration: fields,
		event_field_declaration: fields,
		parameter: recordProperty,
	},
	transparent: ["global_statement"],
	attributes: ["attribute_list"],
	modifiers: ["modifier"],
	roles: {
		...Object.fromEntries(BINDINGS.map((one) => [one, "declaration"])),
		"argument.name": "key",
		"attribute_argument.name": "key",
	},
	accesses: {
		member_access_expression: ["expression", "name"],
		member_binding_expression: ["expression", "name"],
		qualified_name: ["qualifier", "name"],
	},
	callees: ["invocation_expression.function", "object_creation_expression.type", "attribute.name"],
	imports: ["using_directive"],
	occurrence,
};

function between(first: Span | undefined, last: Span | undefined): Span | undefined {
	return first && last && { start: first.start, end: last.end };
}

function namespace(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const path = field(node, "name");
	const qualifier = tree.textOf(field(path, "qualifier")).match(/[^.\s]+/g) ?? [];
	const name = field(path, "name") ?? path;
	return { kind: "module", name, qualifier, body: field(node, "body") };
}

function type(node: Node, kind: Kind): Candidate | undefined {
	const bases = namedChildren(childOfType(node, "base_list"))
		.filter((base) => base.type !== "argument_list")
		.map((base) => field(base, "type") ?? base)
		.map((base) => field(base, "name") ?? base)
		.map((base) => base.children[0] ?? base);
	return byFields(node, kind, { bases });
}

function callable(node: Node, name: Span | undefined): Candidate {
	const list = field(node, "parameters");
	// A `params` array is not wrapped in a node of its own.
	const parameters = list?.children.filter((child) => child.type === "parameter" || child.field === "name") ?? [];
	const isExtension = parameters[0]?.children.some((child) => childOfType(child, "this") && child.type === "modifier");
	const parameterCount = parameters.length - (isExtension ? 1 : 0);
	const headStart = node.children.find((child) => child.type === "modifier" && childOfType(child, "async"))?.start;
	return { kind: "function", name, body: field(node, "body"), parameterCount, headStart };
}

function operator(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const list = field(node, "parameters");
	const found = callable(node, between(childOfType(node, "operator"), sibling(list, -1)));
	return { ...found, label: tree.textOf(found.name).replace(/\s+(?=\W)/g, "") };
}

function property(node: Node, name: Span | undefined): Candidate | undefined {
	return { kind: "property", name, body: field(node, "accessors"), value: field(node, "value") };
}

function fields(node: Node): Candidate[] {
	const isConstant = node.children.some((child) => child.type === "modifier" && childOfType(child, "const"));
	const all = childOfType(node, "variable_declaration")?.children.filter(({ type }) => type === "variable_declarator");
	return (all ?? []).map((one, _index, { length }) => {
		const value = sibling(childOfType(one, "="), 1);
		const declarator = length > 1 ? one : undefined;
		return { kind: isConstant ? "constant" : "property", name: field(one, "name"), value, declarator };
	});
}

function recordProperty(node: Node, scope: Scope): Candidate | undefined {
	if (node.parent?.parent?.type !== "record_declaration") return undefined;
	return { kind: "property", name: field(node, "name"), scope: { ...scope, isMember: true, isLocal: false } };
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) return { module: tree.textOf(namedChildren(statement).at(-1)) };
	const access = (node.parent?.type === "generic_name" ? node.parent : node).parent;
	if (access?.type === "member_binding_expression") {
		const receiver = lastIdentifier(field(access.parent, "condition"), tree);
		return { role: "member", isCall: matches(access.parent, grammar.callees), receiver };
	}
	if (node.field === "left" && matches(access, ["initializer_expression>assignment_expression"]))
		return { role: "key" };
	return asGeneric(node, ["generic_name"], tree);
}
