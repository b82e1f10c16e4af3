// Only what calls a function and never compares it may get another: a listener has to stay the same to be removed.
import type { Span } from "../../../text/lines.ts";
import { wordsOf } from "../../../text/words.ts";
import { sitesAt } from "../../code/sites.ts";
import { isCallee, isReassigned, writesOf } from "../flow/behaviour.ts";
import { type Flow, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import { functionHeldBy, type ModuleFlow, variableCalledBy } from "./callees.ts";
import { constructorOf } from "./classes.ts";
import { ProjectMethods } from "./project-methods.ts";
import type { InliningRules } from "./rules.ts";
import { isOnlyCounted } from "./whole-function.ts";

export class Callbacks {
	readonly #graph: Graph;
	readonly #file: ModuleFlow;
	readonly #rules: InliningRules;
	/** The uses that have been followed to a parameter which is only called. */
	readonly #followed = new Set<Step>();
	/** The uses that have been followed to a parameter whose function is asked for its name. */
	readonly #named = new Set<Step>();
	readonly #projectMethods: ProjectMethods;

	constructor(graph: Graph, file: ModuleFlow, rules: InliningRules, projectMethods: ProjectMethods) {
		this.#projectMethods = projectMethods;
		this.#graph = graph;
		this.#file = file;
		this.#rules = rules;
	}

	/** Whether a use hands a function to code that only calls it. */
	has(use: Step): boolean {
		return this.#followed.has(use) || this.goesToLibrary(use);
	}

	goesToLibrary(use: Step): boolean {
		const call = callTaking(this.#file.flow, use, this.#rules);
		return call !== undefined && !this.#projectMethods.has(call);
	}

	readsName(use: Step): boolean {
		return this.#named.has(use);
	}

	/** Reads the project's functions that these uses are handed to. */
	async follow(uses: readonly Step[]): Promise<void> {
		const loadsName = ({ parent }: Step) =>
			parent?.kind === "load" && parent.name !== undefined && parent.name === this.#rules.functionNameMember;
		for (const use of uses) {
			if (await this.#reachesOnlyCalls(this.#file, use, [])) this.#followed.add(use);
			else if ((await this.#parameterTaking(this.#file, use))?.variable.mentions.some(loadsName)) this.#named.add(use);
		}
	}

	/** The server can be asked only about code that has not been edited. */
	async #goesToLibraryIn({ flow, module }: ModuleFlow, use: Step): Promise<boolean> {
		const call = callTaking(flow, use, this.#rules);
		if (!call) return false;
		if (flow.source !== module.source) return !this.#projectMethods.has(call);
		const methods = new ProjectMethods(flow.source, this.#rules);
		await methods.findIn(this.#graph.view, [call]);
		return !methods.has(call);
	}

	/** `open` are the parameters that the function has come through. */
	async #reachesOnlyCalls(file: ModuleFlow, use: Step, open: readonly Variable[]): Promise<boolean> {
		const defaulted = parameterDefaultingTo(use);
		const taker = defaulted ? { ...file, variable: defaulted } : await this.#parameterTaking(file, use);
		if (!taker) return false;
		const { flow, variable } = taker;
		if (open.includes(variable)) return true;
		if (isReassigned(variable) || !this.#hasNoOtherName(flow, variable)) return false;
		for (const read of variable.mentions.filter(({ kind, isType }) => kind === "read" && !isType)) {
			const isHarmless =
				(isCallee(read) && !read.parent?.isNew) || isOnlyTested(read) || (await this.#goesToLibraryIn(taker, read));
			if (!isHarmless && !(await this.#reachesOnlyCalls(taker, read, [...open, variable]))) return false;
		}
		return true;
	}

	async #parameterTaking(file: ModuleFlow, use: Step) {
		const call = use.parent;
		const callee = call?.kind === "call" && !isCallee(use) ? call.parts[0] : undefined;
		if (!call || !callee?.name) return undefined;
		const { view } = this.#graph;
		await this.#graph.load([file.module.source.path]);
		const called = await variableCalledBy(this.#graph, file, call);
		const made = called && (call.isNew ? constructorOf(called.variable) : functionHeldBy(called.flow, called.variable));
		if (!called || !made) return undefined;
		const calleeName = { source: file.flow.source, start: callee.end - callee.name.length, end: callee.end };
		const [site] = await sitesAt(view, [calleeName]);
		const given = site?.call?.items ?? [];
		const position = given.findIndex(({ start, end }) => start === use.start && end === use.end);
		if (position < 0 || given.slice(0, position).some(({ kind }) => kind !== "plain")) return undefined;
		const [declaration] = await sitesAt(view, [{ source: called.flow.source, ...nameOf(called.variable, made) }]);
		const { parameters, decorators = [] } = declaration?.signature ?? {};
		const leading = parameters?.items.filter(({ kind }) => kind !== "receiver").slice(0, position + 1) ?? [];
		const parameter = leading[position];
		if (!parameter || parameter.isField || decorators.length > 0 || leading.some(({ kind }) => kind !== "plain"))
			return undefined;
		const variable = called.flow.variables.find(({ declaration }) => declaration.start === parameter.name?.start);
		return variable && { ...called, variable };
	}

	/** Code may also reach a parameter through the list of all arguments, or by looking into its scope. */
	#hasNoOtherName({ variables }: Flow, { scope, mentions: [first] }: Variable): boolean {
		const siblings = variables.filter((each) => each.scope.start === scope.start && each.scope.end === scope.end);
		const readsScope = ({ kind, name }: Step) => kind === "opaque" && name !== "super";
		const isWatched = !first || stepsIn([first.owner]).some(readsScope);
		return !isWatched && siblings.every((each) => isOnlyCounted(each, this.#rules));
	}
}

/** The call that a use is the callback of, if it has the name of one that only calls its callback. */
function callTaking({ source }: Flow, use: Step, { callbackTakers, takesCallbackAt }: InliningRules): Step | undefined {
	// A keyword argument is a step of its own around its value.
	const argument = use.parent?.kind === "sequence" && !use.parent.role ? use.parent : use;
	const [callee] = argument.parent?.kind === "call" && argument.index > 0 ? argument.parent.parts : [];
	const taker = callee && !callee.variable ? callee.name : undefined;
	if (taker === undefined || !callbackTakers.includes(taker)) return undefined;
	const [keyword] = wordsOf(source.text.slice(argument.start, use.start));
	return takesCallbackAt(taker, keyword ?? argument.index) ? argument.parent : undefined;
}

/** A constructor's parameter may be a field too. */
function parameterDefaultingTo({ parent, owner }: Step): Variable | undefined {
	const choice = parent?.parts.length === 1 && !parent.role ? parent.parent : undefined;
	const write = choice?.kind === "choice" ? choice.parent?.parts[choice.index + 1] : undefined;
	const isParameter = write?.declares && write.variable?.kind === "parameter";
	return isParameter && owner.function?.form !== "constructor" ? write.variable : undefined;
}

/** A function passes such a test, so it is never the value of `a && b`. */
function isOnlyTested({ parent, index }: Step): boolean {
	if (parent?.kind === "group") return isOnlyTested(parent);
	return parent?.parts[index + 1]?.test === "truthy";
}

/** Where the name stands that the function's parameters follow. */
function nameOf(variable: Variable, { function: facts }: Step): Span {
	const { start, end } = (facts?.form === "constructor" ? facts.name : writesOf(variable)[0]) as Span;
	return { start, end };
}
