// Where an expression needs parentheses in Python, and how it has to be written inside an f-string.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { type Group, type Tidied, tidyGroups, type Verdict } from "../../../../fallback/syntax/groups.ts";
import { field, findAll, matches, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";
import { applySplices } from "../../../../text/splices.ts";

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

export async function tidyParentheses(text: string, spans: Span[]): Promise<Tidied> {
	const tree = await parse("python", text);
	return tidyGroups(tree, spans, (group) => inString(group, tree, spans) ?? (isNeeded(group, tree) ? "keep" : "drop"));
}

/** Before Python 3.12, code in an f-string cannot hold the string's own quote, a backslash or a line break. */
function inString(group: Group, tree: Tree, spans: readonly Span[]): Verdict | undefined {
	const { node, inner, place } = group;
	const strings = ancestorsOf(node).filter(({ type }) => type === "string");
	const [string] = strings;
	if (!string) return undefined;
	const code = tree.textOf(inner);
	const slot = place.parent as Node;
	const literal = /^(?:"([^"'\\{}\r\n]*)"|'([^"'\\{}\r\n]*)'|([1-9]\d*))$/.exec(code);
	if (literal && slot.type === "interpolation" && slot.children.length === 3)
		return [{ start: slot.start, end: slot.end, text: literal[1] ?? literal[2] ?? code }];
	const quotes = strings.map((each) => tree.textOf(each.children.at(-1)));
	const unfit = { reason: "its code cannot be written inside this f-string" };
	if (/[\\\r\n#]/.test(code)) return unfit;
	const clash = quotes.find((quote) => code.includes(quote));
	if (!clash) return undefined;
	const other = clash === '"' ? "'" : '"';
	if (clash.length > 1 || strings.length > 1 || code.includes(other)) return unfit;
	// The groups inside it keep their parentheses unless they hold one name or literal.
	const needless = spans.filter(
		({ start, end }) => inner.start <= start && end <= inner.end && /^\([\w."']+\)$/.test(tree.textOf({ start, end })),
	);
	const edits = needless.map((span) => ({
		start: span.start - inner.start,
		end: span.end - inner.start,
		text: tree.textOf(span).slice(1, -1),
	}));
	const text = applySplices(code, edits).replaceAll(clash, other);
	return [{ start: node.start, end: node.end, text: isNeeded(group, tree) && inner !== node ? `(${text})` : text }];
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
