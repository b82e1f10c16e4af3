// The rules for constructs that many languages share.
import { field, type Node, namedChildren } from "../node.ts";
import type { FlowBuilder, NodeRule, Part } from "./builder.ts";
import type { PlainStep } from "./steps.ts";

export const inBlock =
	(rule: NodeRule): NodeRule =>
	(node, flow) =>
		flow.scopes.inside(node, "block", () => rule(node, flow));

export const ignored: NodeRule = () => undefined;

/** By node type, one rule for all of these types. */
export const forTypes = <Rule>(rule: Rule, ...types: string[]) => Object.fromEntries(types.map((type) => [type, rule]));

/** An `if` or a conditional expression, by the usual names of its fields. */
export function conditional(node: Node, flow: FlowBuilder, test: Part = field(node, "condition")): PlainStep {
	const tested = flow.steps(test);
	const branches = flow.branch(node, "truthy", field(node, "consequence"), field(node, "alternative"));
	return flow.sequence(node, tested, branches);
}

/** An operator between two operands. */
export const binary: NodeRule = (node, flow) => {
	const name = field(node, "operator")?.type;
	if (name !== "&&" && name !== "||") return flow.step("compute", node, namedChildren(node), { name });
	const left = flow.steps(field(node, "left"));
	return flow.sequence(node, left, flow.branch(node, name === "&&" ? "truthy" : "falsy", field(node, "right")));
};

export interface Case {
	node: Node;
	/** Undefined for the default. */
	test: Part;
	body(): Part;
}

/** Each case is entered by a jump past the bodies before it, and falls through to the next. */
export function fallingCases(node: Node, cases: readonly Case[], flow: FlowBuilder): PlainStep {
	const nameOf = (index: number) => `case ${index}`;
	const enter = (index: number) => ({ ...flow.jump(node, "break", undefined, nameOf(index)), isImplicit: true });
	const dispatch = () => {
		const fallback = cases.findIndex(({ test }) => test === undefined);
		const tests = cases.map((each, index) =>
			index === fallback ? [] : [flow.steps(each.test), flow.maybe(each.node, enter(index))],
		);
		return [tests, enter(fallback < 0 ? cases.length : fallback)];
	};
	const upTo = (index: number): PlainStep =>
		flow.target(node, "break", [nameOf(index)], () => {
			const previous = cases[index - 1];
			return previous ? [upTo(index - 1), previous.body()] : dispatch();
		});
	return flow.scopes.inside(node, "block", () => upTo(cases.length));
}
