// The declaration in the project that a call names.
import type { Resolution } from "../effects/resolution.ts";
import { isReassigned } from "../flow/behaviour.ts";
import { contains, type Flow, flowOf, type Step, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import type { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { dottedNameOf, FileNames } from "./names.ts";

export interface ModuleFlow {
	flow: Flow;
	module: Module;
}

/** The function that a variable always holds. */
export function functionHeldBy(flow: Flow, variable: Variable): Step | undefined {
	if (isReassigned(variable)) return undefined;
	const write = variable.mentions.find(({ kind }) => kind === "write");
	const made = variable.kind === "function" ? write?.parent?.parts[0] : soleAssignmentOf(flow, variable)?.value;
	// Defaults and annotations that run where the function is declared come before it.
	const value = made?.kind === "make" && variable.kind === "function" ? made.parts.at(-1) : made;
	return value?.kind === "function" ? value : undefined;
}

/** The variable that a function's own code declares for it. An unnamed function has none. */
export function ownNameOf({ variables }: Flow, made: Step): Variable | undefined {
	return variables.find(
		({ kind, declaration, name }) => kind === "function" && name === made.name && contains(made, declaration),
	);
}

/** Whether a function expression mentions the name that only its own code has for it, as to keep state on itself. */
export function namesItself(flow: Flow, made: Step): boolean {
	const own = ownNameOf(flow, made);
	return own !== undefined && contains(made, own.scope) && own.mentions.length > 0;
}

/** An import is followed to its module, if the graph has that. */
export async function variableCalledBy(
	graph: Graph,
	{ flow, module }: ModuleFlow,
	{ parts: [callee] }: Step,
): Promise<(ModuleFlow & { variable: Variable }) | undefined> {
	const dotted = callee && dottedNameOf(callee);
	const variable = dotted?.root.variable;
	if (!callee || !dotted || !variable) return undefined;
	if (variable.kind !== "import") return dotted.path.length === 0 ? { flow, module, variable } : undefined;
	const [origin, ...others] = new FileNames(flow, graph, module).resolutionsOf(callee);
	if (origin?.kind !== "project") return undefined;
	// Each overload is a resolution of its own.
	const isSame = (each: Resolution) =>
		each.kind === "project" && each.module === origin.module && each.name === origin.name && each.members.length === 0;
	if (![origin, ...others].every(isSame)) return undefined;
	const home = await flowOf(graph.view, origin.module.source);
	const held = home?.variables.find(({ name, isTopLevel }) => isTopLevel && name === origin.name);
	return held && home?.unread.length === 0 ? { flow: home, module: origin.module, variable: held } : undefined;
}
