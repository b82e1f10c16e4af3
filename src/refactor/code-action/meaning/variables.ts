// Reads and writes of variables in a symbolic run. One that other code may change is a cell, whose content is an effect.
import { expressionAt, type Step, stepsIn, type Variable } from "../../flow/flow.ts";
import type { Run } from "./run.ts";
import type { Term, Terms } from "./terms.ts";
import { capturedBy } from "./version.ts";

export class Variables {
	/** The values of what is known by its name: methods, and variables that are used above their declarations. */
	definitions: Term[] = [];
	readonly #knownByName = new Set<Variable>();
	readonly #run: Run;
	readonly #terms: Terms;
	/** Works out a value as the file would when it loads. */
	readonly #atStart: (value: Step) => Term;

	constructor(run: Run, atStart: (value: Step) => Term) {
		this.#run = run;
		this.#terms = run.operators.terms;
		this.#atStart = atStart;
	}

	read(step: Step): Term {
		const { variable, name = "", mayBeShared } = step;
		if (variable) return this.contentOf(variable);
		const global = this.#terms.of(`name ${name}`);
		const mayChange = mayBeShared || this.#run.version.readsAssignedName(step);
		return mayChange ? this.#terms.of("content", this.#run.control().world, global) : global;
	}

	contentOf(variable: Variable): Term {
		const binding = this.bindingOf(variable);
		return this.#run.version.isCell(variable) ? this.#terms.of("content", this.#run.control().world, binding) : binding;
	}

	/** The value of a variable or, for a cell, the place that holds it. */
	bindingOf(variable: Variable): Term {
		const value = this.#run.control().state.values.get(variable);
		if (value !== undefined) return this.#run.control().here(value);
		const constant = this.#isOutermost(variable) && this.#ownConstant(variable);
		if (constant) return this.#atStart(constant);
		this.#knownByName.add(variable);
		const imported = variable.kind === "import" && this.#run.imports.get(variable.name);
		return this.#terms.of(imported ? `import ${imported}` : `name ${variable.name}`);
	}

	#isOutermost({ isTopLevel, isHoisted }: Variable): boolean {
		return Boolean(isTopLevel || isHoisted);
	}

	/** The value of a constant that the other version lacks. */
	#ownConstant(variable: Variable): Step | undefined {
		const { flow } = this.#run.version;
		const [write, second] = variable.mentions.filter(({ kind }) => kind === "write");
		if (!write?.value || second || !this.#run.version.hasMoreOf(variable) || !flow.variables.includes(variable))
			return undefined;
		const value = expressionAt(flow, write.value);
		return value && !stepsIn([value]).some((step) => step.variable === variable) ? value : undefined;
	}

	assign(variable: Variable, value: Term, declares = false): void {
		const control = this.#run.control();
		const isShared = this.#isOutermost(variable) && !this.#run.version.hasMoreOf(variable);
		const isNamed = isShared || this.#knownByName.has(variable);
		if (this.#run.version.isCell(variable)) {
			if (declares && !isNamed) control.assign(variable, control.make(this.#terms.of(`cell ${variable.name}`)));
			control.act("set", this.bindingOf(variable), value);
			return;
		}
		if (isNamed) this.define(variable.name, value);
		if (!isShared || !declares) control.assign(variable, value);
	}

	define(name: string, value: Term): void {
		this.definitions.push(this.#terms.of(`define ${name}`, this.#run.control().state.path, value));
	}

	/** A function with the same text in both versions means the same if the names that it takes from outside do. */
	closureOf(made: Step): Term {
		const captured = capturedBy(made).flatMap(({ variable }) => {
			const binding = this.bindingOf(variable as Variable);
			return binding === this.#terms.of(`name ${variable?.name}`) ? [] : binding;
		});
		return this.#terms.of(this.#run.version.textOf(made), ...captured);
	}
}
