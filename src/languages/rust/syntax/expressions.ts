// Where the grammar reads expressions otherwise than the compiler does.
import type { MacroCall, Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, sibling, spanOf } from "../../../../fallback/syntax/node.ts";

const COMPARISONS = ["==", "!=", "<", "<=", ">", ">="];
const POSTFIX = ["field_expression", "index_expression", "call_expression", "try_expression", "await_expression"];

const operatorOf = (node: Node | undefined) =>
	node?.type === "binary_expression" ? (field(node, "operator")?.type ?? "") : "";

/** Comparisons do not chain, and what follows a cast is taken for a part of its type: `a as i64 < 3`, `a as i64.abs()`. */
export function needsParentheses(node: Node): boolean {
	const outer = operatorOf(node.parent);
	if (COMPARISONS.includes(operatorOf(node))) return COMPARISONS.includes(outer);
	if (node.type !== "type_cast_expression" || node.index > 0) return false;
	return outer === "<" || outer === "<<" || POSTFIX.includes(node.parent?.type ?? "");
}

/** The calls among another call's tokens too. A definition's tokens are patterns, and are left out. */
export function macroCalls({ root }: Tree): MacroCall[] {
	const isArguments = (node: Node) =>
		node.type === "token_tree" &&
		sibling(node, -1)?.type === "!" &&
		matches(sibling(node, -2), ["identifier", "scoped_identifier"]);
	const mayHoldCalls = (node: Node) => !matches(node, ["macro_definition", "attribute_item", "inner_attribute_item"]);
	return findAll(root, isArguments, mayHoldCalls).map((tokens) => {
		let first = sibling(tokens, -2) as Node;
		while (sibling(first, -1)?.type === "::") first = sibling(first, -2) ?? (sibling(first, -1) as Node);
		return { name: { start: first.start, end: tokens.start }, tokens: spanOf(tokens) };
	});
}
