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
export type Verdict = "keep" | "drop" | Splice[] | { reason: string };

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
		if (verdict === "drop") {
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
