import type { Kind, Occurrence } from "../../../../fallback/declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import { asGeneric, enclosingImport, lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import { amongMembers, byFields } from "../../../../fallback/syntax/outline.ts";
import { blank, maskOf } from "../../../../fallback/syntax/rewrites.ts";
import { lookups, paths } from "./built-strings.ts";
import { calls } from "./calls.ts";
import { flow } from "./flow.ts";
import { VARIABLES } from "./names.ts";

const BINDINGS = [...VARIABLES, "type_parameter>type_identifier"];

/** The grammar lacks module imports, qualified and `final` record patterns, annotations before `...`, and statements before `super()`. */
const mask = maskOf([
	[/\b(?:super|this)(?=\()(?<=[;}]\s{0,200}(?:\/\/.{0,200}\s{1,200}){0,5}\w+)/g, (word) => word.toUpperCase()],
	[/^import module (?=\w)/gm, "import static "],
	[/(?<=\b(?:case|instanceof) )(?:\w+\.)+(?=[A-Z]\w*\()/g, (path) => path.replaceAll(".", "_")],
	[/(?<=\bcase )final |@\w+ ?(?=\.\.\.)/g, blank],
]);

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-java.wasm",
	header: { isHeader: ({ type }) => type === "package_declaration" || type === "import_declaration" },
	paths,
	flow,
	lookups,
	mask,
	comments: ["line_comment", "block_comment"],
	strings: ["string_literal", "character_literal"],
	stringParts: ["string_fragment", "multiline_string_fragment", "escape_sequence"],
	declarations: {
		class_declaration: (node) => type(node, "class"),
		record_declaration: (node) => type(node, "class"),
		interface_declaration: (node) => type(node, "interface"),
		annotation_type_declaration: "interface",
		enum_declaration: (node) => type(node, "enum"),
		enum_constant: "constant",
		method_declaration: method,
		constructor_declaration: method,
		compact_constructor_declaration: "method",
		annotation_type_element_declaration: method,
		field_declaration: fields,
		constant_declaration: fields,
		formal_parameter: recordComponent,
	},
	transparent: ["enum_body_declarations"],
	modifiers: ["modifiers"],
	roles: { ...Object.fromEntries(BINDINGS.map((one) => [one, "declaration"])), "element_value_pair.key": "key" },
	accesses: { field_access: ["object", "field"], scoped_identifier: ["scope", "name"] },
	callees: ["method_invocation.name", "object_creation_expression.type", "annotation.name", "marker_annotation.name"],
	imports: ["import_declaration"],
	occurrence,
	calls,
};

function type(node: Node, kind: Kind): Candidate | undefined {
	const bases = node.children
		.filter((child) => matches(child, ["superclass", "super_interfaces", "extends_interfaces"]))
		.flatMap((clause) => namedChildren(childOfType(clause, "type_list") ?? clause))
		.map((base) => (base.type === "generic_type" ? (base.children[0] ?? base) : base))
		.map((base) => base.children.at(-1) ?? base);
	return byFields(node, kind, { bases, parameterCount: undefined });
}

function method(node: Node): Candidate | undefined {
	const parameters = namedChildren(field(node, "parameters")).filter(({ type }) => type !== "receiver_parameter");
	return byFields(node, "method", { parameterCount: parameters.length });
}

function fields(node: Node): Candidate[] {
	const has = (word: string) => childOfType(childOfType(node, "modifiers"), word);
	const kind = node.type === "constant_declaration" || (has("static") && has("final")) ? "constant" : "property";
	const declarators = node.children.filter((child) => child.field === "declarator");
	const isShared = declarators.length > 1;
	return declarators.map((one) =>
		byFields(one, kind, { value: field(one, "value"), declarator: isShared ? one : undefined }),
	);
}

function recordComponent(node: Node, scope: Scope): Candidate | undefined {
	const isComponent = node.parent?.parent?.type === "record_declaration";
	return isComponent ? byFields(node, "property", { scope: amongMembers(scope) }) : undefined;
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) {
		const path = childOfType(statement, "scoped_identifier", "identifier");
		return { module: tree.textOf(childOfType(statement, "asterisk") ? path : field(path, "scope")) };
	}
	const { parent } = node;
	const isQualified = node.index > 0 && matches(parent, ["method_reference", "scoped_type_identifier"]);
	if (isQualified || (matches(node, ["method_invocation.name"]) && field(parent, "object"))) {
		const isCall = matches(node, grammar.callees) || matches(parent, grammar.callees);
		return { role: "member", isCall, receiver: lastIdentifier(parent?.children[0], tree) };
	}
	return asGeneric(node, ["generic_type"], tree);
}
