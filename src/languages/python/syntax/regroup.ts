// In a list, a set or a tuple, the grammar may give a star only the name after it.
//     [*table.keys()]   is read as   [(*table).keys()]
import { findAll, type Node } from "../../../../fallback/syntax/node.ts";
import { rotateIntoHead } from "../../../../fallback/syntax/regroup.ts";

const CONTINUING = ["attribute", "call", "subscript", "binary_operator"];

export function regroup(root: Node): void {
	const innermostFirst = findAll(root, ({ type }) => CONTINUING.includes(type)).reverse();
	for (const node of innermostFirst) if (node.children[0]?.type === "list_splat") rotateIntoHead(node);
}
