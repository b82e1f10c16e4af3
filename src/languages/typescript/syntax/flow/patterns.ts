// What is assigned to: a name, a member, or a pattern that takes a value apart.
import type { FlowBuilder, Part } from "../../../../../fallback/syntax/flow/builder.ts";
import type { DeclarationOptions } from "../../../../../fallback/syntax/flow/scopes.ts";
import type { StepFacts, VariableFacts } from "../../../../../fallback/syntax/flow/steps.ts";
import { childOfType, field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";

export interface Declaring extends DeclarationOptions {
	kind: VariableFacts["kind"];
}

export const ACCESSES = ["member_expression", "subscript_expression"];
const WRAPPERS = ["parenthesized_expression", "non_null_expression", "as_expression", "satisfies_expression"];

export function unwrapped(node: Node): Node {
	const inner = WRAPPERS.includes(node.type) ? namedChildren(node)[0] : undefined;
	return inner ? unwrapped(inner) : node;
}

/** The type alone, without its colon. */
export function annotationOf(node: Node | undefined, name = "type") {
	const type = namedChildren(field(node, name))[0];
	return type && spanOf(type);
}

export function memberFacts(access: Node, flow: FlowBuilder): Partial<StepFacts> {
	const property = field(access, "property");
	const needsClass = property?.type === "private_property_identifier";
	return { name: property && flow.tree.textOf(property), ...(needsClass && { needsClass }) };
}

/** `value` runs after the owner and the key. */
export function store(access: Node, value: Part, flow: FlowBuilder) {
	return flow.step("store", access, [field(access, "object"), field(access, "index"), value], {
		...memberFacts(access, flow),
		assigned: spanOf(access),
	});
}

/** The steps that put a value, which has been worked out, into `target`. */
export function assigned(
	target: Node | undefined,
	flow: FlowBuilder,
	declaring?: Declaring,
	facts?: Partial<StepFacts>,
): Part {
	if (!target) return undefined;
	const node = unwrapped(target);
	const inner = (part: Node | undefined) =>
		assigned(part, flow, declaring && { ...declaring, annotation: undefined, isRest: false });
	switch (node.type) {
		case "identifier":
		case "shorthand_property_identifier_pattern": {
			const isShorthand = node.type !== "identifier";
			if (declaring) {
				const { kind, ...options } = declaring;
				flow.declare(node, kind, options);
			}
			return flow.write(node, { ...facts, ...(isShorthand && { isShorthand }), ...(declaring && { declares: true }) });
		}
		case "member_expression":
		case "subscript_expression":
			return store(node, undefined, flow);
		case "assignment_pattern":
		case "object_assignment_pattern":
			return [flow.maybe(node, field(node, "right")), inner(field(node, "left"))];
		case "pair_pattern":
			return [childOfType(node, "computed_property_name"), inner(field(node, "value"))];
		case "rest_pattern":
			return assigned(namedChildren(node)[0], flow, declaring && { ...declaring, isRest: true });
		default: {
			const iterates = node.type === "array_pattern" ? facts?.value : undefined;
			return [flow.step("load", node, [], { isImplicit: true, iterates }), namedChildren(node).map(inner)];
		}
	}
}
