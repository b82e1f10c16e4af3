// What stays at the head and at the foot of a file.

import type { HeaderRules, Tree } from "../../../../fallback/syntax/grammar.ts";
import { isBareString } from "../../../../fallback/syntax/margins.ts";
import { childOfType, field, type Node } from "../../../../fallback/syntax/node.ts";

function isRequire(node: Node | undefined, tree: Tree): boolean {
	const inner = field(node, "function") ?? field(node, "object");
	return inner !== undefined && (tree.textOf(inner) === "require" || isRequire(inner, tree));
}

export const header: HeaderRules = {
	isHeader: (node, tree) =>
		["import_statement", "import_alias"].includes(node.type) ||
		field(node, "source") !== undefined ||
		isBareString(node) ||
		isRequire(field(childOfType(node, "variable_declarator"), "value") ?? node.children[0], tree),
	entryPoint: /^module\.exports\b/,
};
