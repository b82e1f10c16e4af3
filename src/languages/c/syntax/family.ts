// What the descriptions of C and C++ share.

import type { Occurrence } from "../../../../fallback/declarations.ts";
import type { Grammar, Tree } from "../../../../fallback/syntax/grammar.ts";
import type { Preprocessing } from "../../../../fallback/syntax/hidden.ts";
import { matches, type Node } from "../../../../fallback/syntax/node.ts";
import { asGeneric, byNeighbours } from "../../../../fallback/syntax/occurrences.ts";
import { conditionalProblems } from "../../../../fallback/syntax/preprocessor.ts";
import type { Span } from "../../../../text/lines.ts";
import { calls } from "./calls.ts";
import { declarations, joins, transparent } from "./declarations.ts";
import { hide } from "./macros.ts";

const CALLEES = ["call_expression.function", "new_expression.type"];
const TEMPLATES = ["template_function", "template_method", "template_type"];
const BINDINGS = [
	...["reference_declarator>identifier", "parenthesized_declarator>identifier", "variadic_declarator>identifier"],
	...["structured_binding_declarator>identifier", "type_parameter_declaration>type_identifier"],
];

export const family: Omit<Grammar, "wasm"> & Preprocessing = {
	hide,
	problems: conditionalProblems,
	strings: ["string_literal", "raw_string_literal", "char_literal"],
	stringParts: ["string_content", "raw_string_content", "escape_sequence", "character", "prose"],
	declarations,
	joins,
	calls,
	transparent,
	wrappers: ["template_declaration", "friend_declaration"],
	attributes: ["macro_attribute"],
	modifiers: [
		"storage_class_specifier",
		"attribute_declaration",
		"attribute_specifier",
		"ms_declspec_modifier",
		"virtual",
		"explicit_function_specifier",
	],
	roles: { "field_designator>field_identifier": "key" },
	accesses: { field_expression: ["argument", "field"], qualified_identifier: ["scope", "name"] },
	callees: CALLEES,
	imports: ["using_declaration"],
	occurrence,
};

function occurrence(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	if (node.type === "macro_comment") return { role: "comment" };
	if (matches(node, ["#include", "#include>prose", "#if>prose", "#else>prose"]))
		return { role: "string", isSpecifier: true };
	if (/^(#|directive$|macro_(?!name))/.test(node.type)) return byNeighbours(word, tree);
	if (node.field === "declarator" || matches(node, BINDINGS)) return { role: "declaration" };
	const generic = matches(node.parent?.parent, ["function_declarator"]) ? undefined : asGeneric(node, TEMPLATES, tree);
	// `a::b::c` nests to the right, so the call is around the outermost.
	let path = node;
	while (path.field === "name" && path.parent && matches(path.parent, ["qualified_identifier", ...TEMPLATES]))
		path = path.parent;
	const isTypeName = path.field === "name" && path.parent?.type.endsWith("_specifier") && path !== node;
	if (path.field === "declarator" || isTypeName) return undefined;
	return matches(path, CALLEES) ? { ...generic, isCall: true } : generic;
}
