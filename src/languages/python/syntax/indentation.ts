// The grammar accepts indentation that Python does not.
import type { SyntaxProblem } from "../../../../fallback/declarations.ts";
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	covering,
	indentBefore,
	type Node,
	namedChildren,
	sibling,
	walk,
} from "../../../../fallback/syntax/node.ts";

const HANDLERS = ["except_clause", "except_group_clause", "finally_clause"];
const CLAUSES = /^(elif|else|except|except_group|finally)_clause$/;

export function indentationProblems({ root, text, comments }: Tree): SyntaxProblem[] {
	const problems: SyntaxProblem[] = [];
	const report = ({ start }: Node, message: string) => problems.push({ start, end: start + 1, message });
	// A form feed resets the column, and a line after a backslash has no indentation of its own.
	const indentOf = (node: Node) => {
		const indent = indentBefore(text, node.start);
		const lineStart = node.start - (indent?.length ?? 0);
		const lineEnd = lineStart - (text.endsWith("\r\n", lineStart) ? 2 : 1);
		const isContinued = text[lineEnd - 1] === "\\" && !covering(comments, { start: lineEnd - 1, end: lineEnd });
		return isContinued ? undefined : indent?.replace(/^.*\f/, "");
	};
	const align = (nodes: Node[], expected: string | undefined) => {
		for (const node of nodes) {
			const indent = indentOf(node);
			if (indent === undefined || isSameDepth(indent, expected)) continue;
			report(node, "unexpected indentation");
		}
	};
	walk(root, (node) => {
		if (node.children.length === 0 && node.type !== "block") return false;
		if (node.type === "module") align(statementsOf(node), "");
		else if (node.type === "decorated_definition") align(node.children, indentOf(node));
		else if (CLAUSES.test(node.type) && node.parent) align([node], indentOf(node.parent));
		else if (node.type === "block" && node.parent) {
			const statements = statementsOf(node);
			const indent = statements[0] && indentOf(statements[0]);
			const isShallow = indent !== undefined && indent.length <= (indentOf(node.parent)?.length ?? -1);
			if (!statements[0] || isShallow) report(statements[0] ?? sibling(node, -1) ?? node, "expected an indented block");
			else align(statements, indent);
		} else if (node.type === "try_statement" && !childOfType(node, ...HANDLERS)) {
			report(node, "expected `except` or `finally`");
		}
		return node.type !== "ERROR";
	});
	return problems;
}

function statementsOf(block: Node): Node[] {
	return namedChildren(block).filter(({ type }) => type !== "ERROR");
}

/** Python measures twice, with tabs one and eight columns wide, and both must agree. */
function isSameDepth(indent: string, other: string | undefined): boolean {
	const width = (blanks: string) => [...blanks].reduce((at, blank) => (blank === "\t" ? at + 8 - (at % 8) : at + 1), 0);
	return indent === other || (indent.length === other?.length && width(indent) === width(other));
}
