// Layout in Go.

import { token } from "../../../../fallback/formatting/essence.ts";
import { forTypes, parenthesesOf, verbatim } from "../../../../fallback/formatting/rules.ts";
import type { LayoutRules, Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";

function importsOf(node: Node, tree: Tree): string[] | undefined {
	if (node.type !== "import_declaration") return undefined;
	return findAll(node, ({ type }) => type === "import_spec").map(
		(spec) => `${tree.textOf(field(spec, "name"))} ${tree.textOf(field(spec, "path")).slice(1, -1)}`,
	);
}

export const formatting: LayoutRules = {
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
