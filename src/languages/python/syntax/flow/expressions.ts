import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../../fallback/syntax/flow/builder.ts";
import type { FunctionFacts } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, findAll, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { receiverAround } from "./definitions.ts";
import { access, assigned, bind, isMangled } from "./targets.ts";

/** With no arguments, these read the variables of their caller. */
const SCOPE_READERS = ["locals", "vars", "dir", "eval", "exec"];
/** These look at the calls that led to them. */
const STACK_READERS = ["_getframe", "currentframe", "stacklevel"];

const literal: NodeRule = (node, flow) => flow.step("literal", node);
const tuple: NodeRule = (node, flow) => flow.step("compute", node, namedChildren(node), { isTuple: true });

const string: NodeRule = (node, flow) => {
	// The string may itself be a value in another.
	const isValue = (inner: Node) => inner !== node && inner.field === "expression";
	const values = findAll(node, isValue, (inner) => !isValue(inner));
	// `f"{a=}"` prints the code itself.
	const printed = values.filter(({ parent }) => childOfType(parent, "=")).map(spanOf);
	if (printed.length > 0) return flow.step("compute", node, values, { name: "=", printed });
	return values.length > 0 ? flow.step("compute", node, values, { name: "format" }) : flow.step("literal", node);
};

/** The word by which a call depends on the function that it stands in. */
function frameWordOf(call: Node, flow: FlowBuilder): string | undefined {
	const callee = field(call, "function") as Node;
	const given = namedChildren(field(call, "arguments"));
	const name = flow.tree.textOf(callee);
	const ownCount = name === "eval" || name === "exec" ? 1 : 0;
	if (SCOPE_READERS.includes(name) && given.length === ownCount) return name;
	const words = [field(callee, "attribute") ?? callee, ...given.map((each) => field(each, "name"))];
	return words.map(flow.tree.textOf).find((word) => STACK_READERS.includes(word));
}

const call: NodeRule = (node, flow) => {
	const list = field(node, "arguments") as Node;
	const given = list.type === "argument_list" ? namedChildren(list) : [list];
	const callee = flow.steps(field(node, "function"));
	const frameWord = frameWordOf(node, flow);
	if (frameWord) return flow.step("opaque", node, [callee, given], { name: frameWord });
	if (given.length > 0 || callee[0]?.kind !== "read" || callee[0].name !== "super")
		return flow.step("call", node, [callee, given]);
	const receiver = receiverAround(node);
	if (!receiver) return flow.step("opaque", node, callee, { name: "super" });
	const facts = { name: flow.tree.textOf(receiver), isImplicit: true, needsClass: true };
	return flow.step("call", node, [callee, flow.read(list, facts)]);
};

/** `for` and `if` clauses nest from left to right, around the element. The first iterable has been evaluated. */
function clausesOf(node: Node, clauses: readonly Node[], flow: FlowBuilder): Part {
	const [clause, ...rest] = clauses;
	if (!clause) return flow.steps(field(node, "body"));
	if (clause.type === "if_clause") return [flow.steps(clause), flow.maybe(node, clausesOf(node, rest, flow))];
	const items = clause === childOfType(node, "for_in_clause") ? [] : flow.steps(iterableOf(clause));
	const facts = { isImplicit: true, iterates: spanOf(field(clause, "right") ?? clause) };
	const test = flow.step(childOfType(clause, "async") ? "await" : "load", clause, [], facts);
	const head = [assigned(field(clause, "left"), flow), clausesOf(node, rest, flow)];
	return [items, flow.loop(node, { test, head, body: undefined })];
}

const iterableOf = (clause: Node | undefined) => clause?.children.filter((child) => child.field === "right");

const comprehension: NodeRule = (node, flow) => {
	const clauses = namedChildren(node).filter(({ type }) => type.endsWith("_clause"));
	const first = flow.steps(iterableOf(clauses[0]));
	const read = () => clausesOf(node, clauses, flow);
	if (node.type !== "generator_expression")
		return flow.step("make", node, [first, flow.scopes.inside(node, "block", read)]);
	// An assignment expression in it declares a name of the function around it.
	for (const inner of findAll(node, ({ type }) => type === "named_expression")) {
		const name = field(inner, "name") as Node;
		flow.declare(name, "variable", { leavesBlocks: true });
	}
	const facts: FunctionFacts = { form: "generator", isGenerator: true, isExpression: true, body: spanOf(node) };
	const lazy = flow.function(node, undefined, facts, () => {
		for (const inner of findAll(node, ({ type }) => type === "named_expression"))
			flow.scopes.current.redirected.set(flow.tree.textOf(field(inner, "name")), "outer");
		return read();
	});
	return flow.step("make", node, [first, lazy]);
};

export const expressions: FlowSyntax["nodes"] = {
	identifier(node, flow) {
		const name = flow.tree.textOf(node);
		return flow.read(node, isMangled(name) || name === "__class__" ? { needsClass: true } : {});
	},
	integer: literal,
	float: literal,
	true: literal,
	false: literal,
	ellipsis: literal,
	none: (node, flow) => flow.step("literal", node, [], { isNull: true }),
	string,
	concatenated_string: string,
	list: "make",
	set: "make",
	dictionary: "make",
	tuple,
	expression_list: tuple,
	list_splat(node, flow) {
		const [items = node] = namedChildren(node);
		return flow.step("load", node, namedChildren(node), { isImplicit: true, iterates: spanOf(items) });
	},
	dictionary_splat: (node, flow) => flow.step("load", node, namedChildren(node), { isImplicit: true }),
	list_comprehension: comprehension,
	set_comprehension: comprehension,
	dictionary_comprehension: comprehension,
	generator_expression: comprehension,
	parenthesized_expression: "group",
	attribute: (node, flow) => access("load", node, flow),
	subscript: (node, flow) => access("load", node, flow),
	call,
	keyword_argument: (node, flow) => flow.sequence(node, field(node, "value")),
	type: (node, flow) => flow.sequence(node, namedChildren(node).map(flow.type, flow)),
	member_type: (node, flow) => flow.sequence(node, namedChildren(node)[0]),
	await: "await",
	yield: "yield",
	unary_operator: "compute",
	binary_operator: "compute",
	not_operator: (node, flow) => flow.step("compute", node, namedChildren(node), { name: "not" }),
	comparison_operator(node, flow) {
		const [left, right, ...further] = namedChildren(node);
		const always = flow.steps([left, right]);
		const operators = node.children.filter((child) => child.field === "operators").map(({ type }) => type);
		const parts = [always, further.map((operand) => flow.maybe(node, operand))];
		return flow.step("compute", node, parts, { name: operators.join(" ") });
	},
	boolean_operator(node, flow) {
		const test = field(node, "operator")?.type === "and" ? "truthy" : "falsy";
		return flow.sequence(node, flow.steps(field(node, "left")), flow.branch(node, test, field(node, "right")));
	},
	conditional_expression(node, flow) {
		const [consequence, test, alternative] = namedChildren(node);
		return flow.sequence(node, flow.steps(test), flow.branch(node, "truthy", consequence, alternative));
	},
	named_expression(node, flow) {
		const value = field(node, "value") as Node;
		const evaluated = flow.steps(value);
		const name = field(node, "name") as Node;
		return flow.sequence(
			node,
			evaluated,
			bind(name, flow, "variable", { value: spanOf(value) }, { leavesBlocks: true }),
		);
	},
};
