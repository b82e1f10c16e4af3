// The values and effects of operations in a symbolic run, once their operands are known.
import { type Step, ungrouped } from "../../flow/flow.ts";
import type { Run } from "./run.ts";
import type { Term, Terms } from "./terms.ts";
import { isMethodLookup } from "./version.ts";

/** The operators that throw for some operands. */
const PARTIAL_OPERATORS = ["/", "%", "in", "instanceof", "cast"];

export class Operations {
	/** The operations that may throw, each with the condition under which it runs. */
	readonly risks = new Map<Term, Term>();
	/** The same, with those that are of a kind that may throw and are known not to. */
	readonly attempts = new Map<Term, Term>();
	readonly #run: Run;
	readonly #terms: Terms;

	constructor(run: Run) {
		this.#run = run;
		this.#terms = run.operators.terms;
	}

	/** `isInCallee`: the step is in a function that runs in the place of its call. */
	apply(step: Step, operands: readonly Term[], isInCallee: boolean): Term {
		const control = this.#run.control();
		const isBare = step.isImplicit && step.parts.length === 0;
		const name = step.name ?? (isBare ? "" : this.#run.version.spellingOf(step));
		switch (step.kind) {
			case "literal":
				if (step.pieces) return this.#run.operators.compute("", [], step);
				return this.#run.operators.literal(this.#run.version.textOf(step));
			case "compute": {
				const { isOrdered } = this.#run.version;
				const value = this.#run.operators.compute(name, operands, { ...step, isOrdered });
				const isByConstant = step.parts[1]?.kind === "literal";
				return PARTIAL_OPERATORS.includes(name) && !isByConstant ? this.risk(value) : value;
			}
			case "load":
				return this.#load(step, name, operands);
			case "make":
				return this.#make(step, name, operands);
			case "class":
				return this.#terms.of(`class ${name}`, ...operands);
			case "defer":
				return control.act(`defer ${name} ${isInCallee}`, ...operands);
			default:
				return control.act(`${step.kind} ${this.#run.version.spellingAround(step)} ${control.guards}`, ...operands);
		}
	}

	#load(step: Step, name: string, operands: readonly Term[]): Term {
		const owner = step.parts[0] && ungrouped(step.parts[0]).variable;
		const imported = owner?.kind === "import" ? this.#run.imports.get(owner.name) : undefined;
		if (imported?.endsWith(" *") && step.name) return this.#terms.of(`import ${imported.slice(0, -1)}${name}`);
		const operator = `load ${name} ${Boolean(step.isOptional)}`;
		if (isMethodLookup(step)) return this.#terms.of(operator, ...operands);
		const value = this.#terms.of(operator, this.#run.control().world, ...operands);
		return this.risk(value, step.isImplicit || step.isOptional || owner?.kind === "receiver");
	}

	#make(step: Step, name: string, operands: readonly Term[]): Term {
		const keys = step.parts.map((part, index) => (step.isTuple ? String(index) : part.isShorthand && part.name));
		const contents = this.#terms.of(step.isTuple ? "tuple" : `make ${name}`, ...operands);
		const value = step.isTuple ? contents : this.#run.control().make(contents);
		if (!keys.every(Boolean) || keys.length !== operands.length) return value;
		return this.#run.operators.record(value, new Map(operands.map((operand, index) => [String(keys[index]), operand])));
	}

	risk(value: Term, isSafe = false): Term {
		const key = this.#terms.of(`guards ${this.#run.control().guards}`, value);
		for (const paths of isSafe ? [this.attempts] : [this.attempts, this.risks])
			paths.set(key, this.#terms.or(paths.get(key) ?? this.#terms.false, this.#run.control().state.path));
		return value;
	}
}
