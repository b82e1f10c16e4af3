// Elixir has no syntax for declarations: each is a call to a macro.
import type { FoundDeclaration, Rule, Scope, Tree } from "../../syntax/grammar.ts";
import { childOfType, field, type Node, namedChildren, sibling } from "../../syntax/node.ts";

export const FUNCTION_MACRO = /^def((macro|guard|n)?p?|delegate)$/;
/** Attributes that speak of the next definition. */
const ANNOTATION = /^(doc|typedoc|spec|impl|deprecated|since|decorate)$/;
/** Attributes that the compiler or ExUnit reads, and that name nothing. */
const BUILT_IN =
	/^(moduledoc|behaviour|derive|enforce_keys|compile|dialyzer|optional_callbacks|(before|after)_(compile|verify)|on_(load|definition)|external_resource|file|vsn|(module|describe)?tag|fallback_to_any)$/;

export const declarations: Record<string, Rule> = { call: definition, unary_operator: attribute };

export function joins(previous: FoundDeclaration, next: FoundDeclaration): boolean {
	return next.tag !== undefined && previous.tag === next.tag && previous.node?.parent === next.node?.parent;
}

export function targetOf(call: Node | undefined, tree: Tree): string {
	return call?.type === "call" ? tree.textOf(field(call, "target")) : "";
}

export function attributeName(node: Node | undefined, tree: Tree): string {
	return node?.children[0]?.type === "@" ? targetOf(field(node, "operand"), tree) : "";
}

function argumentsOf(call: Node | undefined): Node[] {
	return namedChildren(childOfType(call, "arguments"));
}

function startWithAnnotations(node: Node, tree: Tree): number {
	let first = node;
	for (let before = sibling(node, -1); before; before = sibling(before, -1)) {
		if (!before.isNamed) continue;
		if (!ANNOTATION.test(attributeName(before, tree)) && !/^(attr|slot)$/.test(targetOf(before, tree))) break;
		first = before;
	}
	return first.start;
}

/** The name and arity in `f(a)`, `f`, `a + b` or `-a`, before any of the `tails`: `when` or `::`. */
function headOf(
	written: Node | undefined,
	...tails: string[]
): Pick<FoundDeclaration, "name" | "parameterCount"> | undefined {
	let head = written;
	while (tails.includes(field(head, "operator")?.type ?? "")) head = field(head, "left");
	if (head?.type === "identifier") return { name: head, parameterCount: 0 };
	const operator = field(head, "operator");
	const target = field(head, "target");
	if (operator) return { name: operator, parameterCount: namedChildren(head).length };
	return target?.type === "identifier" ? { name: target, parameterCount: argumentsOf(head).length } : undefined;
}

function definition(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | FoundDeclaration[] | undefined {
	const macro = targetOf(node, tree);
	const [first, options] = argumentsOf(node);
	if (!first) return undefined;
	const block = childOfType(node, "do_block");
	if (FUNCTION_MACRO.test(macro)) {
		const head = headOf(first, "when");
		if (!head || tree.textOf(head.name) === "unquote") return undefined;
		const body = block ?? options?.children.find((pair) => tree.textOf(field(pair, "key")).trim() === "do:");
		const start = startWithAnnotations(node, tree);
		return { kind: "function", ...head, node, start, body, tag: `${macro}/${head.parameterCount}` };
	}
	if (macro === "defstruct" || macro === "defexception") return fieldsOf(first, tree);
	if (!/^def(module|protocol|impl)$/.test(macro) || !/^(alias|atom|dot)$/.test(first.type)) return undefined;
	// An implementation is the module `Protocol.Type`.
	const implemented = macro === "defimpl" ? field(options?.children[0], "value") : undefined;
	const path = implemented?.type === "alias" ? [first, implemented] : [first];
	const names = path
		.flatMap((part) => tree.textOf(part).replace(/^:/, "").split("."))
		.filter((name) => name !== "__MODULE__");
	const { end } = path.at(-1) as Node;
	const name = { start: end - (names.pop()?.length ?? 0), end };
	return { kind: macro === "defprotocol" ? "interface" : "module", name, qualifier: names, body: block };
}

function fieldsOf(list: Node, tree: Tree): FoundDeclaration[] {
	const entries = list.type === "list" ? namedChildren(list) : [list];
	return entries
		.flatMap((entry) => (entry.type === "keywords" ? namedChildren(entry) : [entry]))
		.flatMap((node): FoundDeclaration[] => {
			const key = node.type === "pair" ? field(node, "key") : node;
			if (key?.type === "atom") return [{ kind: "property", node, name: { start: key.start + 1, end: key.end } }];
			if (key?.type !== "keyword") return [];
			const name = { start: key.start, end: key.start + tree.textOf(key).lastIndexOf(":") };
			return [{ kind: "property", node, name, value: field(node, "value") }];
		});
}

function attribute(node: Node, _scope: Scope, tree: Tree): FoundDeclaration | undefined {
	const word = attributeName(node, tree);
	const call = field(node, "operand");
	const name = field(call, "target");
	const value = argumentsOf(call)[0];
	if (!name || !value || word === "" || ANNOTATION.test(word) || BUILT_IN.test(word)) return undefined;
	const isType = /^(typep?|opaque)$/.test(word);
	if (!isType && !/^(macro)?callback$/.test(word)) return { kind: "constant", name, value, isAssignment: true };
	const head = headOf(value, "when", "::");
	const start = startWithAnnotations(node, tree);
	if (!head) return undefined;
	return isType
		? { kind: "type", name: head.name, start, value: field(value, "right") }
		: { kind: "function", ...head, start };
}
