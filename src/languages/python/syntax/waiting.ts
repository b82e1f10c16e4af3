// Where `async` and `await` go in a Python module.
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
import { type CallHead, type FunctionHead, insertion, type WaitingFacts } from "../../../../fallback/waiting.ts";

/** These bind tighter than `await`. */
const OWNERS = ["attribute.object", "subscript.value", "call.function"];
const KEEPERS = [
	...["return_statement", "assignment", "argument_list", "keyword_argument", "lambda", "pair", "yield"],
	...["list", "tuple", "set", "expression_list", "list_comprehension", "set_comprehension", "generator_expression"],
];

export function waitingFacts(tree: Tree): WaitingFacts {
	const nodesOf = (wanted: string) => findAll(tree.root, ({ type }) => type === wanted);
	return {
		functions: nodesOf("function_definition").map(functionHead),
		calls: nodesOf("call").map((node) => callHead(node, tree)),
	};
}

function functionHead(node: Node): FunctionHead {
	const isAsync = childOfType(node, "async") !== undefined;
	return {
		...spanOf(node),
		name: spanOf(field(node, "name") ?? node),
		body: spanOf(field(node, "body") ?? node),
		isAsync,
		splices: isAsync ? [] : [insertion(node.start, "async ")],
		parameterCount: namedChildren(field(node, "parameters")).length,
	};
}

function callHead(node: Node, tree: Tree): CallHead {
	const needsParentheses = matches(node, OWNERS);
	return {
		...spanOf(node),
		fate: fateOf(node),
		before: needsParentheses ? "(await " : "await ",
		after: needsParentheses ? [insertion(node.end, ")")] : [],
		obstacle: node.parent?.type === "decorator" ? "is called in a decorator" : undefined,
		callee: namesTo(node, tree),
		arguments: namedChildren(field(node, "arguments")).map(spanOf),
	};
}

function fateOf({ parent }: Node): CallHead["fate"] {
	if (parent?.type === "parenthesized_expression") return fateOf(parent);
	if (parent?.type === "await") return "awaited";
	if (parent?.type === "expression_statement") return "dropped";
	return KEEPERS.includes(parent?.type ?? "") ? "kept" : "used";
}

function namesTo(node: Node | undefined, tree: Tree): string[] {
	if (node?.type === "call") return namesTo(field(node, "function"), tree);
	if (node?.type === "attribute")
		return [...namesTo(field(node, "object"), tree), tree.textOf(field(node, "attribute"))];
	return [node?.type === "identifier" ? tree.textOf(node) : ""];
}
