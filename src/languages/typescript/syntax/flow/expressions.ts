import type { FlowBuilder, FlowSyntax, NodeRule } from "../../../../../fallback/syntax/flow/builder.ts";
import type { ElementFacts } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { ACCESSES, assigned, memberFacts, store, unwrapped } from "./patterns.ts";

const SHORT_CIRCUITS = ["&&", "||", "??", "&&=", "||=", "??="];
const LINKS = [...ACCESSES, "call_expression", "non_null_expression"];

const operatorOf = (node: Node) => field(node, "operator")?.type ?? "";
const literal: NodeRule = (node, flow) => flow.step("literal", node);
const nothing: NodeRule = (node, flow) => flow.step("literal", node, [], { isNull: true });
const type: NodeRule = (node, flow) => flow.sequence(node, namedChildren(node).map(flow.type, flow));

/** Each kind of string escapes other quotes, so its pieces are given without those escapes. */
const text: NodeRule = (node, flow) => {
	const holes = node.children.filter(({ type }) => type === "template_substitution");
	const starts = [node.start + 1, ...holes.map(({ end }) => end)];
	const pieces = starts.map((start, index) =>
		flow.tree.textOf({ start, end: holes[index]?.start ?? node.end - 1 }).replace(/(\\\\)|\\(["'`$])/g, "$1$2"),
	);
	return flow.step(holes.length > 0 ? "compute" : "literal", node, holes, { pieces });
};

/** Whether a `?.` here, or before it in the chain, may skip it. */
function isOptional(node: Node | undefined): boolean {
	if (!node || !LINKS.includes(node.type)) return false;
	return childOfType(node, "optional_chain", "?.") !== undefined || isOptional(namedChildren(node)[0]);
}

const load: NodeRule = (node, flow) => {
	const owner = flow.steps(field(node, "object"));
	const index = field(node, "index");
	if (!isOptional(node)) return flow.step("load", node, [owner, index], memberFacts(node, flow));
	return flow.step("load", node, [owner, index && flow.maybe(index, index)], {
		...memberFacts(node, flow),
		isOptional: true,
	});
};

const call: NodeRule = (node, flow) => {
	const callee = field(node, "function") ?? field(node, "constructor");
	const name = flow.tree.textOf(callee);
	const head = [flow.steps(callee), flow.type(field(node, "type_arguments"))];
	const list = field(node, "arguments");
	const given = list?.type === "arguments" ? namedChildren(list) : list;
	if (name === "eval" || name === "super") return flow.step("opaque", node, [head, given], { name });
	if (isOptional(node)) return flow.step("call", node, [head, flow.maybe(node, given)], { isOptional: true });
	return flow.step("call", node, [head, given], node.type === "new_expression" ? { isNew: true } : {});
};

/** The grammar reads `using a = b` as an assignment. */
function resource(node: Node, flow: FlowBuilder) {
	const value = flow.steps(field(node, "right"));
	return flow.step("defer", node, [value, assigned(field(node, "left"), flow, { kind: "constant" })], {
		name: "using",
	});
}

const assignment: NodeRule = (node, flow) => {
	if (childOfType(node, "using")) return resource(node, flow);
	const target = unwrapped(field(node, "left") as Node);
	const value = field(node, "right") as Node;
	if (ACCESSES.includes(target.type)) return flow.sequence(node, store(target, value, flow));
	return flow.sequence(node, flow.steps(value), assigned(target, flow, undefined, { value: spanOf(value) }));
};

/** `a += b`, `a ??= b` and `a++`. */
const update: NodeRule = (node, flow) => {
	const target = unwrapped((field(node, "left") ?? field(node, "argument")) as Node);
	const value = field(node, "right");
	const isConditional = SHORT_CIRCUITS.includes(operatorOf(node));
	if (ACCESSES.includes(target.type)) {
		const old = flow.step("load", target, [], { ...memberFacts(target, flow), isImplicit: true });
		return flow.sequence(node, store(target, [old, isConditional ? flow.maybe(node, value) : value], flow));
	}
	const change = [flow.step("compute", node, value), flow.write(target)];
	return flow.sequence(node, flow.read(target, {}, "value"), isConditional ? flow.maybe(node, change) : change);
};

const cast: NodeRule = (node, flow) => {
	const [value, ...types] = node.type === "type_assertion" ? namedChildren(node).reverse() : namedChildren(node);
	return flow.step("group", node, [flow.steps(value), types.map(flow.type, flow)]);
};

/** A name in lower case is a string. */
const isIntrinsic = (child: Node, { tree }: FlowBuilder) =>
	child.field === "name" && child.type !== "member_expression" && !/^[\p{Lu}_$]/u.test(tree.textOf(child));

const partsOfTag = (tag: Node, flow: FlowBuilder) => namedChildren(tag).filter((child) => !isIntrinsic(child, flow));

function elementFacts(tag: Node, flow: FlowBuilder): ElementFacts {
	const name = field(tag, "name");
	const isKey = (child: Node) => child.type === "jsx_attribute" && flow.tree.textOf(child.children[0]) === "key";
	const key = tag.children.find(isKey);
	const beforeKey = key && tag.children[key.index - 1];
	return { isBuiltIn: !name || isIntrinsic(name, flow), key: beforeKey && { start: beforeKey.end, end: key.end } };
}

export const expressions: FlowSyntax["nodes"] = {
	identifier: (node, flow) => flow.read(node, {}, "value"),
	shorthand_property_identifier: (node, flow) => flow.read(node, { isShorthand: true }, "value"),
	this: (node, flow) => flow.read(node),
	super: (node, flow) => flow.read(node, { name: "this", isImplicit: true, needsClass: true }),
	meta_property: (node, flow) => flow.read(node),
	private_property_identifier: (node, flow) => flow.step("literal", node, [], { needsClass: true }),
	type_identifier: (node, flow) => flow.read(node, { isType: true }, "type"),
	this_type: (node, flow) => flow.read(node, { isType: true }),
	nested_type_identifier: (node, flow) => flow.sequence(node, flow.type(field(node, "module"))),
	type_annotation: type,
	type_arguments: type,
	number: literal,
	string: text,
	true: literal,
	false: literal,
	null: nothing,
	undefined: nothing,
	template_string: text,
	regex: "make",
	array: "make",
	object: "make",
	jsx_element: (node, flow) =>
		flow.step("make", node, namedChildren(node), { element: elementFacts(node.children[0] as Node, flow) }),
	jsx_opening_element: (node, flow) => flow.sequence(node, partsOfTag(node, flow)),
	jsx_self_closing_element: (node, flow) =>
		flow.step("make", node, partsOfTag(node, flow), { element: elementFacts(node, flow) }),
	jsx_closing_element: () => undefined,
	jsx_namespace_name: () => undefined,
	spread_element(node, flow) {
		const [items = node] = namedChildren(node);
		const iterates = node.parent?.type === "object" ? undefined : spanOf(items);
		return flow.step("load", node, namedChildren(node), { isImplicit: true, iterates });
	},
	parenthesized_expression: "group",
	non_null_expression: "group",
	instantiation_expression: "group",
	as_expression: cast,
	satisfies_expression: cast,
	type_assertion: cast,
	member_expression: load,
	subscript_expression: load,
	import: (node, flow) => flow.read(node),
	call_expression: call,
	new_expression: call,
	assignment_expression: assignment,
	augmented_assignment_expression: update,
	update_expression: update,
	await_expression: "await",
	yield_expression: "yield",
	unary_expression(node, flow) {
		const operand = field(node, "argument") as Node;
		const operator = operatorOf(node);
		if (operator === "delete" && ACCESSES.includes(unwrapped(operand).type))
			return flow.sequence(node, store(unwrapped(operand), undefined, flow));
		return flow.step(operator === "void" ? "sequence" : "compute", node, operand, { name: operator });
	},
	binary_expression(node, flow) {
		const name = operatorOf(node);
		if (!SHORT_CIRCUITS.includes(name)) return flow.step("compute", node, namedChildren(node), { name });
		const test = name === "&&" ? "truthy" : name === "||" ? "falsy" : "nullish";
		return flow.sequence(node, flow.steps(field(node, "left")), flow.branch(node, test, field(node, "right")));
	},
	ternary_expression(node, flow) {
		const test = flow.steps(field(node, "condition"));
		return flow.sequence(
			node,
			test,
			flow.branch(node, "truthy", field(node, "consequence"), field(node, "alternative")),
		);
	},
};
