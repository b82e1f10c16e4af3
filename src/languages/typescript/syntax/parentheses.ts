// Where an expression needs parentheses in JavaScript and TypeScript.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	type Group,
	type Negations,
	type Tidied,
	tidyGroups,
	type Verdict,
	withoutNegation,
} from "../../../../fallback/syntax/groups.ts";
import { childOfType, field, findAll, matches, type Node, sibling } from "../../../../fallback/syntax/node.ts";
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";
import { CASTS, LEVELS, levelOf, operatorOf } from "./precedence.ts";

const HEADS = [
	...["member_expression.object", "subscript_expression.object", "call_expression.function"],
	...["new_expression.constructor", "non_null_expression", "extends_clause.value"],
];

const isTest = (node: Node) => matches(node.parent, ["if_statement.condition", "while_statement.condition"]);

const NEGATIONS: Negations = {
	operandOf: (node) =>
		node.type === "unary_expression" && node.children[0]?.type === "!" ? field(node, "argument") : undefined,
	operatorOf: (node) => (node.type === "binary_expression" ? field(node, "operator") : undefined),
	opposites: { "===": "!==", "!==": "===", "==": "!=", "!=": "==" },
	isTest,
	takesComparison: (node) => isTest(node) || ["&&", "||"].includes(operatorOf(node.parent as Node)),
};

export async function tidyParentheses(language: string, text: string, spans: Span[]): Promise<Tidied> {
	const tree = await parse(language, text);
	return tidyGroups(
		tree,
		spans,
		(group) =>
			asText(group, tree) ?? withoutNegation(group, tree, NEGATIONS) ?? (isNeeded(group, tree) ? "keep" : "drop"),
	);
}

/** A plain literal in a template becomes part of its text. */
function asText({ node, inner }: Group, tree: Tree): Verdict | undefined {
	const { parent } = node;
	if (parent?.type !== "template_substitution" || parent.parent?.field === "arguments") return undefined;
	const code = tree.textOf(inner);
	const text = inner.type === "string" ? code.slice(1, -1) : /^[1-9]\d{0,14}$/.test(code) ? code : undefined;
	if (text === undefined || /[`\\${]/.test(text) || text === "") return undefined;
	return [{ start: parent.start, end: parent.end, text }];
}

function isNeeded(group: Group, tree: Tree): boolean {
	const { inner, place } = group;
	const parent = place.parent as Node;
	if (opensAsStatement(group, tree)) return true;
	if (parent.type === "parenthesized_expression") return false;
	const level = levelOf(inner);
	if (matches(place, HEADS) || parent.type === "non_null_expression")
		return level < LEVELS.length || isUnfitHead(group);
	if (parent.type === "ternary_expression")
		return level < (place.field === "condition" ? 3 : 1) || CASTS.includes(inner.type) || operatorOf(inner) === "??";
	if (parent.type === "binary_expression") return isNeededAsOperand(inner, place, parent);
	if (CASTS.includes(parent.type)) return level < LEVELS.length - 2 && !CASTS.includes(inner.type);
	if (levelOf(parent) >= LEVELS.length - 2 && levelOf(parent) < LEVELS.length) {
		const sign = sibling(place, -1)?.type ?? "";
		return level < LEVELS.length - 2 || (["+", "-"].includes(sign) && tree.textOf(inner).startsWith(sign));
	}
	if (parent.type === "spread_element") return level < 6;
	return level === 0;
}

function isNeededAsOperand(inner: Node, place: Node, parent: Node): boolean {
	const outer = operatorOf(parent);
	const own = operatorOf(inner);
	const isLeft = place.field === "left";
	if (CASTS.includes(own)) return true;
	if (own !== outer && [own, outer].every((each) => ["??", "||", "&&"].includes(each))) return true;
	if (outer === "**" && isLeft) return levelOf(inner) < LEVELS.length - 1;
	if (levelOf(inner) !== levelOf(parent)) return levelOf(inner) < levelOf(parent);
	return !isLeft && !["??", "||", "&&", "**"].includes(own);
}

function isUnfitHead({ inner, place }: Group): boolean {
	if (["number", "function_expression", "generator_function", "class"].includes(inner.type)) return true;
	if (inner.type === "new_expression" && !field(inner, "arguments")) return true;
	const chain = findAll(
		inner,
		() => true,
		({ start }) => start === inner.start,
	).filter(({ start }) => start === inner.start);
	if (place.field === "constructor" && chain.some(({ type }) => type === "call_expression")) return true;
	// Without parentheses, a `?.` would also skip what follows.
	return (
		chain.some((link) => childOfType(link, "optional_chain", "?.")) &&
		!childOfType(place.parent, "optional_chain", "?.")
	);
}

/** At the start of a statement or of an arrow's body, a brace opens a block and a keyword a declaration. */
function opensAsStatement({ inner, node, isDropped }: Group, tree: Tree): boolean {
	const opening = /^(\{|function\b|class\b|async function\b)/.exec(tree.textOf(inner))?.[0];
	if (!opening) return false;
	for (let at = node; at.parent && (at.index === 0 || isDropped(at.parent) || at.field === "body"); at = at.parent) {
		if (at.field === "body") return opening === "{";
		if (at.parent.type === "expression_statement") return true;
	}
	return false;
}
