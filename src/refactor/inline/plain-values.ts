// Which expressions give a value that cannot change and is not absent, such as a number or a string.
import type { View } from "../../code/view.ts";
import { writesOf } from "../flow/behaviour.ts";
import { expressionAt, type Flow, type Step, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import { isUpdate } from "../flow/region.ts";
import type { FileNames } from "./names.ts";
import type { InliningRules } from "./rules.ts";
import { shownTypesOf } from "./shown-types.ts";

export class PlainValues {
	readonly #flow: Flow;
	readonly #names: FileNames;
	readonly #rules: InliningRules;
	readonly #known = new Map<Step, boolean>();
	/** By each read or load that the server has been asked about, whether it has shown a plain type. */
	readonly #shown = new Map<Step, boolean>();

	constructor(flow: Flow, names: FileNames, rules: InliningRules) {
		this.#flow = flow;
		this.#names = names;
		this.#rules = rules;
	}

	has = (step: Step): boolean => {
		const isPlain = this.#known.get(step) ?? this.#isPlain(step, new Set());
		this.#known.set(step, isPlain);
		return isPlain;
	};

	/** Asks the server about the operands and the receivers in some code, where the code itself does not tell. */
	async askTypes(view: View, root: Step): Promise<void> {
		const isOperand = ({ parent, index }: Step) =>
			parent?.kind === "compute" || (parent?.kind === "load" && index === 0);
		// The type of such a parameter is only guessed, from its default or from some calls.
		const isGuessed = ({ variable }: Step) => variable?.kind === "parameter" && !variable.annotation;
		const isDoubtful = (step: Step) => !this.#shown.has(step) && !this.has(step) && !isGuessed(step);
		const doubtful = stepsIn([root]).filter((step) => isOperand(step) && isDoubtful(step));
		const shown = await shownTypesOf(view, this.#flow.source, doubtful);
		for (const step of doubtful) this.#shown.set(step, this.#rules.plainTypes.includes(shown.get(step) ?? ""));
		this.#known.clear();
	}

	/** Whether it is plain or absent, so that no code can change what a test or a template finds in it. */
	isImmutable = (step: Step): boolean => {
		// A value in a template has a step of its own around it.
		const [inner, ...others] = step.kind === "sequence" && !step.role ? step.parts : [];
		if (inner && others.length === 0) return this.isImmutable(inner);
		const { kind, variable } = ungrouped(step);
		const annotation = kind === "read" ? variable?.annotation : undefined;
		const type = annotation && this.#flow.source.text.slice(annotation.start, annotation.end);
		return this.has(step) || (type !== undefined && this.#rules.isImmutableType(type));
	};

	/** `seen` are the variables that are being looked at. Each is plain unless something else that it is given is not. */
	#isPlain(given: Step, seen: Set<Variable>): boolean {
		const step = ungrouped(given);
		const { kind, parts, variable } = step;
		const arePlain = (steps: readonly Step[]) => steps.every((each) => this.#isPlain(each, seen));
		if (kind === "literal") return !step.isNull;
		if (this.#shown.get(step)) return true;
		if (kind === "read") return variable !== undefined && this.#holdsPlain(variable, seen);
		if (kind === "compute") return this.#rules.givesPlain(step) || arePlain(parts);
		if (kind === "load") {
			// Where a missing item is no error, it is absent.
			const isItem = step.name === undefined && !step.isImplicit && this.#rules.mayFail !== undefined;
			return isItem && arePlain(parts.slice(0, 1));
		}
		if (kind === "call") {
			const [callee, ...values] = parts;
			if (!callee || step.isNew || step.isOptional) return false;
			if (this.#names.callsExactly(this.#rules.converting, step)) return true;
			const isReader = callee.kind === "load" && this.#rules.repeatable.readers.has(callee.name ?? "");
			return isReader && arePlain([...callee.parts, ...values]);
		}
		const outcomes = outcomesOf(step);
		return outcomes.length > 0 && arePlain(outcomes);
	}

	#holdsPlain(variable: Variable, seen: Set<Variable>): boolean {
		if (seen.has(variable)) return true;
		seen.add(variable);
		const { annotation, declaration } = variable;
		const { text } = this.#flow.source;
		const isOptional = text[declaration.end] === "?";
		if (annotation) return !isOptional && this.#rules.plainTypes.includes(text.slice(annotation.start, annotation.end));
		const givesPlain = (write: Step) => {
			const value = write.value && expressionAt(this.#flow, write.value);
			if (value) return this.#isPlain(value, seen);
			const operands = isUpdate(write) ? write.parent?.parts[write.index - 1]?.parts : undefined;
			return operands?.every((each) => this.#isPlain(each, seen)) ?? false;
		};
		const writes = writesOf(variable);
		return writes.length > 0 && writes.every(givesPlain);
	}
}

/** For a conditional expression or an operator such as `or`: the parts whose value it may have. */
export function outcomesOf({ role, parts }: Step): Step[] {
	const [first, choice] = parts;
	if (role !== "expression" || !first || !choice?.test || parts.length > 2) return [];
	return choice.parts.map((branch) => branch.parts[0] ?? first);
}
