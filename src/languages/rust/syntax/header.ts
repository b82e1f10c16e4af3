// What stays at the head and at the foot of a file.

import type { HeaderRules } from "../../../../fallback/syntax/grammar.ts";
import { field, type Node, sibling } from "../../../../fallback/syntax/node.ts";

const HEADER_ITEMS = ["use_declaration", "extern_crate_declaration", "inner_attribute_item", "mod_item"];

function isHeader(node: Node | undefined): boolean {
	if (node?.type === "attribute_item") return isHeader(sibling(node, 1));
	return HEADER_ITEMS.includes(node?.type ?? "") && !field(node, "body");
}

export const header: HeaderRules = { isHeader };
