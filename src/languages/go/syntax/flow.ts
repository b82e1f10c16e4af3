// The steps that Go's nodes stand for.
import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../fallback/syntax/flow/builder.ts";
import { binary, conditional, forTypes, ignored, inBlock } from "../../../../fallback/syntax/flow/rules.ts";
import type { FunctionFacts, Jump, StepFacts, StepKind } from "../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";

const REFERENCE_TYPES = ["pointer_type", "map_type", "slice_type", "channel_type", "function_type", "interface_type"];
const FUNCTIONS = ["function_declaration", "method_declaration", "func_literal"];
const LITERALS = [
	...["int_literal", "float_literal", "imaginary_literal", "rune_literal", "true", "false", "nil"],
	...["interpreted_string_literal", "raw_string_literal"],
];
/** The type that a literal has where nothing asks for another. */
const NUMBER_TYPES: Record<string, string> = {
	...{ int_literal: "int", float_literal: "float64", rune_literal: "rune", imaginary_literal: "complex128" },
};
const DEFAULT_TYPES: Record<string, string> = {
	...{ ...NUMBER_TYPES, true: "bool", false: "bool" },
	...{ interpreted_string_literal: "string", raw_string_literal: "string" },
};
const CONVERSION = /^(u?int(8|16|32|64)?|float(32|64)|byte|rune)$/;
const BUILT_INS = new Map<string, StepKind>([
	["len", "load"],
	["cap", "load"],
	["min", "compute"],
	["max", "compute"],
	// It works only in the deferred function itself, so it is as bound to its function as a `defer` is.
	["recover", "defer"],
]);

const fieldsOf = (node: Node | undefined, name: string) => namedChildren(node).filter(({ field }) => field === name);
const statementsOf = (node: Node | undefined) => namedChildren(childOfType(node, "statement_list"));
const operatorOf = (node: Node) => field(node, "operator")?.type;
const isIndirect = (node: Node) => node.type === "unary_expression" && operatorOf(node) === "*";

function holdsValue(type: Node | undefined, value?: Node): boolean {
	const written = type ?? (value?.type === "composite_literal" ? field(value, "type") : undefined);
	if (written) return !REFERENCE_TYPES.includes(written.type);
	return !value || operatorOf(value) !== "&";
}

function access(kind: "load" | "store", node: Node, flow: FlowBuilder, value?: Part) {
	const member = field(node, "field");
	const facts = isIndirect(node) ? { name: "*", isIndirect: true } : { name: member && flow.tree.textOf(member) };
	return flow.step(kind, node, [namedChildren(node).filter((child) => child !== member), value], facts);
}

/** Several values as one. */
const row = (span: Node, values: Part[], flow: FlowBuilder) =>
	values.length > 1 ? flow.step("make", span, values, { isTuple: true }) : flow.steps(values);

/** `declare` says whether it has made a new variable of the name. */
function assignment(node: Node, targets: Node[], values: Node[], flow: FlowBuilder, declare?: (name: Node) => boolean) {
	const [only] = targets.length === 1 ? targets : [];
	if (only && only.type !== "identifier") return flow.sequence(node, access("store", only, flow, values));
	const given = values[0] && row(values[0], values, flow);
	const writes = targets.map((target, item) => {
		if (target.type !== "identifier") return access("store", target, flow, flow.step("load", target, [], IMPLICIT));
		if (flow.tree.textOf(target) === "_") return undefined;
		const source: Partial<StepFacts> = !values[0] ? { isEmpty: true } : only ? { value: spanOf(values[0]) } : { item };
		return flow.write(target, { ...source, declares: declare?.(target) ?? false });
	});
	return flow.sequence(node, given, writes);
}

const IMPLICIT = { isImplicit: true };

/** `:=` assigns the names that its own scope has already. */
const declaringIn = (node: Node, flow: FlowBuilder, value?: Node) => (name: Node) => {
	if (flow.scopes.current.declared.has(flow.tree.textOf(name))) return false;
	flow.declare(name, "variable", { visibleFrom: node.end, holdsValue: holdsValue(undefined, value) });
	return true;
};

const assigning: NodeRule = (node, flow) => {
	const targets = namedChildren(field(node, "left"));
	const right = field(node, "right") as Node;
	const values = right.type === "expression_list" ? namedChildren(right) : [right];
	if (childOfType(node, ":=")) return assignment(node, targets, values, flow, declaringIn(node, flow, values[0]));
	if (targets[0] && !childOfType(node, "=")) return update(node, targets[0], flow, values[0]);
	return assignment(node, targets, values, flow);
};

/** `a += b` and `a++`. */
function update(node: Node, target: Node, flow: FlowBuilder, value?: Node) {
	const name = value ? operatorOf(node)?.slice(0, -1) : node.children.at(-1)?.type;
	if (target.type === "identifier")
		return flow.sequence(node, flow.step("compute", node, [target, value], { name }), flow.write(target));
	const old = flow.step("load", target, [], IMPLICIT);
	return flow.sequence(node, access("store", target, flow, [old, value]));
}

/** The name of the number type that a call converts to. */
function conversionOf(node: Node, flow: FlowBuilder): Node | undefined {
	const callee = field(node, "function");
	return CONVERSION.test(flow.tree.textOf(callee)) ? callee : undefined;
}

const specification: NodeRule = (node, flow) => {
	const values = namedChildren(field(node, "value"));
	const type = field(node, "type");
	const isTopLevel = flow.scopes.current === flow.scopes.module;
	const isConstant = node.type === "const_spec";
	const declare = (name: Node) => {
		const reach = isTopLevel ? { isHoisted: true, isShared: !isConstant } : { visibleFrom: node.end };
		flow.declare(name, isConstant ? "constant" : "variable", { ...reach, holdsValue: holdsValue(type, values[0]) });
		return true;
	};
	const step = assignment(node, fieldsOf(node, "name"), values, flow, declare);
	const [value, ...writes] = step.parts;
	const name = flow.tree.textOf(type);
	const [only] = values.length === 1 ? values : [];
	if (!value || !only || !type) return step;
	// A value takes the declared type, and may have another without it.
	const ownType = DEFAULT_TYPES[only.type] ?? flow.tree.textOf(field(only, "type") ?? conversionOf(only, flow));
	if (ownType === name) return step;
	const convertsTo = LITERALS.includes(only.type) ? name : undefined;
	return flow.sequence(node, flow.step("compute", value, value, { name, convertsTo, isConversion: true }), writes);
};

function parametersOf(list: Node | undefined, kind: "parameter" | "receiver" | "variable", flow: FlowBuilder): Part {
	return namedChildren(list).map((declaration) => {
		const isRest = declaration.type === "variadic_parameter_declaration";
		const writes = fieldsOf(declaration, "name").map((name) => {
			flow.declare(name, kind, { holdsValue: !isRest && holdsValue(field(declaration, "type")) });
			return flow.write(name, { declares: true, isEmpty: kind === "variable" });
		});
		return [isRest ? flow.step("load", declaration, [], IMPLICIT) : [], writes];
	});
}

function functionOf(node: Node, form: FunctionFacts["form"], flow: FlowBuilder) {
	const body = field(node, "body") ?? node;
	return flow.function(node, field(node, "name"), { form, body: spanOf(body) }, () => [
		parametersOf(field(node, "receiver"), "receiver", flow),
		parametersOf(field(node, "parameters"), "parameter", flow),
		parametersOf(field(node, "result"), "variable", flow),
		flow.block(body, statementsOf(body)),
	]);
}

/** A bare `return` gives the named results. */
const returning: NodeRule = (node, flow) => {
	const values = namedChildren(namedChildren(node)[0]);
	let owner = node.parent;
	while (owner && !FUNCTIONS.includes(owner.type)) owner = owner.parent;
	const results = namedChildren(field(owner, "result")).flatMap((result) => fieldsOf(result, "name"));
	const readOf = (name: Node) => flow.read(node, { name: flow.tree.textOf(name), isImplicit: true });
	const given = row(node, values.length > 0 ? values : results.map(readOf), flow);
	return {
		...flow.jump(node, "return"),
		parts: flow.steps(given),
		value: values[0] && spanOf(values[0].parent as Node),
	};
};

const labelsOf = ({ parent }: Node, flow: FlowBuilder) =>
	parent?.type === "labeled_statement" ? [flow.tree.textOf(field(parent, "label"))] : [];

const loop: NodeRule = (node, flow) => {
	const head = namedChildren(node).find(({ field }) => field !== "body");
	const common = { body: field(node, "body"), names: labelsOf(node, flow) };
	if (head?.type === "range_clause") {
		const items = flow.steps(field(head, "right"));
		const declare = childOfType(head, ":=") && declaringIn(head, flow);
		const writeOf = (name: Node) => flow.write(name, { declares: declare?.(name) ?? false });
		const targets = namedChildren(field(head, "left")).filter((name) => flow.tree.textOf(name) !== "_");
		const test = flow.step("load", head, [], IMPLICIT);
		return flow.sequence(node, items, flow.loop(node, { ...common, test, head: targets.map(writeOf) }));
	}
	const start = flow.steps(field(head, "initializer"));
	const test = head?.type === "for_clause" ? field(head, "condition") : head;
	return flow.sequence(
		node,
		start,
		flow.loop(node, { ...common, test, isEndless: !test, update: field(head, "update") }),
	);
};

/** A `switch` of either kind, or a `select`. */
const selection: NodeRule = (node, flow) => {
	const head = flow.steps([field(node, "initializer"), field(node, "value")]);
	const alias = namedChildren(field(node, "alias"))[0];
	const bound = alias && flow.write(alias, { declares: declaringIn(field(node, "value") as Node, flow)(alias) });
	const cases = namedChildren(node).filter(({ type }) => type.endsWith("_case"));
	const bodyOf = (each: Node) =>
		flow.scopes.inside(each, "block", () => [
			flow.steps(field(each, "communication")),
			flow.block(each, statementsOf(each)),
		]);
	const from = ([first, ...rest]: Node[]): Part => {
		if (!first) return cases.filter(({ type }) => type === "default_case").map(bodyOf);
		const test = flow.steps(field(first, "value"));
		return [test, flow.choice(node, bodyOf(first), from(rest))];
	};
	const waits = node.type === "select_statement" ? flow.step("await", node) : undefined;
	const all = () => from(cases.filter(({ type }) => type !== "default_case"));
	return flow.sequence(node, head, bound, waits, flow.target(node, "break", ["", ...labelsOf(node, flow)], all));
};

const call: NodeRule = (node, flow) => {
	const callee = field(node, "function");
	const given = namedChildren(field(node, "arguments"));
	const name = flow.tree.textOf(callee);
	if (name === "panic") return flow.jump(node, "throw", given[0]);
	if (name === "make" || name === "new") return flow.step("make", node, given);
	if (conversionOf(node, flow)) return flow.step("compute", node, given, { name, isConversion: true });
	const kind = BUILT_INS.get(name);
	return kind ? flow.step(kind, node, given, { name }) : flow.step("call", node, [callee, given]);
};

/** The callee and the arguments are worked out at once, and the call is made later. */
const later =
	(kind: StepKind, name: string): NodeRule =>
	(node, flow) => {
		const [made] = namedChildren(node);
		return flow.step(kind, node, [field(made, "function"), field(made, "arguments")], { name });
	};

const jumpOut =
	(jump: Jump): NodeRule =>
	(node, flow) =>
		flow.jump(node, jump, undefined, flow.tree.textOf(namedChildren(node)[0]));

const nodes: FlowSyntax["nodes"] = {
	...forTypes(ignored, "import_declaration", "type_declaration", "function_type", "struct_type", "interface_type"),
	...forTypes<NodeRule>(
		(node, flow) => flow.step("literal", node, [], { defaultType: NUMBER_TYPES[node.type] }),
		...LITERALS,
	),
	...forTypes(assigning, "short_var_declaration", "assignment_statement", "receive_statement"),
	...forTypes(specification, "var_spec", "const_spec"),
	...forTypes(inBlock(selection), "expression_switch_statement", "type_switch_statement", "select_statement"),
	...forTypes<NodeRule>(
		(node, flow) => access("load", node, flow),
		...["selector_expression", "index_expression", "slice_expression", "type_assertion_expression"],
	),
	...forTypes<NodeRule>(
		(node, flow) => update(node, namedChildren(node)[0] as Node, flow),
		...["inc_statement", "dec_statement"],
	),
	...forTypes<StepKind>("opaque", "goto_statement", "fallthrough_statement", "send_statement", "iota"),
	identifier: (node, flow) => flow.read(node, { mayBeShared: !["function", "operand"].includes(node.field) }),
	function_declaration(node, flow) {
		const name = field(node, "name") as Node;
		flow.declare(name, "function", { isHoisted: true });
		return flow.sequence(node, functionOf(node, "function", flow), flow.write(name, { declares: true }));
	},
	method_declaration: (node, flow) => functionOf(node, "method", flow),
	func_literal: (node, flow) => functionOf(node, "arrow", flow),
	block: inBlock((node, flow) => flow.block(node, statementsOf(node))),
	if_statement: inBlock((node, flow) =>
		conditional(node, flow, [field(node, "initializer"), field(node, "condition")]),
	),
	for_statement: inBlock(loop),
	return_statement: returning,
	break_statement: jumpOut("break"),
	continue_statement: jumpOut("continue"),
	defer_statement: later("defer", "defer"),
	go_statement: later("opaque", "go"),
	call_expression: call,
	variadic_argument: (node, flow) => flow.step("load", node, namedChildren(node), IMPLICIT),
	type_conversion_expression: "call",
	parenthesized_expression: "group",
	composite_literal: "make",
	keyed_element(node, flow) {
		const isMap = field(node.parent?.parent, "type")?.type === "map_type";
		const isField = !isMap && namedChildren(field(node, "key"))[0]?.type === "identifier";
		return flow.sequence(node, isField ? field(node, "value") : namedChildren(node));
	},
	binary_expression: binary,
	unary_expression(node, flow) {
		if (isIndirect(node)) return access("load", node, flow);
		const name = operatorOf(node);
		return flow.step(name === "<-" ? "await" : "compute", node, namedChildren(node), { name, isAddress: name === "&" });
	},
};

export const flow: FlowSyntax = {
	nodes,
	isStatement: ({ parent }) => parent?.type === "statement_list" || parent?.type === "source_file",
	expressions: [
		...LITERALS,
		...["identifier", "func_literal", "composite_literal", "call_expression", "parenthesized_expression"],
		...["selector_expression", "index_expression", "slice_expression", "type_assertion_expression"],
		...["type_conversion_expression", "unary_expression", "binary_expression"],
	],
};
