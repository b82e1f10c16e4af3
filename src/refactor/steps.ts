// apply_steps: each plan is made on the result of the last, and all of them are checked and written as one.
import { listedInline } from "../../text/lists.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { distinctGaps, type Gap } from "../code/gaps.ts";
import { weakest } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { type Objection, withObjections } from "./objections.ts";

export interface Step<Extra> {
	name: string;
	plan(view: View): Promise<Plan & Extra>;
}

/** `refuse` words a step's failure. By default it says which step that was. */
export async function planSteps<Extra>(
	view: View,
	steps: readonly Step<Extra>[],
	refuse = refuseStep,
): Promise<Plan & { steps: Extra[] }> {
	const draft = new Draft(view);
	const plans: (Plan & Extra)[] = [];
	const objections: Objection[][] = [];
	let gaps: Gap[] = [];
	for (const [index, step] of steps.entries()) {
		view.signal?.throwIfAborted();
		view.call.progress(`Step ${index + 1} of ${steps.length}: ${step.name}`);
		const planStep = () => step.plan(draft.view).catch((error) => refuse(error, index, step.name));
		const isLast = index === steps.length - 1;
		const planned = isLast ? { result: await planStep(), objections: [] } : await withObjections(draft.view, planStep);
		const plan = planned.result;
		objections.push(planned.objections);
		const own = plan.reach?.gaps ?? [];
		const follow = (gap: Gap) => plan.draft.followLine(gap);
		gaps = [...gaps.map(follow), ...(plan.reach?.isAfter ? own : own.map(follow))];
		draft.append(plan.draft);
		plans.push(plan);
	}
	const drafts = plans.map((plan) => plan.draft);
	for (const [index, step] of steps.entries()) {
		for (const objection of objections[index] ?? []) {
			const tidying = await judgeAgain(objection, drafts.slice(index)).catch((error) =>
				refuse(error, index, step.name),
			);
			gaps = gaps.map((gap) => tidying.followLine(gap));
			if (tidying.files.length > 0) drafts.push(tidying);
			draft.append(tidying);
		}
	}
	const backEnds = plans.flatMap(({ backEnd }) => backEnd ?? []);
	return {
		label: listedInline(
			plans.map(({ label }) => label),
			3,
		),
		draft,
		steps: plans,
		backEnd: backEnds.length > 0 ? weakest(backEnds) : undefined,
		reach: { complete: plans.every(({ reach }) => reach?.complete ?? true), gaps: distinctGaps(gaps), isAfter: true },
		newErrors: "refuse",
		keepsTypes: plans.every(({ keepsTypes }) => keepsTypes),
	};
}

function refuseStep(error: unknown, index: number, name: string): never {
	if (!(error instanceof Refusal)) throw error;
	const cause = error instanceof WriteRefusal ? error.reason : error.message;
	throw new WriteRefusal(`step ${index + 1} (${name}) was refused: ${cause}`, error.data);
}

/** `drafts` are those of the step that was objected to and of all after it. Returns what that step could not yet do. */
async function judgeAgain(objection: Objection, drafts: readonly Draft[]): Promise<Draft> {
	const step = drafts[0] as Draft;
	const later = new Draft(step.view);
	for (const each of drafts.slice(1)) later.append(each);
	const tidying = new Draft(later.view);
	await objection({ step, later, tidying });
	return tidying;
}
