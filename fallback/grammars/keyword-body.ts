import { type Node, sibling } from "../syntax/node.ts";

/** What follows `head` up to and with its parent's `end`. Grammars give an empty body no node. */
export function bodyAfter(head: Node | undefined): Node | undefined {
	const first = sibling(head, 1);
	return first?.parent && { ...first, end: first.parent.end };
}
