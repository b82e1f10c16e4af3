// The steps that Rust's nodes stand for.
import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../fallback/syntax/flow/builder.ts";
import { binary, forTypes, ignored, inBlock } from "../../../../fallback/syntax/flow/rules.ts";
import type { FunctionFacts, Jump, StepFacts, StepKind } from "../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, findAll, type Node, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";

const LITERALS = [
	...["integer_literal", "float_literal", "boolean_literal", "char_literal", "string_literal", "raw_string_literal"],
];
const FALLBACK_TYPES: Record<string, string> = { integer_literal: "i32", float_literal: "f64" };
const LOOPS = ["while_expression", "for_expression", "loop_expression"];
const IMPLICIT = { isImplicit: true };

const isIndirect = (node: Node) => node.type === "unary_expression" && childOfType(node, "*") !== undefined;
const labelOf = (node: Node, flow: FlowBuilder) => flow.tree.textOf(childOfType(node, "label"));

/** The last expression of a block, which gives its value. */
const isTail = (node: Node) =>
	node === namedChildren(node.parent).at(-1) && node.children.at(-1)?.type !== ";" && !node.type.endsWith("_item");

/** Declares and writes the names in a pattern. A capitalised name there is a constant or a variant. */
function bind(
	pattern: Node | undefined,
	kind: "variable" | "parameter",
	flow: FlowBuilder,
	facts?: Partial<StepFacts>,
) {
	if (!pattern) return [];
	const owner = pattern.parent as Node;
	const isName = (node: Node) =>
		["identifier", "shorthand_field_identifier"].includes(node.type) &&
		node.field !== "type" &&
		!/^\p{Lu}/u.test(flow.tree.textOf(node));
	const names = findAll(pattern, isName, ({ type }) => type !== "scoped_identifier");
	const visibleFrom = Math.max(pattern.end, owner.type === "match_pattern" ? 0 : (field(owner, "value")?.end ?? 0));
	const nameIn = (node: Node) => (node.type === "mut_pattern" ? namedChildren(node).at(-1) : node);
	const items = pattern.type === "tuple_pattern" ? pattern.children.filter(({ type }) => !"(,)".includes(type)) : [];
	const isFlat = items.length === names.length && items.every((item, index) => nameIn(item) === names[index]);
	return names.map((name, item) => {
		const isMutable = childOfType(name.parent, "mutable_specifier") !== undefined;
		const type = field(owner, "type");
		const holdsValue = isMutable && type?.type !== "reference_type";
		flow.declare(name, kind, { visibleFrom, holdsValue, annotation: type && spanOf(type) });
		return flow.write(name, { ...(name === pattern ? facts : isFlat && facts?.value && { item }), declares: true });
	});
}

/** The grammar keeps a suffix inside its number. In a hexadecimal number, an `f` is a digit. */
const SUFFIX = /[iu](\d+|size)$|^(?!0x).*f\d+$/;

const fallbackTypeOf = (node: Node, flow: FlowBuilder) =>
	SUFFIX.test(flow.tree.textOf(node)) ? undefined : FALLBACK_TYPES[node.type];

/** A number with no suffix takes the declared type. Without that, it takes whichever its use suggests. */
function typedValue(node: Node, flow: FlowBuilder): Part {
	const value = field(node, "value");
	const name = flow.tree.textOf(field(node, "type"));
	const fallback = value && fallbackTypeOf(value, flow);
	const isConverted = fallback && name && name !== fallback;
	return isConverted ? flow.step("compute", value, value, { name }) : value;
}

const declaration: NodeRule = (node, flow) => {
	const pattern = field(node, "pattern");
	const value = field(node, "value");
	const otherwise = field(node, "alternative");
	const given = [flow.steps(typedValue(node, flow)), otherwise && flow.maybe(node, otherwise)];
	const writes = bind(pattern, "variable", flow, value ? { value: spanOf(value) } : { isEmpty: true });
	// A name such as `_guard` is there only to keep its value until the block ends.
	const isGuard = pattern?.type === "identifier" && flow.tree.textOf(pattern).startsWith("_");
	return flow.sequence(node, given, writes, isGuard ? flow.step("defer", node, [], { name: "drop" }) : []);
};

function parameterOf(node: Node, flow: FlowBuilder): Part {
	const receiver = childOfType(node, "self");
	if (receiver) {
		const isChanged = childOfType(node, "&") && childOfType(node, "mutable_specifier");
		flow.declare(receiver, "receiver", { holdsValue: !isChanged });
		return flow.write(receiver, { declares: true });
	}
	const pattern = field(node, "pattern") ?? node;
	return [pattern.type === "identifier" ? [] : flow.step("load", node, [], IMPLICIT), bind(pattern, "parameter", flow)];
}

function functionOf(node: Node, form: FunctionFacts["form"], flow: FlowBuilder) {
	const body = field(node, "body") ?? (childOfType(node, "block") as Node);
	const isAsync = childOfType(childOfType(node, "function_modifiers") ?? node, "async") !== undefined;
	const isExpression = form === "arrow" || field(node, "return_type") !== undefined;
	return flow.function(node, field(node, "name"), { form, isAsync, isExpression, body: spanOf(body) }, () => [
		namedChildren(field(node, "parameters")).map((parameter) => parameterOf(parameter, flow)),
		body,
	]);
}

function access(kind: "load" | "store", node: Node, flow: FlowBuilder, value?: Part) {
	const member = field(node, "field");
	const facts = isIndirect(node) ? { name: "*", isIndirect: true } : { name: member && flow.tree.textOf(member) };
	return flow.step(kind, node, [member ? field(node, "value") : namedChildren(node), value], facts);
}

const assignment: NodeRule = (node, flow) => {
	const target = field(node, "left") as Node;
	const right = field(node, "right") as Node;
	const name = field(node, "operator")?.type.slice(0, -1);
	const isPlain = target.type === "identifier" || isIndirect(target);
	const old = () => (isPlain ? target : flow.step("load", target, [], IMPLICIT));
	const value = flow.steps(name ? flow.step("compute", node, [old(), right], { name }) : right);
	if (target.type === "identifier") return flow.sequence(node, value, flow.write(target, { value: spanOf(right) }));
	if (target.type !== "tuple_expression") return flow.sequence(node, access("store", target, flow, value));
	const writeOf = (each: Node, item: number) =>
		each.type === "identifier" ? flow.write(each, { item }) : access("store", each, flow);
	return flow.sequence(node, value, namedChildren(target).map(writeOf));
};

const loop: NodeRule = (node, flow) => {
	const common = { body: field(node, "body"), names: [labelOf(node, flow)] };
	const test = field(node, "condition");
	if (node.type !== "for_expression") return flow.loop(node, { ...common, test, isEndless: !test });
	const items = flow.steps(field(node, "value"));
	const head = bind(field(node, "pattern"), "variable", flow);
	return flow.sequence(node, items, flow.loop(node, { ...common, test: flow.step("load", node, [], IMPLICIT), head }));
};

/** Binds the names of a pattern, and gives whether the value that was worked out first fits it. */
function fitting(pattern: Node, flow: FlowBuilder): Part {
	const spelling = flow.tree.textOf(pattern).replace(/\s+/g, "");
	const partOf = (name: string) => flow.step("compute", pattern, [], { ...IMPLICIT, name: `${spelling} ${name}` });
	const writes = bind(pattern, "variable", flow).map((write) => [
		partOf(write.name ?? ""),
		Object.assign(write, { value: spanOf(pattern) }),
	]);
	return [writes, partOf("")];
}

/** The last arm needs no test, as the arms cover all values. */
const matching: NodeRule = (node, flow) => {
	const from = ([arm, ...rest]: Node[]): Part => {
		const head = field(arm, "pattern");
		const pattern = head?.children[0];
		if (!arm || !pattern) return [];
		const guard = field(head, "condition");
		const isValueItself = arm.index === 1 && flow.tree.textOf(pattern) === "true";
		const [test, body] = flow.scopes.inside(arm, "block", () => [
			flow.steps([isValueItself ? [] : fitting(pattern, flow), guard && flow.branch(arm, "truthy", guard)]),
			flow.steps(field(arm, "value")),
		]);
		return [test, rest.length > 0 ? flow.branch(node, "truthy", body, from(rest)) : body];
	};
	const parts = [flow.steps(field(node, "value")), from(namedChildren(field(node, "body")))];
	return flow.step("sequence", node, parts, { isBlock: true });
};

const fitsPattern: NodeRule = (node, flow) => {
	const parts = [flow.steps(field(node, "value")), fitting(field(node, "pattern") as Node, flow)];
	return flow.step("sequence", node, parts, { isBlock: true });
};

/** Its arguments are tokens, of which only the names can be told, with those that a format string holds. */
const macro: NodeRule = (node, flow) => {
	const tokens = childOfType(node, "token_tree") as Node;
	const readsOf = (token: Node): Part => {
		if (token.type !== "string_literal") {
			const isMember = [".", "::"].includes(token.parent?.children[token.index - 1]?.type ?? "");
			return isMember ? [] : token;
		}
		return [...flow.tree.textOf(token).matchAll(/(?<=(?<!\{)\{)[a-z_]\w*(?=[:}])/g)].map(({ 0: name, index }) =>
			flow.read({ start: token.start + index, end: token.start + index + name.length }),
		);
	};
	const names = findAll(tokens, ({ type }) => ["identifier", "self", "string_literal"].includes(type));
	return flow.step("opaque", node, names.map(readsOf), { name: flow.tree.textOf(field(node, "macro")) });
};

const jumpOut =
	(jump: Jump): NodeRule =>
	(node, flow) => {
		const value = namedChildren(node).find(({ type }) => type !== "label");
		return flow.jump(node, jump, value, labelOf(node, flow));
	};

const constant: NodeRule = (node, flow) => {
	const name = field(node, "name") as Node;
	const value = field(node, "value");
	flow.declare(name, "constant", { isHoisted: true, isShared: childOfType(node, "mutable_specifier") !== undefined });
	return flow.sequence(
		node,
		typedValue(node, flow),
		flow.write(name, { declares: true, value: value && spanOf(value) }),
	);
};

const nodes: FlowSyntax["nodes"] = {
	...forTypes(ignored, "use_declaration", "attribute_item", "inner_attribute_item", "macro_definition", "label"),
	...forTypes(ignored, "struct_item", "enum_item", "union_item", "type_item", "function_signature_item", "lifetime"),
	...forTypes(ignored, "type_arguments", "type_parameters", "scoped_type_identifier", "extern_crate_declaration"),
	...forTypes<NodeRule>(
		(node, flow) => flow.step("literal", node, [], { defaultType: fallbackTypeOf(node, flow) }),
		...LITERALS,
	),
	...forTypes<NodeRule>((node, flow) => flow.read(node), "identifier", "self"),
	...forTypes<NodeRule>((node, flow) => access("load", node, flow), "field_expression", "index_expression"),
	...forTypes<StepKind>("compute", "array_expression", "struct_expression", "range_expression"),
	...forTypes(assignment, "assignment_expression", "compound_assignment_expr"),
	...forTypes(constant, "const_item", "static_item"),
	...forTypes(inBlock(loop), ...LOOPS),
	...forTypes<NodeRule>((node, flow) => functionOf(node, "arrow", flow), "closure_expression", "async_block"),
	scoped_identifier(node, flow) {
		const isOwn = flow.tree.textOf(field(node, "path")) === "Self";
		return flow.step("read", node, [], { name: flow.tree.textOf(isOwn ? field(node, "name") : node) });
	},
	shorthand_field_initializer: (node, flow) => flow.read(node, { isShorthand: true }),
	mod_item: inBlock((node, flow) => flow.sequence(node, field(node, "body"))),
	function_item(node, flow) {
		if (["impl_item", "trait_item"].includes(node.parent?.parent?.type ?? "")) return functionOf(node, "method", flow);
		const name = field(node, "name") as Node;
		flow.declare(name, "function", { isHoisted: true });
		return flow.sequence(node, functionOf(node, "function", flow), flow.write(name, { declares: true }));
	},
	block: inBlock((node, flow) => {
		const read = () => flow.block(node, namedChildren(node));
		return labelOf(node, flow) ? flow.target(node, "break", [labelOf(node, flow)], read) : read();
	}),
	if_expression(node, flow) {
		const read = () => [flow.steps(field(node, "condition")), flow.steps(field(node, "consequence"))];
		const [test, passed] = flow.scopes.inside(node, "block", read);
		return flow.sequence(node, test, flow.branch(node, "truthy", passed, field(node, "alternative")));
	},
	let_chain(node, flow) {
		const from = ([first, ...rest]: Node[]): Part => [
			flow.steps(first),
			rest.length > 0 ? flow.branch(node, "truthy", from(rest)) : [],
		];
		return flow.sequence(node, from(namedChildren(node)));
	},
	let_declaration: declaration,
	let_condition: fitsPattern,
	match_expression: matching,
	return_expression: jumpOut("return"),
	break_expression: jumpOut("break"),
	continue_expression: jumpOut("continue"),
	try_expression: (node, flow) => flow.sequence(node, namedChildren(node), flow.maybe(node, flow.jump(node, "return"))),
	call_expression: (node, flow) =>
		flow.step("call", node, [field(node, "function"), namedChildren(field(node, "arguments"))]),
	generic_function: (node, flow) => flow.step("compute", node, field(node, "function")),
	type_cast_expression: (node, flow) => flow.step("compute", node, namedChildren(node), { isConversion: true }),
	macro_invocation: macro,
	await_expression: "await",
	parenthesized_expression: "group",
	reference_expression: (node, flow) => flow.step("group", node, field(node, "value"), { isAddress: true }),
	tuple_expression: (node, flow) => flow.step("make", node, namedChildren(node), { isTuple: true }),
	binary_expression: binary,
	unary_expression: (node, flow) =>
		isIndirect(node) ? access("load", node, flow) : flow.step("compute", node, namedChildren(node)),
};

export const flow: FlowSyntax = {
	nodes,
	isStatement: (node) =>
		node.parent?.type === "block"
			? !isTail(node)
			: ["source_file", "declaration_list"].includes(node.parent?.type ?? ""),
	expressions: [
		...LITERALS,
		...LOOPS,
		...["identifier", "self", "scoped_identifier", "block", "async_block", "unsafe_block", "macro_invocation"],
		...["field_expression", "index_expression", "call_expression", "closure_expression", "try_expression"],
		...["array_expression", "struct_expression", "range_expression", "tuple_expression", "type_cast_expression"],
		...["unary_expression", "binary_expression", "reference_expression", "parenthesized_expression", "let_condition"],
		...["if_expression", "match_expression", "await_expression"],
	],
};
