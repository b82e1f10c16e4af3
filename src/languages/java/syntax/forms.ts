// The forms of Java code in which one thing stands for another that it does not name.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	findAll,
	matches,
	type Node,
	namedChildren,
	spanOf,
} from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";

/** A member that is taken from something. Both are the starts of words. */
export interface Selection {
	member: number;
	isMethod: boolean;
	/** The word that gives the receiver its type: a variable, a method that is called, or the class after `new`. */
	receiver: number;
}

/** Names that are bound by position: a lambda's parameters, or a record's components in a pattern. */
export interface Binder extends Span {
	kind: "lambda" | "pattern";
	/** The arrow, or the last word of the record's name. */
	mark: Span;
	items: Span[];
	/** What stands before each name. */
	typing: "none" | "var" | "type";
}

export interface Forms {
	selections: Selection[];
	binders: Binder[];
	/** Each `::`. */
	references: Span[];
	/** What an annotation is given with no name, which is its `value`. */
	loneValues: Span[];
}

const partsOf = (node: Node | undefined) => namedChildren(node).filter(({ type }) => !type.endsWith("comment"));

function typingWord(node: Node | undefined): Node | undefined {
	if (!node || node.type === "identifier" || node.type === "type_identifier") return node;
	if (matches(node, ["generic_type", "parenthesized_expression"])) return typingWord(partsOf(node)[0]);
	if (node.type === "scoped_type_identifier") return node.children.at(-1);
	if (matches(node, ["object_creation_expression", "cast_expression"])) return typingWord(field(node, "type"));
	return node.type === "method_invocation" ? field(node, "name") : field(node, "field");
}

function selectionOf(node: Node): Selection | [] {
	const isReference = node.type === "method_reference";
	const member = isReference ? node.children.at(-1) : (field(node, "name") ?? field(node, "field"));
	const receiver = typingWord(isReference ? node.children[0] : field(node, "object"));
	const isMethod = node.type !== "field_access";
	return member && receiver ? { member: member.start, receiver: receiver.start, isMethod } : [];
}

function binderOf(tree: Tree, node: Node): Binder | [] {
	const isLambda = node.type === "lambda_expression";
	const list = isLambda ? field(node, "parameters") : childOfType(node, "record_pattern_body");
	const mark = isLambda ? childOfType(node, "->") : typingWord(node.children[0]);
	if (!list || !mark) return [];
	const items = list.type === "identifier" ? [list] : partsOf(list);
	const isVar = !isLambda || tree.textOf(field(items[0], "type")) === "var";
	const typing = isVar ? "var" : items[0]?.type.endsWith("parameter") ? "type" : "none";
	const kind = isLambda ? "lambda" : "pattern";
	return { ...spanOf(list), kind, mark: spanOf(mark), items: items.map(spanOf), typing };
}

export function formsIn(tree: Tree): Forms {
	const all = (...types: string[]) => findAll(tree.root, ({ type }) => types.includes(type));
	return {
		selections: all("method_invocation", "field_access", "method_reference").flatMap(selectionOf),
		binders: all("lambda_expression", "record_pattern").flatMap((node) => binderOf(tree, node)),
		references: all("::").map(spanOf),
		loneValues: all("annotation_argument_list")
			.flatMap(partsOf)
			.filter(({ type }) => type !== "element_value_pair")
			.map(spanOf),
	};
}
