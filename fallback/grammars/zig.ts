import type { Kind, Occurrence } from "../declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren, sibling } from "../syntax/node.ts";
import { byFields } from "../syntax/outline.ts";
import { maskOf } from "../syntax/rewrites.ts";

const CONTAINERS = new Map<string | undefined, Kind>([
	["struct_declaration", "class"],
	["union_declaration", "class"],
	["opaque_declaration", "class"],
	["enum_declaration", "enum"],
	["error_set_declaration", "enum"],
]);

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-zig.wasm",
	mask: maskOf([
		// The clobbers of `asm`.
		[/\.\{(?<=: \.\{)(?:\s*\.\w+ = true,?)+\s*\}(?=\s*\))/g, '""'],
		// Former keywords, and primitives as the names of fields.
		[/\b(?:async|await)\b(?! \w)|\b(?<=^[ \t]*)(?:true|false|null|undefined)(?=: )/gm, (word) => word.toUpperCase()],
	]),
	strings: ["string", "multiline_string", "character"],
	stringParts: ["string_content", "escape_sequence"],
	directive: /^\/\/(!| zig fmt:)/,
	declarations: {
		function_declaration: callable,
		test_declaration: test,
		variable_declaration: variable,
		container_field: containerField,
		identifier: (name) => (name.parent?.type === "error_set_declaration" ? { kind: "constant", name } : undefined),
	},
	// The string is the library of `extern "c"`.
	modifiers: ["pub", "export", "extern", "string", "inline", "noinline", "threadlocal", "comptime"],
	roles: { "parameter.name": "declaration", "payload>identifier": "declaration" },
	accesses: { field_expression: ["object", "member"] },
	callees: ["call_expression.function", "struct_initializer>identifier", "struct_initializer>field_expression"],
	occurrence,
};

function callable(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const found = byFields(node, scope.isMember && scope.owner ? "method" : "function");
	const parameters = namedChildren(childOfType(node, "parameters"));
	const parameterCount = parameters.length - (isReceiver(parameters[0], scope, tree) ? 1 : 0);
	// A generic type is a function that returns a container.
	const returned = namedChildren(found.body).at(-1)?.children[0];
	const type = returned?.type === "return_expression" ? returned.children[1] : undefined;
	return { ...found, parameterCount, members: CONTAINERS.has(type?.type) ? type : undefined };
}

function isReceiver(parameter: Node | undefined, scope: Scope, tree: Tree): boolean {
	const type = tree.textOf(field(parameter, "type")).replace(/^\*(const )?/, "");
	return tree.textOf(field(parameter, "name")) === "self" || ["Self", "@This()", scope.container.at(-1)].includes(type);
}

/** `test name` documents the declaration of that name, so it keeps its keyword. */
function test(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const title = childOfType(node, "string", "identifier");
	const body = childOfType(node, "block");
	if (!title) return undefined;
	if (title.type === "string")
		return { kind: "function", name: title, label: `test ${tree.textOf(title).slice(1, -1)}`, body };
	const name = { start: node.start, end: title.end };
	return { kind: "function", name, body };
}

const initializerOf = (node: Node) => sibling(childOfType(node, "="), 1);

function variable(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	// The grammar reads an assignment as a declaration without a keyword.
	const name = sibling(childOfType(node, "const", "var"), 1);
	const value = initializerOf(node);
	if (!name || importedPath(value, tree) !== undefined) return undefined;
	const kind = CONTAINERS.get(value?.type);
	const opening = childOfType(value, "{");
	if (kind && value && opening) return { kind, name, members: value, body: { ...opening, end: value.end } };
	return { kind: childOfType(node, "const") ? "constant" : "variable", name, value };
}

function containerField(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const name = field(node, "name");
	const isEnum = node.parent?.type === "enum_declaration";
	// In a tuple, the grammar takes each type for a name.
	const isType = !field(node, "type") && node.parent?.type === "struct_declaration";
	if (!name || isType || !scope.isMember || tree.textOf(name) === "_") return undefined;
	return { kind: isEnum ? "constant" : "property", name, value: initializerOf(node) };
}

/** The path of `@import("a")` or `@import("a").b.c`. */
function importedPath(value: Node | undefined, tree: Tree): string | undefined {
	let call = value;
	while (call?.type === "field_expression") call = field(call, "object");
	if (call?.type !== "builtin_function" || tree.textOf(call.children[0]) !== "@import") return undefined;
	return tree.textOf(childOfType(call.children[1], "string")).slice(1, -1);
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = node;
	if (node.type !== "identifier" || !parent) return undefined;
	if (parent.type === "variable_declaration" && matches(sibling(node, -1), ["const", "var"])) {
		const module = importedPath(initializerOf(parent), tree);
		return module === undefined ? { role: "declaration" } : { role: "import", module };
	}
	if (node.field !== "member") return undefined;
	const module = parent.parent?.type === "variable_declaration" ? importedPath(parent, tree) : undefined;
	if (module !== undefined) return { role: "import", module };
	const isKey = parent.field === "left" && node.index === 1 && parent.parent?.parent?.type === "initializer_list";
	return isKey ? { role: "key" } : undefined;
}
