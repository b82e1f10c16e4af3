// Layout in Rust.

import { plainNumber, type Shape, token } from "../../../../fallback/formatting/essence.ts";
import { forTypes, parenthesesOf } from "../../../../fallback/formatting/rules.ts";
import type { LayoutRules, Reader, Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, matches, type Node, namedChildren, sibling } from "../../../../fallback/syntax/node.ts";

const JUMPS = ["return_expression", "break_expression", "continue_expression"];
const LOOPS = ["for_expression", "while_expression", "loop_expression"];

const withoutSpaces = (node: Node | undefined, tree: Tree) => tree.textOf(node).replace(/\s|,(?=\s*\))/g, "");

/** rustfmt sorts these, and their attributes go with them. */
const isSorted = (node: Node) =>
	matches(node, ["use_declaration", "extern_crate_declaration"]) || (node.type === "mod_item" && !field(node, "body"));

function attributesBefore(node: Node): Node[] {
	const previous = sibling(node, -1);
	return previous?.type === "attribute_item" ? [...attributesBefore(previous), previous] : [];
}

function pathsIn(node: Node | undefined, prefix: string, tree: Tree): string[] {
	if (node?.type === "use_list") return namedChildren(node).flatMap((item) => pathsIn(item, prefix, tree));
	if (node?.type === "scoped_use_list")
		return pathsIn(field(node, "list"), `${prefix}${withoutSpaces(field(node, "path"), tree)}::`, tree);
	const isAliased = node?.type === "use_as_clause";
	const path = (prefix + withoutSpaces(isAliased ? field(node, "path") : node, tree)).replace(/^::|::self$/g, "");
	return [`${path} as ${isAliased ? tree.textOf(field(node, "alias")) : path.split("::").at(-1)}`];
}

function importsOf(node: Node, tree: Tree): string[] | undefined {
	if (node.type === "attribute_item") {
		const next = sibling(node, 1);
		return next && importsOf(next, tree) && [];
	}
	if (!isSorted(node)) return undefined;
	const head = [...attributesBefore(node), childOfType(node, "visibility_modifier")].map((each) =>
		withoutSpaces(each, tree),
	);
	const paths =
		node.type === "use_declaration" ? pathsIn(field(node, "argument"), "", tree) : [withoutSpaces(node, tree)];
	return paths.map((path) => `${head} ${path}`);
}

/** Braces around one expression come and go in closures and match arms. */
const block: Reader = (node, _tree, read) => {
	const parts = namedChildren(node).flatMap(read);
	const [only, ...others] = namedChildren(node);
	return only && others.length === 0 && only.type !== "let_declaration" ? parts : undefined;
};

/** A semicolon discards a value, unless the expression has none. */
const statement: Reader = (node, _tree, read) => {
	const [expression] = node.children;
	const discards = childOfType(node, ";") && !matches(expression, [...JUMPS, ...LOOPS]);
	return [...node.children.flatMap(read), ...(discards ? [token(node, ";")] : [])];
};

/** rustfmt lays out a macro's arguments as code, of which the grammar knows only the tokens. */
const tokenTree: Reader = (node, tree, read) => {
	const tokensOf = (each: Node): Shape[] => {
		if (/^token_(tree|repetition)/.test(each.type)) return each.children.flatMap(tokensOf);
		if (each.isNamed) return read(each);
		return [...tree.textOf(each).replace(/[(){}[\],;|]/g, "")].map((character) => token(each, character));
	};
	return tokensOf(node);
};

const derivedBy = (node: Node | undefined, tree: Tree) => {
	const attribute = node?.type === "attribute_item" ? childOfType(node, "attribute") : undefined;
	return tree.textOf(attribute?.children[0]) === "derive" ? field(attribute, "arguments") : undefined;
};

/** Neighbouring `derive` attributes are merged into one. */
const attribute: Reader = (node, tree, read) => {
	if (!derivedBy(node, tree)) return undefined;
	if (derivedBy(sibling(node, -1), tree)) return [];
	const parts: Shape[] = [token(node, "derive")];
	for (let step = 0, list = derivedBy(node, tree); list; list = derivedBy(sibling(node, ++step), tree))
		parts.push(...(tokenTree(list, tree, read) ?? []));
	return parts;
};

/** The comma of `(a,)` makes the tuple. */
const tuple: Reader = (node, _tree, read) => {
	const items = node.children.slice(1, -1).flatMap(read);
	return items.length === 1 && !childOfType(node, ",") ? items : [token(node, "tuple"), ...items];
};

export const formatting: LayoutRules = {
	optional: [",", ";", "empty_statement", "visibility_modifier>in", ...parenthesesOf("parenthesized_expression")],
	importsOf,
	readers: {
		block,
		expression_statement: statement,
		attribute_item: attribute,
		...forTypes(["token_tree", "token_tree_pattern"], tokenTree),
		...forTypes(["tuple_expression", "tuple_type", "tuple_pattern"], tuple),
		...forTypes(["string_literal", "raw_string_literal", "char_literal"], (node, tree) => {
			const written = tree.textOf(node).replaceAll("\r\n", "\n");
			// A backslash at the end of a line skips the next line's indentation.
			const skip = (sequence: string) => (sequence === "\\\\" ? sequence : "");
			return [token(node, node.type === "string_literal" ? written.replace(/\\\\|\\\n\s*/g, skip) : written)];
		}),
		integer_literal: (node, tree) => [token(node, tree.textOf(node).toLowerCase())],
		float_literal: (node, tree) => [token(node, plainNumber(tree.textOf(node)))],
		// A bare `extern` is `extern "C"`, a pattern may start with `|`, and `a: a` is `a`.
		extern_modifier: (node, tree) => [token(node, `extern ${tree.textOf(node.children[1]) || '"C"'}`)],
		or_pattern: (node, _tree, read) => (node.children[0]?.type === "|" ? namedChildren(node).flatMap(read) : undefined),
		field_initializer: (node, tree) => {
			const name = tree.textOf(field(node, "field"));
			return name === tree.textOf(field(node, "value")) ? [token(node, name)] : undefined;
		},
		where_clause: (node) => (namedChildren(node).length === 0 ? [] : undefined),
	},
};
