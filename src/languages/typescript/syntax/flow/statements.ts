import type { FlowBuilder, FlowSyntax, Loop, NodeRule } from "../../../../../fallback/syntax/flow/builder.ts";
import { fallingCases, inBlock } from "../../../../../fallback/syntax/flow/rules.ts";
import type { Jump, PlainStep } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { declaringFor } from "./declarations.ts";
import { annotationOf, assigned, unwrapped } from "./patterns.ts";

function labelsOf({ parent }: Node, flow: FlowBuilder): string[] {
	if (parent?.type !== "labeled_statement") return [];
	return [flow.tree.textOf(field(parent, "label")), ...labelsOf(parent, flow)];
}

const loop = (node: Node, flow: FlowBuilder, parts: Omit<Loop, "body">) =>
	flow.loop(node, { ...parts, body: field(node, "body"), names: labelsOf(node, flow) });

/** The parentheses of a test belong to its statement. */
const testOf = (node: Node, name = "condition") => {
	const test = field(node, name);
	return test?.type === "parenthesized_expression" && node.type !== "for_statement" ? namedChildren(test)[0] : test;
};

function testedLoop(node: Node, flow: FlowBuilder): PlainStep {
	const start = flow.steps(field(node, "initializer"));
	const test = testOf(node);
	const isEndless = !test || ["true", "empty_statement"].includes(unwrapped(test).type);
	const testsLast = node.type === "do_statement";
	return flow.sequence(node, start, loop(node, flow, { test, isEndless, testsLast, update: field(node, "increment") }));
}

function loopOver(node: Node, flow: FlowBuilder): PlainStep {
	const items = flow.steps(field(node, "right"));
	// `for … in` takes the keys of an object, and no iterator.
	const iterates = childOfType(node, "of") && spanOf(field(node, "right") ?? node);
	const next = flow.step(childOfType(node, "await") ? "await" : "load", node, [], { isImplicit: true, iterates });
	const head = assigned(field(node, "left"), flow, declaringFor(field(node, "kind")));
	return flow.sequence(node, items, loop(node, flow, { test: next, head }));
}

function switchOf(node: Node, flow: FlowBuilder): PlainStep {
	const cases = namedChildren(field(node, "body")).map((each) => {
		const statements = each.children.filter((child) => child.field === "body");
		return { node: each, test: field(each, "value"), body: () => flow.block(each, statements) };
	});
	const value = flow.steps(testOf(node, "value"));
	return flow.sequence(
		node,
		value,
		flow.target(node, "break", [""], () => fallingCases(node, cases, flow)),
	);
}

function tryOf(node: Node, flow: FlowBuilder): PlainStep {
	const handler = field(node, "handler");
	const finalizer = field(node, "finalizer");
	const body = flow.sequence(node, field(node, "body"));
	const guarded = handler
		? flow.step("catch", node, [body, flow.sequence(handler, handler), flow.sequence(node)], { catchesAll: true })
		: body;
	return finalizer ? flow.step("finally", node, [guarded, flow.sequence(finalizer, finalizer)]) : guarded;
}

const jumpOut =
	(jump: Jump): NodeRule =>
	(node, flow) =>
		flow.jump(node, jump, undefined, flow.tree.textOf(field(node, "label")));

export const statements: FlowSyntax["nodes"] = {
	statement_block: inBlock((node, flow) => flow.block(node, namedChildren(node))),
	expression_statement(node, flow) {
		const isDirective = namedChildren(node)[0]?.type === "string";
		return flow.step("sequence", node, namedChildren(node), isDirective ? { staysInPlace: true } : {});
	},
	if_statement(node, flow) {
		const test = flow.steps(testOf(node));
		return flow.sequence(
			node,
			test,
			flow.branch(node, "truthy", field(node, "consequence"), field(node, "alternative")),
		);
	},
	for_statement: inBlock(testedLoop),
	while_statement: testedLoop,
	do_statement: testedLoop,
	for_in_statement: inBlock(loopOver),
	switch_statement: switchOf,
	try_statement: tryOf,
	catch_clause: inBlock((node, flow) => {
		const caught = assigned(field(node, "parameter"), flow, { kind: "variable", annotation: annotationOf(node) });
		return flow.sequence(node, caught, field(node, "body"));
	}),
	labeled_statement: (node, flow) =>
		flow.target(node, "break", [flow.tree.textOf(field(node, "label"))], () => field(node, "body")),
	break_statement: jumpOut("break"),
	continue_statement: jumpOut("continue"),
	return_statement: (node, flow) => flow.jump(node, "return", namedChildren(node)[0]),
	throw_statement: (node, flow) => flow.jump(node, "throw", namedChildren(node)[0]),
	with_statement: (node, flow) => flow.step("opaque", node, namedChildren(node), { name: "with" }),
};
