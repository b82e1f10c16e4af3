// What a word is an argument, a key or an item of.

import type { Occurrence } from "../../../../fallback/declarations.ts";
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import {
	childOfType,
	field,
	findAll,
	matches,
	type Node,
	namedChildren,
	sibling,
	spanOf,
} from "../../../../fallback/syntax/node.ts";
import { asArgument, lastIdentifier } from "../../../../fallback/syntax/occurrences.ts";
import type { Span } from "../../../../text/lines.ts";
import { isBound, isQuotedType } from "./scopes.ts";

type Form = Partial<Occurrence>;

const OWN_NAMES = ["__name__", "__qualname__"];
const COLLECTIONS = ["tuple", "list", "set", "dictionary", "expression_list", "parenthesized_expression"];

function variableSetTo(value: Node | undefined): Span | undefined {
	const variable = matches(value, ["assignment.right"]) ? field(value?.parent, "left") : undefined;
	return variable && spanOf(variable);
}

/** A call of a class has that class for its type. */
function withoutCall(argument?: Node): Node | undefined {
	const value = argument?.type === "keyword_argument" ? field(argument, "value") : argument;
	return value?.type === "call" ? field(value, "function") : value;
}

/** For `a[0]` or `a()`: that `a`. */
function originOf(container: Node | undefined, tree: Tree): Form | undefined {
	const isCall = container?.type === "call";
	const name = (isCall || container?.type === "subscript") && lastIdentifier(container.children[0], tree);
	return name ? { origin: { name, isCall } } : undefined;
}

function inCall(value: Node, tree: Tree): Form | undefined {
	const item = value.parent?.type === "keyword_argument" ? value.parent : value;
	if (item.parent?.type !== "argument_list") return undefined;
	return asArgument(item, field(item.parent.parent, "function"), tree, withoutCall);
}

/** For a name, or the member access that ends in it: the call that takes it or its result, and what its own call unpacks. */
export function nameForm(name: Node, tree: Tree): Form | undefined {
	const call = matches(name, ["call.function"]) ? name.parent : undefined;
	const unpacked = namedChildren(field(call, "arguments")).filter(({ type }) => type === "dictionary_splat");
	const splats = unpacked.flatMap(namedChildren).map(spanOf);
	const around = inCall(call ?? name, tree)?.call;
	const assignedTo = variableSetTo(call);
	return { ...(around && { call: around }), ...(assignedTo && { assignedTo }), ...(splats.length > 0 && { splats }) };
}

export function keywordForm(name: Node, tree: Tree): Form | undefined {
	const form = inCall(name, tree);
	if (form?.call) form.call.argumentNames = namedChildren(name.parent?.parent).flatMap(nameAtEndOf);
	const call = name.parent?.parent?.parent;
	const isDictionary = call && form?.call?.callee === "dict";
	return { isQuoted: false, ...form, ...(isDictionary && { literal: spanOf(call), assignedTo: variableSetTo(call) }) };
}

function nameAtEndOf(node: Node): Span[] {
	let last = node;
	while (last.children.length > 0) last = last.children.at(-1) as Node;
	return last.type === "identifier" ? [spanOf(last)] : [];
}

/** `globals()`, `vars(a)` or `a.__dict__`, whose keys are names. */
function asNamespace(node: Node | undefined, tree: Tree): Form | undefined {
	const callee = node?.type === "call" ? tree.textOf(field(node, "function")) : "";
	const [object] = callee === "vars" ? namedChildren(field(node, "arguments")) : [];
	if (callee === "globals") return { namespace: "module" };
	if (object) return { namespace: "object", owner: lastIdentifier(object, tree) };
	if (tree.textOf(field(node, "attribute")) !== "__dict__") return undefined;
	return { namespace: "object", owner: lastIdentifier(field(node, "object"), tree) };
}

/** Whether it gives its module's names as a table, to code that may change them. */
export function mayChangeModuleNames(node: Node, tree: Tree): boolean {
	if (asNamespace(node, tree)?.namespace !== "module") return false;
	const access = node.parent as Node;
	const readsItem = matches(node, ["subscript.value"]) && !isBound(access);
	return !readsItem && tree.textOf(field(access, "attribute")) !== "get";
}

/** What a string is looked up in: by index, by `in`, or by `get`. */
export function containerOf(string: Node, tree: Tree): Node | undefined {
	if (string.field === "subscript") return field(string.parent, "value");
	if (["in", "not in"].includes(sibling(string, 1)?.type ?? "")) return sibling(string, 2);
	const callee =
		string.parent?.type === "argument_list" && string.index === 1 ? field(string.parent.parent, "function") : undefined;
	return ["get", "pop", "setdefault"].includes(tree.textOf(field(callee, "attribute")))
		? field(callee, "object")
		: undefined;
}

const FIELD = { before: /(?<!\{)\{[\w.[\]]*\.$/, after: /^[\w.[\]]*[!:}]/, reach: 80 };

const isFormatField = (content: Node, { start, end }: Span, { text }: Tree) =>
	FIELD.before.test(text.slice(Math.max(content.start, start - FIELD.reach), start)) &&
	FIELD.after.test(text.slice(end, Math.min(content.end, end + FIELD.reach)));

const GIVES_ATTRIBUTES = ["vars", "__dict__", "asdict", "_asdict"];

/** A key in a string that is filled from an object's attributes, as in `"%(name)s" % vars(item)`. */
function isAttributeKey(string: Node, { start, end }: Span, tree: Tree): boolean {
	const isKey =
		tree.text.endsWith("%(", start) || (tree.text[start - 1] === "{" && "!:}.[".includes(tree.text.charAt(end)));
	const filling = matches(string, ["attribute.object"]) ? string.parent?.parent : string.parent;
	if (!isKey || !filling) return false;
	return (
		findAll(filling, (node) => node.type === "identifier" && GIVES_ATTRIBUTES.includes(tree.textOf(node))).length > 0
	);
}

/** The sides of the comparison that it stands in, or the receiver of the method that takes it, as with `startswith`. */
function comparedWith({ parent }: Node): Node[] {
	if (parent?.type === "comparison_operator") return namedChildren(parent);
	const receiver = parent?.type === "argument_list" && field(field(parent.parent, "function"), "object");
	return receiver ? [receiver] : [];
}

/** `each.__name__` or `getattr(each, "__name__")`. */
function readsOwnName(node: Node, tree: Tree): boolean {
	const [, key] = tree.textOf(field(node, "function")) === "getattr" ? namedChildren(field(node, "arguments")) : [];
	return OWN_NAMES.includes(tree.textOf(key ? childOfType(key, "string_content") : field(node, "attribute")));
}

export function stringForm(content: Node, string: Node, word: Span, tree: Tree): Form {
	const isExtended = sibling(content, 1)?.type === "interpolation" || matches(string, ["binary_operator.left"]);
	const isQuoted = !isExtended && content.start === word.start && content.end === word.end;
	const container = containerOf(string, tree);
	const argument = inCall(string, tree);
	const entry = matches(string, ["pair.key"]) ? string.parent : string;
	const collection = matches(entry?.parent, COLLECTIONS) ? entry?.parent : undefined;
	const taker = (argument ?? (collection && inCall(collection, tree)))?.call?.name;
	const isComparedName = comparedWith(collection ?? string).some((other) => readsOwnName(other, tree));
	const isFirst = argument?.call?.index === 0;
	return {
		isQuoted,
		assignedTo: variableSetTo(isFirst ? string.parent?.parent : (collection ?? entry)),
		...argument,
		...(isComparedName && { isComparedName }),
		...((isFormatField(content, word, tree) || isAttributeKey(string, word, tree)) && { isFormatField: true }),
		...(isQuotedType(string, tree) && { isQuotedType: true }),
		...(string.parent?.type === "expression_statement" && { isDocstring: true }),
		...(taker && { listedIn: tree.textOf(taker) }),
		...(collection?.type === "dictionary" && { literal: spanOf(collection) }),
		...(container && !argument && string.field !== "subscript" && { owner: lastIdentifier(container, tree) }),
		...originOf(container, tree),
		...asNamespace(container, tree),
	};
}
