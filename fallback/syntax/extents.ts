// Whether stretches of text are whole nodes.
import type { Span } from "../../text/lines.ts";
import type { Tree } from "./grammar.ts";
import { covering, field, innermost, matches, type Node } from "./node.ts";

export interface Extent {
	type: string;
	/** It is all that a pair of grouping parentheses holds. */
	isGrouped: boolean;
	isStatement: boolean;
	isLeaf: boolean;
	/** It stands for any number of items of a list. */
	isSpread?: boolean;
}

const GROUP = /^(parenthesized_\w+|parens|tuple_expression|block)$/;
// The grammar may take braces there for an object, which the language never does.
const BLOCK_PLACES = ["arrow_function.body", "expression_statement"];
const STATEMENT = /(statement|declaration|definition|_item|block|body)$|^(sequence|comma)_expression$/;

/** What the parentheses of a tuple hold is no node, but they group it all the same. */
export const TUPLE_ITEMS: Extent = { type: "tuple items", isGrouped: true, isStatement: false, isLeaf: false };

function isTupleAround(root: Node, span: Span): boolean {
	const { type, start, end } = innermost(root, span);
	return type === "tuple" && start === span.start - 1 && end === span.end + 1;
}

/** Two signs that a compiler reads as one token, even where a grammar takes them apart, as in `a--b`. */
const JOINED_SIGNS = ["--", "++", "&&", "&^", "<-", "/*"];

const joinsOperator = (text: string, { start }: Span) => JOINED_SIGNS.includes(text.slice(start - 1, start + 1));

const POSTFIX_OPERANDS = ["member_expression.object", "subscript_expression.object", "call_expression.function"];

const operatorOf = (node: Node | undefined) =>
	node?.type === "binary_expression" ? field(node, "operator")?.type : undefined;

/** Grammars give a precedence to `-a ** b`, `a || b ?? c` and `a as T.b()`, which JavaScript rejects. */
function mixesOperators(node: Node): boolean {
	if (matches(node, ["as_expression", "satisfies_expression"])) return matches(node, POSTFIX_OPERANDS);
	const outer = operatorOf(node.parent);
	if (outer === "**") return node.index === 0 && matches(node, ["unary_expression", "await_expression"]);
	const operators = [outer, operatorOf(node)];
	return operators.includes("??") && (operators.includes("||") || operators.includes("&&"));
}

/** The innermost named node that spans just that text, or null. */
export function extentsAt({ root, text, grammar }: Tree, spans: readonly Span[]): (Extent | null)[] {
	return spans.map((span) => {
		let [found, outermost]: (Node | undefined)[] = [];
		let opensBlock = false;
		for (let node: Node | undefined = covering(root.children, span); node; node = covering(node.children, span)) {
			opensBlock ||= node.start === span.start && matches(node, BLOCK_PLACES);
			if (node.start !== span.start || node.end !== span.end || !node.isNamed || node.type === "ERROR") continue;
			found = node;
			outermost ??= node;
		}
		if (!found && isTupleAround(root, span)) return TUPLE_ITEMS;
		if (!found || (opensBlock && found.type === "object")) return null;
		if (joinsOperator(text, span) || mixesOperators(found) || grammar.needsParentheses?.(found)) return null;
		const group = outermost?.parent;
		const isGrouped = GROUP.test(group?.type ?? "") && group?.children.length === 3 && text[group.start] === "(";
		return {
			type: found.type,
			isGrouped,
			isStatement: STATEMENT.test(found.type),
			isLeaf: found.children.length === 0,
			isSpread: matches(found, grammar.spreads ?? Object.keys(grammar.calls?.spreads ?? {})),
		};
	});
}
