import type { MultilineString } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { findAll, type Node } from "./node.ts";

/** In source order. A string inside another's interpolation is covered by the outer one. */
export function multilineStringsOf(tree: Tree): MultilineString[] {
	const { strings, isDocstring } = tree.grammar;
	const isString = (node: Node) => node.isNamed && strings.includes(node.type);
	return findAll(tree.root, isString, (node) => !isString(node))
		.filter((node) => /[\r\n]/.test(tree.textOf(node)))
		.map((node) => ({ start: node.start, end: node.end, isDoc: isDocstring?.(node) ?? false }));
}
