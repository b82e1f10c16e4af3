import type { Span } from "../../text/lines.ts";
import type { Kind, Occurrence } from "../declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { childOfType, field, findAll, matches, type Node, sibling } from "../syntax/node.ts";
import { enclosingImport } from "../syntax/occurrences.ts";
import { asMember, tokenBeside } from "../syntax/tokens.ts";
import { mask } from "./swift/masks.ts";

const CALLS = ["call_suffix", "constructor_suffix"];

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-swift.wasm",
	mask,
	comments: ["comment", "multiline_comment"],
	strings: ["line_string_literal", "multi_line_string_literal", "raw_string_literal", "regex_literal"],
	stringParts: ["line_str_text", "multi_line_str_text", "raw_str_part", "raw_str_end_part", "str_escaped_char"],
	directive: /^\/\/\s*(MARK:|swift-tools-version)/,
	declarations: {
		class_declaration: typeDeclaration,
		protocol_declaration: typeDeclaration,
		typealias_declaration: "type",
		associatedtype_declaration: "type",
		function_declaration: callable,
		protocol_function_declaration: callable,
		init_declaration: callable,
		deinit_declaration: callable,
		subscript_declaration: callable,
		macro_declaration: callable,
		property_declaration: properties,
		protocol_property_declaration: properties,
		enum_entry: cases,
	},
	attributes: ["attribute"],
	modifiers: ["modifiers", "indirect"],
	roles: {
		"parameter>simple_identifier": "declaration",
		"lambda_parameter>simple_identifier": "declaration",
		"type_parameter>type_identifier": "declaration",
		"value_argument_label>simple_identifier": "key",
	},
	imports: ["import_declaration"],
	occurrence,
};

function typeDeclaration(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const keyword = field(node, "declaration_kind")?.type;
	const written = field(node, "name");
	const body = field(node, "body");
	if (keyword === "extension") {
		const path = typePath(written);
		const name = path.pop() ?? written;
		return { kind: "class", name, qualifier: path.map(tree.textOf), body, isContainerOnly: true };
	}
	const bases = node.children.flatMap((child) => typePath(field(child, "inherits_from")).at(-1) ?? []);
	const kind = keyword === "protocol" ? "interface" : keyword === "enum" ? "enum" : "class";
	return written && { kind, name: written, body, bases };
}

function typePath(type: Node | undefined): Node[] {
	return type?.children.filter((child) => child.type === "type_identifier") ?? [];
}

function callable(node: Node): Candidate | undefined {
	const keyword = childOfType(node, "func", "macro");
	const name = keyword ? sibling(keyword, 1) : childOfType(node, "init", "deinit", "subscript");
	return {
		kind: "function",
		name,
		// The grammar sometimes leaves the `class` of `class func` outside the modifiers.
		headStart: (keyword ?? name)?.start,
		body: childOfType(node, "function_body", "computed_property"),
		parameterCount: node.children.filter(({ type }) => type === "parameter").length,
	};
}

function properties(node: Node, scope: Scope, tree: Tree): Candidate[] {
	const isConstant = tree.textOf(childOfType(node, "value_binding_pattern")) === "let";
	const kind: Kind = scope.owner ? "property" : isConstant ? "constant" : "variable";
	return sharesOf(node).flatMap(({ pattern, share, rest }): Candidate[] => {
		const names = findAll(pattern, ({ type }) => type === "simple_identifier");
		const [name] = names;
		if (!name || names.length > 1) return names.map((each) => ({ kind, name: each, declarator: each }));
		const value = rest.find((child) => child.field === "value");
		if (value?.type === "lambda_literal" && scope.isMember) {
			const parameters = childOfType(field(value, "type"), "lambda_function_type_parameters")?.children ?? [];
			const parameterCount = parameters.filter(({ isNamed }) => isNamed).length;
			return [{ kind: "function", name, value, body: value, parameterCount, declarator: share }];
		}
		const body = rest.find(({ type }) => type === "computed_property" || type === "willset_didset_block");
		return [{ kind, name, value, body, declarator: share }];
	});
}

function cases(node: Node): Candidate[] {
	return sharesOf(node).map(({ pattern, share }) => ({ kind: "constant", name: pattern, declarator: share }));
}

/** The comma-separated items of a `let`, a `var` or a `case`. A lone item has no share. */
function sharesOf(node: Node): { pattern: Node; rest: Node[]; share?: Span }[] {
	const items: { pattern: Node; rest: Node[] }[] = [];
	for (const child of node.children) {
		if (child.field === "name") items.push({ pattern: child, rest: [] });
		else if (child.type !== ",") items.at(-1)?.rest.push(child);
	}
	if (items.length < 2) return items;
	return items.map((item) => ({
		...item,
		share: { start: item.pattern.start, end: (item.rest.at(-1) ?? item.pattern).end },
	}));
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) return { module: tree.textOf(childOfType(statement, "identifier")?.children[0]) };
	// A contextual keyword that is used as a name has the keyword inside it.
	const name = node.parent?.type === "simple_identifier" ? node.parent : node;
	if (!/^(simple|type)_identifier$/.test(name.type)) return undefined;
	const member = asMember(name, tree);
	if (!member && (name.field === "bound_identifier" || isBound(name))) return { role: "declaration" };
	const isAttribute = name.parent?.parent?.type === "attribute" && name.type === "type_identifier";
	const isConstructed = name.parent?.field === "constructed_type";
	return { ...member, isCall: isAttribute || isConstructed || isCalled(name) };
}

/** In `let (a, b)` or `case let .some(a)`. */
function isBound(name: Node): boolean {
	let pattern = name;
	while (pattern.parent?.type === "pattern") {
		pattern = pattern.parent;
		if (childOfType(pattern, "value_binding_pattern")) return true;
	}
	return pattern !== name && matches(pattern, ["property_declaration.name", "for_statement.item"]);
}

function isCalled(name: Node): boolean {
	const next = tokenBeside(name, 1);
	return (next?.type === "(" || next?.type === "{") && CALLS.includes(next.parent?.parent?.type ?? "");
}
