// Which imported names may get another value as the program runs, where an import shows what its module assigns.
//     import { count, bump } from "./counter.js"; const old = count; bump(); show(old)   is not   bump(); show(count)
import { isCallee } from "../flow/behaviour.ts";
import { type Step, stepsIn } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { usesOfName } from "../imports/modules.ts";
import type { InliningRules } from "./rules.ts";

export class LiveImports {
	readonly #graph: Graph;
	readonly #module: Module;
	readonly #areLive: boolean;
	readonly #changing: ReadonlySet<string> | undefined;
	readonly #known = new Map<string, boolean>();

	constructor(graph: Graph, module: Module, rules: InliningRules, changing: ReadonlySet<string> | undefined) {
		this.#graph = graph;
		this.#module = module;
		this.#areLive = rules.hasLiveImports?.(module) ?? false;
		this.#changing = changing;
	}

	/** Until the other modules have been read, any import may change, except a function that is called. */
	mayChange(step: Step): boolean {
		const { kind, name = "", variable } = step;
		if (kind === "read" && !variable) return this.#changing?.has(name) ?? false;
		if (!this.#readsImport(step)) return false;
		return this.#graph.modules.has(this.#module.source.path) ? this.#isAssigned(name) : !isCallee(step);
	}

	/** Reads the other modules, if that tells more about some code. */
	async loadFor(roots: readonly Step[]): Promise<void> {
		if (stepsIn(roots).some((step) => this.mayChange(step))) await this.#graph.load([this.#module.source.path]);
	}

	#readsImport({ kind, isType, variable }: Step): boolean {
		return this.#areLive && kind === "read" && !isType && variable?.kind === "import";
	}

	#isAssigned(name: string): boolean {
		const known = this.#known.get(name);
		if (known !== undefined) return known;
		const origin = this.#graph.originOf(this.#module, name);
		const uses = origin ? usesOfName(origin.module.facts.statements, origin.name) : [];
		const isAssigned = uses.some(({ isWrite }) => isWrite);
		this.#known.set(name, isAssigned);
		return isAssigned;
	}
}
