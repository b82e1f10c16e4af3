// Text that is kept from the parser, as a preprocessor would keep it, and put back into the tree afterwards.

import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import { covering, type Node } from "./node.ts";
import { blank } from "./rewrites.ts";

export interface Hidden extends Span {
	type: string;
	children?: Hidden[];
}

/** What a grammar may add to its description. */
export interface Preprocessing {
	/** Another language whose grammar reads this text: C++ in a `.h` file. */
	actualLanguage?(text: string): string | undefined;
	/** `visible` is parsed, and is as long as `text`. Unlike what a mask removes, `hidden` becomes nodes. */
	hide?(text: string): { visible: string; hidden: Hidden[] };
}

/** Makes each a child of the smallest node around it. */
export function graft(root: Node, hidden: Hidden[]): void {
	const changed = new Set<Node>();
	for (const item of hidden) {
		let parent = root;
		for (let inner = covering(root.children, item); inner?.children.length; inner = covering(inner.children, item)) {
			parent = inner;
		}
		// Nodes without children share one list.
		if (!changed.has(parent)) parent.children = [...parent.children];
		changed.add(parent);
		parent.children.splice(countBefore(parent.children, item.start), 0, nodeOf(item, parent, 0));
	}
	for (const { children } of changed) {
		for (const [index, child] of children.entries()) child.index = index;
	}
}

function nodeOf({ type, start, end, children = [] }: Hidden, parent: Node, index: number): Node {
	const node: Node = { type, start, end, parent, index, field: "", isNamed: true, children: [] };
	node.children = children.map((child, place) => nodeOf(child, node, place));
	return node;
}

/** The spans may overlap and come in any order. */
export function blankSpans(text: string, spans: Span[]): string {
	let result = "";
	let copied = 0;
	for (const { start, end } of spans.toSorted((a, b) => a.start - b.start)) {
		if (end <= copied) continue;
		result += text.slice(copied, start) + blank(text.slice(Math.max(start, copied), end));
		copied = end;
	}
	return result + text.slice(copied);
}
