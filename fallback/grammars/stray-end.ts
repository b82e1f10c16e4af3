import type { SyntaxProblem } from "../declarations.ts";
import type { Tree } from "../syntax/grammar.ts";
import { findAll, type Node } from "../syntax/node.ts";

/** Where no block is open, the grammars of Ruby and Elixir take `end` for a variable. */
export function strayEnds(tree: Tree): SyntaxProblem[] {
	const isStray = (node: Node) => {
		const isName =
			["method", "name"].includes(node.field) || ["dot", "alias", "undef"].includes(node.parent?.type ?? "");
		return node.type === "identifier" && !isName && tree.textOf(node) === "end";
	};
	return findAll(tree.root, isStray).map(({ start, end }) => ({ start, end, message: "unexpected `end`" }));
}
