import type { Kind, Occurrence } from "../../../../fallback/declarations.ts";
import type { Candidate, Grammar, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import { enclosingImport, lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import { byFields } from "../../../../fallback/syntax/outline.ts";
import { lookups, paths } from "./built-strings.ts";
import { calls } from "./calls.ts";
import { flow } from "./flow.ts";
import { formatting } from "./formatting.ts";

const BINDINGS = [
	"short_var_declaration.left",
	"range_clause.left",
	"receive_statement.left",
	"type_switch_statement.alias",
];

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-go.wasm",
	header: { isHeader: ({ type }) => type === "package_clause" || type === "import_declaration" },
	paths,
	flow,
	lookups,
	formatting,
	// The grammar lets `new` take only a type.
	mask: (text) => text.replace(/\bnew(?=\((?:[-"\d]|[\w.]+(?:\(| [-+*/])))/g, "neW"),
	strings: ["interpreted_string_literal", "raw_string_literal", "rune_literal"],
	stringParts: ["interpreted_string_literal_content", "raw_string_literal_content", "escape_sequence"],
	directive: /^\/\/(go:build| \+build)\b/,
	declarations: {
		function_declaration: callable,
		method_declaration: (node, _scope, tree) => {
			const type = typeName(namedChildren(field(node, "receiver"))[0]);
			return { ...callable(node), qualifier: type && [tree.textOf(type)] };
		},
		method_elem: callable,
		type_spec: typeSpec,
		type_alias: typeSpec,
		const_spec: (node, _scope, tree) => names(node, "constant", tree),
		var_spec: (node, _scope, tree) => names(node, "variable", tree),
		field_declaration: (node, _scope, tree) => names(node, "property", tree),
	},
	transparent: ["type_declaration", "const_declaration", "var_declaration", "var_spec_list"],
	calls,
	roles: {
		"parameter_declaration.name": "declaration",
		"variadic_parameter_declaration.name": "declaration",
		"type_parameter_declaration.name": "declaration",
		"var_spec.name": "declaration",
		"const_spec.name": "declaration",
		"field_declaration.name": "declaration",
	},
	accesses: { selector_expression: ["operand", "field"], qualified_type: ["package", "name"] },
	callees: ["call_expression.function", "composite_literal.type"],
	imports: ["import_declaration"],
	occurrence,
};

function namesOf(node: Node): Node[] {
	return node.children.filter((child) => child.field === "name" && child.isNamed);
}

function callable(node: Node): Candidate {
	const kind = node.type.startsWith("method") ? "method" : "function";
	const groups = namedChildren(field(node, "parameters"));
	return byFields(node, kind, { parameterCount: groups.reduce((sum, group) => sum + (namesOf(group).length || 1), 0) });
}

/** `A` in `*a.A[T]`. */
export function typeName(type: Node | undefined): Node | undefined {
	let at = type;
	while (at && at.type !== "type_identifier") {
		const isWrapper = matches(at, ["pointer_type", "parenthesized_type", "type_elem"]);
		at = isWrapper ? namedChildren(at)[0] : field(at, at.type === "qualified_type" ? "name" : "type");
	}
	return at;
}

/** Outside a group in parentheses, the keyword is part of the declaration. */
function statementOf(spec: Node): Node {
	return spec.parent && /^(type|const|var)_declaration$/.test(spec.parent.type) && !childOfType(spec.parent, "(")
		? spec.parent
		: spec;
}

function typeSpec(node: Node): Candidate | undefined {
	const name = field(node, "name");
	const type = field(node, "type");
	const isInterface = type?.type === "interface_type";
	const members = isInterface ? type : childOfType(type, "field_declaration_list");
	const open = childOfType(members, "{");
	if (!members || !open) return { kind: "type", name, node: statementOf(node) };
	const embedded = namedChildren(members).filter((member) => !field(member, "name") && !childOfType(member, "|"));
	const kind = isInterface ? "interface" : "class";
	const body = { ...members, start: open.start };
	const bases = embedded.flatMap((member) => typeName(member) ?? []);
	return { kind, name, node: statementOf(node), members, body, bases };
}

function names(node: Node, kind: Kind, tree: Tree): Candidate[] {
	const all = namesOf(node);
	const value = all.length === 1 ? field(node, "value") : undefined;
	const literal = value?.children[0]?.type === "func_literal" && callable(value.children[0]);
	const isTop = statementOf(node).parent?.type === "source_file";
	return all
		.filter((name) => tree.textOf(name) !== "_")
		.map((name) => ({
			kind,
			node: statementOf(node),
			value,
			members: childOfType(field(node, "type"), "field_declaration_list"),
			declarator: all.length > 1 ? name : undefined,
			...(isTop && literal),
			name,
		}));
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = node;
	if (enclosingImport(node, tree)) return { module: tree.textOf(field(parent, "path")).slice(1, -1) };
	// The receiver of `(*T).Method` is the type.
	const inner = node.field === "field" ? namedChildren(field(parent, "operand"))[0] : undefined;
	if (inner?.parent?.type === "parenthesized_expression" && childOfType(inner, "*"))
		return { receiver: lastIdentifier(field(inner, "operand"), tree) };
	if (node.type !== "identifier") return undefined;
	if (matches(parent, BINDINGS) && childOfType(parent?.parent, ":=")) return { role: "declaration" };
	return parent?.parent?.type === "keyed_element" && parent.index === 0 ? { role: "key" } : undefined;
}
