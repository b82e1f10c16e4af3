// Layout in Go.
import type { Tree } from "../../syntax/grammar.ts";
import { field, findAll, type Node, namedChildren } from "../../syntax/node.ts";
import { token } from "../essence.ts";
import { forTypes, type LayoutRules, parenthesesOf, verbatim } from "../rules.ts";

function importsOf(node: Node, tree: Tree): string[] | undefined {
	if (node.type !== "import_declaration") return undefined;
	return findAll(node, ({ type }) => type === "import_spec").map(
		(spec) => `${tree.textOf(field(spec, "name"))} ${tree.textOf(field(spec, "path")).slice(1, -1)}`,
	);
}

export const go: LayoutRules = {
	optional: [",", ";", "\n", "empty_statement", ...parenthesesOf("parenthesized_expression", "parenthesized_type")],
	importsOf,
	readers: {
		...forTypes(["interpreted_string_literal", "raw_string_literal", "rune_literal"], verbatim),
		...forTypes(["int_literal", "float_literal"], (node, tree) => [token(node, tree.textOf(node).toLowerCase())]),
		imaginary_literal: (node, tree) => [
			token(
				node,
				tree
					.textOf(node)
					.toLowerCase()
					.replace(/^[0_]+(?=\d)/, ""),
			),
		],
		// A single result needs no parentheses.
		parameter_list: (node, _tree, read) => (node.field === "result" ? namedChildren(node).flatMap(read) : undefined),
	},
};
