import type { FoundDeclaration, Grammar, Scope, Tree } from "../syntax/grammar.ts";
import { field, type Node } from "../syntax/node.ts";
import { keyOf } from "./keys.ts";

const SCALARS = ["string_scalar", "single_quote_scalar", "double_quote_scalar", "block_scalar"];

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-yaml.wasm",
	strings: SCALARS,
	stringParts: ["escape_sequence"],
	// A scalar's indentation is not part of its value, and has to move with its key.
	isDocstring: () => true,
	directive: /^#\s*(yaml-language-server:|yamllint (disable|enable)(-file)?(\s|$)|vim:|cloud-config\b)/,
	declarations: { block_mapping_pair: pair, flow_pair: pair },
	transparent: [
		...["document", "block_node", "block_mapping", "block_sequence", "block_sequence_item"],
		...["flow_node", "flow_mapping", "flow_sequence"],
	],
	roles: { anchor_name: "declaration" },
};

function pair(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	// An anchor or a tag may come before the key's scalar.
	const key = field(node, "key")?.children.at(-1);
	const found = keyOf(key, field(node, "value"), tree);
	return found && { ...found, end: endOf(node, tree) };
}

/** The grammar lets blank lines into the last node of a block. */
function endOf(node: Node, tree: Tree): number {
	let last = node;
	while (last.type !== "block_scalar" && last.children.length > 0) last = last.children.at(-1) as Node;
	return last.start + tree.textOf(last).replace(/(?<!\s)([ \t]*)[\r\n]\s*$/, "$1").length;
}
