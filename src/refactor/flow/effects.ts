// What evaluating some steps depends on, or does.
import type { StepKind } from "../../../fallback/syntax/flow/steps.ts";
import type { Step } from "./flow.ts";

/**
 * In rising order: it gives the same value for the same variables; it reads members or items, which other code may change;
 * it gives a new object each time; it may do anything.
 */
const EFFECTS = ["none", "reads", "makes", "acts"] as const;
export type Effect = (typeof EFFECTS)[number];

const EFFECT_OF: Partial<Record<StepKind, Effect>> = {
	load: "reads",
	make: "makes",
	function: "makes",
	class: "acts",
	call: "acts",
	store: "acts",
	await: "acts",
	yield: "acts",
	defer: "acts",
	opaque: "acts",
};

/** Of the step itself, without its parts. Writes of variables are not counted: `Region` tells those. */
export const effectOf = ({ kind }: Step): Effect => EFFECT_OF[kind] ?? "none";

export const strongest = (effects: readonly Effect[]): Effect =>
	EFFECTS.findLast((effect) => effects.includes(effect)) ?? "none";

/** Whether code that is written elsewhere, such as a closure, may run during the step. */
export const runsOtherCode = (step: Step): boolean => effectOf(step) === "acts" && step.kind !== "store";
