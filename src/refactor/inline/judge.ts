// What the steps of one file do, by what their names resolve to.

import type { Place } from "../../code/source.ts";
import type { EffectTable } from "../effects/table.ts";
import { BY_KIND, isCallee, type Judge } from "../flow/behaviour.ts";
import type { Effect } from "../flow/effects.ts";
import { type Flow, type Step, stepsIn, ungrouped, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { BuiltInMethods } from "./built-in-methods.ts";
import { Callbacks } from "./callbacks.ts";
import { type ModuleFlow, namesItself } from "./callees.ts";
import { assigningGettersOf, isFixedMember } from "./classes.ts";
import { Collections } from "./collections.ts";
import { ItemReads } from "./item-reads.ts";
import { Iterables } from "./iterables.ts";
import { LiveImports } from "./live-imports.ts";
import { dottedNameOf, FileNames } from "./names.ts";
import { PlainValues } from "./plain-values.ts";
import { methodOf, ProjectMethods } from "./project-methods.ts";
import type { InliningRules, Operation } from "./rules.ts";
import { Summaries } from "./summaries.ts";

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
	readonly summaries: Summaries;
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
		const judgeOf = (file: ModuleFlow, itsRules: InliningRules) =>
			new FileJudge(file.flow, graph, file.module, itsRules);
		const parts = { names: this.#names, iterables: this.#iterables, judge: this };
		this.summaries = new Summaries({ flow, module, graph, rules, judgeOf, ...parts });
		const judgeHook = (hook: Place) => this.summaries.changesStateAsHook(hook);
		this.itemReads = new ItemReads(flow, rules, this.#collections, judgeHook, edited.actingReceivers);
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
			(this.summaries.ofCall(call) ?? this.summaries.ofIterating(call))?.changesState === false);

	callThatRuns = (made: Step): Step | undefined => {
		const call = made.function?.form === "generator" ? made.parent?.parent : made.parent;
		if (call?.kind !== "call" || this.summaries.callbackOf(call) !== made || !this.keepsState(call)) return undefined;
		// The methods of an iterator run their callback later.
		const isEager =
			this.#iterables.consumedBy(call) || this.#iterables.callsMethod(this.summaries.iteratingMethods, call, true);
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

	/** Asks the server about some code, where the code itself does not tell what it works on. */
	async askTypes(root: Step): Promise<void> {
		const { view } = this.#graph;
		const { inspectors, views } = this.#rules.iteration;
		await this.#graph.load([this.#module.source.path]);
		await this.#plain.askTypes(view, root);
		await this.#iterables.askTypes(view, root, [...inspectors, ...views, ...this.summaries.iteratingMethods]);
		await this.#builtIns.askTypes(view, root);
		await this.projectMethods.findIn(view, [root]);
		await this.itemReads.findIn(view, [root]);
	}

	mayBePromise(given: Step): boolean {
		const step = ungrouped(given);
		if (step.kind !== "call")
			return !["literal", "make", "compute", "await", "function"].includes(step.kind) && !this.isPlain(step);
		// A method that only reads may still give an item of its receiver, as `find` does.
		const { repeatable, making, collecting } = this.#rules;
		const givesNoItem = (table: EffectTable | undefined) =>
			table !== undefined && (table.readers.has(methodOf(step)) || this.#names.callsOneOf(table, step));
		return this.effectOf(step) === "acts" || ![repeatable, making, collecting].some(givesNoItem);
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
		return dottedNameOf(step)?.path.length === 1 && this.#names.isListed(this.#rules.constants, step);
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
		const summary = this.summaries.ofCall(call);
		if (summary) return summary.effect;
		if (this.projectMethods.has(call)) return "acts";
		const { repeatable, making, collections, iteration } = this.#rules;
		if (given.length === 0 && this.#names.callsExactly(collections.constructors, call)) return "makes";
		if (this.#iterables.onlyGathers(call)) return "makes";
		if (call.isNew) return "acts";
		if (this.#builtIns.onlyReads(call)) return "reads";
		if (this.#iterables.callsMethod(iteration.inspectors, call)) return "reads";
		if (this.#iterables.callsMethod(iteration.views, call)) return "makes";
		const iterating = this.summaries.ofIterating(call);
		if (iterating) return iterating.effect;
		if (this.#names.isListed(repeatable, callee)) return given.every(this.#plain.has) ? "none" : "reads";
		if (callee.kind === "load" && repeatable.readers.has(callee.name ?? ""))
			return [...callee.parts, ...given].every(this.#plain.has) ? "none" : "reads";
		return this.#isMakingMethod(callee) || this.#names.isListed(making, callee) ? "makes" : "acts";
	}
}
