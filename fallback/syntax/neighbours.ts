// Edits must leave the code around them as it was: each node outside them starts and ends at the same tokens afterwards.
//
//     if (a) trace();      without `trace();` is      if (a) {}
//     next();                                         next();
import type { Span } from "../../text/lines.ts";
import { countWhile } from "../../text/lists.ts";
import { countBefore } from "../../text/spans.ts";
import { applySplices, type Splice, writtenSpans } from "../../text/splices.ts";
import type { Tree } from "./grammar.ts";
import { covering, findAll, innermost, type Node, namedChildren, walk } from "./node.ts";
import { parse } from "./parse.ts";
import { problemsOf } from "./problems.ts";
import { followsOpenStatement, isStatement } from "./statements.ts";

export interface Protected {
	/** One for each that was given, with the braces, separator or empty statement that it needs. */
	splices: Splice[];
	/** The indexes of those that change their neighbours all the same. */
	harmful: number[];
}

/** `given` are in order. */
export async function protectNeighbours(language: string, text: string, given: Splice[]): Promise<Protected> {
	const before = await parse(language, text);
	const compare = async (splices: Splice[]) =>
		new Comparison(before, splices, await parse(language, applySplices(text, splices)));
	let comparison = await compare(given);
	for (const repair of [fillEmptyBodies, separateStatements, braceBodies]) {
		const splices = repair(comparison);
		if (splices.some((splice, index) => splice !== comparison.splices[index])) comparison = await compare(splices);
	}
	// A tree with new errors says little about neighbours, and the errors are reported as such.
	const isBroken = problemsOf(comparison.after).length > problemsOf(before).length;
	return { splices: comparison.splices, harmful: isBroken ? [] : harmfulSplices(comparison) };
}

class Comparison {
	readonly before: Tree;
	readonly splices: Splice[];
	readonly after: Tree;
	readonly #written: Span[];
	/** The named nodes of `after`, by where their code starts. */
	readonly #nodes: Map<number, Node[]>;

	constructor(before: Tree, splices: Splice[], after: Tree) {
		this.before = before;
		this.splices = splices;
		this.after = after;
		this.#written = writtenSpans(splices);
		const named = findAll(after.root, (node) => node.isNamed && node !== after.root);
		this.#nodes = Map.groupBy(named, ({ start }) => this.#codeFrom(start));
	}

	/** Where an old node's code is afterwards, without blanks, comments and semicolons at its edges. */
	follow({ start, end }: Span): Span {
		const moved = (offset: number) => {
			const last = countWhile(this.splices, (splice) => splice.end <= offset) - 1;
			return offset + (this.#written[last]?.end ?? 0) - (this.splices[last]?.end ?? 0);
		};
		return { start: this.#codeFrom(moved(start)), end: this.#codeUntil(moved(end)) };
	}

	isEmptied(node: Span): boolean {
		const { start, end } = this.follow(node);
		return start >= end;
	}

	isStillNode(node: Node): boolean {
		const { start, end } = this.follow(node);
		return this.#nodes.get(start)?.some((each) => this.#codeUntil(each.end) === end) ?? false;
	}

	stillStartsStatement(node: Node): boolean {
		return this.#nodes.get(this.follow(node).start)?.some(isStatement) ?? false;
	}

	#codeFrom(offset: number): number {
		const { text, comments } = this.after;
		for (let at = offset; ; ) {
			const comment = covering(comments, { start: at, end: at + 1 });
			if (!comment && !/[\s;]/.test(text.charAt(at))) return at;
			at = comment?.end ?? at + 1;
		}
	}

	#codeUntil(offset: number): number {
		const { text, comments } = this.after;
		for (let at = offset; ; ) {
			const comment = covering(comments, { start: at - 1, end: at });
			if (!comment && !/[\s;]/.test(text.charAt(at - 1))) return at;
			at = comment?.start ?? at - 1;
		}
	}
}

/** The outermost node that is just what the splice replaces, or that and a semicolon. */
function replacedNode({ root, text }: Tree, splice: Span): Node {
	const addsNothing = ({ start, end }: Node) =>
		start === splice.start && end - splice.end < 4 && ["", ";"].includes(text.slice(splice.end, end).trim());
	let node = innermost(root, splice);
	while (node.parent?.parent && addsNothing(node.parent)) node = node.parent;
	return node;
}

/** The one statement that an `if`, an `else` or a loop governs without braces. */
function isBareBody(node: Node, { grammar }: Tree): boolean {
	const { parent, field } = node;
	if (!parent || grammar.isIndented || !isStatement(node)) return false;
	return (
		parent.type === "else_clause" || (isStatement(parent) && ["body", "consequence", "alternative"].includes(field))
	);
}

function fillEmptyBodies(comparison: Comparison): Splice[] {
	const { before, splices } = comparison;
	const { emptyStatement } = before.grammar;
	return splices.map((splice) => {
		if (!comparison.isEmptied(splice)) return splice;
		const node = replacedNode(before, splice);
		const filled = (body: string) => ({ ...splice, end: node.end, text: `${body} ${splice.text}`.trimEnd() });
		if (isBareBody(node, before)) return filled("{}");
		const block = node.type === "block" ? node : node.parent;
		const isWholeBlock = block?.type === "block" && block.start === node.start && comparison.isEmptied(block);
		return emptyStatement && isWholeBlock ? filled(emptyStatement) : splice;
	});
}

function separateStatements(comparison: Comparison): Splice[] {
	const { before, splices } = comparison;
	const { separator } = before.grammar;
	if (!separator) return splices;
	const isJoined = (node: Node | undefined) =>
		node && isStatement(node) && !comparison.isEmptied(node) && !comparison.stillStartsStatement(node);
	const statements = findAll(before.root, (node) => followsOpenStatement(node, before));
	const exposed = new Map(statements.map((node) => [node.start, node]));
	return splices.map((splice, index) => {
		if (isJoined(exposed.get(splice.start))) return { ...splice, text: separator + splice.text };
		const node = replacedNode(before, splice);
		const next = node.parent?.children[node.index + 1];
		const isNextSeparated = next && splices[index + 1]?.start === next.start && exposed.has(next.start);
		return isJoined(next) && !isNextSeparated ? { ...splice, text: splice.text + separator } : splice;
	});
}

/** A body that becomes several statements, or an `if` that would take the `else` after it, gets braces. */
function braceBodies(comparison: Comparison): Splice[] {
	const { before, splices } = comparison;
	return splices.map((splice) => {
		const node = replacedNode(before, splice);
		if (!isBareBody(node, before) || comparison.isStillNode(node)) return splice;
		return { ...splice, end: node.end, text: `{ ${splice.text}${before.text.slice(splice.end, node.end)} }` };
	});
}

function harmfulSplices(comparison: Comparison): number[] {
	const { before, splices } = comparison;
	const replaced = new Set(
		splices.flatMap((splice) => [replacedNode(before, splice)].filter(({ start }) => start === splice.start)),
	);
	const harmful = new Set<number>();
	const blame = (node: Node) => harmful.add(nearest(splices, node.end));
	const changed: Node[] = [];
	walk(before.root, (node) => {
		const isReplaced = covering(splices, node) !== undefined || replaced.has(node);
		if (node === before.root) return true;
		if (isReplaced || !node.isNamed || before.textOf(node) === ";") return false;
		const isDeleted = comparison.isEmptied(node) && covering(splices, { start: node.start, end: node.start + 1 });
		if (isDeleted) return true;
		if (node.type !== "ERROR" && !comparison.isStillNode(node)) changed.push(node);
		return true;
	});
	// A node that changes only because a part of it does adds nothing, and would blame another splice.
	const parts = new Set(changed);
	for (const node of changed) if (!namedChildren(node).some((child) => parts.has(child))) blame(node);
	return [...harmful];
}

function nearest(splices: readonly Splice[], offset: number): number {
	const next = countBefore(splices, offset);
	const behind = offset - (splices[next - 1]?.end ?? Number.NEGATIVE_INFINITY);
	const ahead = (splices[next]?.start ?? Number.POSITIVE_INFINITY) - offset;
	return behind <= ahead ? next - 1 : next;
}
