// Which iterations only look at a collection. Any other may use up an iterator, or run the code of a generator.
//     line = reader.line; for token in tokens: pass; show(line)   is not   for token in tokens: pass; show(reader.line)
import type { View } from "../../code/view.ts";
import type { EffectTable } from "../effects/table.ts";
import { writesOf } from "../flow/behaviour.ts";
import { expressionAt, type Flow, type Step, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import type { FileNames } from "./names.ts";
import { outcomesOf, type PlainValues } from "./plain-values.ts";
import { methodOf } from "./project-methods.ts";
import type { IterationRules } from "./rules.ts";
import { shownTypesOf } from "./shown-types.ts";

export class Iterables {
	readonly #flow: Flow;
	readonly #names: FileNames;
	readonly #plain: PlainValues;
	readonly #rules: IterationRules;
	/** The reads and loads for which the server has shown the type of a collection. */
	readonly #typed = new Set<Step>();

	constructor(flow: Flow, names: FileNames, plain: PlainValues, rules: IterationRules) {
		this.#flow = flow;
		this.#names = names;
		this.#plain = plain;
		this.#rules = rules;
	}

	/** Whether a step takes items from something that is not known to be a collection. */
	mayAct({ iterates }: Step): boolean {
		if (!iterates) return false;
		const iterated = expressionAt(this.#flow, iterates);
		return !iterated || !this.#isCollection(iterated, new Set());
	}

	/** Whether a call does no more than go through collections, as `sorted` and `enumerate` do with a list. */
	onlyGathers(call: Step): boolean {
		const given = call.parts.slice(1);
		const isListed = [this.#rules.collecting, this.#rules.wrapping].some((table) =>
			this.#names.callsExactly(table, call),
		);
		return isListed && given.length > 0 && given.every((each) => this.#isCollection(each, new Set()));
	}

	/** Whether a call is of one of these methods, on a collection. An iterator over one counts too, unless `isStrict`. */
	callsMethod(methods: readonly string[], call: Step, isStrict = false): boolean {
		const receiver = methods.includes(methodOf(call)) ? call.parts[0]?.parts[0] : undefined;
		if (!receiver || (isStrict && this.#mayBeIterator(ungrouped(receiver)))) return false;
		return this.#isCollection(receiver, new Set());
	}

	/** Where a call only takes the items of a collection or a generator expression: the code that runs for each item. */
	consumedBy(call: Step): Step[] | undefined {
		const [callee, items, ...others] = call.parts;
		const { consuming } = this.#rules;
		if (!consuming || !callee || !items || others.length > 0) return undefined;
		const isMethod =
			callee.kind === "load" && consuming.readers.has(callee.name ?? "") && callee.parts.every(this.#plain.has);
		if (!isMethod && !this.#names.callsExactly(consuming, call)) return undefined;
		const last = items.kind === "make" ? items.parts.at(-1) : undefined;
		if (last?.function?.form === "generator") return last.function.isAsync ? undefined : last.parts;
		return this.#isCollection(items, new Set()) ? [] : undefined;
	}

	/** Asks the server about the names in what some code iterates over, where the code itself does not tell. So it does about the receivers of `methods`. */
	async askTypes(view: View, root: Step, methods: readonly string[]): Promise<void> {
		const { source } = this.#flow;
		const doubtful = stepsIn([root]).filter((step) => this.mayAct(step));
		const iterated = doubtful.flatMap(({ iterates }) => (iterates && expressionAt(this.#flow, iterates)) ?? []);
		const calls = stepsIn([root]).filter(
			(step) => methods.includes(methodOf(step)) && !this.callsMethod(methods, step),
		);
		const receivers = calls.flatMap(({ parts: [callee] }) => callee?.parts[0] ?? []);
		for (const [step, type] of await shownTypesOf(view, source, stepsIn([...iterated, ...receivers], false)))
			if (this.#rules.isCollectionType(type)) this.#typed.add(step);
	}

	#isCollection(given: Step, seen: Set<Variable>): boolean {
		const step = ungrouped(given);
		const { kind, parts, variable } = step;
		const areCollections = (steps: readonly Step[]) => steps.every((each) => this.#isCollection(each, seen));
		if (kind === "literal" || step.isTuple || this.#typed.has(step) || this.#plain.has(step)) return true;
		if (kind === "make") return parts.every((part) => part.kind !== "function");
		if (kind === "read") return variable !== undefined && this.#holdsCollection(variable, seen);
		// An iterator takes no operator.
		if (kind === "compute") return true;
		if (kind === "call") {
			const [callee, ...values] = parts;
			const { collecting, wrapping } = this.#rules;
			if (this.#names.callsExactly(wrapping, step)) return areCollections(values);
			return this.#calls(wrapping, step) ? areCollections(callee?.parts ?? []) : this.#calls(collecting, step);
		}
		const outcomes = outcomesOf(step);
		return outcomes.length > 0 && areCollections(outcomes);
	}

	#holdsCollection(variable: Variable, seen: Set<Variable>): boolean {
		if (seen.has(variable)) return true;
		seen.add(variable);
		const { annotation, isRest } = variable;
		const type = annotation && this.#flow.source.text.slice(annotation.start, annotation.end);
		if (type && this.#rules.isCollectionType(type)) return true;
		const givesCollection = ({ value, declares }: Step) => {
			const assigned = value && expressionAt(this.#flow, value);
			if (!assigned) return Boolean(isRest && declares);
			// An iterator that a variable keeps is used up, even one over a collection.
			return !this.#wraps(ungrouped(assigned)) && this.#isCollection(assigned, seen);
		};
		const writes = writesOf(variable);
		return writes.length > 0 && writes.every(givesCollection);
	}

	/** A method that gives an iterator on an iterator gives a collection on a collection, unless it is a view. */
	#mayBeIterator(step: Step): boolean {
		if (!this.#wraps(step)) return false;
		const [callee, callback] = step.parts;
		const receiver = step.kind === "call" && callback?.kind === "function" ? callee?.parts[0] : undefined;
		return !receiver || this.#mayBeIterator(ungrouped(receiver));
	}

	#wraps(step: Step): boolean {
		return this.#calls(this.#rules.wrapping, step) || outcomesOf(step).some((each) => this.#wraps(ungrouped(each)));
	}

	/** One of a table's functions, or of its methods. */
	#calls(table: EffectTable, step: Step): boolean {
		const [callee] = step.parts;
		const isMethod = step.kind === "call" && callee?.kind === "load" && table.readers.has(callee.name ?? "");
		return isMethod || this.#names.callsExactly(table, step);
	}
}
