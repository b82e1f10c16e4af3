// Only what calls a function and then forgets it may get another: a listener has to stay the same to be removed.
import type { Step } from "../flow/flow.ts";
import type { InliningRules } from "./rules.ts";

export function isCallback(use: Step, { callbackTakers }: InliningRules): boolean {
	// A keyword argument is a step of its own around its value.
	const argument = use.parent?.kind === "sequence" && !use.parent.role ? use.parent : use;
	const [callee] = argument.parent?.kind === "call" && argument.index > 0 ? argument.parent.parts : [];
	return callee !== undefined && !callee.variable && callbackTakers.includes(callee.name ?? "");
}
