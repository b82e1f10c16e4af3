import type { MultilineString } from "../declarations.ts";
import type { Tree } from "./grammar.ts";
import { walk } from "./node.ts";

/** In source order. A string inside another's interpolation is covered by the outer one. */
export function multilineStringsOf(tree: Tree): MultilineString[] {
	const { strings, isDocstring } = tree.grammar;
	const found: MultilineString[] = [];
	walk(tree.root, (node) => {
		if (!node.isNamed || !strings.includes(node.type)) return true;
		if (/[\r\n]/.test(tree.textOf(node))) {
			found.push({ start: node.start, end: node.end, isDoc: isDocstring?.(node) ?? false });
		}
		return false;
	});
	return found;
}
