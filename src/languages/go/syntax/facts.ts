// What a Go file declares, imports and names.

import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	findAll,
	type Node,
	namedChildren,
	sibling,
	spanOf,
} from "../../../../fallback/syntax/node.ts";
import type { Span } from "../../../../text/lines.ts";
import { countBefore } from "../../../../text/spans.ts";
import { typeName } from "./grammar.ts";
import { type FreeName, type Member, type Name, namesIn } from "./scopes.ts";

export interface ImportSpec extends Span {
	path: string;
	/** Also `_` and `.`. */
	alias?: string | undefined;
	/** With the comments above it and beside it. */
	row: Span;
}

export interface ImportBlock extends Span {
	isGrouped: boolean;
	specs: ImportSpec[];
}

export interface Commented extends Span {
	commentStart: number;
}

/** A function, a method, or one line of a `type`, `const` or `var`. Outside a group it has its keyword. */
export interface TopLevel extends Commented {
	keyword: "func" | "type" | "const" | "var";
	names: Name[];
	/** The type of a method. */
	receiver?: string | undefined;
	/** The declaration in parentheses that holds it. */
	group?: Commented | undefined;
	/** For a constant: it has no value of its own, and repeats the last. */
	repeats?: boolean;
	/** Its own value has `iota`. */
	counts?: boolean;
	/** For a variable: where each callee begins that runs to set it. */
	calls: number[];
	/** A function that is written in assembly, or linked by name. */
	lacksBody?: boolean;
	/** The compiler's directives above it, such as `embed`. */
	directives: string[];
}

export interface GoFacts {
	/** In the package clause. */
	name?: Name | undefined;
	/** The comments directly above that clause. */
	doc?: Span | undefined;
	/** What follows `//go:build`. */
	constraint?: string | undefined;
	importBlocks: ImportBlock[];
	declarations: TopLevel[];
	free: FreeName[];
	members: Member[];
	/** By name, where each local can be seen. */
	locals: [string, Span[]][];
}

const between = ({ comments }: Tree, start: number, end: number) =>
	comments.slice(countBefore(comments, start), countBefore(comments, end));

/** Those that stand on lines of their own, with no blank line before the node. */
function commentsAbove(tree: Tree, node: Node): Span[] {
	const previous = node.parent?.children
		.slice(Math.max(0, node.index - 2), node.index)
		.findLast((each) => tree.textOf(each).trim());
	const above: Span[] = [];
	for (const comment of between(tree, previous?.end ?? 0, node.start).toReversed()) {
		const isRemark = previous && !tree.text.slice(previous.end, comment.start).includes("\n");
		if (isRemark || /\n\s*\n/.test(tree.text.slice(comment.end, (above[0] ?? node).start))) break;
		above.unshift(comment);
	}
	return above;
}

function importBlock(tree: Tree, node: Node): ImportBlock {
	const list = childOfType(node, "import_spec_list");
	let taken = list?.start ?? node.start;
	const specs = namedChildren(list ?? node).map((spec): ImportSpec => {
		const remark = between(tree, spec.end, node.end).findLast(
			({ start }) => !tree.text.slice(spec.end, start).includes("\n"),
		);
		const end = spec.end + tree.text.slice(spec.end, remark?.end ?? spec.end).trimEnd().length;
		const row = { start: (between(tree, taken, spec.start)[0] ?? spec).start, end };
		taken = end;
		const alias = tree.textOf(field(spec, "name")) || undefined;
		return { ...spanOf(spec), path: tree.textOf(field(spec, "path")).slice(1, -1), alias, row };
	});
	return { ...spanOf(node), isGrouped: list !== undefined, specs };
}

function declarationsIn(tree: Tree, node: Node): TopLevel[] {
	const keyword = node.children[0]?.type as TopLevel["keyword"];
	const commented = (each: Node) => ({ ...spanOf(each), commentStart: (commentsAbove(tree, each)[0] ?? each).start });
	const list = childOfType(node, "var_spec_list") ?? node;
	const group = keyword !== "func" && childOfType(list, "(") ? commented(node) : undefined;
	return (keyword === "func" ? [node] : namedChildren(list)).map((spec) => {
		const whole = group ? spec : node;
		const value = field(spec, "value");
		// A function that is written in place runs only if it is called there.
		const parts = value
			? findAll(
					value,
					() => true,
					(each) => each.type !== "func_literal",
				)
			: [];
		return {
			...commented(whole),
			keyword,
			names: namedChildren(spec).flatMap((each) =>
				each.field === "name" ? { ...spanOf(each), text: tree.textOf(each) } : [],
			),
			receiver: tree.textOf(typeName(namedChildren(field(spec, "receiver"))[0])) || undefined,
			group,
			repeats: keyword === "const" && !value,
			counts: parts.some(({ type }) => type === "iota"),
			calls: parts.flatMap(({ type, start }) => (keyword === "var" && type === "call_expression" ? start : [])),
			lacksBody: keyword === "func" && !field(spec, "body"),
			directives: commentsAbove(tree, whole).flatMap((each) => /^\/\/go:(\w+)/.exec(tree.textOf(each))?.[1] ?? []),
		};
	});
}

export function goFacts(tree: Tree): GoFacts {
	const nodes = namedChildren(tree.root);
	const clause = childOfType(tree.root, "package_clause");
	const name = sibling(clause?.children[0], 1);
	const doc = clause ? commentsAbove(tree, clause) : [];
	const head = between(tree, 0, clause?.start ?? 0).map(tree.textOf);
	return {
		name: name && { ...spanOf(name), text: tree.textOf(name) },
		doc: doc[0] && clause && { start: doc[0].start, end: clause.start },
		constraint: head.map((line) => /^\/\/go:build\s+(.*\S)/.exec(line)?.[1]).find(Boolean),
		importBlocks: nodes.filter(({ type }) => type === "import_declaration").map((node) => importBlock(tree, node)),
		declarations: nodes
			.filter(({ type }) => /^(function|method|type|const|var)_declaration$/.test(type))
			.flatMap((node) => declarationsIn(tree, node)),
		...namesIn(tree),
	};
}
