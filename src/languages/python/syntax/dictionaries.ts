// Where a dictionary comes from and which calls get it, as far as one function or module shows.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	field,
	findAll,
	innermost,
	matches,
	type Node,
	namedChildren,
	sibling,
	spanOf,
} from "../../../../fallback/syntax/node.ts";
import { lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import type { Span } from "../../../../text/lines.ts";
import { containerOf } from "./forms.ts";

export interface CallFacts {
	span: Span;
	/** As written: `dataclasses.replace`. */
	callee: string;
	/** The last identifiers of the callee, of its receiver, and of the first argument. */
	name?: Span;
	receiver?: Span;
	first?: Span;
}

export interface Dictionary {
	/** Undefined if it is a parameter, or has several origins. */
	origin?: "literal" | CallFacts;
	/** `by` is `**`, the keyword that passes it, or empty for a plain argument. */
	takers: (CallFacts & { by: string })[];
	/** It also goes somewhere else, where its keys may be read. */
	escapes: boolean;
	/** The name of the module's variable that holds it. */
	global?: string;
}

export interface KeyFacts {
	/** The call that has the name as a keyword. */
	call?: CallFacts;
	/** The dictionary that has the name as a key. */
	dictionary?: Dictionary;
}

const SCOPES = ["function_definition", "module"];

/** A call of a class has that class for its type. */
function typeNameOf(value: Node | undefined, tree: Tree): Span | undefined {
	return lastIdentifier(value?.type === "call" ? field(value, "function") : value, tree);
}

function callFacts(call: Node, tree: Tree): CallFacts {
	const callee = field(call, "function");
	return {
		span: spanOf(call),
		callee: tree.textOf(callee),
		name: lastIdentifier(callee, tree),
		receiver: typeNameOf(field(callee, "object"), tree),
		first: typeNameOf(namedChildren(field(call, "arguments"))[0], tree),
	};
}

const isLiteral = (value: Node, tree: Tree) =>
	value.type === "dictionary" || (value.type === "call" && tree.textOf(field(value, "function")) === "dict");

function takerOf(value: Node, tree: Tree): Dictionary["takers"][number] | undefined {
	const isWrapped = matches(value, [`dictionary_splat>${value.type}`, "keyword_argument.value"]);
	const item = (isWrapped && value.parent) || value;
	const call = item.parent?.type === "argument_list" ? item.parent.parent : undefined;
	const by = item.type === "dictionary_splat" ? "**" : isWrapped ? tree.textOf(field(item, "name")) : "";
	return call?.type === "call" ? { ...callFacts(call, tree), by } : undefined;
}

/** Whether all that is done with the value is to look up a key that is written out. */
function isOnlyIndexed(value: Node, tree: Tree): boolean {
	const keys = [
		field(value.parent, "subscript"),
		sibling(value, -2),
		namedChildren(field(value.parent?.parent, "arguments"))[0],
	];
	return keys.some((key) => key?.type === "string" && containerOf(key, tree) === value);
}

function comparedWith(value: Node): Node | undefined {
	const isEquality = matches(value.parent, ["comparison_operator"]) && value.parent?.children[1]?.type === "==";
	return isEquality ? namedChildren(value.parent).find((side) => side !== value) : undefined;
}

function dictionaryOf(expression: Node, tree: Tree): Dictionary {
	const assigned = matches(expression, ["assignment.right"]) ? field(expression.parent, "left") : expression;
	const variable = assigned?.type === "identifier" ? assigned : undefined;
	let scope = expression;
	while (scope.parent && !SCOPES.includes(scope.type)) scope = scope.parent;
	const isVariable = (node: Node) =>
		node.type === "identifier" &&
		tree.textOf(node) === tree.textOf(variable) &&
		!matches(node, ["attribute.attribute", "keyword_argument.name"]);
	const mentions = variable ? findAll(scope, isVariable) : [expression];
	const [definition] = mentions;
	const value = !variable ? expression : matches(definition, ["assignment.left"]) && field(definition?.parent, "right");
	const uses = variable && value ? mentions.slice(1) : mentions;
	const made = value && !uses.some((use) => matches(use, ["assignment.left"])) ? value : undefined;
	// A literal that is compared with another dictionary has the keys of that one.
	const model =
		(made && isLiteral(made, tree) && uses.map(comparedWith).find((other) => other?.type === "call")) || made;
	const origin = model && (isLiteral(model, tree) ? "literal" : model.type === "call" && callFacts(model, tree));
	return {
		origin: origin || undefined,
		takers: uses.flatMap((use) => takerOf(use, tree) ?? []),
		escapes: uses.some((use) => !takerOf(use, tree) && !isOnlyIndexed(use, tree) && !comparedWith(use)),
		global: variable && scope.type === "module" ? tree.textOf(variable) : undefined,
	};
}

export function keyFactsAt(tree: Tree, word: Span): KeyFacts {
	const node = innermost(tree.root, spanOf(word));
	const call = matches(node, ["keyword_argument.name"]) ? node.parent?.parent?.parent : undefined;
	if (call) return isLiteral(call, tree) ? { dictionary: dictionaryOf(call, tree) } : { call: callFacts(call, tree) };
	const key = node.type === "string_content" ? node.parent : undefined;
	const holder = key && (matches(key, ["pair.key"]) ? key.parent?.parent : containerOf(key, tree));
	return holder ? { dictionary: dictionaryOf(holder, tree) } : {};
}

/** The dictionary that an expression gives. For the name of what is called, that is the result of the call. */
export function dictionaryAt(tree: Tree, span: Span): Dictionary {
	const node = innermost(tree.root, spanOf(span));
	const callee = node.field === "attribute" ? node.parent : node;
	return dictionaryOf((matches(callee, ["call.function"]) && callee?.parent) || node, tree);
}

/** The dictionary that is the first argument of the method whose name is at the span. */
export function firstArgumentOf(tree: Tree, method: Span): Dictionary | undefined {
	const call = innermost(tree.root, spanOf(method)).parent?.parent;
	const [first] = namedChildren(field(call, "arguments"));
	return first && dictionaryOf(first, tree);
}
