// apply_steps: each plan is made on the result of the last, and all of them are checked and written as one.
import { listedInline } from "../../text/lists.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { distinctGaps, type Gap } from "../code/gaps.ts";
import { weakest } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";

export interface Step<Extra> {
	name: string;
	plan(view: View): Promise<Plan & Extra>;
}

export async function planSteps<Extra>(view: View, steps: readonly Step<Extra>[]): Promise<Plan & { steps: Extra[] }> {
	const draft = new Draft(view);
	const plans: (Plan & Extra)[] = [];
	let gaps: Gap[] = [];
	for (const [index, step] of steps.entries()) {
		view.signal?.throwIfAborted();
		view.call.progress(`Step ${index + 1} of ${steps.length}: ${step.name}`);
		const plan = await step.plan(draft.view).catch((error) => {
			if (!(error instanceof Refusal)) throw error;
			const cause = error instanceof WriteRefusal ? error.reason : error.message;
			throw new WriteRefusal(`step ${index + 1} (${step.name}) was refused: ${cause}`, error.data);
		});
		const own = plan.reach?.gaps ?? [];
		const follow = (gap: Gap) => plan.draft.followLine(gap);
		gaps = [...gaps.map(follow), ...(plan.reach?.isAfter ? own : own.map(follow))];
		draft.append(plan.draft);
		plans.push(plan);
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
