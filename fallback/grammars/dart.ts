import type { Occurrence } from "../declarations.ts";
import type { Grammar, Tree } from "../syntax/grammar.ts";
import { childOfType, type Node, sibling } from "../syntax/node.ts";
import { enclosingImport } from "../syntax/occurrences.ts";
import { asMember, tokenBeside } from "../syntax/tokens.ts";
import { declarations, MODIFIERS } from "./dart/declarations.ts";
import { mask } from "./dart/masks.ts";

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-dart.wasm",
	mask,
	comments: ["comment", "documentation_comment"],
	strings: ["string_literal"],
	stringParts: ["escape_sequence"],
	directive: /^\/\/\s*(ignore_for_file:|@dart\b)/,
	declarations,
	joins: (previous, next) => previous.tag === "accessor" && next.tag === "accessor",
	transparent: ["declaration", "method_signature"],
	attributes: ["annotation"],
	modifiers: [...MODIFIERS, "base", "sealed", "interface", "final"],
	roles: {
		"formal_parameter>identifier": "declaration",
		"initialized_variable_definition.name": "declaration",
		"for_loop_parts.name": "declaration",
		"catch_parameters>identifier": "declaration",
		"variable_pattern>identifier": "declaration",
		"label>identifier": "key",
	},
	imports: ["import_specification", "library_export"],
	occurrence,
};

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	if (!/^(type_)?identifier$/.test(node.type)) return undefined;
	const statement = enclosingImport(node, tree);
	if (statement) return { module: tree.textOf(childOfType(statement, "configurable_uri", "uri")).slice(1, -1) };
	const around = node.parent?.type ?? "";
	if (/^(initialized_identifier|type_parameter)$/.test(around) && node.index === 0) return { role: "declaration" };
	// The name of a named constructor follows a dot too.
	if (around.endsWith("_signature") && node.type === "identifier") return undefined;
	const member = around === "cascade_selector" ? ({ role: "member" } as const) : asMember(node, tree);
	return { ...member, isCall: around === "annotation" || isCalled(node) };
}

function isCalled(name: Node): boolean {
	const next = tokenBeside(name, 1)?.parent;
	if (next?.type === "arguments") return next.start >= name.end;
	return next?.type === "type_arguments" && next.start >= name.end && sibling(next, 1)?.type === "arguments";
}
