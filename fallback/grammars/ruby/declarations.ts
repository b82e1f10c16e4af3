import type { Span } from "../../../text/lines.ts";
import { countBefore } from "../../../text/spans.ts";
import type { Candidate, FoundDeclaration, Rule, Scope, Tree } from "../../syntax/grammar.ts";
import { field, type Node, namedChildren, walk } from "../../syntax/node.ts";
import { bodyAfter } from "../keyword-body.ts";

const ATTRIBUTES = /^([cm]?attr(_reader|_writer|_accessor)?)$/;
const NAMED_BY_FIRST = /^(alias_method|define_method|define_singleton_method)$/;
const CLASS_MAKER = /^(::)?(Struct\.new|Class\.new|Data\.define|Module\.new)\b/;

export const declarations: Record<string, Rule> = {
	class: namespace,
	module: namespace,
	method,
	singleton_method: method,
	assignment,
	operator_assignment: assignment,
	call: macro,
	alias: (node) => ({ kind: "method", name: symbolName(field(node, "name")) }),
};

/** `A::B::C` is `C` in `A::B`. */
function nameOf(path: Node, tree: Tree): Pick<FoundDeclaration, "name" | "qualifier"> {
	const outer = tree.textOf(field(path, "scope")).split("::");
	return { name: field(path, "name") ?? path, qualifier: outer.filter((part) => part !== "" && part !== "self") };
}

function symbolName(symbol: Node | undefined): Span | undefined {
	return symbol?.type === "simple_symbol" ? { start: symbol.start + 1, end: symbol.end } : symbol;
}

function namespace(node: Node, _scope: Scope, tree: Tree): Candidate | undefined {
	const path = field(node, "name");
	const superclass = field(node, "superclass");
	const base = namedChildren(superclass).filter(({ type }) => type === "constant" || type === "scope_resolution");
	const kind = node.type === "class" ? "class" : "module";
	const bases = base.map((type) => nameOf(type, tree).name);
	return (
		path && { kind, ...nameOf(path, tree), body: bodyAfter(superclass ?? path), members: field(node, "body"), bases }
	);
}

function method(node: Node, scope: Scope, tree: Tree): Candidate | undefined {
	const name = field(node, "name");
	const parameters = field(node, "parameters");
	const object = field(node, "object");
	if (!name) return undefined;
	// `private def f` and `memoize def f` are one statement.
	let statement = node;
	while (statement.parent?.type === "argument_list" && statement.parent.parent) statement = statement.parent.parent;
	const owner = tree.textOf(object);
	const isForeign = object !== undefined && owner !== "self" && owner !== scope.container.at(-1);
	return {
		kind: object || (scope.owner && scope.isMember) ? "method" : "function",
		name,
		qualifier: isForeign ? [owner] : undefined,
		node: statement,
		headStart: node.start,
		end: endWithHeredocs(statement, tree),
		body: bodyAfter(parameters ?? name),
		parameterCount: namedChildren(parameters).length,
	};
}

function assignment(node: Node, scope: Scope, tree: Tree): Candidate[] {
	const left = field(node, "left");
	const value = field(node, "right");
	if (!left || !scope.isMember) return [];
	const targets = left.type === "left_assignment_list" ? namedChildren(left) : [left];
	return targets.flatMap((target): Candidate[] => {
		const isConstant = target.type === "constant" || target.type === "scope_resolution";
		const isVariable =
			target.type === "identifier" ? node.parent === tree.root : /^(global|class)_var/.test(target.type);
		if (!isConstant && !isVariable) return [];
		const end = endWithHeredocs(node, tree);
		const found = {
			...nameOf(target, tree),
			end,
			declarator: target === left ? undefined : target,
			isAssignment: !isConstant || node.type !== "assignment",
		};
		const maker = isConstant ? CLASS_MAKER.exec(tree.textOf(value))?.[2] : undefined;
		if (!maker)
			return [{ ...found, kind: isConstant ? "constant" : "variable", value: value && { start: value.start, end } }];
		return [{ ...found, kind: maker === "Module.new" ? "module" : "class", body: field(value, "block") }];
	});
}

/** The symbols that a call such as `attr_reader :a, :b` declares. */
function declaredSymbols(call: Node | undefined, tree: Tree): Node[] {
	if (call?.type !== "call" || field(call, "receiver")) return [];
	const name = tree.textOf(field(call, "method"));
	const all = namedChildren(field(call, "arguments"));
	const named = ATTRIBUTES.test(name) ? all : NAMED_BY_FIRST.test(name) ? all.slice(0, 1) : [];
	return named.filter(({ type }) => type === "simple_symbol");
}

export function isDeclaredSymbol(node: Node, tree: Tree): boolean {
	return node.type === "simple_symbol" && declaredSymbols(node.parent?.parent, tree).includes(node);
}

function macro(node: Node, _scope: Scope, tree: Tree): Candidate[] {
	const symbols = declaredSymbols(node, tree);
	return symbols.map((symbol) => ({
		kind: ATTRIBUTES.test(tree.textOf(field(node, "method"))) ? "property" : "method",
		name: symbolName(symbol),
		signatureStart: node.end,
		body: field(node, "block"),
		declarator: symbols.length > 1 ? symbol : undefined,
	}));
}

const heredocs = new WeakMap<Tree, { openers: Span[]; bodies: Span[] }>();

/** A heredoc's body is a node of its own, after the statement that opens it. */
function endWithHeredocs(node: Node, tree: Tree): number {
	const { openers, bodies } = heredocs.get(tree) ?? findHeredocs(tree);
	const last = countBefore(openers, node.end) - 1;
	return (openers[last]?.start ?? -1) >= node.start ? Math.max(node.end, bodies[last]?.end ?? 0) : node.end;
}

function findHeredocs(tree: Tree): { openers: Span[]; bodies: Span[] } {
	const openers: Span[] = [];
	const bodies: Span[] = [];
	walk(tree.root, (node) => {
		if (node.type === "heredoc_beginning") openers.push(node);
		if (node.type === "heredoc_body") bodies.push(node);
		return node.type !== "heredoc_body";
	});
	heredocs.set(tree, { openers, bodies });
	return { openers, bodies };
}
