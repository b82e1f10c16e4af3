// Which comments belong to a declaration.

import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import type { Tree } from "./grammar.ts";
import { indentBefore } from "./node.ts";

const FILE_HEADER =
	/copyright\s*(\(c\)|©|\d|[A-Z])|©|SPDX-|@(license|preserve|copyright|file|fileoverview|module|packageDocumentation)\b|licen[sc]ed (under|to)|all rights reserved|\b(MIT|Apache|BSD|ISC|public)\b.{0,12}licen[sc]e|^\W*licen[sc]e\b/i;
const AT_MOST_ONE_BREAK = /^[ \t]*(\r\n?|\n)?[ \t]*$/;

/** Where the comments directly above `start` begin. */
export function commentStartOf(tree: Tree, start: number): number {
	const { comments, text } = tree;
	let result = start;
	let next = start;
	for (let index = countBefore(comments, start) - 1; index >= 0; index--) {
		const comment = comments[index] as Span;
		if (!touches(text, comment, next) || isDirective(tree, comment) || comment.start < headerEndOf(tree)) break;
		next = comment.start;
		// A comment after code on its line is about that code, and one indented deeper ends the block before.
		const indent = indentBefore(text, next);
		if (indent === undefined) continue;
		if (tree.grammar.isIndented && indent.length > (indentBefore(text, start)?.length ?? 0)) break;
		result = next;
	}
	return result;
}

/** Takes in the comments after `end` that are on its line, or indented deeper than the declaration at `start`. */
export function endWithInnerComments({ comments, text }: Tree, start: number, end: number): number {
	const depth = indentBefore(text, start)?.length ?? 0;
	let result = end;
	for (let index = countBefore(comments, end); index < comments.length; index++) {
		const comment = comments[index] as Span;
		if (/\S/.test(text.slice(result, comment.start))) break;
		if ((indentBefore(text, comment.start)?.length ?? Number.POSITIVE_INFINITY) <= depth) break;
		result = comment.start + text.slice(comment.start, comment.end).trimEnd().length;
	}
	return result;
}

/** The text of a span, with a space for each comment. */
export function withoutComments({ comments, text }: Tree, { start, end }: Span): string {
	let result = "";
	let from = start;
	for (const comment of comments.slice(countBefore(comments, start), countBefore(comments, end))) {
		result += `${text.slice(from, comment.start)} `;
		from = comment.end;
	}
	return result + text.slice(from, end);
}

/** Some grammars end a line comment after its line break. */
function touches(text: string, comment: Span, next: number): boolean {
	const end = comment.start + text.slice(comment.start, comment.end).trimEnd().length;
	return AT_MOST_ONE_BREAK.test(text.slice(end, next));
}

function isDirective(tree: Tree, comment: Span): boolean {
	const text = tree.textOf(comment);
	return (comment.start === 0 && text.startsWith("#!")) || (tree.grammar.directive?.test(text) ?? false);
}

const headerEnds = new WeakMap<Tree, number>();

/** The end of the licence or file description among the comments before any code. A run of line comments counts as one. */
function headerEndOf(tree: Tree): number {
	const known = headerEnds.get(tree);
	if (known !== undefined) return known;
	const { text } = tree;
	let end = 0;
	let previous = { start: 0, end: /^(#!.*\s*)?(<\?php)?/.exec(text)?.[0].length ?? 0 };
	for (const comment of tree.comments) {
		if (/\S/.test(text.slice(previous.end, comment.start))) break;
		const marker = text.slice(previous.start, previous.start + 2).replace(/^#./s, "#");
		const isSameRun =
			marker !== "/*" && text.startsWith(marker, comment.start) && touches(text, previous, comment.start);
		if (FILE_HEADER.test(tree.textOf(comment)) || (end > 0 && end === previous.end && isSameRun)) end = comment.end;
		previous = comment;
	}
	headerEnds.set(tree, end);
	return end;
}
