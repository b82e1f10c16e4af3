// The steps that Java's nodes stand for. A field that can change is no variable here: its name stays undeclared.
import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../fallback/syntax/flow/builder.ts";
import {
	binary,
	type Case,
	conditional,
	fallingCases,
	forTypes,
	ignored,
	inBlock,
} from "../../../../fallback/syntax/flow/rules.ts";
import type { FunctionFacts, Jump, StepKind } from "../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, matches, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";

const LITERALS = [
	...["decimal_integer_literal", "hex_integer_literal", "octal_integer_literal", "binary_integer_literal"],
	...["decimal_floating_point_literal", "hex_floating_point_literal", "character_literal", "string_literal"],
	...["true", "false", "null_literal", "class_literal"],
];
const BLOCKS = ["block", "constructor_body"];
const STATEMENT_LISTS = [...BLOCKS, "program", "class_body", "interface_body", "enum_body_declarations"];
const STATEMENT_PLACES = [
	...["if_statement.consequence", "if_statement.alternative", "for_statement.body", "enhanced_for_statement.body"],
	...["while_statement.body", "do_statement.body"],
];
const IMPLICIT = { isImplicit: true };

const fieldsOf = (node: Node, name: string) => node.children.filter(({ field }) => field === name);
const has = (node: Node | undefined, modifier: string) =>
	Boolean(childOfType(childOfType(node, "modifiers"), modifier));
const isCapitalised = (node: Node | undefined, flow: FlowBuilder) =>
	node?.type === "identifier" && /^\p{Lu}/u.test(flow.tree.textOf(node));
const labelsOf = ({ parent }: Node, flow: FlowBuilder) =>
	parent?.type === "labeled_statement" ? [flow.tree.textOf(parent.children[0])] : [];

function bind(name: Node | undefined, kind: "variable" | "parameter", flow: FlowBuilder) {
	if (name) flow.declare(name, kind, { visibleFrom: name.start });
	return name && flow.write(name, { declares: true });
}

const declarator: NodeRule = (node, flow) => {
	const name = field(node, "name") as Node;
	const value = field(node, "value");
	const isLocal = node.parent?.type === "local_variable_declaration";
	if (isLocal) flow.declare(name, "variable", { visibleFrom: name.start });
	else if (has(node.parent, "final") || node.parent?.type === "constant_declaration")
		flow.declare(name, "constant", { isHoisted: true });
	if (!value && !isLocal) return undefined;
	return flow.sequence(
		node,
		value,
		flow.write(name, { declares: true, value: value && spanOf(value), isEmpty: !value }),
	);
};

function parameterOf(node: Node, flow: FlowBuilder): Part {
	const rest = childOfType(node, "variable_declarator");
	const name = node.type === "identifier" ? node : field(rest ?? node, "name");
	return [rest && flow.step("load", node, [], IMPLICIT), bind(name, "parameter", flow)];
}

/** `x -> { f(x); }` is the same as `x -> f(x)`, whose value is dropped where none is wanted. */
function lambdaBodyOf(lambda: Node): Node | undefined {
	const body = field(lambda, "body");
	const [first, second] = body?.type === "block" ? namedChildren(body) : [];
	return first?.type === "expression_statement" && !second ? first.children[0] : body;
}

/** The body runs between taking a lock and giving it back. */
const locked = (node: Node, lock: Node | undefined, body: Node | undefined, flow: FlowBuilder) =>
	flow.step("finally", node, [flow.sequence(node, flow.step("opaque", node, lock), body), flow.step("opaque", node)]);

const functionOf =
	(form: FunctionFacts["form"]): NodeRule =>
	(node, flow) => {
		const body = form === "arrow" ? lambdaBodyOf(node) : field(node, "body");
		const list = field(node, "parameters");
		const isExpression = body !== undefined && !BLOCKS.includes(body.type);
		const facts = { form, isExpression, isStatic: has(node, "static"), body: spanOf(body ?? node) };
		const parameters = list?.type === "identifier" ? [list] : namedChildren(list);
		return flow.function(node, field(node, "name"), facts, () => [
			parameters.map((each) => parameterOf(each, flow)),
			body && has(node, "synchronized") ? locked(body, undefined, body, flow) : body,
		]);
	};

function access(kind: "load" | "store", node: Node, flow: FlowBuilder, value?: Part) {
	const member = field(node, "field");
	const owner = member ? field(node, "object") : namedChildren(node);
	return flow.step(kind, node, [owner, value], { name: member && flow.tree.textOf(member) });
}

/** `a = b`, `a += b` and `a++`. */
const assignment: NodeRule = (node, flow) => {
	const [target, value] = namedChildren(node) as [Node, Node | undefined];
	const isPlain = childOfType(node, "=") !== undefined;
	if (target.type !== "identifier")
		return flow.sequence(
			node,
			access("store", target, flow, [isPlain ? [] : flow.step("load", target, [], IMPLICIT), value]),
		);
	const write = flow.write(target, { value: isPlain && value ? spanOf(value) : undefined });
	return flow.sequence(node, isPlain ? [] : target, value, write);
};

const invocation: NodeRule = (node, flow) => {
	const name = field(node, "name") as Node;
	const object = field(node, "object");
	// A stream such as `System.out` is taken to stay the same, as a method is.
	const isStatic = object?.type === "field_access" && isCapitalised(field(object, "object"), flow);
	const owner = isStatic ? flow.step("read", object, [], { name: flow.tree.textOf(object) }) : object;
	const callee = flow.step(owner ? "load" : "read", name, owner, { name: flow.tree.textOf(name) });
	return flow.step("call", node, [callee, namedChildren(field(node, "arguments"))]);
};

const loop: NodeRule = (node, flow) => {
	const common = { body: field(node, "body"), names: labelsOf(node, flow) };
	const start = flow.steps([fieldsOf(node, "init"), field(node, "value")]);
	const test = field(node, "condition");
	const parts =
		node.type === "enhanced_for_statement"
			? { test: flow.step("load", node, [], IMPLICIT), head: bind(field(node, "name"), "variable", flow) }
			: { test, isEndless: !test, testsLast: node.type === "do_statement", update: fieldsOf(node, "update") };
	return flow.sequence(node, start, flow.loop(node, { ...common, ...parts }));
};

const switchOf: NodeRule = (node, flow) => {
	const caseOf = (group: Node): Case => {
		const { true: labels = [], false: statements = [] } = Object.groupBy(namedChildren(group), ({ type }) =>
			String(type === "switch_label"),
		);
		const value = childOfType(group, "expression_statement")?.children[0];
		const end = () => ({ ...flow.jump(group, "break", value, "yield"), isImplicit: true });
		const rule = () => [value ? [] : flow.steps(statements), end()];
		const body = group.type === "switch_rule" ? rule : () => flow.block(group, statements);
		return { node: group, test: labels.some((label) => childOfType(label, "default")) ? undefined : labels, body };
	};
	const value = flow.steps(field(node, "condition"));
	const all = () => fallingCases(node, namedChildren(field(node, "body")).map(caseOf), flow);
	return flow.sequence(node, value, flow.target(node, "break", ["", "yield"], all));
};

const tryOf: NodeRule = (node, flow) => {
	const resources = field(node, "resources");
	const used = flow.sequence(node, resources, field(node, "body"));
	const body = resources
		? flow.step("finally", node, [used, flow.step("opaque", resources, [], { name: "close" })])
		: used;
	const handlers = namedChildren(node).filter(({ type }) => type === "catch_clause");
	const caught = () => flow.step("catch", node, [body, flow.choice(node, ...handlers), flow.sequence(node)]);
	const guarded = handlers.length > 0 ? caught() : body;
	const finalizer = childOfType(node, "finally_clause");
	return finalizer ? flow.step("finally", node, [guarded, flow.sequence(finalizer, finalizer)]) : guarded;
};

const jumpOut =
	(jump: Jump): NodeRule =>
	(node, flow) =>
		flow.jump(node, jump, undefined, flow.tree.textOf(namedChildren(node)[0]));

/** A pattern, a caught exception or a resource, which may declare a name. */
const binding: NodeRule = (node, flow) => {
	const name = field(node, "name");
	const others = namedChildren(node).filter((child) => child !== name);
	return flow.sequence(node, others, bind(name, "variable", flow));
};

const nodes: FlowSyntax["nodes"] = {
	...forTypes(ignored, "package_declaration", "import_declaration", "modifiers", "annotation_type_declaration"),
	...forTypes<NodeRule>((node, flow) => flow.step("literal", node), ...LITERALS),
	...forTypes<NodeRule>((node, flow) => flow.read(node), "this", "super"),
	...forTypes<NodeRule>((node, flow) => access("load", node, flow), "field_access", "array_access"),
	...forTypes<StepKind>("make", "array_creation_expression", "array_initializer"),
	...forTypes<StepKind>("opaque", "explicit_constructor_invocation", "assert_statement"),
	...forTypes(
		inBlock((node, flow) => flow.block(node, namedChildren(node))),
		...BLOCKS,
	),
	...forTypes(
		inBlock((node, flow) =>
			flow.step("class", node, field(node, "body"), { name: flow.tree.textOf(field(node, "name")) }),
		),
		...["class_declaration", "interface_declaration", "enum_declaration", "record_declaration"],
	),
	...forTypes(functionOf("constructor"), "constructor_declaration", "compact_constructor_declaration"),
	...forTypes(inBlock(loop), "for_statement", "enhanced_for_statement", "while_statement", "do_statement"),
	...forTypes(inBlock(tryOf), "try_statement", "try_with_resources_statement"),
	...forTypes(assignment, "assignment_expression", "update_expression"),
	...forTypes(binding, "instanceof_expression", "catch_formal_parameter", "resource"),
	...forTypes<NodeRule>((node, flow) => conditional(node, flow), "if_statement", "ternary_expression"),
	...forTypes<NodeRule>(
		(node, flow) => flow.sequence(node, bind(childOfType(node, "identifier"), "variable", flow)),
		...["type_pattern", "record_pattern_component"],
	),
	identifier: (node, flow) => flow.read(node, { mayBeShared: !isCapitalised(node, flow) }),
	variable_declarator: declarator,
	method_declaration: functionOf("method"),
	lambda_expression: functionOf("arrow"),
	method_invocation: invocation,
	method_reference: (node, flow) => flow.step("compute", node, node.children[0]),
	object_creation_expression: (node, flow) =>
		flow.step("call", node, namedChildren(node), { isNew: true, name: flow.tree.textOf(field(node, "type")) }),
	switch_expression: switchOf,
	catch_clause: inBlock((node, flow) => flow.sequence(node, namedChildren(node))),
	synchronized_statement: (node, flow) =>
		locked(node, childOfType(node, "parenthesized_expression"), field(node, "body"), flow),
	labeled_statement: (node, flow) =>
		flow.target(node, "break", [flow.tree.textOf(node.children[0])], () => node.children.at(-1)),
	break_statement: jumpOut("break"),
	continue_statement: jumpOut("continue"),
	yield_statement: (node, flow) => flow.jump(node, "break", namedChildren(node)[0], "yield"),
	return_statement: (node, flow) => flow.jump(node, "return", namedChildren(node)[0]),
	throw_statement: (node, flow) => flow.jump(node, "throw", namedChildren(node)[0]),
	parenthesized_expression: "group",
	cast_expression: "compute",
	unary_expression: "compute",
	binary_expression: binary,
};

export const flow: FlowSyntax = {
	nodes,
	isStatement: (node) =>
		STATEMENT_LISTS.includes(node.parent?.type ?? "") ||
		(node.parent?.type === "switch_block_statement_group" && node.type !== "switch_label") ||
		(node.type !== "block" && matches(node, STATEMENT_PLACES)),
	expressions: [
		...LITERALS,
		...["identifier", "this", "field_access", "array_access", "method_invocation", "method_reference"],
		...["object_creation_expression", "array_creation_expression", "array_initializer", "lambda_expression"],
		...["assignment_expression", "update_expression", "unary_expression", "binary_expression", "cast_expression"],
		...["ternary_expression", "instanceof_expression", "switch_expression", "parenthesized_expression"],
	],
};
