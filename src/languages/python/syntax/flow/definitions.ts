// Functions and classes.
import type { FlowBuilder, FlowSyntax, NodeRule } from "../../../../../fallback/syntax/flow/builder.ts";
import type { FunctionFacts, PlainStep } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, findAll, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";
import { bind } from "./targets.ts";

const SCOPES = ["function_definition", "lambda", "class_definition"];
/** These are given the class without being decorated to say so. */
const CLASS_METHODS = ["__new__", "__init_subclass__", "__class_getitem__"];
const ACCESSOR = /^(\w+\.)*(property|cached_property|setter|getter|deleter)$/;

function scopeAround(node: Node): Node | undefined {
	let around = node.parent;
	while (around && !SCOPES.includes(around.type)) around = around.parent;
	return around;
}

const isMethod = (node: Node) => node.type === "function_definition" && scopeAround(node)?.type === "class_definition";

const decoratorsOf = ({ parent }: Node) =>
	parent?.type === "decorated_definition" ? namedChildren(parent).slice(0, -1) : [];

const parametersOf = (definition: Node) => namedChildren(field(definition, "parameters"));

function nameOfParameter(parameter: Node): Node | undefined {
	if (parameter.type === "identifier") return parameter;
	const inner = namedChildren(parameter)[0];
	return inner && nameOfParameter(inner);
}

/** The first parameter of the method that a node stands in, which `super()` reads. */
export function receiverAround(node: Node): Node | undefined {
	const definition = scopeAround(node);
	const first = definition && isMethod(definition) ? parametersOf(definition)[0] : undefined;
	return first && nameOfParameter(first);
}

function factsOf(node: Node, flow: FlowBuilder): FunctionFacts & { hasReceiver: boolean } {
	const body = field(node, "body") as Node;
	const name = flow.tree.textOf(field(node, "name"));
	const decorators = decoratorsOf(node).map((decorator) => flow.tree.textOf(namedChildren(decorator)[0]));
	const memberForm =
		name === "__init__" ? "constructor" : decorators.some((each) => ACCESSOR.test(each)) ? "accessor" : "method";
	const returns = field(node, "return_type");
	const isOwnCode = (inner: Node) => inner === node || !SCOPES.includes(inner.type);
	return {
		form: isMethod(node) ? memberForm : node.type === "lambda" ? "arrow" : "function",
		isAsync: childOfType(node, "async") !== undefined,
		isGenerator: findAll(node, ({ type }) => type === "yield", isOwnCode).length > 0,
		isStatic: CLASS_METHODS.includes(name) || ["classmethod", "staticmethod"].some((each) => decorators.includes(each)),
		body: spanOf(body),
		isExpression: node.type === "lambda",
		returns: returns && spanOf(returns),
		hasReceiver: isMethod(node) && !decorators.includes("staticmethod"),
	};
}

/** The type parameters of a definition are in a scope around it. */
function withTypeParameters(node: Node, flow: FlowBuilder, read: () => PlainStep): PlainStep {
	const parameters = namedChildren(field(node, "type_parameters"));
	if (parameters.length === 0) return read();
	return flow.scopes.inside(node, "block", () => {
		for (const parameter of parameters) {
			const [name] = findAll(parameter, ({ type }) => type === "identifier");
			flow.scopes.declare(flow.tree.textOf(name), parameter, "type parameter", { isHoisted: true });
		}
		return read();
	});
}

function functionOf(node: Node, flow: FlowBuilder): PlainStep {
	const parameters = parametersOf(node);
	const { hasReceiver, ...facts } = factsOf(node, flow);
	const head = flow.steps([
		parameters.map((parameter) => [field(parameter, "value"), field(parameter, "type")]),
		field(node, "return_type"),
	]);
	const bindParameter = (parameter: Node, index: number) => {
		const name = nameOfParameter(parameter);
		// The annotation of `*rest` is that of each item.
		const isPlain = name === parameter || name?.parent === parameter;
		const isStarred = parameter.type.endsWith("splat_pattern") || !isPlain;
		const type = isStarred ? undefined : field(parameter, "type");
		const kind = hasReceiver && index === 0 && !isStarred ? "receiver" : "parameter";
		return name && bind(name, flow, kind, { declares: true }, { annotation: type && spanOf(type), isRest: isStarred });
	};
	const made = flow.function(node, field(node, "name"), facts, () => [
		parameters.map(bindParameter),
		field(node, "body"),
	]);
	return head.length > 0 ? flow.step("make", node, [head, made]) : made;
}

function classOf(node: Node, flow: FlowBuilder): PlainStep {
	const bases = flow.steps(field(node, "superclasses"));
	const body = flow.scopes.inside(node, "class", () => flow.steps(field(node, "body")));
	return flow.sequence(node, bases, flow.step("class", node, body, { name: flow.tree.textOf(field(node, "name")) }));
}

const definition: NodeRule = (node, flow) => {
	const isClass = node.type === "class_definition";
	const decorators = flow.steps(decoratorsOf(node).flatMap(namedChildren));
	const made = withTypeParameters(node, flow, () => (isClass ? classOf(node, flow) : functionOf(node, flow)));
	const whole = decorators.length > 0 ? (node.parent as Node) : node;
	const value = decorators.length > 0 ? flow.step("call", whole, [decorators, made], { isImplicit: true }) : made;
	const name = field(node, "name") as Node;
	return flow.sequence(whole, value, bind(name, flow, isClass ? "class" : "function", { declares: true }));
};

export const definitions: FlowSyntax["nodes"] = {
	function_definition: definition,
	class_definition: definition,
	decorated_definition: (node, flow) => definition(field(node, "definition") as Node, flow),
	lambda: functionOf,
	type_alias_statement(node, flow) {
		const [name] = findAll(node, ({ type }) => type === "identifier");
		return flow.sequence(node, field(node, "right"), bind(name as Node, flow, "class", { declares: true }));
	},
};
