// Other code may run at an `await`. A statement that reads a value before it and assigns that after it undoes their change.
//
//     this.total += await cost();   reads `this.total` first, and waits second
import { type Gap, gapAt } from "../../../code/gaps.ts";
import { type Place, textOf } from "../../../code/source.ts";
import type { View } from "../../../code/view.ts";
import { contains, flowOf, type Step, stepsAt, stepsIn } from "../../flow/flow.ts";

/** Whether another run of the function, or another function, can reach what the step assigns. */
const isShared = ({ kind, variable, owner }: Step) =>
	kind === "store" || (kind === "write" && Boolean(variable?.mentions.some((other) => other.owner !== owner)));

/** `call` is one that comes to be awaited. */
export async function lostUpdateGaps(view: View, call: Place): Promise<Gap[]> {
	const flow = await flowOf(view, call.source);
	const around = flow ? stepsAt(flow, call).filter((step) => contains(step, call)) : [];
	const statement = around.findLast(({ role }) => role === "statement");
	const steps = statement ? stepsIn([statement], false) : [];
	const own = steps.find((step) => step.kind === "call" && contains(step, call));
	if (!own) return [];
	const targetOf = (step: Step) => step.variable?.name ?? textOf({ source: call.source, ...(step.assigned ?? step) });
	const earlier = steps.slice(0, steps.indexOf(own)).filter((step) => !contains(own, step));
	const read = new Set(earlier.filter(({ kind }) => kind === "read" || kind === "load").map(targetOf));
	const isAssignedFrom = (step: Step) => isShared(step) && step.parent !== undefined && contains(step.parent, own);
	const assigned = steps.slice(steps.indexOf(own)).filter(isAssignedFrom).map(targetOf);
	const lost = assigned.find((target) => read.has(target));
	return lost
		? [gapAt(call, `\`${lost}\` is read before the \`await\` and assigned after it, so a change in between is lost`)]
		: [];
}
