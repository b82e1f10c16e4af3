import type { MultilineString } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { findAll, type Node } from "./node.ts";

/** In source order. A string inside another's interpolation is covered by the outer one. */
export function stringsOf({ root, grammar }: Tree): Node[] {
	const isString = (node: Node) => node.isNamed && grammar.strings.includes(node.type);
	return findAll(root, isString, (node) => !isString(node));
}

export function multilineStringsOf(tree: Tree): MultilineString[] {
	return stringsOf(tree)
		.filter((node) => /[\r\n]/.test(tree.textOf(node)))
		.map((node) => ({ start: node.start, end: node.end, isDoc: tree.grammar.isDocstring?.(node) ?? false }));
}
