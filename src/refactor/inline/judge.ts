// What the steps of one file do, by what their names resolve to.
import { resolve, statementsAt } from "../effects/resolution.ts";
import type { EffectTable } from "../effects/table.ts";
import { type Effect, strongest } from "../flow/effects.ts";
import { type Flow, flowOf, type Step, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import {
	type Behaviour,
	BY_KIND,
	behaviourOf,
	behaviourOfSteps,
	isCallee,
	isReassigned,
	type Judge,
	soleAssignmentOf,
} from "../flow/substitution.ts";
import type { Graph, Origin } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { constructionOf, isFixedMember } from "./classes.ts";
import type { InliningRules, Operation } from "./rules.ts";

/** The read that a chain of members begins with, and those members. */
function dottedNameOf(step: Step): { root: Step; path: string[] } | undefined {
	if (step.kind === "read") return { root: step, path: [] };
	const owner = step.kind === "load" && step.name && step.parts[0] && dottedNameOf(step.parts[0]);
	return owner ? { root: owner.root, path: [...owner.path, step.name as string] } : undefined;
}

const isOperation = ({ kind }: Step) => kind === "compute" || kind === "load";

/** The function that a variable always holds. */
export function functionHeldBy(flow: Flow, variable: Variable): Step | undefined {
	if (isReassigned(variable)) return undefined;
	const write = variable.mentions.find(({ kind }) => kind === "write");
	const made = variable.kind === "function" ? write?.parent?.parts[0] : soleAssignmentOf(flow, variable)?.value;
	// Defaults and annotations that run where the function is declared come before it.
	const value = made?.kind === "make" && variable.kind === "function" ? made.parts.at(-1) : made;
	return value?.kind === "function" ? value : undefined;
}

export class FileJudge implements Judge {
	readonly #flow: Flow;
	readonly #graph: Graph;
	readonly #module: Module;
	readonly #rules: InliningRules;
	readonly #ofFunctions = new Map<Step, Effect>();
	/** By each call of a function of another module that has been looked into. */
	readonly #ofImportedCalls = new Map<Step, Effect>();

	constructor(flow: Flow, graph: Graph, module: Module, rules: InliningRules) {
		this.#flow = flow;
		this.#graph = graph;
		this.#module = module;
		this.#rules = rules;
	}

	effectOf = (step: Step): Effect => {
		const { kind, parts } = step;
		if (kind === "call") return this.#ofImportedCalls.get(step) ?? this.#effectOfCall(step);
		if (kind === "load" && this.#leadsToImportedCallee(step)) return "none";
		if (kind === "load" && (isFixedMember(step) || this.#isDeclarationOfModule(step))) return "none";
		if (isOperation(step) && this.#rules.mayMake?.(step, this.#operationOf(step))) return "makes";
		if (kind === "make" && this.#rules.isStatelessLiteral?.(this.#textOf(step))) return "none";
		if (kind !== "compute" && kind !== "choice") return BY_KIND.effectOf(step);
		const tested = step.parent?.parts[step.index - 1];
		const operands = kind === "compute" ? parts : tested ? [tested] : [];
		return this.#rules.looksInside(step) && !operands.every((each) => this.isPlain(each)) ? "reads" : "none";
	};

	mayFail = (step: Step): boolean => isOperation(step) && Boolean(this.#rules.mayFail?.(step, this.#operationOf(step)));

	onlyInspects = (read: Step): boolean => {
		const value = read.variable && soleAssignmentOf(this.#flow, read.variable)?.value;
		if (!value) return false;
		const makes = (step: Step) => this.effectOf(step) === "makes";
		if (
			stepsIn([value], false)
				.filter(makes)
				.every(({ kind }) => kind === "function")
		)
			return isCallee(read);
		const objects = stepsIn([value]).filter(makes);
		if (objects.length > 1 || objects[0] !== ungrouped(value)) return false;
		const { parent, index } = read;
		if (parent?.kind === "load" && index === 0)
			return parent.name === undefined ? !isCallee(parent) : this.#rules.inspectors.includes(parent.name);
		// It is searched or iterated.
		return /\s(in|of)\s+$/.test(this.#flow.source.text.slice(Math.max(0, read.start - 8), read.start));
	};

	/** Whether an expression is known to give a value that cannot change and is not absent, such as a number. */
	isPlain(step: Step, seen: readonly Variable[] = []): boolean {
		const { kind, variable, parts, isNull } = ungrouped(step);
		if (kind === "literal") return !isNull;
		if (kind === "compute") return parts.every((part) => this.isPlain(part, seen));
		if (kind !== "read" || !variable || seen.includes(variable)) return false;
		const { annotation, declaration } = variable;
		const isOptional = this.#flow.source.text[declaration.end] === "?";
		if (annotation) return !isOptional && this.#rules.plainTypes.includes(this.#textOf(annotation));
		const value = soleAssignmentOf(this.#flow, variable)?.value;
		return value !== undefined && this.isPlain(value, [...seen, variable]);
	}

	/** Reads the project's functions that some code calls, in whichever module. Until then, those of others act. */
	async followCalls(root: Step, seen = new Set<Step>()): Promise<void> {
		if (seen.has(root)) return;
		seen.add(root);
		await this.#graph.load([this.#module.source.path]);
		for (const call of stepsIn(root.kind === "function" ? root.parts : [root], false)) {
			if (call.kind !== "call" || call.isNew || call.isImplicit) continue;
			const callee = await this.#functionCalledBy(call);
			if (!callee) continue;
			await callee.judge.followCalls(callee.made, seen);
			if (callee.judge !== this) this.#ofImportedCalls.set(call, callee.judge.#effectOfFunction(callee.made));
		}
		this.#ofFunctions.delete(root);
	}

	async #functionCalledBy({ parts: [callee] }: Step): Promise<{ judge: FileJudge; made: Step } | undefined> {
		const dotted = callee && dottedNameOf(callee);
		const variable = dotted?.root.variable;
		if (!dotted || !variable) return undefined;
		const own = dotted.path.length === 0 && functionHeldBy(this.#flow, variable);
		if (own) return { judge: this, made: own };
		if (variable.kind !== "import" || !variable.isTopLevel) return undefined;
		const [origin, ...others] = resolve(this.#graph, this.#module, { name: variable.name, path: dotted.path });
		if (origin?.kind !== "project" || origin.members.length > 0 || others.length > 0) return undefined;
		const flow = await flowOf(this.#graph.view, origin.module.source);
		const held = flow?.variables.find(({ name, isTopLevel }) => isTopLevel && name === origin.name);
		const made = flow?.unread.length === 0 && held && functionHeldBy(flow, held);
		return made ? { judge: new FileJudge(flow, this.#graph, origin.module, this.#rules), made } : undefined;
	}

	mayBePromise(step: Step): boolean {
		const { kind, parts } = ungrouped(step);
		if (kind === "call") return parts[0]?.kind !== "load" || this.effectOf(ungrouped(step)) === "acts";
		return !["literal", "make", "compute", "await", "function"].includes(kind) && !this.isPlain(step);
	}

	#operationOf({ parts, end }: Step): Operation {
		// The parts of a slice are those of a step of its own.
		const operands = parts.flatMap((part) => (part.role || part.parts.length === 0 ? part : part.parts));
		const gaps = operands.map((part, index) =>
			this.#textOf({ start: part.end, end: operands[index + 1]?.start ?? end }),
		);
		return { operator: gaps.join("").trim(), arePlain: parts.map((part) => this.isPlain(part)) };
	}

	#textOf({ start, end }: { start: number; end: number }): string {
		return this.#flow.source.text.slice(start, end);
	}

	/** The modules on the way to a function, as in `os.path.join`, stay the same as a method does. */
	#leadsToImportedCallee(load: Step): boolean {
		let whole = load;
		while (whole.parent?.kind === "load" && whole.index === 0) whole = whole.parent;
		const dotted = isCallee(whole) ? dottedNameOf(whole) : undefined;
		return dotted !== undefined && this.#isListed(this.#rules.repeatable, dotted.root, dotted.path);
	}

	/** A class or a function of one of the project's modules stays the same, as it does when it is imported by name. */
	#isDeclarationOfModule(load: Step): boolean {
		const dotted = dottedNameOf(load);
		const variable = dotted?.root.variable;
		if (!dotted || variable?.kind !== "import" || !variable.isTopLevel) return false;
		return resolve(this.#graph, this.#module, { name: variable.name, path: dotted.path }).every(
			(origin) => origin.kind === "project" && origin.members.length === 0 && isDeclaredOnce(origin),
		);
	}

	/** Whether an expression is a call of one of the table's `pure` functions. */
	callsOneOf(table: EffectTable, step: Step): boolean {
		const { kind, parts } = ungrouped(step);
		const dotted = kind === "call" && parts[0] ? dottedNameOf(parts[0]) : undefined;
		return dotted !== undefined && this.#isListed(table, dotted.root, dotted.path);
	}

	callsHarmlessLibrary(step: Step): boolean {
		return this.callsOneOf(this.#graph.system.effects, step);
	}

	#isListed(table: EffectTable, { name = "", variable }: Step, path: string[]): boolean {
		if (variable && !variable.isTopLevel) return false;
		const resolutions = resolve(this.#graph, this.#module, { name, path });
		return resolutions.every((each) => each.kind === "library" && table.has("pure", each));
	}

	#effectOfCall({ parts: [callee, ...given], isNew, isImplicit }: Step): Effect {
		if (!callee || isImplicit) return "acts";
		const construction = callee.variable && constructionOf(callee.variable, this.#rules);
		if (construction) return this.#effectOfConstruction(callee.variable as Variable, construction);
		if (isNew) return "acts";
		const iterating = this.#effectOfIterating(callee, given);
		if (iterating) return iterating;
		const dotted = dottedNameOf(callee);
		if (dotted && this.#isListed(this.#rules.repeatable, dotted.root, dotted.path))
			return given.every((each) => this.isPlain(each)) ? "none" : "reads";
		if (callee.kind === "load" && this.#rules.repeatable.readers.has(callee.name ?? ""))
			return [...callee.parts, ...given].every((each) => this.isPlain(each)) ? "none" : "reads";
		const { making } = this.#rules;
		const isMaking = callee.kind === "load" && making.readers.has(callee.name ?? "");
		if (isMaking || (dotted && this.#isListed(making, dotted.root, dotted.path))) return "makes";
		const own = callee.kind === "read" && callee.variable && functionHeldBy(this.#flow, callee.variable);
		return own ? this.#effectOfFunction(own) : "acts";
	}

	/** A method such as `some` does what the function does that is written as its argument. */
	#effectOfIterating({ kind, name = "" }: Step, [callback, ...others]: Step[]): Effect | undefined {
		if (kind !== "load" || callback?.kind !== "function" || others.length > 0) return undefined;
		const { searching, collecting } = this.#rules;
		const own = searching?.readers.has(name) ? "reads" : collecting?.readers.has(name) ? "makes" : undefined;
		return own && strongest([own, this.#effectOfFunction(callback)]);
	}

	#effectOfConstruction({ mentions }: Variable, steps: Step[]): Effect {
		const key = mentions[0] as Step;
		return this.#remembered(key, () => strongest(["makes", effectOfBehaviour(behaviourOfSteps(steps, this))]));
	}

	#effectOfFunction(made: Step): Effect {
		const isLazy = made.function?.isAsync || made.function?.isGenerator;
		return isLazy ? "acts" : this.#remembered(made, () => effectOfBehaviour(behaviourOf(made.parts, this)));
	}

	#remembered(key: Step, workOut: () => Effect): Effect {
		const known = this.#ofFunctions.get(key);
		if (known) return known;
		// Code that comes to call itself is taken to act.
		this.#ofFunctions.set(key, "acts");
		const effect = workOut();
		this.#ofFunctions.set(key, effect);
		return effect;
	}
}

function effectOfBehaviour({ acts, mayFail, makes, readsState }: Behaviour): Effect {
	return acts || mayFail ? "acts" : makes ? "makes" : readsState ? "reads" : "none";
}

function isDeclaredOnce(origin: Origin): boolean {
	const [statement, ...others] = statementsAt(origin);
	return others.length === 0 && Boolean(statement?.isDefinition);
}
