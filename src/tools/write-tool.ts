// A tool that changes files. It has one plan and one headline, whether it is called alone or as a step.
import type { CallContext, WriteOptions } from "../changes/context.ts";
import type { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import type { ErrorEntry } from "../code/errors.ts";
import type { View } from "../code/view.ts";
import { withUnawaitedCalls } from "../refactor/signature/async/unawaited.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments, ToolName } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { type Summary, writeReply } from "./write-reply.ts";

export interface ToolPlan extends Plan, Summary {
	/**
	 * Other ways to write the change, for where the compiler rejects this one. `checked` is the plan's draft with all that
	 * follows it, and `errors` are those that it adds.
	 */
	retries?(checked: Draft, errors: readonly ErrorEntry[]): Planner[];
}

export type Planner = (view: View) => Promise<ToolPlan>;

export type WriteTool<Name extends ToolName> = (view: View, args: Arguments<Name>) => Promise<ToolPlan>;

export function runWrite<Name extends ToolName>(tool: WriteTool<Name>) {
	return async (context: CallContext, args: Arguments<Name>): Promise<Reply> => {
		let plan: ToolPlan | undefined;
		const attempt = async (planner: Planner) => {
			const planned = async (view: View) => {
				plan = await planner(view);
				return withUnawaitedCalls(plan);
			};
			return writeReply(await context.write(planned, args as WriteOptions));
		};
		try {
			return await attempt((view) => tool(view, args));
		} catch (refusal) {
			const errors = (refusal instanceof Refusal ? (refusal.data.newErrors ?? []) : []) as ErrorEntry[];
			const retries = errors.length > 0 ? plan?.retries?.(plan.draft, errors) : undefined;
			for (const retry of retries ?? []) {
				context.call.notes.clear();
				const reply = await attempt(retry).catch((error) =>
					error instanceof Refusal ? undefined : Promise.reject(error),
				);
				if (reply) return reply;
			}
			// The errors of the plainest code are those that a reader would expect.
			throw refusal;
		}
	};
}
