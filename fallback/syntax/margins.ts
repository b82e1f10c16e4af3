// What has to stay at the head and at the foot of a file, by its top-level nodes.
import { Lines } from "../../text/lines.ts";
import type { Margins } from "../declarations.ts";
import { commentStartOf } from "./comments.ts";
import type { Tree } from "./grammar.ts";
import { type Node, namedChildren } from "./node.ts";

export const isBareString = (node: Node) => node.type === "expression_statement" && node.children[0]?.type === "string";

/** Undefined if the language has no rules for its header, or if an error cuts the header short. `after` is the last declaration's line. */
export function marginsOf(tree: Tree, after: number): Margins | undefined {
	const rules = tree.grammar.header;
	const nodes = namedChildren(tree.root).filter(({ type }) => type !== "hash_bang_line" && type !== "shebang");
	const code = nodes.find((node) => !rules?.isHeader(node, tree));
	if (!rules || code?.type === "ERROR" || tree.root.type === "ERROR") return undefined;
	const lines = new Lines(tree.text);
	const lineOf = ({ start }: Node) => lines.lineAt(commentStartOf(tree, start));
	// With no statement in it, the header is the comments that do not belong to the first code.
	const limit = code ? lines.startOf(lineOf(code)) : tree.text.length;
	const end = nodes.findLast(({ start }) => start < limit)?.end ?? tree.text.slice(0, limit).trimEnd().length;
	const entry = nodes.findLast((node) => lines.lineAt(node.start) > after && rules.entryPoint?.test(tree.textOf(node)));
	return {
		headerEnd: end === 0 ? 0 : lines.lineAt(end - 1),
		entryPoint: entry && lineOf(entry),
		statements: nodes.map(lineOf),
	};
}
