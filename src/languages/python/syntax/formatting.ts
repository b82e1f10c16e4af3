// Layout in Python.

import {
	grouped,
	joinTexts,
	plainNumber,
	quoted,
	type Shape,
	token,
	wordsOf,
} from "../../../../fallback/formatting/essence.ts";
import { forTypes, parenthesesOf } from "../../../../fallback/formatting/rules.ts";
import type { LayoutRules, Reader, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";

const TUPLES = ["tuple", "tuple_pattern", "expression_list", "pattern_list"];

const prefixOf = (string: Node, tree: Tree) => tree.textOf(string.children[0]).toLowerCase();

/** Drops the backslash before a quote, and gives the digits of an escape one case. */
function plainEscapes(content: string): string {
	return content.replace(/\\(?:x\p{AHex}{2}|u\p{AHex}{4}|U\p{AHex}{8}|[uN]\{[\w -]*\}|[\s\S])/gu, (sequence) =>
		/^\\["']$/.test(sequence) ? sequence.slice(1) : sequence.slice(0, 2) + sequence.slice(2).toLowerCase(),
	);
}

/** The texts of a string, and the code between them. */
function interpolated(node: Node, tree: Tree, read: (node: Node) => Shape[]): (string | Shape[])[] {
	const parts: (string | Shape[])[] = [];
	const textBetween = (start: number, end: number) => tree.textOf({ start, end }).replaceAll("\r\n", "\n");
	let start = node.children[0]?.end ?? node.start;
	for (const child of node.children.filter(({ type }) => type === "interpolation")) {
		parts.push(textBetween(start, child.start), read(child));
		start = child.end;
	}
	return [...parts, textBetween(start, node.children.at(-1)?.start ?? node.end)];
}

/** The texts are spelled as in a string with no prefix, since Ruff joins strings of different kinds. */
function partsOfString(string: Node, tree: Tree, read: (node: Node) => Shape[]): (string | Shape[])[] {
	const prefix = prefixOf(string, tree);
	const closing = tree.textOf(string.children[0]).replace(/^\w+/, "");
	// The grammar counts the last backslashes of a raw string to its closing quote.
	const tail = tree.textOf(string.children.at(-1)).slice(0, -closing.length);
	const parts = joinTexts([...interpolated(string, tree, read), tail]);
	return parts.map((part) => {
		if (typeof part !== "string") return part;
		const text = /[ft]/.test(prefix) ? part.replace(/([{}])\1/g, "$1") : part;
		return prefix.includes("r") ? text.replaceAll("\\", "\\\\") : plainEscapes(text);
	});
}

const strings: Reader = (node, tree, read) => {
	const pieces = node.type === "string" ? [node] : node.children.filter(({ type }) => type === "string");
	// Formatters indent a docstring and lay out the code in it.
	const isDocstring = node.parent?.type === "expression_statement" && node.parent.children.length === 1;
	const parts = joinTexts(pieces.flatMap((piece) => partsOfString(piece, tree, read)));
	const plain = (part: string | Shape[]) => (isDocstring && typeof part === "string" ? wordsOf(part).join(" ") : part);
	const kind = /[bt]/.exec(prefixOf(pieces[0] ?? node, tree))?.[0] ?? "";
	return [token(node, `${kind}"`), ...quoted(node, joinTexts(parts.map(plain)))];
};

/** The comma of `(a,)` makes the tuple, so each tuple is marked as one. */
const tuple: Reader = (node, _tree, read) => {
	const items = namedChildren(node).flatMap(read);
	const isTuple = items.length !== 1 || childOfType(node, ",") !== undefined;
	return isTuple ? [token(node, "tuple"), ...items] : items;
};

/** For a node that is a tuple only if it has a comma of its own. */
const bareTuple: Reader = (node, tree, read) => (childOfType(node, ",") ? tuple(node, tree, read) : undefined);

const subscript: Reader = (node, tree, read) => {
	const [value, ...rest] = node.children;
	if (!value) return undefined;
	return [...read(value), token(node, "["), ...grouped(tuple({ ...node, children: rest }, tree, read) ?? [])];
};

/** In an annotation the grammar has node types of its own, but not inside parentheses. These read both alike. */
const genericType: Reader = (node, tree, read) => {
	const [name, parameters] = node.children;
	return name && parameters && subscript({ ...node, children: [name, ...parameters.children] }, tree, read);
};

const isUnion = (node: Node) => node.type === "union_type" || field(node, "operator")?.type === "|";

const union: Reader = (node, _tree, read) => {
	const membersOf = (each: Node): Shape[] =>
		each.type === "type" || isUnion(each) ? each.children.flatMap(membersOf) : read(each);
	return isUnion(node) ? membersOf(node) : undefined;
};

function importsOf(node: Node, tree: Tree): string[] | undefined {
	if (!matches(node, ["import_statement", "import_from_statement", "future_import_statement"])) return undefined;
	const spell = (each?: Node) => tree.textOf(each).replace(/[\s\\]/g, "");
	const names = node.children.filter((child) => child.field === "name" || child.type === "wildcard_import");
	const origin = `${node.type} ${spell(field(node, "module_name"))}`;
	return names.map((name) => {
		const imported = spell(field(name, "name") ?? name);
		return `${origin} ${imported} ${spell(field(name, "alias")) || imported}`;
	});
}

export const formatting: LayoutRules = {
	optional: [",", ";", ...parenthesesOf("parenthesized_expression", "parenthesized_list_splat", "with_clause")],
	importsOf,
	runsImportsInPlace: true,
	readers: {
		...forTypes(["string", "concatenated_string"], strings),
		...forTypes(TUPLES, tuple),
		expression_statement: bareTuple,
		subscript,
		generic_type: genericType,
		...forTypes(["union_type", "binary_operator"], union),
		integer: (node, tree) => [token(node, tree.textOf(node).toLowerCase())],
		float: (node, tree) => [token(node, plainNumber(tree.textOf(node)))],
		format_specifier: (node, tree) => [token(node, tree.textOf(node).replace(/\s/g, "").replaceAll("'", '"'))],
		// `class Cart():` is `class Cart:`.
		argument_list: (node) => (node.field === "superclasses" && node.children.length === 2 ? [] : undefined),
	},
};
