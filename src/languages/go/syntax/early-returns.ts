// An extracted function tells its caller to return by a flag that follows the caller's results. Some versions of gopls
// put that flag ahead of those results in each `return`, which even compiles where the result is a `bool`.
//
//     ok, shouldReturn := part(p)      return true, false   →   return false, true
//     if shouldReturn { return ok }

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { childOfType, field, findAll, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import type { Splice } from "../../../../text/splices.ts";

const valuesOf = (statement: Node | undefined) => namedChildren(childOfType(statement, "expression_list"));

/** Where the caller's results start among the function's, and where the flag stands after them. */
function positionsFor({ root, textOf }: Tree, name: string): { first: number; flag: number } | undefined {
	const isCall = (node: Node) => {
		const callee = field(namedChildren(field(node, "right"))[0], "function");
		return callee !== undefined && textOf(field(callee, "field") ?? callee) === name;
	};
	const [assignment] = findAll(root, isCall);
	const test = namedChildren(assignment?.parent).find((next) => next.start > (assignment?.start ?? 0));
	const [exit] = namedChildren(childOfType(field(test, "consequence"), "statement_list"));
	if (exit?.type !== "return_statement") return undefined;
	const targets = namedChildren(field(assignment, "left")).map(textOf);
	const flag = targets.indexOf(textOf(field(test, "condition")));
	const first = flag - valuesOf(exit).length;
	return first >= 0 && first < flag ? { first, flag } : undefined;
}

/** The edits that put the flag in its place in the function of that name. */
export function misplacedFlags(tree: Tree, name: string): Splice[] {
	const { root, textOf } = tree;
	const made = namedChildren(root).find((node) => textOf(field(node, "name")) === name);
	const positions = positionsFor(tree, name);
	if (!made || !positions) return [];
	const { first, flag } = positions;
	const isOwn = ({ type }: Node) => type !== "func_literal";
	const returns = findAll(made, ({ type }) => type === "return_statement", isOwn).map(valuesOf);
	const flagged = returns.filter((values) => values.length > flag && textOf(values[first]) === "true");
	if (flagged.every((values) => textOf(values[flag]) === "true")) return [];
	return flagged.flatMap((values) => {
		const [misplaced, firstResult] = values.slice(first) as [Node, Node];
		const { end } = values[flag] as Node;
		return [
			{ start: misplaced.start, end: firstResult.start, text: "" },
			{ start: end, end, text: ", true" },
		];
	});
}
