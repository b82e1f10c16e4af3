// Where an expression needs parentheses in Python, and how it has to be written inside an f-string.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	type Group,
	type Negations,
	type Tidied,
	tidyGroups,
	type Verdict,
	withoutNegation,
} from "../../../../fallback/syntax/groups.ts";
import { field, findAll, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";

/** From the loosest. */
const LEVELS = [
	...["yield named_expression", "lambda", "conditional_expression", "or", "and", "not_operator", "comparison_operator"],
	...["|", "^", "&", "<< >>", "+ -", "* / // % @", "unary_operator", "**", "await"],
].map((level) => level.split(" "));

const WHOLE_VALUES = ["assignment.right", "return_statement>tuple", "return_statement>parenthesized_expression"];
const BRACKETS = ["(", "[", "{"];

const operatorOf = (node: Node) =>
	["binary_operator", "boolean_operator"].includes(node.type) ? (field(node, "operator")?.type ?? "") : node.type;

function levelOf(node: Node): number {
	const level = LEVELS.findIndex((names) => names.includes(operatorOf(node)));
	return level < 0 ? LEVELS.length : level;
}

function ancestorsOf({ parent }: Node): Node[] {
	return parent ? [parent, ...ancestorsOf(parent)] : [];
}

const NEGATIONS: Negations = {
	operandOf: (node) => (node.type === "not_operator" ? field(node, "argument") : undefined),
	operatorOf: (node) =>
		node.type === "comparison_operator" && node.children.length === 3 ? node.children[1] : undefined,
	// A class may define `==` and `!=` apart, so those stay.
	opposites: { is: "is not", "is not": "is", in: "not in", "not in": "in" },
	isTest: ({ field: place }) => place === "condition",
	takesComparison: () => true,
};

export async function tidyParentheses(text: string, spans: Span[]): Promise<Tidied> {
	const tree = await parse("python", text);
	const negated = (group: Group) =>
		spansLines(group.inner, tree) ? undefined : withoutNegation(group, tree, NEGATIONS);
	return tidyGroups(
		tree,
		spans,
		(group) => inString(group, tree) ?? negated(group) ?? (isNeeded(group, tree) ? "keep" : "drop"),
	);
}

/** Before Python 3.12, code in an f-string cannot hold the string's own quote, a backslash or a line break. */
function inString(group: Group, tree: Tree): Verdict | undefined {
	const { node, inner, place, isDropped } = group;
	const strings = ancestorsOf(node).filter(({ type }) => type === "string");
	const [string] = strings;
	if (!string) return undefined;
	// The quotes of a group inside another have been seen to with those of the outer one.
	if (ancestorsOf(node).some(isDropped) && place.parent?.type !== "interpolation") return undefined;
	const code = tree.textOf(inner);
	const slot = place.parent as Node;
	const literal = /^(?:"([^"'\\{}\r\n]*)"|'([^"'\\{}\r\n]*)'|([1-9]\d*))$/.exec(code);
	if (literal && place === node && slot.type === "interpolation" && slot.children.length === 3)
		return [{ start: slot.start, end: slot.end, text: literal[1] ?? literal[2] ?? code }];
	const quotes = strings.map((each) => tree.textOf(each.children.at(-1)));
	const unfit = { reason: "its code cannot be written inside this f-string" };
	if (/[\\\r\n#]/.test(code)) return unfit;
	const clash = quotes.find((quote) => code.includes(quote));
	if (!clash || place !== node) return undefined;
	const other = clash === '"' ? "'" : '"';
	if (clash.length > 1 || strings.length > 1 || code.includes(other)) return unfit;
	const swaps = [...code.matchAll(/["']/g)].map(({ index }) => inner.start + index);
	const edits = swaps.map((start) => ({ start, end: start + 1, text: other }));
	return isNeeded(group, tree) ? edits : { dropWith: edits };
}

/** Whether it has a line break that no bracket or string of its own holds. */
function spansLines(inner: Node, tree: Tree): boolean {
	const leaves = findAll(
		inner,
		({ children, type }) => children.length === 0 || type === "string",
		({ type }) => type !== "string",
	);
	let depth = 0;
	return leaves.some((leaf, index) => {
		const isBroken =
			depth === 0 && /(?<![\\\r])(\r|\n)/.test(tree.text.slice(leaves[index - 1]?.end ?? leaf.start, leaf.start));
		depth += Number(BRACKETS.includes(leaf.type)) - Number([")", "]", "}"].includes(leaf.type));
		return isBroken;
	});
}

function isNeeded({ node, inner, place, isDropped }: Group, tree: Tree): boolean {
	const parent = place.parent as Node;
	// A list of values has no parentheses of its own.
	if (inner === node) return node.type !== "tuple" || !matches(place, WHOLE_VALUES) || /[\r\n]/.test(tree.textOf(node));
	if (parent.type === "parenthesized_expression" || namedChildren(node)[0]?.type === "tuple") return false;
	const isBracketed = ancestorsOf(place).some(
		(around) =>
			!isDropped(around) && around.children.some(({ type, end }) => BRACKETS.includes(type) && end <= place.start),
	);
	if (!isBracketed && spansLines(inner, tree)) return true;
	const level = levelOf(inner);
	if (matches(place, ["attribute.object", "subscript.value", "call.function"]))
		return level < LEVELS.length || inner.type === "integer";
	if (parent.type === "interpolation") return level < 2 || tree.textOf(inner).startsWith("{");
	if (["for_in_clause", "if_clause"].includes(parent.type)) return level < 3;
	if (["list_splat", "dictionary_splat"].includes(parent.type)) return level < 7;
	const outer = levelOf(parent);
	if (outer === LEVELS.length || outer < 2) return level === 0;
	if (level !== outer) return level < outer;
	if (parent.type === "conditional_expression") return place !== parent.children.at(-1);
	if (parent.type === "binary_operator") return (place.field === "left") === (operatorOf(parent) === "**");
	return parent.type === "comparison_operator" || parent.type === "await";
}
