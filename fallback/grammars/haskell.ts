import type { Occurrence } from "../declarations.ts";
import type { Grammar, Tree } from "../syntax/grammar.ts";
import { field, matches, type Node, sibling, spanOf } from "../syntax/node.ts";
import { enclosingImport } from "../syntax/occurrences.ts";
import { maskOf } from "../syntax/rewrites.ts";
import { declarations } from "./haskell/declarations.ts";

const PATTERN_PARTS = /^(parens|tuple|list|apply|infix|as|strict|irrefutable|record|field_pattern|field_name)$/;

export const grammar: Grammar = {
	wasm: "@cursorless/tree-sitter-wasms/out/tree-sitter-haskell.wasm",
	mask: maskOf([
		// The grammar does not take CRLF in the gap of a string.
		[/(?<!\\)\\\r(?=\n)/g, " \\"],
		// It skips an `#else` branch, which is right only in the middle of a declaration.
		[/^#el(?:se|if)(?=.*[\r\n]+(?!module\b)(?:[a-z]|--|\{-))/gm, "#if"],
	]),
	comments: ["comment", "haddock"],
	strings: ["string", "char", "quasiquote_body"],
	// A section heading, or the documentation of what comes before.
	directive: /^-- [*^$]/,
	declarations,
	joins: (previous, next) => previous.tag !== undefined && next.tag !== undefined,
	transparent: ["declarations"],
	imports: ["import"],
	occurrence,
};

function occurrence(node: Node, _word: unknown, tree: Tree): Partial<Occurrence> | undefined {
	const statement = enclosingImport(node, tree);
	if (statement) return { module: tree.textOf(field(statement, "module")) };
	if (node.type === "variable" && isBinding(node)) return { role: "declaration" };
	if (matches(node.parent, ["field_update.field", "field_pattern.field"])) return { role: "key" };
	const isQualified = node.parent?.type === "qualified" && node.field === "id";
	const callee = isQualified ? (node.parent ?? node) : node;
	const isBeforeDollar = callee.field === "left_operand" && tree.textOf(sibling(callee, 1)) === "$";
	const isApplied = matches(callee, ["apply.function"]) || callee.parent?.type === "infix_id";
	const isCall = (isApplied || isBeforeDollar) && !isInPattern(callee);
	if (matches(node.parent, ["projection>field_name"])) return { role: "member" };
	const module = isQualified ? field(node.parent, "module")?.children.findLast(({ isNamed }) => isNamed) : undefined;
	return module ? { role: "member", isCall, receiver: spanOf(module) } : { isCall };
}

function isBinding(name: Node): boolean {
	if (matches(name, ["function.name", "bind.name", "type_params.bind"])) return true;
	const isLabel = name.parent?.type === "field_name" && sibling(name.parent, 1) !== undefined;
	return !isLabel && isInPattern(name);
}

function isInPattern(node: Node): boolean {
	let outer = node;
	while (outer.field !== "pattern" && outer.parent && PATTERN_PARTS.test(outer.parent.type)) outer = outer.parent;
	const isOperand = outer.type === "infix" && outer.index === 0 && outer.parent?.type === "function" && !outer.field;
	return outer.field === "pattern" || outer.parent?.type === "patterns" || isOperand;
}
