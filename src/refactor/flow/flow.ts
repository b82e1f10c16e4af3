// A file's steps (see `fallback/syntax/flow/steps.ts`), linked to each other and to their variables.
import type { PlainFlow, PlainStep, StepFacts, VariableFacts } from "../../../fallback/syntax/flow/steps.ts";
import type { Span } from "../../../text/lines.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";

export interface Step extends StepFacts {
	parts: Step[];
	parent: Step | undefined;
	/** Its place among its parent's parts. */
	index: number;
	/** The function whose call runs it, or else the root. */
	owner: Step;
	/** Absent for a name that the file does not declare. */
	variable: Variable | undefined;
	/** A jump goes to the end of this step. */
	target: Step | undefined;
}

export interface Variable extends VariableFacts {
	/** Its reads and writes, in any function of the file. */
	mentions: Step[];
}

export interface Flow {
	source: Source;
	root: Step;
	variables: Variable[];
	comments: Span[];
	/** What the grammar could not read. No fact about code that overlaps it can be trusted. */
	unread: Span[];
}

const flows = new WeakMap<Source, Flow>();

/** Undefined for a language that does not describe its flow. */
export async function flowOf(view: View, source: Source): Promise<Flow | undefined> {
	const known = flows.get(source);
	if (known) return known;
	const plain = await byGrammar(view, source, (language) =>
		view.workspace.analyzer.request("flow", [language, source.text], { signal: view.signal }),
	);
	if (plain && !flows.has(source)) flows.set(source, linked(source, plain));
	return flows.get(source);
}

function linked(source: Source, plain: PlainFlow): Flow {
	const variables = plain.variables.map((variable): Variable => ({ ...variable, mentions: [] }));
	const labelled = new Map<number | undefined, Step>();
	const link = ({ parts, variable, label, target, ...facts }: PlainStep, parent: Step | undefined, index: number) => {
		const step = { ...facts, parent, index, variable: variables[variable ?? -1], target: labelled.get(target) } as Step;
		step.owner = parent?.kind === "function" ? parent : (parent?.owner ?? step);
		step.variable?.mentions.push(step);
		if (label !== undefined) labelled.set(label, step);
		step.parts = parts.map((part, at): Step => link(part, step, at));
		return step;
	};
	return { ...plain, source, root: link(plain.root, undefined, 0), variables };
}

/** The steps and all inside them, each after its parts, which is the order in which they act. */
export function stepsIn(roots: readonly Step[], entersFunctions = true): Step[] {
	const found: Step[] = [];
	const visit = (step: Step) => {
		if (entersFunctions || step.kind !== "function") step.parts.forEach(visit);
		found.push(step);
	};
	roots.forEach(visit);
	return found;
}

/** From its parent outwards. */
export function ancestorsOf(step: Step): Step[] {
	const ancestors: Step[] = [];
	for (let at = step.parent; at; at = at.parent) ancestors.push(at);
	return ancestors;
}

export const contains = (outer: Span, inner: Span): boolean => outer.start <= inner.start && inner.end <= outer.end;

export const overlaps = (a: Span, b: Span): boolean => a.start < b.end && b.start < a.end;

/** Whether a string prints the code that holds the step, as `f"{a + 1=}"` does, so that any edit of it would show. */
export const isPrinted = (step: Step): boolean =>
	ancestorsOf(step).some(({ printed }) => printed?.some((span) => contains(span, step)));

/** The steps whose spans overlap `span`, each before its parts. */
export function stepsAt({ root }: Flow, span: Span): Step[] {
	const visit = (step: Step): Step[] => (overlaps(step, span) ? [step, ...step.parts.flatMap(visit)] : []);
	return visit(root);
}

/** The expression that is written at exactly this span. */
export const expressionAt = (flow: Flow, span: Span): Step | undefined =>
	stepsAt(flow, span).find(({ role, start, end }) => role === "expression" && start === span.start && end === span.end);

/** Without the parentheses and casts around it. */
export const ungrouped = (step: Step): Step =>
	step.kind === "group" && step.parts[0] ? ungrouped(step.parts[0]) : step;

/** The variables that are visible at an offset under this name, innermost first. */
export function variablesNamed({ variables }: Flow, name: string, offset: number): Variable[] {
	const isVisible = ({ scope }: Variable) => scope.start <= offset && offset <= scope.end;
	const sizeOf = ({ scope }: Variable) => scope.end - scope.start;
	return variables.filter((each) => each.name === name && isVisible(each)).sort((a, b) => sizeOf(a) - sizeOf(b));
}
