// The parameter list or the call that belongs to a name.
import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import type { Argument, Expression, List, Parameter, Signature, Site } from "../calls.ts";
import type { CallSyntax, ParameterNode, Tree } from "./grammar.ts";
import { covering, field, findAll, matches, type Node, namedChildren, sibling, spanOf } from "./node.ts";
import { lastIdentifier } from "./occurrences.ts";

const OPERATION =
	/binary|unary|ternary|conditional|operator|assignment|arrow|lambda|^as_|cast|satisfies|await|yield|named_expression|closure|range/;

export function sitesAt(tree: Tree, words: Span[]): Site[] {
	const syntax = tree.grammar.calls;
	if (!syntax) throw new Error("this grammar does not read calls");
	const reader = new Reader(tree, syntax);
	return words.map((word) => {
		let node = tree.root;
		for (let inner = covering(node.children, word); inner; inner = covering(node.children, word)) node = inner;
		return reader.site(node);
	});
}

class Reader {
	readonly #tree: Tree;
	readonly #syntax: CallSyntax;
	readonly #written: Set<string>;

	constructor(tree: Tree, syntax: CallSyntax) {
		this.#tree = tree;
		this.#syntax = syntax;
		this.#written = new Set(findAll(tree.root, (node) => matches(node, syntax.writes)).map(tree.textOf));
	}

	site(name: Node): Site {
		const tree = this.#tree;
		const syntax = this.#syntax;
		const callable = syntax.callable?.(name) ?? (name.field === "name" ? name.parent : undefined);
		const signature = callable && this.#signature(callable);
		if (signature) return { whole: spanOf(name), signature };
		const sideOf = (node: Node) => tree.grammar.accesses?.[node.parent?.type ?? ""]?.indexOf(node.field);
		const ownClass = syntax.ownClass?.(name, tree);
		let whole = ownClass ?? name;
		while (whole.parent && !matches(whole, syntax.callees) && (sideOf(whole) === 1 || matches(whole, syntax.qualified)))
			whole = whole.parent;
		const { parent } = whole;
		const argument = parent && parent.type === syntax.keyword ? parent : whole;
		const taker = argument.parent?.field === "arguments" ? argument.parent.parent : undefined;
		const callee = taker?.children.find((child) => matches(child, syntax.callees));
		let outer: Node | undefined = whole;
		for (let depth = 0; outer && depth < 8 && !syntax.types?.includes(outer.type); depth++) outer = outer.parent;
		const member = sideOf(whole) === 0 && parent && tree.textOf(lastIdentifier(parent, tree));
		const typeArguments = matches(whole, syntax.callees) ? field(parent, "type_arguments") : undefined;
		const holder = syntax.holder?.(whole, tree);
		return {
			whole: spanOf(whole),
			call: this.#call(whole),
			typeArguments: typeArguments && namedChildren(typeArguments).map(spanOf),
			member: member ? { name: member, call: this.#call(parent) } : undefined,
			passedTo: callee && tree.textOf(lastIdentifier(callee, tree)),
			isApplied: matches(whole, syntax.applied),
			isInMacro: syntax.macros?.includes(name.type),
			isType: syntax.types?.includes(outer?.type ?? ""),
			isTested: syntax.isTested?.(whole, tree),
			isBesideName: callee && ["string", syntax.keyword].includes(sibling(argument, 2)?.type ?? ""),
			isOwnClass: ownClass !== undefined,
			holder: holder && { name: spanOf(holder.name), isConstant: holder.isConstant },
		};
	}

	#signature(callable: Node): Signature | undefined {
		const tree = this.#tree;
		const syntax = this.#syntax;
		const list = field(callable, "parameters");
		const only = field(callable, "parameter");
		if (!list && !only) return undefined;
		const entries = (only ? [only] : (syntax.entries ?? namedChildren)(list as Node)).flatMap((node) =>
			syntax.parameter(node, tree),
		);
		const parameters = entries.map((each) => ({
			...each,
			default: each.default && this.#expression(each.default),
		}));
		const body = field(callable, "body") ?? syntax.body?.(callable);
		const returns = syntax.returns(callable);
		return {
			parameters: this.#list((list ?? only) as Node, parameters, Boolean(only)),
			returns: returns && spanOf(returns),
			body: body && spanOf(body),
			decorators: (syntax.decorators?.(callable) ?? []).map((each) => tree.textOf(lastIdentifier(each, tree))),
		};
	}

	#call(callee: Node): List<Argument> | undefined {
		const syntax = this.#syntax;
		const next = sibling(callee, 1);
		if (next && next.type === syntax.tokens && next.children[0]?.type === "(") return this.#tokens(next);
		if (!matches(callee, syntax.callees)) return undefined;
		const list = field(callee.parent, "arguments");
		if (!list) return { start: callee.parent?.end ?? 0, end: callee.parent?.end ?? 0, items: [], isBare: true };
		if (list.children[0]?.type !== "(") return undefined;
		if (syntax.deferred.includes(list.type)) {
			const inner = { start: list.start + 1, end: list.end - 1 };
			return this.#list(list, [{ ...inner, kind: "plain", isBare: true, value: { ...inner, effect: "reads" } }]);
		}
		const entries = namedChildren(list).map((node): Argument => {
			const keyword = node.type === syntax.keyword ? field(node, "name") : undefined;
			const value = this.#expression((keyword && field(node, "value")) || node);
			return {
				...spanOf(node),
				kind: syntax.spreads?.[node.type] ?? "plain",
				keyword: keyword && spanOf(keyword),
				value,
			};
		});
		return this.#list(list, entries);
	}

	#tokens(list: Node): List<Argument> {
		const groups: Node[][] = [[]];
		// A comma between a closure's bars or among type arguments parts no arguments.
		let isInBars = false;
		let depth = 0;
		for (const token of list.children.slice(1, -1)) {
			const text = this.#tree.textOf(token);
			const group = groups.at(-1) as Node[];
			const last = this.#tree.textOf(group.at(-1));
			if (text === "|" && (isInBars || ["", "move", "&"].includes(last))) isInBars = !isInBars;
			else if (text === "<" && (depth > 0 || ["", "::"].includes(last))) depth++;
			else if (depth > 0 && /^>+$/.test(text)) depth -= text.length;
			if (text === "," && !isInBars && depth <= 0) groups.push([]);
			else group.push(token);
		}
		const entries = groups.flatMap((tokens): Argument[] => {
			const span = { start: tokens[0]?.start ?? 0, end: tokens.at(-1)?.end ?? 0 };
			const value = tokens.length === 1 ? this.#expression(tokens[0] as Node) : ({ ...span, effect: "acts" } as const);
			return tokens.length > 0 ? [{ ...span, kind: "plain", value }] : [];
		});
		return this.#list(list, entries);
	}

	#expression(node: Node): Expression {
		const tree = this.#tree;
		const { acts, deferred } = this.#syntax;
		const parts = findAll(
			node,
			() => true,
			({ type }) => !deferred.includes(type),
		);
		const reads = (part: Node) =>
			tree.grammar.accesses?.[part.type] ||
			/subscript|index|splat|spread/.test(part.type) ||
			(part.type.endsWith("identifier") && this.#written.has(tree.textOf(part)));
		return {
			...spanOf(node),
			effect: parts.some(({ type }) => acts.includes(type)) ? "acts" : parts.some(reads) ? "reads" : "none",
			isLiteral: findAll(node, ({ type }) => /identifier|this/.test(type)).length === 0,
			isAtom: !OPERATION.test(node.type),
		};
	}

	/** Gives each entry the comments that go wherever it goes. */
	#list<Entry extends Span>(list: Node, entries: Entry[], isBare = false): List<Entry> {
		const { comments, text } = this.#tree;
		const between = (start: number, end: number) =>
			comments.slice(countBefore(comments, start), countBefore(comments, end));
		let taken = list.start;
		const items = entries.map((entry, index) => {
			const commentStart = between(taken, entry.start)[0]?.start ?? entry.start;
			const limit = entries[index + 1]?.start ?? list.end;
			const after = between(entry.end, limit);
			const isLast = index === entries.length - 1;
			const own = after.filter(({ start, end }) => {
				const before = text.slice(entry.end, start);
				return (
					isLast || (!/[\r\n]/.test(before) && (!before.includes(",") || /^[ \t]*[\r\n]/.test(text.slice(end, limit))))
				);
			});
			taken = own.at(-1)?.end ?? entry.end;
			return { ...entry, commentStart, remark: own[0] && { start: own[0].start, end: taken } };
		});
		return { ...spanOf(list), items, isBare, endsInComma: list.children.at(-2)?.type === "," };
	}
}

/** The facts of a parameter whose parts are these nodes. */
export function parameterOf(
	node: Node,
	kind: Parameter["kind"],
	name?: Node,
	type?: Span,
	value?: Node,
): ParameterNode {
	const spans = { name: name && spanOf(name), type: type && spanOf(type) };
	return { ...spanOf(node), kind, ...spans, default: value, isOptional: value !== undefined };
}
