import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../../fallback/syntax/flow/builder.ts";
import type { PlainStep } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { isDocstring } from "../declarations.ts";
import { access, assigned, bind, matched } from "./targets.ts";

const childrenOfType = (node: Node | undefined, type: string) =>
	namedChildren(node).filter((each) => each.type === type);

/** The step that the protocol of a loop or a context manager takes, where the source has no call. */
const implicit = (node: Node, kind: "load" | "call", flow: FlowBuilder) =>
	flow.step(childOfType(node, "async") ? "await" : kind, node, [], { isImplicit: true });

/** In `a = b = c` the value comes first, and then the targets from left to right. */
const assignment: NodeRule = (node, flow) => {
	const targets: Node[] = [];
	let value: Node | undefined = node;
	for (; value?.type === "assignment"; value = field(value, "right")) targets.push(field(value, "left") as Node);
	const [target] = targets as [Node];
	const type = field(node, "type");
	if (type && target.type === "identifier") flow.declare(target, "variable", { annotation: spanOf(type) });
	if (!value) return flow.sequence(node, type, field(target, "object"));
	const evaluated = flow.steps([type, value]);
	const facts = targets.length === 1 ? { value: spanOf(value) } : {};
	const writes = targets.map((each) => assigned(each, flow, facts));
	return flow.sequence(node, evaluated, writes);
};

/** It may change the old value in place, as `+=` does to a list. */
const augmentedAssignment: NodeRule = (node, flow) => {
	const target = field(node, "left") as Node;
	const change = flow.step("store", node, field(node, "right"), { isImplicit: true });
	if (target.type === "identifier") return flow.sequence(node, flow.read(target), change, bind(target, flow));
	const old = flow.step("load", target, [], { isImplicit: true });
	return flow.sequence(node, access("store", target, flow, [old, change]));
};

function branchesOf(node: Node, clauses: readonly Node[], flow: FlowBuilder): Part {
	const [clause, ...rest] = clauses;
	if (!clause || clause.type === "else_clause") return flow.steps(clause);
	const test = flow.steps(field(clause, "condition"));
	const taken = flow.steps(field(clause, "consequence"));
	return [test, flow.branch(node, "truthy", taken, branchesOf(node, rest, flow))];
}

function handlerOf(clause: Node, flow: FlowBuilder): PlainStep {
	const caught = field(clause, "value");
	const alias = field(caught, "alias");
	const type = flow.steps(alias ? namedChildren(caught)[0] : caught);
	return flow.sequence(clause, type, assigned(alias, flow), childOfType(clause, "block"));
}

function tryOf(node: Node, flow: FlowBuilder): PlainStep {
	const clauses = childrenOfType(node, "except_clause");
	const body = flow.sequence(node, field(node, "body"));
	const handlers = flow.choice(node, ...clauses.map((clause) => handlerOf(clause, flow)));
	const otherwise = flow.sequence(node, childOfType(node, "else_clause"));
	const catchesAll = clauses.some((clause) => !field(clause, "value"));
	const guarded = clauses.length > 0 ? flow.step("catch", node, [body, handlers, otherwise], { catchesAll }) : body;
	const finalizer = childOfType(node, "finally_clause");
	return finalizer ? flow.step("finally", node, [guarded, flow.sequence(finalizer, finalizer)]) : guarded;
}

function withOf(node: Node, flow: FlowBuilder): PlainStep {
	const values = namedChildren(childOfType(node, "with_clause")).flatMap((item) => field(item, "value") ?? []);
	// The grammar takes `with (open(path) as file,):` for a tuple.
	const entered = values
		.flatMap((value) => (value.type === "tuple" ? namedChildren(value) : value))
		.map((value) => {
			const pattern = value.type === "parenthesized_expression" ? (namedChildren(value)[0] ?? value) : value;
			const alias = field(pattern, "alias");
			return [
				flow.steps(alias ? namedChildren(pattern)[0] : value),
				implicit(node, "call", flow),
				assigned(alias, flow),
			];
		});
	const parts = [flow.sequence(node, field(node, "body")), flow.sequence(node), flow.sequence(node)];
	const guarded = flow.step("catch", node, parts, { isTentative: true });
	return flow.sequence(node, entered, flow.step("finally", node, [guarded, implicit(node, "call", flow)]));
}

function casesOf(node: Node, clauses: readonly Node[], flow: FlowBuilder): Part {
	const [clause, ...rest] = clauses;
	if (!clause) return undefined;
	const patterns = childrenOfType(clause, "case_pattern");
	const bound = flow.steps(patterns.map((pattern) => matched(pattern, flow)));
	const guard = field(clause, "guard");
	const test = flow.steps(guard);
	const body = flow.steps(field(clause, "consequence"));
	if (guard) return [bound, test, flow.choice(node, body, casesOf(node, rest, flow))];
	const matchesAll = patterns.length === 1 && flow.tree.textOf(patterns[0]) === "_";
	return matchesAll ? body : flow.choice(node, [bound, body], casesOf(node, rest, flow));
}

const importStatement: NodeRule = (node, flow) => {
	const entries = node.children.filter((child) => child.field === "name");
	const names = entries.map((entry) => field(entry, "alias") ?? (entry.children[0] as Node));
	const staysInPlace = node.type === "future_import_statement" || childOfType(node, "wildcard_import") !== undefined;
	const writes = names.map((name) => bind(name, flow, "import", { declares: true }));
	return flow.step("sequence", node, [flow.step("call", node, [], { isImplicit: true }), writes], { staysInPlace });
};

const redirection =
	(to: "module" | "outer"): NodeRule =>
	(node, flow) => {
		for (const name of namedChildren(node)) flow.scopes.current.redirected.set(flow.tree.textOf(name), to);
		return flow.step("sequence", node, [], { staysInPlace: true });
	};

export const statements: FlowSyntax["nodes"] = {
	block: (node, flow) => flow.block(node, namedChildren(node)),
	expression_statement(node, flow) {
		const [first] = namedChildren(node);
		const staysInPlace = first?.type === "string" && isDocstring(first);
		return flow.step("sequence", node, namedChildren(node), staysInPlace ? { staysInPlace } : {});
	},
	assignment,
	augmented_assignment: augmentedAssignment,
	delete_statement: (node, flow) => flow.sequence(node, assigned(namedChildren(node)[0], flow, { isEmpty: true })),
	if_statement(node, flow) {
		const clauses = [node, ...node.children.filter((child) => child.field === "alternative")];
		return flow.sequence(node, branchesOf(node, clauses, flow));
	},
	for_statement(node, flow) {
		const items = flow.steps(field(node, "right"));
		const test = { ...implicit(node, "load", flow), iterates: spanOf(field(node, "right") ?? node) };
		const turn = { test, head: assigned(field(node, "left"), flow) };
		const loop = flow.loop(node, { ...turn, body: field(node, "body"), otherwise: field(node, "alternative") });
		return flow.sequence(node, items, loop);
	},
	while_statement(node, flow) {
		const test = field(node, "condition");
		const isEndless = ["True", "1"].includes(flow.tree.textOf(test));
		return flow.loop(node, { test, isEndless, body: field(node, "body"), otherwise: field(node, "alternative") });
	},
	try_statement: tryOf,
	with_statement: withOf,
	match_statement(node, flow) {
		const subjects = flow.steps(node.children.filter((child) => child.field === "subject"));
		return flow.sequence(node, subjects, casesOf(node, namedChildren(field(node, "body")), flow));
	},
	break_statement: (node, flow) => flow.jump(node, "break"),
	continue_statement: (node, flow) => flow.jump(node, "continue"),
	return_statement: (node, flow) => flow.jump(node, "return", namedChildren(node)[0]),
	raise_statement: (node, flow) => flow.step("jump", node, namedChildren(node), { jump: "throw" }),
	assert_statement(node, flow) {
		const [test, message] = namedChildren(node);
		const tested = flow.steps(test);
		return flow.sequence(node, tested, flow.maybe(node, flow.step("jump", node, message, { jump: "throw" })));
	},
	import_statement: importStatement,
	import_from_statement: importStatement,
	future_import_statement: importStatement,
	global_statement: redirection("module"),
	nonlocal_statement: redirection("outer"),
};
