import { count } from "../../text/lists.ts";
import { Draft } from "../changes/draft.ts";
import type { ErrorEntry } from "../code/errors.ts";
import type { View } from "../code/view.ts";
import { planSteps, type Step } from "../refactor/steps.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";
import { checkedArguments, noteUnknownArguments } from "./arguments.ts";
import { type Arguments, DEFINITIONS } from "./definitions.ts";
import { cut } from "./reply.ts";
import type { Summary } from "./write-reply.ts";
import type { Planner, ToolPlan, WriteTool } from "./write-tool.ts";
import { WRITES, type WriteName } from "./writes.ts";

const MOST_STEPS = 200;

/** Each plans and checks all the steps again. */
const MOST_RETRIES = 8;

export const applySteps: WriteTool<"apply_steps"> = async (view, { steps, ...options }) => {
	if (steps.length === 0) throw new Refusal("`steps` is empty. Give a list of { tool, args }.");
	if (steps.length > MOST_STEPS)
		throw new Refusal(`${steps.length} steps are over the limit of ${MOST_STEPS}. Split them.`);
	const checked = steps.map((step, index) => stepOf(step, index, options));
	return planAll(view, checked, options.dryRun);
};

async function planAll(view: View, steps: readonly Step<ToolPlan>[], dryRun: boolean | undefined): Promise<ToolPlan> {
	const plan = await planSteps(view, steps);
	const rows = plan.steps.map(({ headline, footer = "" }, index) => `${index + 1}. ${headline}${footer}`);
	const summary = `${dryRun ? "Would apply" : "Applied"} ${count(steps.length, "step")} to ${count(plan.draft.files.length, "file")}.`;
	const data = {
		complete: plan.steps.every((step) => step.data?.complete !== false),
		gaps: plan.steps.flatMap((step) => step.data?.gaps ?? []),
	};
	const renamed = plan.steps.flatMap((step) => step.renamed ?? []);
	const given = plan.steps.flatMap((step) => step.given ?? []);
	const headline = cut([summary, ...rows].join("\n"), 6000);
	const retries: ToolPlan["retries"] = (_checked, errors) =>
		steps
			.flatMap((step, index) =>
				retriesOfStep(plan.steps.slice(index), errors).map((retry) => steps.with(index, { ...step, plan: retry })),
			)
			.slice(0, MOST_RETRIES)
			.map((others) => (fresh) => planAll(fresh, others, dryRun));
	return { ...plan, data, renamed, given, retired: retiredBy(plan.steps), headline, retries };
}

/** The other ways to write the first of the plans, if it changes a file that has one of the errors. */
function retriesOfStep(plans: readonly ToolPlan[], errors: readonly ErrorEntry[]): Planner[] {
	const { draft, retries, given } = plans[0] as ToolPlan;
	if (!retries || !errors.some(({ file }) => draft.changeOf(draft.base.resolve(file)))) return [];
	const checked = new Draft(draft.base);
	for (const each of plans) checked.append(each.draft);
	return retries(checked, errors).map((retry) => async (view) => ({ ...(await retry(view)), ...(given && { given }) }));
}

/** Known only if every step is a rename, as any other may write an old name again. */
function retiredBy(steps: readonly Summary[]): Summary["retired"] {
	if (!steps.every(({ retired }) => retired)) return undefined;
	const newNames = new Set(steps.flatMap(({ renamed = [] }) => renamed.map(([, fresh]) => fresh)));
	const names = steps.flatMap(({ retired = [] }) => retired);
	return names.some(({ name }) => newNames.has(name)) ? undefined : names;
}

/** Every step's arguments are checked before any step is planned. */
function stepOf(
	{ tool, args }: Arguments<"apply_steps">["steps"][number],
	index: number,
	{ force, dryRun }: Omit<Arguments<"apply_steps">, "steps">,
): Step<ToolPlan> {
	const refuse = (why: string) => new WriteRefusal(`step ${index + 1} ${why}`);
	if (!Object.hasOwn(WRITES, tool))
		throw refuse(`names \`${tool}\`, which cannot be a step. These can: ${Object.keys(WRITES).join(", ")}.`);
	const name = tool as WriteName;
	const checked = checkedArguments(DEFINITIONS[name].parameters, args);
	if ("problem" in checked) throw refuse(`(${tool}): ${checked.problem}`);
	if (checked.args.dryRun && !dryRun)
		throw refuse("has `dryRun`, which holds for all steps or none. Pass it beside `steps`.");
	const given = { ...checked.args, dryRun, force: force || checked.args.force };
	const plan: Step<ToolPlan>["plan"] = async (view) => {
		const note = noteUnknownArguments(DEFINITIONS[name], checked.args);
		if (note) view.call.warnings.add(`Step ${index + 1}: ${note}`);
		const texts = Object.values(checked.args).filter((value) => typeof value === "string");
		return { ...(await WRITES[name](view, given as never)), given: texts };
	};
	return { name, plan };
}
