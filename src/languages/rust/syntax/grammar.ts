import type { Occurrence } from "../../../../fallback/declarations.ts";
import type { Candidate, Grammar, Scope, Tree } from "../../../../fallback/syntax/grammar.ts";
import { blankSpans } from "../../../../fallback/syntax/hidden.ts";
import { field, matches, type Node, namedChildren, sibling } from "../../../../fallback/syntax/node.ts";
import { asGeneric, byNeighbours, enclosingImport } from "../../../../fallback/syntax/occurrences.ts";
import { byFields } from "../../../../fallback/syntax/outline.ts";
import type { Span } from "../../../../text/lines.ts";
import { paths } from "./built-strings.ts";
import { calls } from "./calls.ts";
import { macroCalls, needsParentheses } from "./expressions.ts";
import { flow } from "./flow.ts";
import { formatting } from "./formatting.ts";
import { header } from "./header.ts";

const PATTERNS = /^(tuple|tuple_struct|slice|ref|mut|reference|or|captured)_pattern$/;
const BINDINGS = [
	...["let_declaration.pattern", "let_condition.pattern", "parameter.pattern", "for_expression.pattern"],
	...["closure_parameters>identifier", "field_pattern.pattern", "match_pattern>identifier"],
];

/** Comments, strings and characters, which may hold braces; a macro's opening; a brace. */
const BRACES =
	/\/\/[^\n]*\n|\/\*[\s\S]*?\*\/|\b[bc]?r(#*)"[\s\S]*?"\1|"(?:[^"\\]|\\[\s\S])*"|'\\?.'|\b\w+! ?(?:\w+ )?\{|[{}]/g;
const OTHER_MACRO: Span = { start: 0, end: 0 };

export const grammar: Grammar = {
	wasm: "@vscode/tree-sitter-wasm/wasm/tree-sitter-rust.wasm",
	header,
	paths,
	flow,
	formatting,
	mask,
	needsParentheses,
	macroCalls,
	comments: ["line_comment", "block_comment"],
	strings: ["string_literal", "raw_string_literal", "char_literal"],
	stringParts: ["string_content", "escape_sequence"],
	directive: /^\/[/*]!/,
	declarations: {
		function_item: callable,
		function_signature_item: callable,
		struct_item: (node) => withNamedFields(byFields(node, "class")),
		union_item: "class",
		enum_item: "enum",
		enum_variant: (node) => {
			const found = withNamedFields(byFields(node, "constant"));
			return { ...found, members: found.body };
		},
		field_declaration: "property",
		trait_item: (node) =>
			byFields(node, "interface", {
				bases: namedChildren(field(node, "bounds")).flatMap((base) => typeName(base) ?? []),
			}),
		impl_item: (node) => {
			const type = field(node, "type");
			return type && { kind: "class", name: typeName(type) ?? type, body: field(node, "body"), isContainerOnly: true };
		},
		mod_item: "module",
		type_item: "type",
		associated_type: "type",
		const_item: (node) => byFields(node, "constant", { value: field(node, "value") }),
		static_item: (node) => byFields(node, "variable", { value: field(node, "value") }),
		macro_definition: (node) =>
			node.children[2] && byFields(node, "function", { body: { ...node.children[2], end: node.end } }),
	},
	transparent: ["foreign_mod_item", "declaration_list"],
	attributes: ["attribute_item"],
	modifiers: ["visibility_modifier"],
	roles: {
		"field_initializer.field": "key",
		"field_pattern.name": "key",
		"type_parameter.name": "declaration",
		"const_parameter.name": "declaration",
	},
	accesses: {
		field_expression: ["value", "field"],
		scoped_identifier: ["path", "name"],
		scoped_type_identifier: ["path", "name"],
	},
	callees: [
		"call_expression.function",
		"generic_function.function",
		"macro_invocation.macro",
		"struct_expression.name",
	],
	imports: ["use_declaration", "extern_crate_declaration"],
	occurrence,
	calls,
};

/** The grammar lacks `unsafe extern` blocks with their `safe` items, a macro called `str`, and a bare `$` or `~` among a macro's tokens. */
function mask(text: string): string {
	return openConditionalBlocks(text)
		.replace(/\bunsafe(?= extern( "[\w-]+")? \{)/g, "      ")
		.replace(/\bstr(?=![[({])/g, "_tr")
		.replace(/\bsafe (?=fn|static)/g, "     ")
		.replace(/(?<=[[( ])[~$](?=[\]) ])/g, "+");
}

/** By custom a macro named `cfg_...` holds plain items. Without its name and braces they are read as such. */
function openConditionalBlocks(text: string): string {
	if (!text.includes("cfg_")) return text;
	const open: (Span | undefined)[] = [];
	const spans: Span[] = [];
	for (const { 0: token, index } of text.matchAll(BRACES)) {
		const span = { start: index, end: index + token.length };
		const isInMacro = token.endsWith("{") && open.includes(OTHER_MACRO);
		if (token === "{" || isInMacro) open.push(undefined);
		else if (token.endsWith("{")) open.push(/^cfg_(?!if|select|match)/.test(token) ? span : OTHER_MACRO);
		const head = token === "}" ? open.pop() : undefined;
		if (head && head !== OTHER_MACRO) spans.push(head, span);
	}
	return blankSpans(text, spans);
}

function callable(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const parameters = namedChildren(field(node, "parameters")).filter(
		(one) => !matches(one, ["self_parameter", "attribute_item"]) && tree.textOf(field(one, "pattern")) !== "self",
	);
	return byFields(node, "function", { parameterCount: parameters.length });
}

/** The fields of a tuple are part of the signature. */
function withNamedFields(found: Candidate): Candidate {
	return found.body?.type === "ordered_field_declaration_list" ? { ...found, body: undefined } : found;
}

/** `A` in `&mut a::A<T>`. */
function typeName(type: Node): Node | undefined {
	let at: Node | undefined = type;
	while (at && at.type !== "type_identifier" && at.type !== "primitive_type") {
		at = field(at, "name") ?? field(at, "type") ?? field(at, "trait") ?? field(at, "element");
	}
	return at;
}

function occurrence(node: Node, word: Span, tree: Tree): Partial<Occurrence> | undefined {
	if (enclosingImport(node, tree)) return { module: moduleOf(node, tree) };
	if (node.type === "string_content") return isFormatArgument(node, word, tree) ? { role: "plain" } : undefined;
	if (node.type === "identifier" && node.parent?.type.startsWith("token_")) return byNeighbours(word, tree);
	let target = node;
	while (target.parent && target.field !== "type" && PATTERNS.test(target.parent.type)) target = target.parent;
	// A capital marks a constant or a variant that is matched, and what follows `if` is a guard.
	const isBound = matches(target, BINDINGS) && target.field !== "condition" && !/^\p{Lu}/u.test(tree.textOf(node));
	return isBound ? { role: "declaration" } : asGeneric(node, ["generic_type_with_turbofish"], tree);
}

/** `{name}` and `{:name$}` in a string that is given to a macro. */
function isFormatArgument({ parent: string }: Node, { start, end }: Span, { text }: Tree): boolean {
	if (string?.parent?.type !== "token_tree") return false;
	const before = text.slice(Math.max(string.start, start - 20), start).replaceAll("{{", "");
	return (before.endsWith("{") && /[}:]/.test(text.charAt(end))) || (/\{[^}]*$/.test(before) && text[end] === "$");
}

function moduleOf(word: Node, tree: Tree): string {
	const path: string[] = [];
	for (let at: Node | undefined = word; at && at.type !== "use_declaration"; at = at.parent) {
		const named = at.field === "alias" ? sibling(at, -2) : at.field === "path" ? undefined : at.parent;
		const prefix = matches(named, ["scoped_identifier", "scoped_use_list"]) && field(named, "path");
		if (prefix) path.unshift(tree.textOf(prefix));
	}
	return path.join("::");
}
