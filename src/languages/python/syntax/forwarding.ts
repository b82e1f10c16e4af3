// Whether a function, used as a decorator, passes each call on as it is.
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import type { Forwarding, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { field, findAll, type Node, namedChildren } from "../../../../fallback/syntax/node.ts";
import type { Mention } from "./scopes.ts";

const LABELS = ["__name__", "__qualname__", "__module__", "__doc__"];

function functionAround(node: Node): Node | undefined {
	let at = node.parent;
	while (at && at.type !== "function_definition" && at.type !== "lambda") at = at.parent;
	return at;
}

const parametersOf = (callable: Node | undefined) => namedChildren(field(callable, "parameters"));
const nameOf = (parameter: Node | undefined, tree: Tree) => /^\**\w+/.exec(tree.textOf(parameter))?.[0];

function identifiersIn(callable: Node | undefined, name: string | undefined, tree: Tree): Node[] {
	const body = field(callable, "body");
	const isMeant = (node: Node) =>
		node.type === "identifier" && node.field !== "attribute" && tree.textOf(node) === name;
	return body ? findAll(body, isMeant) : [];
}

/** Whether the call is given just what the function around it takes, which is any arguments, and nothing else reads those. */
function passesAllOn(call: Node, tree: Tree): boolean {
	const wrapper = functionAround(call);
	const taken = parametersOf(wrapper).map((each) => nameOf(each, tree) ?? "");
	const given = namedChildren(field(call, "arguments")).map((each) => tree.textOf(each));
	const open = taken[0] === "self" ? taken.slice(1) : taken;
	if (open.length !== 2 || taken.join() !== given.join()) return false;
	const isOnlyPassed = (use: Node) => tree.textOf(use.parent?.parent) === tree.textOf(field(call, "arguments"));
	const calleeOf = (use: Node) => tree.textOf(field(use.parent?.parent?.parent, "function"));
	return open.every(
		(name) =>
			name.startsWith("*") &&
			identifiersIn(wrapper, name.replace(/^\*+/, ""), tree).every(
				(use) => isOnlyPassed(use) && calleeOf(use) === tree.textOf(field(call, "function")),
			),
	);
}

function forwardingBy(decorator: Node, tree: Tree, mentions: readonly Mention[]): Forwarding | undefined {
	const uses = identifiersIn(decorator, nameOf(parametersOf(decorator)[0], tree), tree);
	const takers: Forwarding = [];
	for (const use of uses) {
		const parent = use.parent as Node;
		if (parent.type === "return_statement" || LABELS.includes(tree.textOf(field(parent, "attribute")))) continue;
		if (use.field === "function" && passesAllOn(parent, tree)) continue;
		const isOnlyArgument = parent.type === "argument_list" && namedChildren(parent).length === 1;
		const taker = mentions.find((each) => !each.scope && each.ends.at(-1) === parent.start);
		if (!isOnlyArgument || !taker) return undefined;
		takers.push({ name: taker.use.name, path: taker.use.path });
	}
	// A decorator on the wrapper sees the same calls.
	for (const { children } of findAll(decorator, ({ type }) => type === "decorator")) {
		const taker = mentions.find((each) => !each.scope && each.use.start === children[1]?.start);
		if (!taker || (children[1]?.type === "call" && !takers.some(({ name }) => name === taker.use.name)))
			return undefined;
		takers.push({ name: taker.use.name, path: taker.use.path });
	}
	return uses.length > 0 ? takers : undefined;
}

export function forwardingOf(statement: Node, tree: Tree, mentions: readonly Mention[]): Statement["forwarding"] {
	if (statement.type !== "function_definition") return undefined;
	const body = namedChildren(field(statement, "body"));
	const inner = body.find(({ type }) => type === "function_definition");
	const returned = findAll(statement, (node) => node.type === "return_statement" && functionAround(node) === statement);
	const givesInner =
		inner && returned.every(({ children }) => tree.textOf(children[1]) === tree.textOf(field(inner, "name")));
	return {
		asDecorator: forwardingBy(statement, tree, mentions),
		asFactory: givesInner ? forwardingBy(inner, tree, mentions) : undefined,
	};
}

/** The least depth at which a function changes one of its arguments, other than in a member that Python itself reads. */
export function argumentChangeDepth(tree: Tree, mentions: readonly Mention[]): number | undefined {
	const depths = mentions.flatMap(({ use, scope, isAssigned }) => {
		const setsOwnField = use.name === "self" && isAssigned && use.path.length === 1;
		if (!use.isMutated || setsOwnField || /^__\w+__$/.test(use.path[0] ?? "")) return [];
		return parametersOf(scope).some((each) => nameOf(each, tree) === use.name) ? (use.depth ?? 0) : [];
	});
	return depths.length > 0 ? Math.min(...depths) : undefined;
}
