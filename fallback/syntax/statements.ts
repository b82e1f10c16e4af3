// The statement that a stretch of code is in.
import type { Span } from "../../text/lines.ts";
import type { Tree } from "./grammar.ts";
import { innermost, type Node, sibling, spanOf } from "./node.ts";

export const isStatement = ({ type }: Node): boolean => /(statement|declaration|definition|_item)$/.test(type);

function statementAround(root: Node, span: Span): Node {
	let node = innermost(root, span);
	while (node.parent?.parent && !isStatement(node)) node = node.parent;
	return node;
}

export function statementsAround({ root }: Tree, spans: readonly Span[]): Span[] {
	return spans.map((span) => spanOf(statementAround(root, span)));
}

/** Whether only a line break parts this statement from the one before it. */
export function followsOpenStatement(node: Node, { text }: Tree): boolean {
	const previous = sibling(node, -1);
	return isStatement(node) && previous !== undefined && isStatement(previous) && text[previous.end - 1] !== ";";
}

/** For each span, what would keep other code in its place from continuing the line above. Mostly nothing. */
export function separatorsBefore(tree: Tree, spans: readonly Span[]): string[] {
	return spans.map((span) => {
		const statement = statementAround(tree.root, span);
		const isExposed = statement.start === span.start && followsOpenStatement(statement, tree);
		return (isExposed && tree.grammar.separator) || "";
	});
}
