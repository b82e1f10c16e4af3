// Only what calls a function and then forgets it may get another: a listener has to stay the same to be removed.
import type { Step } from "../flow/flow.ts";
import type { InliningRules } from "./rules.ts";

const LAST_CALLBACK_POSITION = 2;

export function isCallback(use: Step, { callbackTakers }: InliningRules): boolean {
	// A keyword argument is a step of its own around its value.
	const argument = use.parent?.kind === "sequence" && !use.parent.role ? use.parent : use;
	const [callee] = argument.parent?.kind === "call" && argument.index > 0 ? argument.parent.parts : [];
	// Later positions hold data, such as the arguments that a timer passes on.
	const isData = argument === use && use.index > LAST_CALLBACK_POSITION;
	return callee !== undefined && !isData && !callee.variable && callbackTakers.includes(callee.name ?? "");
}
