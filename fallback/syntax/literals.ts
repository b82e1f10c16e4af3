// The stretches of a text that are not plain code, for those who read it token by token.
import type { Span } from "../../text/lines.ts";
import type { Tree } from "./grammar.ts";
import { findAll, type Node, spanOf } from "./node.ts";
import { stringsOf } from "./strings.ts";

/** Each list is in source order. */
export interface Literals {
	comments: Span[];
	strings: Span[];
}

export function literalsOf(tree: Tree): Literals {
	return { comments: tree.comments.map(spanOf), strings: stringsOf(tree).map(spanOf) };
}

/** What each pair of parentheses makes. A comma can decide it: `(a,)` is a tuple where `(a)` is not. */
export function parenthesesOf({ root }: Tree): string {
	const isOpening = (node: Node) => node.type === "(";
	return findAll(root, isOpening)
		.map(({ parent }) => parent?.type)
		.join();
}
