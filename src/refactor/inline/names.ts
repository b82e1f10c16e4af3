// What the dotted names of one file resolve to: a library's function, or something of the project that stays the same.
import { wordsOf } from "../../../text/words.ts";
import { type Resolution, resolve, statementsAt } from "../effects/resolution.ts";
import type { EffectTable } from "../effects/table.ts";
import { type Flow, type Step, stepsIn, ungrouped } from "../flow/flow.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { declarationsOf } from "../imports/modules.ts";

/** The read that a chain of members begins with, and those members. */
export function dottedNameOf(step: Step): { root: Step; path: string[] } | undefined {
	if (step.kind === "read") return { root: step, path: [] };
	const owner = step.kind === "load" && step.name && step.parts[0] && dottedNameOf(step.parts[0]);
	return owner ? { root: owner.root, path: [...owner.path, step.name as string] } : undefined;
}

export class FileNames {
	readonly #flow: Flow;
	readonly #graph: Graph;
	readonly #module: Module;
	#replaced: ReadonlySet<string | undefined> | undefined;

	constructor(flow: Flow, graph: Graph, module: Module) {
		this.#flow = flow;
		this.#graph = graph;
		this.#module = module;
	}

	/** Empty for an expression that is no dotted name, or that begins with a local. */
	resolutionsOf(step: Step): Resolution[] {
		const dotted = dottedNameOf(step);
		if (!dotted || dotted.root.variable?.isTopLevel === false) return [];
		return resolve(this.#graph, this.#module, { name: dotted.root.name ?? "", path: dotted.path });
	}

	/** Whether an expression names one of the table's `pure` entries. */
	isListed(table: EffectTable, step: Step): boolean {
		return this.#means(step, (each) => each.kind === "library" && table.has("pure", each));
	}

	callsOneOf(table: EffectTable, step: Step): boolean {
		const { kind, parts } = ungrouped(step);
		return kind === "call" && parts[0] !== undefined && this.isListed(table, parts[0]);
	}

	/** Without the members of an entry: `list(a)` leaves `a` as it is, and `list.append(a, 1)` does not. */
	callsExactly(table: EffectTable, { kind, parts: [callee] }: Step): boolean {
		if (kind !== "call" || !callee) return false;
		return this.#means(callee, (each) => each.kind === "library" && table.hasExactly("pure", each));
	}

	/** Whether a load gives a class or a function of one of the project's modules, a member of an enum, or one of `constants`. */
	isConstant(load: Step, constants: EffectTable): boolean {
		const dotted = dottedNameOf(load);
		if (!dotted) return false;
		const isImported = dotted.root.variable?.kind === "import";
		const staysTheSame = (each: Resolution) => {
			if (each.kind !== "project") return each.kind === "library" && constants.has("pure", each);
			if (each.members.length === 0) return isImported && isDeclaredOnce(each);
			const declarations = declarationsOf(each.module, each.name);
			return each.members.length === 1 && declarations.length > 0 && declarations.every(({ isEnum }) => isEnum);
		};
		return this.#means(load, staysTheSame) && !dotted.path.some((name) => this.#mayReplace(name));
	}

	#means(step: Step, fits: (resolution: Resolution) => boolean): boolean {
		const resolutions = this.resolutionsOf(step);
		return resolutions.length > 0 && resolutions.every(fits);
	}

	/** Code that saves a function does so before it assigns another, or patches it by a string that ends in its name. */
	#mayReplace(member: string): boolean {
		const { root, source } = this.#flow;
		const replacedBy = ({ kind, name, start, end }: Step) => {
			if (kind === "store") return name;
			return kind === "literal" ? wordsOf(source.text.slice(start, end)).at(-1) : undefined;
		};
		this.#replaced ??= new Set(stepsIn([root]).map(replacedBy));
		return this.#replaced.has(member);
	}
}

function isDeclaredOnce(origin: Resolution & { kind: "project" }): boolean {
	const [statement, ...others] = statementsAt(origin);
	return others.length === 0 && Boolean(statement?.isDefinition);
}
