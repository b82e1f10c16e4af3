// Whether stretches of text are whole nodes.
import type { Span } from "../../text/lines.ts";
import type { Tree } from "./grammar.ts";
import { covering, matches, type Node } from "./node.ts";

export interface Extent {
	type: string;
	/** It is all that a pair of grouping parentheses holds. */
	isGrouped: boolean;
	isStatement: boolean;
	isLeaf: boolean;
}

const GROUP = /^(parenthesized_\w+|parens|tuple_expression|block)$/;
// The grammar may take braces there for an object, which the language never does.
const BLOCK_PLACES = ["arrow_function.body", "expression_statement"];
const STATEMENT = /(statement|declaration|definition|_item|block|body)$|^(sequence|comma)_expression$/;

/** The innermost named node that spans just that text, or null. */
export function extentsAt({ root, text }: Tree, spans: readonly Span[]): (Extent | null)[] {
	return spans.map((span) => {
		let [found, outermost]: (Node | undefined)[] = [];
		let opensBlock = false;
		for (let node: Node | undefined = covering(root.children, span); node; node = covering(node.children, span)) {
			opensBlock ||= node.start === span.start && matches(node, BLOCK_PLACES);
			if (node.start !== span.start || node.end !== span.end || !node.isNamed || node.type === "ERROR") continue;
			found = node;
			outermost ??= node;
		}
		if (!found || (opensBlock && found.type === "object")) return null;
		const group = outermost?.parent;
		const isGrouped = GROUP.test(group?.type ?? "") && group?.children.length === 3 && text[group.start] === "(";
		return {
			type: found.type,
			isGrouped,
			isStatement: STATEMENT.test(found.type),
			isLeaf: found.children.length === 0,
		};
	});
}
