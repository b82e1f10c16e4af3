// What the steps of one file do, by what their names resolve to.

import { keyOf, type Place } from "../../code/source.ts";
import type { EffectTable } from "../effects/table.ts";
import { type Behaviour, BY_KIND, behaviourOf, behaviourOfSteps, isCallee, type Judge } from "../flow/behaviour.ts";
import { type Effect, strongest } from "../flow/effects.ts";
import { type Flow, flowOf, type Step, stepsAt, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { BuiltInMethods } from "./built-in-methods.ts";
import { Callbacks } from "./callbacks.ts";
import { functionHeldBy, namesItself, variableCalledBy } from "./callees.ts";
import { assigningGettersOf, constructionOf, isFixedMember } from "./classes.ts";
import { Collections } from "./collections.ts";
import { ItemReads } from "./item-reads.ts";
import { Iterables } from "./iterables.ts";
import { LiveImports } from "./live-imports.ts";
import { type Method, queriesAt, queriesNamed } from "./methods.ts";
import { dottedNameOf, FileNames } from "./names.ts";
import { PlainValues } from "./plain-values.ts";
import { methodOf, ProjectMethods } from "./project-methods.ts";
import type { InliningRules, Operation } from "./rules.ts";

/** What a call does. */
interface Summary {
	effect: Effect;
	changesState: boolean;
}

const ANYTHING: Summary = { effect: "acts", changesState: true };

/** How many methods, each called by the last, are looked into. */
const METHOD_DEPTH = 2;

const summaryOf = ({ acts, mayFail, makes, readsState, changesState }: Behaviour): Summary => ({
	effect: acts || mayFail ? "acts" : makes ? "makes" : readsState ? "reads" : "none",
	changesState,
});

const isOperation = ({ kind }: Step) => kind === "compute" || kind === "load";

/** What is known of a file whose code has been edited, and that its code no longer tells or does not tell yet. */
interface Edited {
	/** The names that the file is yet to import, and whose modules assign them. */
	changingImports?: ReadonlySet<string>;
	/** The names that mean a method of the project, though a built-in method has them too. */
	projectMethods?: ReadonlySet<string>;
	/** The code of the objects that may change something as one of their items is read. */
	actingReceivers?: ReadonlySet<string>;
}

export class FileJudge implements Judge {
	readonly projectMethods: ProjectMethods;
	readonly callbacks: Callbacks;
	readonly imports: LiveImports;
	readonly itemReads: ItemReads;
	readonly #flow: Flow;
	readonly #graph: Graph;
	readonly #module: Module;
	readonly #rules: InliningRules;
	readonly #names: FileNames;
	readonly #plain: PlainValues;
	readonly #collections: Collections;
	readonly #iterables: Iterables;
	readonly #builtIns: BuiltInMethods;
	readonly #assigningGetters: ReadonlySet<string | undefined>;
	readonly #ofFunctions = new Map<Step, Summary>();
	/** By each call of a method, or of a function of another module, that has been looked into. */
	readonly #ofCalls = new Map<Step, Summary>();

	constructor(flow: Flow, graph: Graph, module: Module, rules: InliningRules, edited: Edited = {}) {
		this.projectMethods = new ProjectMethods(flow.source, rules, edited.projectMethods);
		this.callbacks = new Callbacks(graph, { flow, module }, rules, this.projectMethods);
		this.imports = new LiveImports(graph, module, rules, edited.changingImports);
		this.#flow = flow;
		this.#graph = graph;
		this.#module = module;
		this.#rules = rules;
		this.#names = new FileNames(flow, graph, module);
		this.#plain = new PlainValues(flow, this.#names, rules);
		this.#collections = new Collections(flow, this.#names, this.#plain, rules.collections);
		this.#iterables = new Iterables(flow, this.#names, this.#plain, rules.iteration);
		this.#builtIns = new BuiltInMethods(flow, rules.builtInTypes, this.#collections, this.#plain);
		this.itemReads = new ItemReads(flow, rules, this.#collections, this.#hookChangesState, edited.actingReceivers);
		this.#assigningGetters = assigningGettersOf(flow);
	}

	effectOf = (step: Step): Effect => {
		const { kind, parts } = step;
		if (kind === "call") return this.#effectOfCall(step);
		if (this.imports.mayChange(step)) return "reads";
		if (this.#iterables.mayAct(step) || this.itemReads.mayAct(step)) return "acts";
		if (kind === "load" && step.name && this.#assigningGetters.has(step.name)) return "acts";
		if (kind === "load" && this.#staysTheSame(step)) return "none";
		if (isOperation(step) && this.#rules.mayMake?.(step, this.#operationOf(step))) return "makes";
		if (kind === "make" && this.#rules.isStatelessLiteral?.(this.#textOf(step))) return "none";
		const previous = step.parent?.parts[step.index - 1];
		// An operator such as `+=` cannot change a plain value in place.
		if (kind === "store" && step.isImplicit && previous?.kind === "read" && this.isPlain(previous))
			return parts.every(this.#plain.has) ? "none" : "reads";
		if (kind !== "compute" && kind !== "choice") return BY_KIND.effectOf(step);
		const operands = kind === "compute" ? parts : previous ? [previous] : [];
		return this.#rules.looksInside(step) && !operands.every(this.#plain.isImmutable) ? "reads" : "none";
	};

	mayFail = (step: Step): boolean => isOperation(step) && Boolean(this.#rules.mayFail?.(step, this.#operationOf(step)));

	keepsState = (call: Step): boolean =>
		call.kind === "call" &&
		(this.#names.callsOneOf(this.#rules.stateless, call) ||
			this.#builtIns.keepsState(call) ||
			(this.#summaryOfCall(call) ?? this.#summaryOfIterating(call))?.changesState === false);

	callThatRuns = (made: Step): Step | undefined => {
		const call = made.function?.form === "generator" ? made.parent?.parent : made.parent;
		if (call?.kind !== "call" || !this.#callbacksOf(call).includes(made) || !this.keepsState(call)) return undefined;
		// The methods of an iterator run their callback later.
		const isEager = this.#iterables.consumedBy(call) || this.#iterables.callsMethod(this.#iteratingMethods, call, true);
		return isEager ? call : undefined;
	};

	ownCollectionChangedBy = (step: Step): Variable | undefined => this.#collections.changedBy(step);

	seesOnlyOwnCollections = (step: Step): boolean =>
		this.#collections.seesOnlyOwn(step, step.kind === "compute" ? (step.name ?? this.#operationOf(step).operator) : "");

	onlyInspects = (read: Step): boolean => {
		const assigned = read.variable && soleAssignmentOf(this.#flow, read.variable)?.value;
		if (!assigned) return false;
		const value = ungrouped(assigned);
		const makes = (step: Step) => this.effectOf(step) === "makes";
		const outermost = stepsIn([value], false).filter(makes);
		if (outermost.every(({ kind }) => kind === "function"))
			return (isCallee(read) || this.callbacks.has(read)) && !outermost.some((made) => namesItself(this.#flow, made));
		// A look into one new object could take out another, unless that was only made on the way to it.
		const isFlat = (made: Step) =>
			made.kind === "make" ? made === value : isOperation(made) || this.#isMakingMethod(made.parts[0]);
		const isInTuple = (made: Step) => made.parent?.isTuple && made !== value;
		const objects = stepsIn([value]).filter(makes);
		const holdsOthers = objects.some(isInTuple) || (value.kind === "make" && objects.length > 1);
		return !holdsOthers && objects.every(isFlat) && this.#collections.isOnlyLookedAt(read);
	};

	isPlain(step: Step): boolean {
		return this.#plain.has(step);
	}

	/** Reads the project's functions that some code calls, and the types that it iterates over. Until then, these may act. */
	async followCalls(root: Step, seen = new Set<Step>(), methodDepth = METHOD_DEPTH): Promise<void> {
		if (seen.has(root)) return;
		seen.add(root);
		await this.#graph.load([this.#module.source.path]);
		await this.#plain.askTypes(this.#graph.view, root);
		const { inspectors, views } = this.#rules.iteration;
		await this.#iterables.askTypes(this.#graph.view, root, [...inspectors, ...views, ...this.#iteratingMethods]);
		await this.#builtIns.askTypes(this.#graph.view, root);
		await this.projectMethods.findIn(this.#graph.view, [root]);
		await this.itemReads.findIn(this.#graph.view, [root]);
		for (const call of stepsIn(root.kind === "function" ? root.parts : [root], false)) {
			if (call.kind !== "call" || call.isNew || call.isImplicit) continue;
			for (const callback of this.#callbacksOf(call)) await this.followCalls(callback, seen, methodDepth);
			const callee = await this.#functionCalledBy(call);
			if (callee) await callee.judge.followCalls(callee.made, seen, methodDepth);
			if (callee && callee.judge !== this) this.#ofCalls.set(call, callee.judge.#summaryOfFunction(callee.made));
			if (!callee && methodDepth > 0 && this.effectOf(call) === "acts") await this.#followMethod(call, methodDepth - 1);
		}
		this.#ofFunctions.delete(root);
	}

	/** The project is searched for the other methods of that name only if the one that the server names changes nothing. */
	async #followMethod(call: Step, depth: number): Promise<void> {
		const { view } = this.#graph;
		const { source } = this.#flow;
		const callee = call.parts[0] as Step;
		const meant = await queriesAt(view, source, callee, this.#rules);
		if (!meant || (await this.#summaryOfMethods(meant, depth)).changesState) return;
		const all = await queriesNamed(view, source, callee.name as string);
		if (all) this.#ofCalls.set(call, await this.#summaryOfMethods([...meant, ...all], depth));
	}

	async #summaryOfMethods(methods: readonly Method[], depth: number): Promise<Summary> {
		const { view, system } = this.#graph;
		const workOut = async ({ flow, made }: Method) => {
			const judge = new FileJudge(flow, this.#graph, await moduleOf(view, system, flow.source), this.#rules);
			await judge.followCalls(made, new Set(), depth);
			return judge.#summaryOfFunction(made);
		};
		const effects: Effect[] = ["reads"];
		for (const method of methods) {
			const key = `method ${depth} ${this.#rules.items?.hooks} ${keyOf({ source: method.flow.source, ...method.made })}`;
			const { effect, changesState } = await view.memo(key, () => workOut(method));
			if (changesState) return ANYTHING;
			effects.push(effect);
		}
		return { effect: strongest(effects), changesState: false };
	}

	/** In a hook, the reads of items are taken to run no hooks in turn, since each of those is judged by itself. */
	#hookChangesState = async (hook: Place): Promise<boolean> => {
		const { view, system } = this.#graph;
		const { items } = this.#rules;
		const flow = await flowOf(view, hook.source);
		const made = flow && stepsAt(flow, hook).findLast(({ kind }) => kind === "function");
		if (!flow || !made || !items) return true;
		const rules = { ...this.#rules, items: { ...items, hooks: [] } };
		const judge = new FileJudge(flow, this.#graph, await moduleOf(view, system, flow.source), rules);
		await judge.followCalls(made);
		const callsHook = (step: Step) => step.kind === "call" && items.hooks.includes(methodOf(step));
		const steps = stepsIn(made.parts, false).filter((step) => !callsHook(step));
		return behaviourOfSteps(steps, judge).changesState;
	};

	async #functionCalledBy(call: Step): Promise<{ judge: FileJudge; made: Step } | undefined> {
		const called = await variableCalledBy(this.#graph, { flow: this.#flow, module: this.#module }, call);
		const made = called && functionHeldBy(called.flow, called.variable);
		if (!called || !made) return undefined;
		const { flow, module } = called;
		return { judge: flow === this.#flow ? this : new FileJudge(flow, this.#graph, module, this.#rules), made };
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
		const literals = parts.filter(({ kind }) => kind === "literal").map((part) => this.#textOf(part));
		return { operator: gaps.join("").trim(), arePlain: parts.map((part) => this.isPlain(part)), literals };
	}

	#textOf({ start, end }: { start: number; end: number }): string {
		return this.#flow.source.text.slice(start, end);
	}

	#staysTheSame(load: Step): boolean {
		const [owner] = load.parts;
		if (owner && !load.isImplicit && this.isPlain(owner)) return true;
		if (this.#collections.givesFixedSize(load)) return true;
		return (
			this.#leadsToImportedCallee(load) || isFixedMember(load) || this.#names.isConstant(load, this.#rules.constants)
		);
	}

	/** The modules on the way to a function, as in `os.path.join`, stay the same as a method does. */
	#leadsToImportedCallee(load: Step): boolean {
		let whole = load;
		while (whole.parent?.kind === "load" && whole.index === 0) whole = whole.parent;
		return isCallee(whole) && this.#names.isListed(this.#rules.repeatable, whole);
	}

	/** Whether an expression is a call of one of the table's `pure` functions. */
	callsOneOf(table: EffectTable, step: Step): boolean {
		return this.#names.callsOneOf(table, step);
	}

	/** Whether an expression names a function of a library's namespace, as `Math.max` does, and no method. */
	ignoresReceiver(step: Step): boolean {
		const isInNamespace = dottedNameOf(step)?.path.length === 1;
		return (
			isInNamespace &&
			[this.#rules.repeatable, this.#rules.making].some((table) => this.#names.isListedExactly(table, step))
		);
	}

	callsHarmlessLibrary(step: Step): boolean {
		return this.callsOneOf(this.#graph.system.effects, step);
	}

	#isMakingMethod(callee: Step | undefined): boolean {
		return callee?.kind === "load" && this.#rules.making.readers.has(callee.name ?? "");
	}

	#effectOfCall(call: Step): Effect {
		const [callee, ...given] = call.parts;
		if (!callee || call.isImplicit) return "acts";
		const summary = this.#summaryOfCall(call);
		if (summary) return summary.effect;
		if (this.projectMethods.has(call)) return "acts";
		const { repeatable, making, collections, iteration } = this.#rules;
		if (given.length === 0 && this.#names.callsExactly(collections.constructors, call)) return "makes";
		if (this.#iterables.onlyGathers(call)) return "makes";
		if (call.isNew) return "acts";
		if (this.#builtIns.onlyReads(call)) return "reads";
		if (this.#iterables.callsMethod(iteration.inspectors, call)) return "reads";
		if (this.#iterables.callsMethod(iteration.views, call)) return "makes";
		const iterating = this.#summaryOfIterating(call);
		if (iterating) return iterating.effect;
		if (this.#names.isListed(repeatable, callee)) return given.every(this.#plain.has) ? "none" : "reads";
		if (callee.kind === "load" && repeatable.readers.has(callee.name ?? ""))
			return [...callee.parts, ...given].every(this.#plain.has) ? "none" : "reads";
		return this.#isMakingMethod(callee) || this.#names.isListed(making, callee) ? "makes" : "acts";
	}

	/** Undefined unless what is called is a function or a class of the project whose code has been read. */
	#summaryOfCall(call: Step): Summary | undefined {
		const [callee] = call.parts;
		const variable = callee?.kind === "read" && !call.isImplicit ? callee.variable : undefined;
		const construction = variable && constructionOf(variable, this.#rules);
		if (construction) {
			const workOut = () => summaryOf({ ...behaviourOfSteps(construction, this), makes: true });
			return this.#remembered(variable.mentions[0] as Step, workOut);
		}
		const own = variable && !call.isNew && functionHeldBy(this.#flow, variable);
		return own ? this.#summaryOfFunction(own) : this.#ofCalls.get(call);
	}

	get #iteratingMethods(): string[] {
		const { searching, collecting } = this.#rules;
		return [...(searching?.readers ?? []), ...(collecting?.readers ?? [])];
	}

	/** The function of this file that a method such as `some` is given, or the generator expression that a call uses up. */
	#callbacksOf(call: Step): Step[] {
		const [, given, ...others] = call.parts;
		if (!given || others.length > 0) return [];
		if (this.#iterables.consumedBy(call)) return given.parts.filter((part) => part.function?.form === "generator");
		if (!this.#iteratingMethods.includes(methodOf(call))) return [];
		const made = given.kind === "read" && given.variable ? functionHeldBy(this.#flow, given.variable) : given;
		return made?.kind === "function" ? [made] : [];
	}

	/** A call that goes through items does what the code does that it runs for each. */
	#summaryOfIterating(call: Step): Summary | undefined {
		if (call.isImplicit || this.projectMethods.has(call)) return undefined;
		const withOwn = (own: Effect, { effect, changesState }: Summary) => ({
			effect: strongest([own, effect]),
			changesState,
		});
		const consumed = this.#iterables.consumedBy(call);
		if (consumed) return withOwn("makes", summaryOf(behaviourOf(consumed, this)));
		const [, given, ...others] = call.parts;
		if (!given || others.length > 0 || !this.#iteratingMethods.includes(methodOf(call))) return undefined;
		const own = this.#rules.searching?.readers.has(methodOf(call)) ? "reads" : "makes";
		if (this.#names.isListed(this.#rules.repeatable, given)) return { effect: own, changesState: false };
		const [callback] = this.#callbacksOf(call);
		return callback && withOwn(own, this.#summaryOfFunction(callback));
	}

	#summaryOfFunction(made: Step): Summary {
		const isLazy = made.function?.isAsync || made.function?.isGenerator;
		return isLazy ? ANYTHING : this.#remembered(made, () => summaryOf(behaviourOf(made.parts, this)));
	}

	#remembered(key: Step, workOut: () => Summary): Summary {
		const known = this.#ofFunctions.get(key);
		if (known) return known;
		// Code that comes to call itself is taken to act.
		this.#ofFunctions.set(key, ANYTHING);
		const summary = workOut();
		this.#ofFunctions.set(key, summary);
		return summary;
	}
}
