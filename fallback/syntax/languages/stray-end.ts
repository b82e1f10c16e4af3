import type { SyntaxProblem } from "../../declarations.ts";
import type { Tree } from "../grammar.ts";
import { walk } from "../node.ts";

/** Where no block is open, the grammars of Ruby and Elixir take `end` for a variable. */
export function strayEnds(tree: Tree): SyntaxProblem[] {
	const found: SyntaxProblem[] = [];
	walk(tree.root, (node) => {
		const { type, field, parent, start, end } = node;
		const isName = field === "method" || field === "name" || parent?.type === "dot" || parent?.type === "alias";
		if (type === "identifier" && !isName && parent?.type !== "undef" && tree.textOf(node) === "end") {
			found.push({ start, end, message: "unexpected `end`" });
		}
		return true;
	});
	return found;
}
