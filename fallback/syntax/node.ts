// A syntax tree as plain objects. Unlike tree-sitter's own nodes they need no freeing, and a parent or sibling is one step away.
import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";

export interface Node extends Span {
	type: string;
	/** The field of its parent that it fills; empty if none. */
	field: string;
	/** False for keywords and punctuation, whose type is their text. */
	isNamed: boolean;
	parent: Node | undefined;
	/** Its place among its parent's children. */
	index: number;
	/** Without comments. */
	children: Node[];
}

export interface ParsedText {
	text: string;
	root: Node;
	/** In source order. They are not among the nodes. */
	comments: Span[];
	/** What the parser skipped, and what it had to make up (an empty node). */
	errors: Node[];
	textOf(span: Span | undefined): string;
}

/** The child that fills a field; with several fields, each is a step down. */
export function field(node: Node | undefined, ...path: string[]): Node | undefined {
	return path.reduce((at, name) => at?.children.find((child) => child.field === name), node);
}

export function childOfType(node: Node | undefined, ...types: string[]): Node | undefined {
	return node?.children.find((child) => types.includes(child.type));
}

export function namedChildren(node: Node | undefined): Node[] {
	return node?.children.filter((child) => child.isNamed) ?? [];
}

export function sibling(node: Node | undefined, step: number): Node | undefined {
	return node?.parent?.children[node.index + step];
}

/** Whether a node is one of `selectors`: `type`, `parent_type.field`, or `parent_type>type`. */
export function matches(node: Node | undefined, selectors: readonly string[] | undefined): boolean {
	return node !== undefined && selectorsOf(node).some((selector) => selectors?.includes(selector));
}

/** The most specific first. */
export function selectorsOf({ type, field, parent }: Node): string[] {
	return [`${parent?.type}.${field}`, `${parent?.type}>${type}`, type];
}

/** In source order, without recursion. `visit` returns false to skip what is inside a node. */
export function walk(root: Node, visit: (node: Node) => boolean): void {
	const pending = [root];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (!visit(node)) continue;
		for (let index = node.children.length - 1; index >= 0; index--) pending.push(node.children[index] as Node);
	}
}

/** In source order, `root` too. What is inside a node is left out unless it `opens`. */
export function findAll(root: Node, test: (node: Node) => boolean, opens = (_node: Node) => true): Node[] {
	const found: Node[] = [];
	walk(root, (node) => {
		if (test(node)) found.push(node);
		return opens(node);
	});
	return found;
}

/** The one of the sorted `spans` that holds all of `inner`. */
export function covering<T extends Span>(spans: readonly T[], inner: Span): T | undefined {
	const candidate = spans[countBefore(spans, inner.start + 1) - 1];
	return candidate && candidate.end >= inner.end ? candidate : undefined;
}

/** The smallest node that holds all of `span`. */
export function innermost(root: Node, span: Span): Node {
	let node = root;
	for (let inner = covering(node.children, span); inner; inner = covering(node.children, span)) node = inner;
	return node;
}

export function spanOf({ start, end }: Span): Span {
	return { start, end };
}

/** The blanks between the start of its line and `offset`; undefined if anything else stands there. */
export function indentBefore(text: string, offset: number): string | undefined {
	let start = offset;
	while (start > 0 && " \t\f".includes(text.charAt(start - 1))) start--;
	return start === 0 || "\r\n".includes(text.charAt(start - 1)) ? text.slice(start, offset) : undefined;
}
