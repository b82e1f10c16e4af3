// What a stretch of code belongs to: an `else` to its `if`, a statement to its loop.
import type { Span } from "../../text/lines.ts";
import type { Tree } from "./grammar.ts";
import { findAll, innermost, type Node, sibling } from "./node.ts";

export interface Part extends Span {
	/** The code around it, beyond which its ancestors do not count. */
	whole: Span;
}

export interface Ancestry {
	/** The distinct chains of ancestors that its outermost nodes have, as types, from the inside out. */
	paths: string[];
	/** The keywords of those ancestors. */
	keywords: string[];
	/** If it continues a list, what all items share: `from x import` for the `, b` of `from x import a, b`. */
	head: string;
}

export function ancestriesOf({ root, text }: Tree, parts: readonly Part[]): Ancestry[] {
	return parts.map((part) => {
		const isInside = (node: Node) => node.start >= part.start && node.end <= part.end && node.end > node.start;
		const isAcross = (node: Node) => node.start < part.end && node.end > part.start && !isInside(node);
		const top = innermost(root, part.whole);
		const keywords = new Set<string>();
		const nodes = findAll(innermost(top, part), isInside, isAcross);
		const paths = nodes.map((node) => {
			let path = "";
			for (let ancestor = node.parent; ancestor && ancestor !== top.parent; ancestor = ancestor.parent) {
				path += `${ancestor.type} `;
				for (const { type, isNamed } of ancestor.children) if (!isNamed && /^\w+$/.test(type)) keywords.add(type);
			}
			return path;
		});
		return { paths: [...new Set(paths)], keywords: [...keywords], head: headOf(nodes[0], text) };
	});
}

function headOf(comma: Node | undefined, text: string): string {
	if (comma?.type !== ",") return "";
	let first = sibling(comma, -1);
	while (sibling(first, -1)?.type === ",") first = sibling(first, -2);
	return text.slice(comma.parent?.start, (first ?? comma).start).replace(/\s+/g, "");
}
