// What a call does, by the code that it runs: that of a function, a class or a method of the project, or of a callback.
import { keyOf, type Place } from "../../code/source.ts";
import { type Behaviour, behaviourOf, behaviourOfSteps, type Judge } from "../flow/behaviour.ts";
import { type Effect, strongest } from "../flow/effects.ts";
import { flowOf, type Step, stepsAt, stepsIn } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import { moduleOf } from "../imports/modules.ts";
import { functionHeldBy, type ModuleFlow, variableCalledBy } from "./callees.ts";
import { constructionOf } from "./classes.ts";
import type { Iterables } from "./iterables.ts";
import { type Method, queriesAt, queriesNamed } from "./methods.ts";
import type { FileNames } from "./names.ts";
import { methodOf, type ProjectMethods } from "./project-methods.ts";
import type { InliningRules } from "./rules.ts";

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

const withEffect = (summary: Summary, effect: Effect): Summary => ({
	...summary,
	effect: strongest([summary.effect, effect]),
});

/** The judge of one file, which gets to know more as the server is asked. */
interface AskingJudge extends Judge {
	readonly projectMethods: ProjectMethods;
	readonly summaries: Summaries;
	askTypes(root: Step): Promise<void>;
}

interface JudgedFile extends ModuleFlow {
	graph: Graph;
	rules: InliningRules;
	names: FileNames;
	iterables: Iterables;
	judge: AskingJudge;
	judgeOf(file: ModuleFlow, rules: InliningRules): AskingJudge;
}

/** One search through the calls. Each file has one judge in it, which keeps what the server has said about that file. */
interface Walk {
	seen: Set<Step>;
	byFile: Map<string, Summaries>;
	methodDepth: number;
}

const newWalk = (methodDepth = METHOD_DEPTH): Walk => ({ seen: new Set(), byFile: new Map(), methodDepth });

export class Summaries {
	/** The methods that call a function with each item of their receiver. */
	readonly iteratingMethods: readonly string[];
	readonly #file: JudgedFile;
	readonly #ofFunctions = new Map<Step, Summary>();
	/** By each call of a method, or of a function or a class of another module, that has been looked into. */
	readonly #ofCalls = new Map<Step, Summary>();

	constructor(file: JudgedFile) {
		const { searching, collecting } = file.rules;
		this.iteratingMethods = [...(searching?.readers ?? []), ...(collecting?.readers ?? [])];
		this.#file = file;
	}

	/** Undefined unless what is called is a function or a class of the project whose code has been read. */
	ofCall(call: Step): Summary | undefined {
		const { flow, rules } = this.#file;
		const [callee] = call.parts;
		const variable = callee?.kind === "read" && !call.isImplicit ? callee.variable : undefined;
		const construction = variable && constructionOf(variable, rules);
		if (construction) return this.#remembered(variable.mentions[0] as Step, () => this.#ofConstruction(construction));
		const own = variable && !call.isNew && functionHeldBy(flow, variable);
		return own ? this.#ofFunction(own) : this.#ofCalls.get(call);
	}

	/** A call that goes through items does what the code does that it runs for each. */
	ofIterating(call: Step): Summary | undefined {
		const { judge, iterables, rules, names } = this.#file;
		if (call.isImplicit || judge.projectMethods.has(call)) return undefined;
		const consumed = iterables.consumedBy(call);
		if (consumed) return withEffect(summaryOf(behaviourOf(consumed, judge)), "makes");
		const [, given, ...others] = call.parts;
		if (!given || others.length > 0 || !this.iteratingMethods.includes(methodOf(call))) return undefined;
		const effect = rules.searching?.readers.has(methodOf(call)) ? "reads" : "makes";
		if (names.isListed(rules.repeatable, given)) return { effect, changesState: false };
		const callback = this.callbackOf(call);
		return callback && withEffect(this.#ofFunction(callback), effect);
	}

	/** The function of this file that a method such as `some` is given, or the generator expression that a call uses up. */
	callbackOf(call: Step): Step | undefined {
		const { flow, iterables } = this.#file;
		const [, given, ...others] = call.parts;
		if (!given || others.length > 0) return undefined;
		if (iterables.consumedBy(call)) return given.parts.find((part) => part.function?.form === "generator");
		if (!this.iteratingMethods.includes(methodOf(call))) return undefined;
		const made = given.kind === "read" && given.variable ? functionHeldBy(flow, given.variable) : given;
		return made?.kind === "function" ? made : undefined;
	}

	/** Reads the project's code that some code calls, and the types that all of it works on. Until then, those calls may act. */
	async follow(root: Step, walk = newWalk()): Promise<void> {
		if (walk.seen.has(root)) return;
		walk.seen.add(root);
		await this.#file.judge.askTypes(root);
		const steps = stepsIn(root.kind === "function" ? root.parts : [root], false);
		for (const step of steps) if (step.kind === "call" && !step.isImplicit) await this.#followCall(step, walk);
		this.#ofFunctions.delete(root);
	}

	/** In a hook, the reads of items are taken to run no hooks in turn, since each of those is judged by itself. */
	async changesStateAsHook(hook: Place): Promise<boolean> {
		const { graph, rules } = this.#file;
		const { items } = rules;
		const flow = await flowOf(graph.view, hook.source);
		const made = flow && stepsAt(flow, hook).findLast(({ kind }) => kind === "function");
		if (!flow || !made || !items) return true;
		const module = await moduleOf(graph.view, graph.system, flow.source);
		const judge = this.#file.judgeOf({ flow, module }, { ...rules, items: { ...items, hooks: [] } });
		await judge.summaries.follow(made);
		const steps = stepsIn(made.parts, false).filter((step) => !items.hooks.includes(methodOf(step)));
		return behaviourOfSteps(steps, judge).changesState;
	}

	async #followCall(call: Step, walk: Walk): Promise<void> {
		const { graph, rules, judge } = this.#file;
		const callback = this.callbackOf(call);
		if (callback) await this.follow(callback, walk);
		const called = await variableCalledBy(graph, this.#file, call);
		const construction = called && constructionOf(called.variable, rules);
		const made = called && !call.isNew ? functionHeldBy(called.flow, called.variable) : undefined;
		if (called && construction) {
			const home = this.#summariesOf(called, walk);
			for (const { owner } of construction) await home.follow(owner, walk);
			home.#ofFunctions.delete(called.variable.mentions[0] as Step);
			this.#ofCalls.set(call, home.#ofConstruction(construction));
		} else if (called && made) {
			const home = this.#summariesOf(called, walk);
			await home.follow(made, walk);
			if (home !== this) this.#ofCalls.set(call, home.#ofFunction(made));
		} else if (!call.isNew && walk.methodDepth > 0 && judge.effectOf(call) === "acts") {
			await this.#followMethod(call, walk.methodDepth - 1);
		}
	}

	#summariesOf(file: ModuleFlow, { byFile }: Walk): Summaries {
		const { flow, rules, judgeOf } = this.#file;
		byFile.set(flow.source.path, this);
		const summaries = byFile.get(file.flow.source.path) ?? judgeOf(file, rules).summaries;
		byFile.set(file.flow.source.path, summaries);
		return summaries;
	}

	/** The project is searched for the other methods of that name only if the one that the server names changes nothing. */
	async #followMethod(call: Step, depth: number): Promise<void> {
		const { graph, flow, rules } = this.#file;
		const callee = call.parts[0] as Step;
		const meant = await queriesAt(graph.view, flow.source, callee, rules);
		if (!meant || (await this.#ofMethods(meant, depth)).changesState) return;
		const all = await queriesNamed(graph.view, flow.source, callee.name as string);
		if (all) this.#ofCalls.set(call, await this.#ofMethods([...meant, ...all], depth));
	}

	async #ofMethods(methods: readonly Method[], depth: number): Promise<Summary> {
		const { graph, rules, judgeOf } = this.#file;
		const workOut = async ({ flow, made }: Method) => {
			const module = await moduleOf(graph.view, graph.system, flow.source);
			const { summaries } = judgeOf({ flow, module }, rules);
			await summaries.follow(made, newWalk(depth));
			return summaries.#ofFunction(made);
		};
		const effects: Effect[] = ["reads"];
		for (const method of methods) {
			const place = keyOf({ source: method.flow.source, ...method.made });
			const key = `method ${depth} ${rules.items?.hooks} ${place}`;
			const { effect, changesState } = await graph.view.memo(key, () => workOut(method));
			if (changesState) return ANYTHING;
			effects.push(effect);
		}
		return { effect: strongest(effects), changesState: false };
	}

	#ofConstruction(steps: readonly Step[]): Summary {
		return summaryOf({ ...behaviourOfSteps(steps, this.#file.judge), makes: true });
	}

	#ofFunction(made: Step): Summary {
		const isLazy = made.function?.isAsync || made.function?.isGenerator;
		return isLazy ? ANYTHING : this.#remembered(made, () => summaryOf(behaviourOf(made.parts, this.#file.judge)));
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
