// The exact spans of one declaration.
import type { Span } from "../../text/lines.ts";
import type { Part } from "../declarations.ts";
import { commentStartOf, endWithInnerComments, withoutComments } from "./comments.ts";
import type { FoundDeclaration, Grammar, Tree } from "./grammar.ts";
import { type Node, sibling, spanOf } from "./node.ts";

const MAX_SIGNATURE = 160;
const MAX_VALUE = 40;

/** The declaring node with its wrappers. */
export function statementOf(node: Node, { wrappers }: Grammar): Node {
	let statement = node;
	while (statement.parent && wrappers?.includes(statement.parent.type)) statement = statement.parent;
	return statement;
}

export function partOf(found: FoundDeclaration, node: Node, tree: Tree): Part {
	const { grammar } = tree;
	const statement = statementOf(node, grammar);
	let first = statement;
	while (grammar.attributes?.includes(sibling(first, -1)?.type ?? "")) first = sibling(first, -1) as Node;
	const whole = { start: found.start ?? first.start, end: found.end ?? statement.end };
	const { start, end: codeEnd } = trimmed(whole, found.name, tree);
	const hasBlock = grammar.isIndented && found.body?.field === "body" && found.body.parent === node && !found.value;
	const end = hasBlock ? endWithInnerComments(tree, start, codeEnd) : codeEnd;
	const body = found.body && trimmed(found.body, undefined, tree);
	return {
		start,
		end,
		commentStart: commentStartOf(tree, start),
		headStart: Math.min(
			Math.max(start, found.headStart ?? headStartOf(statement, node, grammar)),
			found.label === "default" ? end : found.name.start,
		),
		name: spanOf(found.name),
		signature: signatureOf(found, found.declarator?.end ?? codeEnd, tree),
		parameterCount: found.parameterCount,
		body: body && { start: body.start, end: hasBlock ? end : body.end },
		declarator: found.declarator && spanOf(found.declarator),
	};
}

/** Layout-sensitive grammars let blanks into a node's edges. The name stays inside, and a blank span stays as it is. */
function trimmed(span: Span, name: Span | undefined, { text }: Tree): Span {
	let { start, end } = span;
	while (start < (name?.start ?? end) && /\s/.test(text.charAt(start))) start++;
	while (end > (name?.end ?? start) && /\s/.test(text.charAt(end - 1))) end--;
	return start < end ? { start, end } : span;
}

function headStartOf(statement: Node, node: Node, { attributes, modifiers, wrappers }: Grammar): number {
	const isHead = ({ type }: Node) => !attributes?.includes(type) && !modifiers?.includes(type);
	let head = statement;
	while (head === node || (head.isNamed && wrappers?.includes(head.type))) {
		const inner = head.children.find(isHead);
		if (!inner) break;
		head = inner;
	}
	return head.start;
}

function signatureOf(found: FoundDeclaration, declarationEnd: number, tree: Tree): string {
	const { name, body, value } = found;
	const start = found.signatureStart ?? name.end;
	const end = body?.start ?? (value && !isShort(value, tree) ? value.start : declarationEnd);
	const rest = withoutComments(tree, { start, end: Math.min(end, start + 25 * MAX_SIGNATURE) })
		.replace(/\s+/g, " ")
		.replace(/([([<]) |,? (?=[)\]])|, (?=>)/g, (all, opener) => (all === "< " ? all : (opener ?? "")))
		.replace(/ ?(=>|[=:;,])? ?$/, "");
	const signature = (found.label ?? tree.textOf(name)).replace(/\s+/g, " ") + rest;
	return signature.length > MAX_SIGNATURE ? `${signature.slice(0, MAX_SIGNATURE - 1).toWellFormed()}…` : signature;
}

function isShort(value: Span, tree: Tree): boolean {
	return value.end - value.start <= MAX_VALUE && !/[\r\n]/.test(tree.textOf(value));
}
