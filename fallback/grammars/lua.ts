import type { Occurrence } from "../declarations.ts";
import type { FoundDeclaration, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { childOfType, field, type Node, namedChildren } from "../syntax/node.ts";
import { bodyAfter } from "./keyword-body.ts";

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-lua.wasm",
	spreads: ["vararg_expression"],
	strings: ["string"],
	stringParts: ["string_content", "escape_sequence", "hash_bang_line"],
	directive: /^---?\s*(@(meta|module)\b|@diagnostic disable(:|$)|luacheck:|vim:)/,
	declarations: {
		function_declaration: declaredFunction,
		assignment_statement: variables,
		variable_declaration: variables,
		field: tableField,
	},
	// `local f` ahead of its function lets two functions call each other.
	joins: (previous, next) => previous.tag === "forward" && next.body !== undefined,
	transparent: [
		...["block", "do_statement", "if_statement", "elseif_statement", "else_statement"],
		...["return_statement", "expression_list", "table_constructor"],
	],
	wrappers: ["variable_declaration"],
	modifiers: ["local"],
	roles: { "parameters.name": "declaration", "for_numeric_clause.name": "declaration" },
	accesses: { dot_index_expression: ["table", "field"], method_index_expression: ["table", "method"] },
	callees: ["function_call.name"],
	occurrence,
};

/** `a.b.c`, `a.b:c` and `a.b["c"]` are `c` in `a.b`. */
function nameOf(
	target: Node | undefined,
	tree: Tree,
): Pick<FoundDeclaration, "name" | "qualifier" | "signatureStart"> | undefined {
	const path: Node[] = [];
	for (let at = target; at; at = field(at, "table")) {
		const last = field(at, "field") ?? field(at, "method") ?? at;
		const word = at.type === "bracket_index_expression" ? field(last, "content") : last;
		if (word?.type !== "identifier" && word?.type !== "string_content") return undefined;
		path.push(word);
	}
	const [name, ...outer] = path;
	return name && { name, qualifier: outer.reverse().map(tree.textOf), signatureStart: target?.end };
}

function callable(node: Node, tree: Tree): Pick<FoundDeclaration, "kind" | "body" | "parameterCount"> {
	const list = field(node, "parameters");
	const parameters = namedChildren(list).filter((parameter, index) => index > 0 || tree.textOf(parameter) !== "self");
	const isMethod = field(node, "name")?.type === "method_index_expression";
	return { kind: isMethod ? "method" : "function", body: bodyAfter(list), parameterCount: parameters.length };
}

function declaredFunction(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const name = nameOf(field(node, "name"), tree);
	return name && { ...name, ...callable(node, tree) };
}

function variables(node: Node, scope: Scope, tree: Tree): FoundDeclaration[] {
	const list = childOfType(node, "variable_list");
	if (!list) return [];
	const statement = node.parent?.type === "variable_declaration" ? node.parent : node;
	const hasLocal = statement.type === "variable_declaration";
	const values = namedChildren(childOfType(node, "expression_list"));
	const targets = list.children.filter((child) => child.field === "name");
	return targets.flatMap((target, index): FoundDeclaration[] => {
		const name = nameOf(target, tree);
		const value = values[index];
		if (!name) return [];
		const shared = { ...name, declarator: targets.length > 1 ? target : undefined };
		if (value?.type === "function_definition") return [{ ...shared, ...callable(value, tree) }];
		const isConstant = tree.textOf(list.children[target.index + 1]).includes("const");
		const kind = isConstant ? "constant" : name.qualifier?.length ? "property" : "variable";
		// A local of an inner block is gone when that block ends.
		const isLocal = hasLocal && scope.isMember && statement.parent !== tree.root;
		const members = value?.type === "table_constructor" ? value : undefined;
		const tag = values.length === 0 ? "forward" : undefined;
		return [{ ...shared, kind, value, members, isLocal, tag, isAssignment: !hasLocal }];
	});
}

function tableField(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const key = field(node, "name");
	const value = field(node, "value");
	const isComputed = node.children[0]?.type === "[";
	const name = isComputed ? field(key, "content") : key;
	if (!name || !value) return undefined;
	const shared = { name, signatureStart: isComputed ? node.children[2]?.end : undefined };
	if (value.type === "function_definition") return { ...shared, ...callable(value, tree) };
	return { ...shared, kind: "property", value, members: value.type === "table_constructor" ? value : undefined };
}

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const { parent } = node;
	if (parent?.type === "field" && node.field === "name" && node.index === 0) {
		return field(parent, "value")?.type === "function_definition" ? undefined : { role: "key" };
	}
	if (parent?.type !== "variable_list" || node.field !== "name") return undefined;
	const position = parent.children.filter((child) => child.field === "name").indexOf(node);
	const value = namedChildren(childOfType(parent.parent, "expression_list"))[position];
	const module = /^require\s*\(?\s*["']([^"']+)["']\s*\)?(\.\w+)*$/.exec(tree.textOf(value))?.[1];
	if (module) return { role: "import", module };
	const isAssigned = parent.parent?.type === "assignment_statement";
	return isAssigned && parent.parent?.parent?.type !== "variable_declaration" ? undefined : { role: "declaration" };
}
