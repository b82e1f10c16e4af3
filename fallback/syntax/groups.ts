// Which of some parentheses that were put around expressions can go again.
import type { Span } from "../../text/lines.ts";
import type { Splice } from "../../text/splices.ts";
import type { Tree } from "./grammar.ts";
import { innermost, type Node, namedChildren } from "./node.ts";

export interface Tidied {
	splices: Splice[];
	/** The places where the expression cannot stand, even in parentheses. Each reason is a clause. */
	problems: { start: number; reason: string }[];
}

export interface Group {
	/** With its parentheses. */
	node: Node;
	/** The expression, without any of the parentheses in question. */
	inner: Node;
	/** What has the expression's place in its parent, once the parentheses around that are needless have gone. */
	place: Node;
	isDropped(node: Node): boolean;
}

/** "keep" and "drop" are about the parentheses. Edits deal with the group as a whole. */
export type Verdict = "keep" | "drop" | Splice[] | { reason: string } | { dropWith: Splice[] };

/** What a language needs to write `not (a == b)` as `a != b`, and `not (not a)` as `a` where only its truth counts. */
export interface Negations {
	/** What a node negates, if it is a negation. */
	operandOf(node: Node): Node | undefined;
	/** The operator of a single comparison. */
	operatorOf(node: Node): Span | undefined;
	opposites: Record<string, string>;
	isTest(node: Node): boolean;
	/** Whether a comparison can stand in place of the node. */
	takesComparison(node: Node): boolean;
}

export function withoutNegation(
	{ node, inner, place }: Group,
	{ textOf }: Tree,
	negations: Negations,
): Verdict | undefined {
	const negation = place.parent as Node;
	if (!negations.operandOf(negation) || place !== node || inner.parent !== node) return undefined;
	const removal = { start: negation.start, end: node.start, text: "" };
	const operand = negations.operandOf(inner);
	if (operand && negations.isTest(negation))
		return { dropWith: [removal, { start: inner.start, end: operand.start, text: "" }] };
	const operator = negations.operatorOf(inner);
	const text = operator && negations.opposites[textOf(operator)];
	if (!operator || !text || !negations.takesComparison(negation)) return undefined;
	return { dropWith: [removal, { start: operator.start, end: operator.end, text }] };
}

export function tidyGroups({ root }: Tree, spans: readonly Span[], judge: (group: Group) => Verdict): Tidied {
	const nodes = spans.toSorted((a, b) => a.start - b.start).map((span) => ({ span, node: innermost(root, span) }));
	const groups = new Set(
		nodes.filter(({ span, node }) => node.start === span.start && node.end === span.end).map(({ node }) => node),
	);
	const dropped = new Set<Node>();
	const tidied: Tidied = { splices: [], problems: [] };
	const unreadable = nodes.filter(({ node }) => !groups.has(node));
	tidied.problems.push(
		...unreadable.map(({ span }) => ({ start: span.start, reason: "no expression can stand there" })),
	);
	let settled = 0;
	for (const node of groups) {
		if (node.start < settled) continue;
		let inner = node;
		while (groups.has(inner) && inner.type === "parenthesized_expression") inner = namedChildren(inner)[0] as Node;
		let place = node;
		while (place.parent && dropped.has(place.parent)) place = place.parent;
		const verdict = judge({ node, inner, place, isDropped: (each) => dropped.has(each) });
		if (verdict === "keep") continue;
		if (verdict === "drop" || "dropWith" in verdict) {
			if (verdict !== "drop") tidied.splices.push(...verdict.dropWith);
			dropped.add(node);
			tidied.splices.push({ start: node.start, end: node.start + 1, text: "" });
			tidied.splices.push({ start: node.end - 1, end: node.end, text: "" });
		} else if ("reason" in verdict) tidied.problems.push({ start: node.start, reason: verdict.reason });
		else {
			tidied.splices.push(...verdict);
			settled = node.end;
		}
	}
	return tidied;
}
