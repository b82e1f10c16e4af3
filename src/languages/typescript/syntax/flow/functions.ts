// Functions, classes and their members.
import type { FlowBuilder, FlowSyntax, NodeRule, Part } from "../../../../../fallback/syntax/flow/builder.ts";
import type { FunctionFacts, PlainStep } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { typeParametersOf } from "./declarations.ts";
import { annotationOf, assigned } from "./patterns.ts";

const has = (node: Node, ...keywords: string[]) => childOfType(node, ...keywords) !== undefined;
const nameOf = (member: Node) => field(member, "name") ?? field(member, "property");

/** What runs where a member is declared, and not when it is called. */
const headOf = (member: Node) =>
	namedChildren(member).filter(({ type }) => type === "decorator" || type === "computed_property_name");

function parameterOf(node: Node, flow: FlowBuilder): Part {
	const target = field(node, "pattern") ?? node;
	const type = flow.steps(field(node, "type"));
	const annotation = annotationOf(node);
	if (target.type === "this") {
		flow.scopes.declare("this", target, "receiver", { annotation });
		return type;
	}
	const fallback = field(node, "value");
	return [type, fallback && flow.maybe(node, fallback), assigned(target, flow, { kind: "parameter", annotation })];
}

function declareImplicitNames(owner: Node, flow: FlowBuilder): void {
	const start = { start: owner.start, end: owner.start };
	flow.scopes.declare("this", start, "receiver", { isHoisted: true });
	for (const name of ["arguments", "new.target"]) flow.scopes.declare(name, start, "implicit", { isHoisted: true });
}

function functionOf(node: Node, form: FunctionFacts["form"], flow: FlowBuilder): PlainStep {
	const body = field(node, "body") as Node;
	const isExpression = body.type !== "statement_block";
	const facts: FunctionFacts = {
		form,
		isAsync: has(node, "async"),
		isGenerator: has(node, "*"),
		isStatic: has(node, "static", "static get"),
		body: spanOf(body),
		isExpression,
		returns: annotationOf(node, "return_type"),
	};
	return flow.function(node, nameOf(node), facts, () => {
		if (form !== "arrow") declareImplicitNames(node, flow);
		const parameters = field(node, "parameters");
		const each = parameters ? namedChildren(parameters) : [field(node, "parameter") ?? []].flat();
		return [
			typeParametersOf(node, flow),
			each.map((parameter) => parameterOf(parameter, flow)),
			flow.type(field(node, "return_type")),
			isExpression ? body : flow.block(body, namedChildren(body)),
		];
	});
}

const functionDeclaration: NodeRule = (node, flow) => {
	const name = field(node, "name") as Node;
	flow.declare(name, "function", { isHoisted: true });
	return flow.sequence(node, functionOf(node, "function", flow), flow.write(name, { declares: true }));
};

/** An expression's own name is visible only inside it. */
const withOwnName =
	(kind: "function" | "class", rule: NodeRule): NodeRule =>
	(node, flow) =>
		flow.scopes.inside(node, "block", () => {
			const name = field(node, "name");
			if (name) flow.declare(name, kind, { isHoisted: true });
			return rule(node, flow);
		});

const method: NodeRule = (node, flow) => {
	const isConstructor = node.parent?.type === "class_body" && flow.tree.textOf(nameOf(node)) === "constructor";
	const form = isConstructor ? "constructor" : has(node, "get", "set", "static get") ? "accessor" : "method";
	return flow.sequence(node, headOf(node), functionOf(node, form, flow));
};

/** A field's value or a static block, which runs as a method would. */
const initialiser: NodeRule = (node, flow) => {
	const body = field(node, "value") ?? field(node, "body");
	const head = [headOf(node), flow.steps(field(node, "type"))];
	if (!body) return flow.sequence(node, head);
	const isExpression = body.field === "value";
	const facts: FunctionFacts = { form: "field", isStatic: has(node, "static"), body: spanOf(body), isExpression };
	const read = () => {
		declareImplicitNames(node, flow);
		return body;
	};
	return flow.sequence(node, head, flow.function(node, nameOf(node), facts, read));
};

function privateMembersOf(body: Node, flow: FlowBuilder): string[] {
	const parameters = namedChildren(body).flatMap((member) => namedChildren(field(member, "parameters")));
	const isHidden = (member: Node) => {
		const access = childOfType(member, "accessibility_modifier");
		return access !== undefined && !has(access, "public");
	};
	return [...namedChildren(body), ...parameters]
		.filter(isHidden)
		.map((member) => flow.tree.textOf(nameOf(member) ?? field(member, "pattern")));
}

const classOf: NodeRule = (node, flow) =>
	flow.scopes.inside(node, "block", () => {
		const body = field(node, "body") as Node;
		const parts = [typeParametersOf(node, flow), headOf(node), childOfType(node, "class_heritage"), body];
		const name = flow.tree.textOf(field(node, "name"));
		return flow.step("class", node, parts, { name, privateMembers: privateMembersOf(body, flow) });
	});

const classDeclaration: NodeRule = (node, flow) => {
	const name = field(node, "name") as Node;
	flow.declare(name, "class");
	return flow.sequence(node, classOf(node, flow), flow.write(name, { declares: true }));
};

const functionExpression = withOwnName("function", (node, flow) => functionOf(node, "function", flow));

export const functions: FlowSyntax["nodes"] = {
	function_declaration: functionDeclaration,
	generator_function_declaration: functionDeclaration,
	function_expression: functionExpression,
	generator_function: functionExpression,
	arrow_function: (node, flow) => functionOf(node, "arrow", flow),
	method_definition: method,
	public_field_definition: initialiser,
	field_definition: initialiser,
	class_static_block: initialiser,
	class_declaration: classDeclaration,
	abstract_class_declaration: classDeclaration,
	class: withOwnName("class", classOf),
	decorator: "call",
};
