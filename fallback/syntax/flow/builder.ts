// Turns a syntax tree into steps. A language says, node by node, which of these methods describes it.
import type { Span } from "../../../text/lines.ts";
import { matches, type Node, namedChildren, type ParsedText, spanOf } from "../node.ts";
import { type DeclarationOptions, Scopes } from "./scopes.ts";
import type { FunctionFacts, Jump, PlainFlow, PlainStep, StepFacts, StepKind, Test, VariableFacts } from "./steps.ts";

/** Undefined for a node that does nothing and names no variable. */
export type NodeRule = (node: Node, flow: FlowBuilder) => PlainStep | undefined;

export interface FlowSyntax {
	/** By node type. A bare kind has the node's children as its parts. Without an entry, the node is a sequence of them. */
	nodes: Record<string, StepKind | NodeRule>;
	isStatement(node: Node): boolean;
	/** Selectors of the nodes that give a value. */
	expressions: string[];
}

/** What a part may be given as. A node is read in the current scope. */
export type Part = Node | PlainStep | undefined | readonly Part[];

type Facts = Omit<StepFacts, "kind" | "start" | "end">;

interface JumpTarget {
	jump: Jump;
	label: number;
	/** The names by which a jump can ask for it. The empty one is that of a jump with no name. */
	names: readonly string[];
}

export interface Loop {
	/** What runs before each turn. The loop may end after it. */
	test?: Part;
	/** It has no test, or one that always holds. */
	isEndless?: boolean;
	/** The body runs once before the first test. */
	testsLast?: boolean;
	/** What runs once a turn is begun: the write of the loop's variable. */
	head?: Part;
	body: Node | undefined;
	update?: Part;
	/** What runs when the test ends the loop. */
	otherwise?: Node | undefined;
	/** The labels by which jumps name it. */
	names?: readonly string[];
}

export class FlowBuilder {
	readonly tree: ParsedText;
	readonly scopes: Scopes;
	readonly #syntax: FlowSyntax;
	#targets: JumpTarget[] = [];
	#labelCount = 0;
	#isInType = false;

	constructor(tree: ParsedText, syntax: FlowSyntax) {
		this.tree = tree;
		this.#syntax = syntax;
		this.scopes = new Scopes({ start: 0, end: tree.text.length });
	}

	build(): PlainFlow {
		const root = this.block(this.scopes.module, namedChildren(this.tree.root));
		this.scopes.resolve();
		const { comments, errors } = this.tree;
		return { root, variables: this.scopes.variables, comments: comments.map(spanOf), unread: errors.map(spanOf) };
	}

	steps(part: Part): PlainStep[] {
		if (part === undefined) return [];
		if ("kind" in part) return [part];
		if (!("type" in part)) return part.flatMap((each) => this.steps(each));
		const step = this.#stepOf(part);
		return step ? [step] : [];
	}

	/** Its span grows to hold its parts, as that of a store does to hold the value. */
	step(kind: StepKind, span: Span, given?: Part, facts?: Facts): PlainStep {
		const parts = this.steps(given);
		const start = parts.reduce((least, part) => Math.min(least, part.start), span.start);
		const end = parts.reduce((most, part) => Math.max(most, part.end), span.end);
		return { kind, start, end, parts, ...facts };
	}

	sequence(span: Span, ...parts: Part[]): PlainStep {
		return this.step("sequence", span, parts);
	}

	block(span: Span, statements: readonly Node[]): PlainStep {
		return this.step("sequence", span, statements, { isBlock: true });
	}

	/** An undefined branch is one in which nothing runs. */
	choice(span: Span, ...branches: Part[]): PlainStep {
		const steps = branches.map((branch) => this.sequence(span, branch));
		return this.step("choice", span, steps);
	}

	maybe(span: Span, ...parts: Part[]): PlainStep {
		return this.choice(span, parts, undefined);
	}

	/** A choice by the value of the step before it. */
	branch(span: Span, test: Test, passed: Part, failed?: Part): PlainStep {
		return { ...this.choice(span, passed, failed), test };
	}

	/** A read of the variable that `node` names, unless the facts give another name. */
	read(node: Span, facts?: Facts, namespace?: "value" | "type"): PlainStep {
		const isType = this.#isInType ? { isType: true } : {};
		const step = this.step("read", node, [], { name: this.tree.textOf(node), ...isType, ...facts });
		this.scopes.mention(step, namespace);
		return step;
	}

	write(node: Span, facts?: Facts): PlainStep {
		const step = this.step("write", node, [], { name: this.tree.textOf(node), ...facts });
		this.scopes.mention(step, "value");
		return step;
	}

	declare(name: Span, kind: VariableFacts["kind"], options?: DeclarationOptions): void {
		this.scopes.declare(this.tree.textOf(name), name, kind, options);
	}

	/** The names in a type, as reads. */
	type(node: Node | undefined): PlainStep[] {
		const wasInType = this.#isInType;
		this.#isInType = true;
		const names = this.steps(node).flatMap(readsIn);
		this.#isInType = wasInType;
		return names;
	}

	/** `name` is the label that the jump asks for. */
	jump(span: Span, jump: Jump, value?: Node, name = ""): PlainStep {
		const target = this.#targets.findLast((each) => each.jump === jump && each.names.includes(name))?.label;
		return { ...this.step("jump", span, value, { jump, value: value && spanOf(value) }), target };
	}

	/** A step to whose end the jumps of one kind inside it go. */
	target(span: Span, jump: Jump, names: readonly string[], read: () => Part, label = this.#labelCount++): PlainStep {
		this.#targets.push({ jump, label, names });
		const step = { ...this.sequence(span, read()), label };
		this.#targets.pop();
		return step;
	}

	loop(span: Span, { test, isEndless, testsLast, head, body, update, otherwise, names = [] }: Loop): PlainStep {
		const label = this.#labelCount++;
		const ending = this.#labelCount++;
		const end = { ...this.step("jump", span, [], { jump: "break", isImplicit: true }), target: ending };
		const testing = this.sequence(span, test, isEndless ? [] : this.branch(span, "falsy", end));
		const heading = this.steps(head);
		const readBody = () => this.target(span, "continue", ["", ...names], () => body);
		// A `break` also skips what runs when the test ends the loop, so its label goes on the whole.
		const turn = this.target(span, "break", ["", ...names], readBody, label).parts;
		const parts = testsLast ? [turn, testing] : [testing, heading, turn, update];
		const loop = { ...this.step("loop", span, parts), label: ending };
		return { ...this.sequence(span, loop, otherwise), label };
	}

	/** `read` gives its parameters and its body, and is called inside its scope. */
	function(span: Span, name: Node | undefined, facts: FunctionFacts, read: () => Part): PlainStep {
		const outerTargets = this.#targets;
		this.#targets = [];
		const body = this.scopes.inside(span, "function", () => this.target(span, "return", [""], read));
		this.#targets = outerTargets;
		return this.step("function", span, body, {
			name: name && this.tree.textOf(name),
			function: { ...facts, name: name && spanOf(name) },
		});
	}

	#stepOf(node: Node): PlainStep | undefined {
		const { nodes, isStatement, expressions } = this.#syntax;
		const role = isStatement(node) ? "statement" : matches(node, expressions) ? "expression" : undefined;
		const rule = Object.hasOwn(nodes, node.type) ? nodes[node.type] : undefined;
		const step =
			typeof rule === "function" ? rule(node, this) : this.step(rule ?? "sequence", node, namedChildren(node));
		if (!role || this.#isInType) return step?.kind === "sequence" && step.parts.length === 0 ? undefined : step;
		const isItself = step?.start === node.start && step.end === node.end && !step.role;
		return Object.assign(isItself ? step : this.sequence(node, step), { role });
	}
}

const readsIn = (step: PlainStep): PlainStep[] => (step.kind === "read" ? [step] : step.parts.flatMap(readsIn));
