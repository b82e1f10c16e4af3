// Corrects a tree in which a suffix or an operator has taken in too much of what stands before it.
//     (await load)(path)   →   await (load(path))
import type { Node } from "./node.ts";

type TreePosition = Pick<Node, "parent" | "index" | "field">;

export const positionOf = ({ parent, index, field }: Node): TreePosition => ({ parent, index, field });

export function putAt(node: Node, position: TreePosition): void {
	Object.assign(node, position);
	(position.parent as Node).children[position.index] = node;
}

/** The node's first child takes its place, and the node takes that of this child's last operand. */
export function rotateIntoHead(node: Node): void {
	const head = node.children[0] as Node;
	const operand = head.children.at(-1) as Node;
	const ofHead = positionOf(head);
	const ofOperand = positionOf(operand);
	putAt(head, positionOf(node));
	putAt(node, ofOperand);
	putAt(operand, ofHead);
	head.end = node.end;
	node.start = operand.start;
}
