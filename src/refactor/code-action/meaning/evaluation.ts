// Runs a file's steps on symbolic values. Two versions whose runs give the same term do the same.
//
//     const n = a + 1; f(n);   and   f(a + 1);   both give   call(start, f, +(a, 1))
//
// Variables leave no trace in a term, and a function that only one version calls is run in the place of its call.

import { expressionAt, type Step, stepsIn, ungrouped, type Variable } from "../../flow/flow.ts";
import { Control } from "./control.ts";
import type { Operators } from "./operators.ts";
import type { Term, Terms } from "./terms.ts";
import { argumentsOf, capturedBy, isMethodLookup, lentBy, parametersOf, type Version } from "./version.ts";

/** A function whose body is running. */
interface Frame {
	made: Step;
	/** Undefined unless it runs in the place of a call. */
	given?: Map<Variable, Term>;
	/** The caller's variables that its parameters point to. */
	lent?: Map<Variable, Variable>;
}

/** The operators that throw for some operands. */
const PARTIAL_OPERATORS = ["/", "%", "in", "instanceof", "cast"];

export class Evaluation {
	/** The operations that may throw, each with the condition under which it runs. */
	readonly risks = new Map<Term, Term>();
	/** The same, with those that are of a kind that may throw and are known not to. */
	readonly attempts = new Map<Term, Term>();
	readonly #version: Version;
	readonly #operators: Operators;
	readonly #terms: Terms;
	/** What the imported names stand for. */
	readonly #imports: ReadonlyMap<string, string>;
	#control: Control;
	#frames: Frame[] = [];
	/** The values so far within the innermost statement, expression or operation. */
	#operands: Term[] = [];
	/** The values of what is known by its name: methods, and variables that are used above their declarations. */
	#definitions: Term[] = [];
	readonly #knownByName = new Set<Variable>();
	/** What the last expanded call gave. No other code has had a chance to change it. */
	#returned: Term | undefined;

	constructor(version: Version, operators: Operators, imports: ReadonlyMap<string, string>) {
		this.#version = version;
		this.#operators = operators;
		this.#terms = operators.terms;
		this.#imports = imports;
		this.#control = new Control(this.#terms, this.#terms.of("start"));
	}

	/** What the file does and defines. */
	meaning(): Term {
		this.#run(this.#version.flow.root);
		return this.#outcome(this.#terms.nothing);
	}

	#outcome(result: Term): Term {
		const value = this.#control.land(undefined, result);
		return this.#terms.of("outcome", this.#control.world, value, ...this.#definitions.sort((a, b) => a - b));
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
				return this.#read(step);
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

	#read({ variable, name = "", mayBeShared }: Step): Term {
		if (variable) return this.#contentOf(variable);
		const global = this.#terms.of(`name ${name}`);
		return mayBeShared ? this.#terms.of("content", this.#control.world, global) : global;
	}

	#contentOf(variable: Variable): Term {
		const binding = this.#bindingOf(variable);
		return this.#version.isCell(variable) ? this.#terms.of("content", this.#control.world, binding) : binding;
	}

	/** The value of a variable or, for a cell, the place that holds it. */
	#bindingOf(variable: Variable): Term {
		const value = this.#control.state.values.get(variable);
		if (value !== undefined) return this.#control.here(value);
		const constant = this.#isOutermost(variable) && this.#ownConstant(variable);
		if (constant) return this.#within(this.#terms.of("start"), () => this.#valuesOf([constant])[0] as Term);
		this.#knownByName.add(variable);
		const imported = variable.kind === "import" && this.#imports.get(variable.name);
		return this.#terms.of(imported ? `import ${imported}` : `name ${variable.name}`);
	}

	#isOutermost({ isTopLevel, isHoisted }: Variable): boolean {
		return Boolean(isTopLevel || isHoisted);
	}

	/** The value of a constant that the other version lacks. */
	#ownConstant(variable: Variable): Step | undefined {
		const { flow } = this.#version;
		const [write, second] = variable.mentions.filter(({ kind }) => kind === "write");
		if (!write?.value || second || !this.#version.hasMoreOf(variable) || !flow.variables.includes(variable))
			return undefined;
		const value = expressionAt(flow, write.value);
		return value && !stepsIn([value]).some((step) => step.variable === variable) ? value : undefined;
	}

	#write(step: Step): void {
		const { variable, name } = step;
		const value = this.#valueWrittenBy(step);
		if (variable) this.#assign(variable, value, step.declares);
		else this.#control.act("set", this.#terms.of(`name ${name}`), value);
	}

	#assign(variable: Variable, value: Term, declares = false): void {
		const control = this.#control;
		const isShared = this.#isOutermost(variable) && !this.#version.hasMoreOf(variable);
		const isNamed = isShared || this.#knownByName.has(variable);
		if (this.#version.isCell(variable)) {
			if (declares && !isNamed) control.assign(variable, control.make(this.#terms.of(`cell ${variable.name}`)));
			control.act("set", this.#bindingOf(variable), value);
			return;
		}
		if (isNamed) this.#define(variable.name, value);
		if (!isShared || !declares) control.assign(variable, value);
	}

	#define(name: string, value: Term): void {
		this.#definitions.push(this.#terms.of(`define ${name}`, this.#control.state.path, value));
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
		const code = this.#version.keeps(made) ? this.#keptFunction(made) : this.#changedFunction(made);
		const value = this.#terms.of(`function ${flags}`, code);
		return isMember ? void this.#define(`member ${made.name}`, value) : this.#control.make(value);
	}

	/** The same text means the same if the names that it takes from outside do. */
	#keptFunction(made: Step): Term {
		const captured = capturedBy(made).flatMap(({ variable }) => {
			const binding = this.#bindingOf(variable as Variable);
			return binding === this.#terms.of(`name ${variable?.name}`) ? [] : binding;
		});
		return this.#terms.of(this.#version.textOf(made), ...captured);
	}

	#changedFunction(made: Step): Term {
		const context = this.#terms.of("call", this.#control.context);
		const { values, path } = this.#control.state;
		const visible = [...values].flatMap(([key, value]) =>
			typeof key === "number" ? [] : [[key, this.#terms.within(path, value)] as const],
		);
		const run = () => {
			for (const own of this.#implicitIn(made)) this.#control.assign(own, this.#terms.of(own.name, context));
			return this.#outcome(this.#body({ made }));
		};
		return this.#within(context, run, new Map(visible));
	}

	/** The variables that a function has without declaring them, such as `this`. */
	#implicitIn(made: Step): Variable[] {
		const isOwn = ({ kind, scope }: Variable) =>
			(kind === "receiver" || kind === "implicit") && scope.start === made.start && scope.end === made.end;
		return [...new Set(stepsIn([made]).flatMap(({ variable }) => variable ?? []))].filter(isOwn);
	}

	/** Runs code that does not run at this point. */
	#within(context: Term, run: () => Term, values?: Map<Variable, Term>): Term {
		const control = this.#control;
		const definitions = this.#definitions;
		this.#control = new Control(this.#terms, context, values);
		this.#definitions = [];
		const result = run();
		this.#control = control;
		this.#definitions = definitions;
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
			const value = this.#risk(this.#terms.of("query", this.#control.world, ...operands));
			return effect === "makes" ? this.#control.make(value) : value;
		}
		return this.#control.act(`call ${[call.isNew, call.isOptional, call.name, this.#control.guards]}`, ...operands);
	}

	#expand(call: Step, made: Step): Term {
		const callee = call.parts[0] as Step;
		const [receiver = this.#terms.nothing] = this.#valuesOf(callee.parts);
		const given = new Map(this.#implicitIn(made).map((own) => [own, receiver]));
		const lent = new Map<Variable, Variable>();
		for (const [index, parameter] of parametersOf(made).entries()) {
			const argument = argumentsOf(call)[index] as Step;
			given.set(parameter, this.#valuesOf([argument])[0] ?? this.#terms.nothing);
			const variable = lentBy(argument);
			if (variable) lent.set(parameter, variable);
		}
		for (const own of this.#implicitIn(made))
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
		if (lent && step.kind === "load") return this.#contentOf(lent);
		const isBare = step.isImplicit && !first;
		// A pattern works on the value that is matched, which its construct works out first.
		if (isBare && step.kind === "compute")
			return this.#terms.of(`match ${step.name}`, control.here(this.#operands[0] ?? this.#terms.nothing));
		const operands = isBare ? [this.#derived("of", step)] : this.#valuesOf(step.parts);
		if (lent) this.#assign(lent, operands.at(-1) as Term);
		const isExpanded = step.kind === "await" && first && this.#version.expansionOf(first)?.function?.isAsync;
		if (lent || isExpanded) return operands.at(-1) ?? this.#terms.nothing;
		const name = step.name ?? (isBare ? "" : this.#version.spellingOf(step));
		switch (step.kind) {
			case "literal":
				if (step.pieces) return this.#operators.compute("", [], step);
				return this.#operators.literal(this.#version.textOf(step));
			case "compute": {
				const value = this.#operators.compute(name, operands, step);
				const isByConstant = step.parts[1]?.kind === "literal";
				return PARTIAL_OPERATORS.includes(name) && !isByConstant ? this.#risk(value) : value;
			}
			case "load":
				return this.#load(step, name, operands);
			case "make":
				return this.#make(step, name, operands);
			case "class":
				return this.#terms.of(`class ${name}`, ...operands);
			case "defer":
				return control.act(`defer ${name} ${Boolean(this.#frames.at(-1)?.given)}`, ...operands);
			default:
				return control.act(`${step.kind} ${this.#version.spellingAround(step)} ${control.guards}`, ...operands);
		}
	}

	#load(step: Step, name: string, operands: readonly Term[]): Term {
		const owner = step.parts[0] && ungrouped(step.parts[0]).variable;
		const imported = owner?.kind === "import" ? this.#imports.get(owner.name) : undefined;
		if (imported?.endsWith(" *") && step.name) return this.#terms.of(`import ${imported.slice(0, -1)}${name}`);
		const operator = `load ${name} ${Boolean(step.isOptional)}`;
		if (isMethodLookup(step)) return this.#terms.of(operator, ...operands);
		const value = this.#terms.of(operator, this.#control.world, ...operands);
		return this.#risk(value, step.isImplicit || step.isOptional || owner?.kind === "receiver");
	}

	#make(step: Step, name: string, operands: readonly Term[]): Term {
		const keys = step.parts.map((part, index) => (step.isTuple ? String(index) : part.isShorthand && part.name));
		const contents = this.#terms.of(step.isTuple ? "tuple" : `make ${name}`, ...operands);
		const value = step.isTuple ? contents : this.#control.make(contents);
		if (!keys.every(Boolean) || keys.length !== operands.length) return value;
		return this.#operators.record(value, new Map(operands.map((operand, index) => [String(keys[index]), operand])));
	}

	#risk(value: Term, isSafe = false): Term {
		const key = this.#terms.of(`guards ${this.#control.guards}`, value);
		for (const paths of isSafe ? [this.attempts] : [this.attempts, this.risks])
			paths.set(key, this.#terms.or(paths.get(key) ?? this.#terms.false, this.#control.state.path));
		return value;
	}
}
