// An object that ends with its last reference may be needed for longer than it is read.
//     tmp = NamedTemporaryFile(); use(tmp.name)   is not   use(NamedTemporaryFile().name)

import { isCallee } from "../flow/behaviour.ts";
import { type Step, ungrouped } from "../flow/flow.ts";
import { actingAfter, after } from "../flow/paths.ts";
import type { FileJudge } from "./judge.ts";
import type { InliningRules } from "./rules.ts";

/** Whether a value is known to hold a resource, or comes from a call of which nothing is known. */
export type Ownership = "known" | "possible";

export function ownershipOf(value: Step, judge: FileJudge, { resources }: InliningRules): Ownership | undefined {
	if (!resources) return undefined;
	if (judge.callsOneOf(resources, value)) return "known";
	const call = ungrouped(value);
	return call.kind === "call" && judge.effectOf(call) === "acts" && !judge.callsHarmlessLibrary(call)
		? "possible"
		: undefined;
}

/** Whether code acts once the read has been used, and so might miss an object that had no variable. */
export function isNeededAfter(read: Step, ownership: Ownership, judge: FileJudge): boolean {
	const { parent, index } = read;
	if (!parent) return false;
	const takesField = parent.kind === "load" && parent.name !== undefined && index === 0 && !isCallee(parent);
	const isKept = parent.jump !== undefined || parent.parts[index + 1]?.isImplicit;
	if (isKept || (ownership === "possible" && !takesField)) return false;
	const user = isCallee(parent) ? (parent.parent as Step) : parent;
	return [...actingAfter([after(user)])].some((step) => step.kind !== "store" && judge.effectOf(step) === "acts");
}
