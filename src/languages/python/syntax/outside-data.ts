// The types that a module gives to data from outside the program. Nothing checks that the data has their keys.
//
//     order: Order = response.json()
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, matches, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";

/** The methods that turn text into data, as in `json.loads`, `response.json` and `yaml.safe_load`. */
const PARSERS = ["load", "loads", "safe_load", "json"];
const PASSING_ON = ["await", "parenthesized_expression", "subscript"];

export interface TypedData {
	call: Span;
	type: Span;
}

function functionAround(node: Node): Node | undefined {
	let scope = node.parent;
	while (scope && scope.type !== "function_definition") scope = scope.parent;
	return scope;
}

/** The annotations and casts that the value meets, at once or through a variable of its function. */
function typesGivenTo(parsed: Node, tree: Tree): Node[] {
	const types: (Node | undefined)[] = [];
	const values = new Set([parsed]);
	for (const value of values) {
		const { parent } = value;
		if (!parent) continue;
		const callee = parent.type === "argument_list" ? field(parent.parent, "function") : undefined;
		if (PASSING_ON.includes(parent.type)) values.add(parent);
		else if (parent.type === "return_statement") types.push(field(functionAround(value), "return_type"));
		else if (tree.textOf(field(callee, "attribute") ?? callee) === "cast") types.push(namedChildren(parent)[0]);
		else if (matches(value, ["assignment.right"])) {
			types.push(field(parent, "type"));
			const name = tree.textOf(field(parent, "left"));
			const isUse = (node: Node) => node.type === "identifier" && tree.textOf(node) === name;
			for (const use of findAll(functionAround(value) ?? tree.root, isUse)) values.add(use);
		}
	}
	return types.filter((type) => type !== undefined);
}

export function typedData(tree: Tree): TypedData[] {
	const isParsing = (node: Node) =>
		node.type === "call" && PARSERS.includes(tree.textOf(field(field(node, "function"), "attribute")));
	return findAll(tree.root, isParsing).flatMap((call) =>
		typesGivenTo(call, tree).map((type) => ({ call: spanOf(call), type: spanOf(type) })),
	);
}
