// What is given a value: a name, a member, an item, or a pattern of these.
import type { FlowBuilder, Part } from "../../../../../fallback/syntax/flow/builder.ts";
import type { DeclarationOptions } from "../../../../../fallback/syntax/flow/scopes.ts";
import type { PlainStep, StepFacts, VariableFacts } from "../../../../../fallback/syntax/flow/steps.ts";
import { field, type Node, namedChildren, spanOf } from "../../../../../fallback/syntax/node.ts";

/** The compiler puts the name of the class around it before such a name. */
export const isMangled = (name: string): boolean => name.startsWith("__") && !name.endsWith("__");

/** To assign a name is to declare it. */
export function bind(
	name: Node,
	flow: FlowBuilder,
	kind: VariableFacts["kind"] = "variable",
	facts?: Partial<StepFacts>,
	options?: DeclarationOptions,
): PlainStep {
	flow.declare(name, kind, options);
	return flow.write(name, facts);
}

/** A load or a store of a member or an item. `between` runs after its owner and its key. */
export function access(kind: "load" | "store", node: Node, flow: FlowBuilder, between?: Part): PlainStep {
	const member = field(node, "attribute");
	const target = kind === "store" ? { assigned: spanOf(node) } : {};
	if (!member) return flow.step(kind, node, [namedChildren(node), between], target);
	const name = flow.tree.textOf(member);
	return flow.step(kind, node, [field(node, "object"), between], {
		name,
		...target,
		...(isMangled(name) && { needsClass: true }),
	});
}

/** The steps that put a value, which has been worked out, into `target`. */
export function assigned(target: Node | undefined, flow: FlowBuilder, facts?: Partial<StepFacts>): Part {
	if (!target) return undefined;
	if (target.type === "identifier") return bind(target, flow, "variable", facts);
	if (target.type === "attribute" || target.type === "subscript") return access("store", target, flow);
	const items = namedChildren(target);
	if (["parenthesized_expression", "as_pattern_target"].includes(target.type)) return assigned(items[0], flow, facts);
	const inner = facts?.isEmpty ? facts : undefined;
	const unpacking = flow.step("load", target, [], { isImplicit: true, iterates: facts?.value });
	return [unpacking, items.map((item) => assigned(item, flow, inner))];
}

/** The pattern of a `case`, in which a bare name is given a value and a dotted one is read. */
export function matched(pattern: Node, flow: FlowBuilder): Part {
	const [first, ...rest] = namedChildren(pattern);
	const each = (nodes: readonly Node[]) => nodes.map((node) => matched(node, flow));
	switch (pattern.type) {
		case "identifier":
			return bind(pattern, flow);
		case "dotted_name":
			return rest.length > 0 ? flow.read(first as Node) : matched(first as Node, flow);
		case "class_pattern":
			return [flow.read(namedChildren(first)[0] as Node), each(rest)];
		case "keyword_pattern":
			return each(rest);
		case "union_pattern":
			return flow.choice(pattern, ...each(namedChildren(pattern)));
		default:
			return each(namedChildren(pattern));
	}
}
