// Runs a file's steps on symbolic values. Two versions whose runs give the same term do the same.
//
//     const n = a + 1; f(n);   and   f(a + 1);   both give   call(start, f, +(a, 1))
//
// Variables leave no trace in a term, and a function that only one version calls is run in the place of its call.

import type { Step, Variable } from "../../flow/flow.ts";
import { Control } from "./control.ts";
import { Operations } from "./operations.ts";
import type { Operators } from "./operators.ts";
import type { Run } from "./run.ts";
import type { Term, Terms } from "./terms.ts";
import { Variables } from "./variables.ts";
import { argumentsOf, implicitIn, lentBy, parametersOf, type Version } from "./version.ts";

/** A function whose body is running. */
interface Frame {
	made: Step;
	/** Undefined unless it runs in the place of a call. */
	given?: Map<Variable, Term>;
	/** The caller's variables that its parameters point to. */
	lent?: Map<Variable, Variable>;
}

export class Evaluation {
	readonly operations: Operations;
	readonly #variables: Variables;
	readonly #version: Version;
	readonly #operators: Operators;
	readonly #terms: Terms;
	#control: Control;
	#frames: Frame[] = [];
	/** The values so far within the innermost statement, expression or operation. */
	#operands: Term[] = [];
	/** What the last expanded call gave. No other code has had a chance to change it. */
	#returned: Term | undefined;

	constructor(version: Version, operators: Operators, imports: ReadonlyMap<string, string>) {
		this.#version = version;
		this.#operators = operators;
		this.#terms = operators.terms;
		const run: Run = { version, operators, imports, control: () => this.#control };
		this.operations = new Operations(run);
		this.#variables = new Variables(run, (value) => this.#atStart(value));
		this.#control = new Control(this.#terms, this.#terms.of("start"));
	}

	/** What the file does and defines. */
	meaning(): Term {
		this.#run(this.#version.flow.root);
		return this.#outcome(this.#terms.nothing);
	}

	#outcome(result: Term): Term {
		const value = this.#control.land(undefined, result);
		return this.#terms.of("outcome", this.#control.world, value, ...this.#variables.definitions.sort((a, b) => a - b));
	}

	get #last(): Term {
		return this.#control.here(this.#operands.at(-1) ?? this.#terms.nothing);
	}

	#run(step: Step): void {
		if (!this.#control.isReached || step.isType) return;
		const value = this.#valueOf(step);
		const last = value ?? this.#last;
		const landed = this.#control.land(step, last);
		if (step.role === "statement") return;
		if (value !== undefined || landed !== last) this.#operands.push(landed);
	}

	/** The values that some steps give. They see `earlier` as the values before them. */
	#valuesOf(steps: readonly Step[], earlier: readonly Term[] = []): Term[] {
		const outer = this.#operands;
		this.#operands = [...earlier];
		for (const step of steps) this.#run(step);
		const values = this.#operands.slice(earlier.length).map((value) => this.#control.here(value));
		this.#operands = outer;
		return values;
	}

	#valueOf(step: Step): Term | undefined {
		const control = this.#control;
		const runPart = (index: number) => () => void this.#valuesOf(step.parts.slice(index, index + 1), this.#operands);
		switch (step.kind) {
			case "sequence":
				return this.#sequence(step);
			case "group":
				return this.#valuesOf(step.parts)[0];
			case "choice":
				return this.#choice(step);
			case "loop":
				return void this.#loop(step);
			case "catch":
				return void control.catch(runPart(0), runPart(1), runPart(2));
			case "finally":
				return void control.finally(runPart(0), runPart(1));
			case "jump":
				return void this.#jump(step);
			case "read":
				return this.#variables.read(step);
			case "write":
				return void this.#write(step);
			case "function":
				return this.#function(step);
			case "call":
				return this.#call(step);
			default:
				return this.#operation(step);
		}
	}

	#sequence(step: Step): Term | undefined {
		if (!step.role && !step.isBlock) {
			for (const part of step.parts) this.#run(part);
			return undefined;
		}
		const values = this.#valuesOf(step.parts);
		const last = step.parts.at(-1);
		const spelling = step.role === "expression" && !step.isBlock && !last?.test ? this.#version.spellingOf(step) : "";
		return spelling ? this.#terms.of(spelling, ...values) : (values.at(-1) ?? this.#terms.nothing);
	}

	#choice(step: Step): Term {
		const terms = this.#terms;
		const tested = this.#last;
		const testOf = (index: number) => {
			if (index === step.parts.length - 1) return terms.true;
			if (!step.test) return terms.truthOf(this.#derived(`case ${index}`, step));
			const holds = terms.truthOf(step.test === "nullish" ? terms.of("nullish", tested) : tested);
			return step.test === "falsy" ? terms.not(holds) : holds;
		};
		const run = (branch: Step) => {
			const values = this.#valuesOf([branch], this.#operands);
			return step.test ? (values.at(-1) ?? tested) : terms.of("branch", ...values);
		};
		return this.#control.choose(step.parts.map((branch, index) => ({ test: testOf(index), run: () => run(branch) })));
	}

	/** A value that the steps do not spell out. The code around it and the values so far decide it. */
	#derived(what: string, step: Step): Term {
		const operands = this.#operands.map((value) => this.#control.here(value));
		return this.#terms.of(`${what} ${this.#version.spellingAround(step)}`, ...operands);
	}

	#loop(step: Step): void {
		const steps = this.#version.runBy(step.parts);
		const written = steps.flatMap((each) => this.#assignedBy(each) ?? lentBy(each) ?? []);
		const acts = (each: Step) => {
			const variable = this.#assignedBy(each) ?? lentBy(each);
			if (!variable && each.owner !== step.owner && this.#version.isLent(each)) return false;
			return variable
				? this.#version.isCell(variable)
				: each.kind === "write" || this.#version.effectOf(each) === "acts";
		};
		const carried = [...new Set(written)].filter((variable) => !this.#version.isCell(variable));
		this.#control.loop(carried, steps.some(acts), () => {
			this.#valuesOf(step.parts, [...this.#operands, this.#control.context]);
		});
	}

	#jump(step: Step): void {
		const value = this.#valuesOf(step.parts).at(-1) ?? this.#terms.nothing;
		if (!step.target) this.#control.act("throw", value);
		this.#control.jump(step.target, value);
	}

	/** The caller's variable that a step reaches through a parameter. */
	#lentAt({ isIndirect, parts: [pointer] }: Step): Variable | undefined {
		return isIndirect && pointer?.variable ? this.#frames.at(-1)?.lent?.get(pointer.variable) : undefined;
	}

	#assignedBy(step: Step): Variable | undefined {
		return step.kind === "write" ? step.variable : step.kind === "store" ? this.#lentAt(step) : undefined;
	}

	#write(step: Step): void {
		const { variable, name } = step;
		const value = this.#valueWrittenBy(step);
		if (variable) this.#variables.assign(variable, value, step.declares);
		else this.#control.act("set", this.#terms.of(`name ${name}`), value);
	}

	#valueWrittenBy(step: Step): Term {
		const { variable, item, name = "" } = step;
		const frame = this.#frames.at(-1);
		const previous = step.parent?.parts[step.index - 1];
		if (frame && step.declares && (variable?.kind === "parameter" || variable?.kind === "receiver")) {
			const position = parametersOf(frame.made).indexOf(variable);
			const fallback = previous?.kind === "choice" ? [this.#last] : [];
			const unknown = this.#terms.of(`parameter ${position} ${name}`, this.#control.context, ...fallback);
			return frame.given?.get(variable) ?? unknown;
		}
		if (step.isEmpty) return this.#terms.nothing;
		if (step.value || previous?.kind === "function") return this.#last;
		if (item !== undefined) return this.#control.here(this.#operators.entryOf(this.#last, String(item)));
		const [whole] = this.#operands;
		if (step.isShorthand && whole !== undefined && whole === this.#returned && this.#operands.length === 2)
			return this.#control.here(this.#operators.entryOf(whole, name));
		return this.#derived(`part ${name}`, step);
	}

	#function(made: Step): Term | undefined {
		const { form, isAsync, isGenerator, isStatic } = made.function ?? {};
		const isMember = form !== "function" && form !== "arrow" && made.name !== undefined;
		const isDeclared = made.parent?.parts[made.index + 1]?.variable?.kind === "function";
		if (this.#version.isOnlyHere(made) && (isMember || isDeclared))
			return isMember ? undefined : this.#terms.of(`name ${made.name}`);
		const flags = [isAsync, isGenerator, isStatic].map(Boolean);
		const code = this.#version.keeps(made) ? this.#variables.closureOf(made) : this.#changedFunction(made);
		const value = this.#terms.of(`function ${flags}`, code);
		return isMember ? void this.#variables.define(`member ${made.name}`, value) : this.#control.make(value);
	}

	#changedFunction(made: Step): Term {
		const context = this.#terms.of("call", this.#control.context);
		const { values, path } = this.#control.state;
		const visible = [...values].flatMap(([key, value]) =>
			typeof key === "number" ? [] : [[key, this.#terms.within(path, value)] as const],
		);
		const run = () => {
			for (const own of implicitIn(made)) this.#control.assign(own, this.#terms.of(own.name, context));
			return this.#outcome(this.#body({ made }));
		};
		return this.#within(context, run, new Map(visible));
	}

	#atStart(value: Step): Term {
		return this.#within(this.#terms.of("start"), () => this.#valuesOf([value])[0] as Term);
	}

	/** Runs code that does not run at this point. */
	#within(context: Term, run: () => Term, values?: Map<Variable, Term>): Term {
		const control = this.#control;
		const definitions = this.#variables.definitions;
		this.#control = new Control(this.#terms, context, values);
		this.#variables.definitions = [];
		const result = run();
		this.#control = control;
		this.#variables.definitions = definitions;
		return result;
	}

	#body(frame: Frame): Term {
		const body = frame.made.parts[0] as Step;
		this.#frames.push(frame);
		const last = this.#valuesOf(body.parts).at(-1);
		this.#frames.pop();
		return this.#control.land(body, (frame.made.function?.isExpression ? last : undefined) ?? this.#terms.nothing);
	}

	#call(call: Step): Term {
		const made = this.#version.expansionOf(call);
		if (made && !this.#frames.some((frame) => frame.made === made && frame.given)) return this.#expand(call, made);
		const operands = call.parts.length > 0 ? this.#valuesOf(call.parts) : this.#operands;
		const effect = this.#version.effectOf(call);
		if (effect !== "acts") {
			const value = this.operations.risk(this.#terms.of("query", this.#control.world, ...operands));
			return effect === "makes" ? this.#control.make(value) : value;
		}
		return this.#control.act(`call ${[call.isNew, call.isOptional, call.name, this.#control.guards]}`, ...operands);
	}

	#expand(call: Step, made: Step): Term {
		const callee = call.parts[0] as Step;
		const [receiver = this.#terms.nothing] = this.#valuesOf(callee.parts);
		const given = new Map(implicitIn(made).map((own) => [own, receiver]));
		const lent = new Map<Variable, Variable>();
		for (const [index, parameter] of parametersOf(made).entries()) {
			const argument = argumentsOf(call)[index] as Step;
			given.set(parameter, this.#valuesOf([argument])[0] ?? this.#terms.nothing);
			const variable = lentBy(argument);
			if (variable) lent.set(parameter, variable);
		}
		for (const own of implicitIn(made))
			this.#control.assign(own, own.kind === "receiver" ? receiver : this.#terms.of("new"));
		const result = this.#body({ made, given, lent });
		for (const parameter of given.keys()) this.#control.state.values.delete(parameter);
		this.#returned = this.#control.here(result);
		return result;
	}

	#operation(step: Step): Term {
		const control = this.#control;
		const [first] = step.parts;
		const lent = this.#lentAt(step);
		if (lent && step.kind === "load") return this.#variables.contentOf(lent);
		const isBare = step.isImplicit && !first;
		// A pattern works on the value that is matched, which its construct works out first.
		if (isBare && step.kind === "compute")
			return this.#terms.of(`match ${step.name}`, control.here(this.#operands[0] ?? this.#terms.nothing));
		const operands = isBare ? [this.#derived("of", step)] : this.#valuesOf(step.parts);
		if (lent) this.#variables.assign(lent, operands.at(-1) as Term);
		const isExpanded = step.kind === "await" && first && this.#version.expansionOf(first)?.function?.isAsync;
		if (lent || isExpanded) return operands.at(-1) ?? this.#terms.nothing;
		return this.operations.apply(step, operands, Boolean(this.#frames.at(-1)?.given));
	}
}
