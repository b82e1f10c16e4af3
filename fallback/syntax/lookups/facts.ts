// The places where a file's code looks up a name that it has put together: getattr(self, "visit_" + kind).
import type { Span } from "../../../text/lines.ts";
import type { Tree } from "../grammar.ts";
import { field, findAll, type Node, namedChildren, spanOf } from "../node.ts";
import { UNKNOWN } from "../paths/built-path.ts";
import { Values } from "../paths/values.ts";
import type { LookupSyntax } from "./syntax.ts";

/** Its span is that of the key. */
export interface BuiltLookup extends Span {
	/**
	 * What the key may be, with `UNKNOWN` for each part that only the running program knows. A key of which nothing is known
	 * counts only where a class or a module reads its own names.
	 */
	patterns: string[];
	/** The code gives a part a capital letter, so that part begins a word. */
	isCapitalized: boolean;
	/** It gives the name a value, and does not read it. */
	replaces: boolean;
	/** The last identifier of what it is looked up on, unless the syntax alone tells what that is, or nothing does. */
	receiver: Span | "own" | "module" | "scope" | "global" | undefined;
}

interface Reader {
	tree: Tree;
	values: Values;
	syntax: LookupSyntax;
}

interface Access {
	object: Node | "scope" | undefined;
	key: Node | undefined;
}

const SUBSCRIPTS = ["subscript", "subscript_expression"];
const CASTS = ["parenthesized_expression", "as_expression", "satisfies_expression", "non_null_expression"];
const CHOICES = ["conditional_expression", "ternary_expression", "boolean_operator"];
const KEY_METHODS = ["get", "pop", "setdefault"];
/** Methods of a string that leave the literal pieces of a name as they are. */
const TIDIERS = /^(lower|strip|replace|replaceAll|toLowerCase|trim)$/;
const CAPITALIZES = /capitali[sz]e|upper|title|pascal|ucfirst/i;
const WRITERS = /^(set|del)/;
const MOST_STEPS = 8;

/** In source order. */
export function builtLookupsOf(tree: Tree): BuiltLookup[] {
	const { lookups: syntax, paths: strings } = tree.grammar;
	if (!syntax || !strings) return [];
	const reader = { tree, syntax, values: new Values(tree, strings) };
	return findAll(tree.root, ({ children }) => children.length > 0).flatMap((node) => {
		const { object, key } = accessAt(node, reader) ?? {};
		if (!key || reader.values.isLiteral(key)) return [];
		const receiver = object === "scope" ? object : receiverOf(object, reader);
		const replaces = node.field === "left" || WRITERS.test(reader.values.callAt(node)?.method ?? "");
		const origins = [...originsOf(key, reader)];
		const built = origins.filter((origin) => !reader.values.isLiteral(origin));
		const patterns = built.map((origin) => reader.values.of(origin)).filter((pattern) => pattern !== UNKNOWN);

		const readsOwnModule = receiver === "module" && !replaces && syntax.moduleSigns;
		if (readsOwnModule) patterns.push(...reader.values.choicesOf(key));
		const hasOnlyLiterals = built.length === 0 && origins.length > 0;
		if (receiver === "own" && !replaces && !hasOnlyLiterals && patterns.length === 0) patterns.push(UNKNOWN);
		if (patterns.length === 0) return [];
		const isCapitalized = built.every((origin) => CAPITALIZES.test(tree.textOf(origin)));
		return { ...spanOf(key), patterns, isCapitalized, replaces, receiver };
	});
}

function accessAt(node: Node, reader: Reader): Access | undefined {
	const { values, syntax } = reader;
	const inTable = (table: Node | undefined, key: Node | undefined) =>
		key && isTable(table, reader) ? { object: table, key } : undefined;
	if (SUBSCRIPTS.includes(node.type)) {
		const [object] = namedChildren(node);
		const key = field(node, "index") ?? field(node, "subscript");
		return syntax.tables ? inTable(object, key) : { object, key };
	}
	const call = values.callAt(node);
	if (!call) return undefined;
	const [first, second] = call.values;
	if (syntax.functions?.test(call.callee)) return { object: first, key: second };
	if (syntax.evaluators?.test(call.callee)) return { object: "scope", key: first };
	if (syntax.methods?.test(call.callee)) return { object: call.receiver, key: first };
	if (syntax.getters?.test(call.callee)) return { object: undefined, key: first };
	return KEY_METHODS.includes(call.method) ? inTable(call.receiver, first) : undefined;
}

function isTable(node: Node | undefined, reader: Reader): boolean {
	const { tables } = reader.syntax;
	if (!node || !tables) return false;
	const candidates = node.type === "identifier" ? reader.values.assignedTo(node) : [node];
	return candidates.some((candidate) => tables.test(nameOf(candidate, reader)));
}

/** A call's callee, or the end of any other expression. */
function nameOf(node: Node, { tree, values }: Reader): string {
	return values.callAt(node)?.callee ?? tree.textOf({ start: Math.max(node.start, node.end - 100), end: node.end });
}

/** The expressions that may give a key its value, through variables and choices. */
function originsOf(key: Node, { values }: Reader): Set<Node> {
	const origins = new Set([key]);
	for (const node of origins) {
		const call = values.callAt(node);
		const isChoice = CHOICES.includes(node.type) || ["||", "??"].includes(field(node, "operator")?.type ?? "");
		if (node.type === "identifier") for (const value of values.assignedTo(node)) origins.add(value);
		else if (isChoice) for (const choice of namedChildren(node)) origins.add(choice);
		else if (CASTS.includes(node.type)) origins.add(namedChildren(node)[0] ?? node);
		else if (call?.receiver && TIDIERS.test(call.method)) origins.add(call.receiver);
	}
	// A variable says no more than its values do, and one that holds a whole name is not put together.
	return new Set([...origins].filter(({ type }) => type !== "identifier" && !CASTS.includes(type)));
}

function receiverOf(object: Node | undefined, reader: Reader): BuiltLookup["receiver"] {
	const { tree, syntax } = reader;
	let name: Node | undefined;
	let node = object;
	for (let step = 0; node && step < MOST_STEPS; step++) {
		const text = node.end - node.start < 100 ? tree.textOf(node) : "";
		const kind = (["own", "module", "scope", "global"] as const).find((each) => syntax[each]?.test(text));
		if (kind) return kind;
		name = lastNameOf(node) ?? name;
		node = behind(node, reader);
	}
	return name && spanOf(name);
}

const lastNameOf = (node: Node): Node | undefined =>
	node.type.endsWith("identifier")
		? node
		: (field(node, "attribute") ?? field(node, "property") ?? field(node, "constructor"));

/** An expression with the same members, whose type may say more: a cast or an annotation can hide the class. */
function behind(node: Node, reader: Reader): Node | undefined {
	const { values, syntax } = reader;
	if (CASTS.includes(node.type)) return namedChildren(node)[0];
	if (node.type === "class_literal") return namedChildren(node)[0];
	if (node.type === "type_assertion") return namedChildren(node).at(-1);
	if (node.type === "identifier") {
		const assigned = values.assignedTo(node);
		return assigned.length === 1 ? assigned[0] : undefined;
	}
	const name = nameOf(node, reader);
	if (!syntax.tables?.test(name) && !syntax.reflections?.test(name)) return undefined;
	return values.callAt(node)?.values[0] ?? field(node, "object");
}
