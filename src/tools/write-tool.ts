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

export type WriteTool<Name extends ToolName> = (view: View, args: Arguments<Name>) => Promise<Plan & Summary>;

export function runWrite<Name extends ToolName>(tool: WriteTool<Name>) {
	return async (context: CallContext, args: Arguments<Name>): Promise<Reply> =>
		writeReply(await context.write(async (view) => withUnawaitedCalls(await tool(view, args)), args as WriteOptions));
}

/**
 * Runs a tool that has other ways to write its change, for where the compiler rejects the plainest. `retriesFor` lists those
 * that may help with the errors which that one's draft adds.
 */
export function runWriteUntilItCompiles<Name extends ToolName, Retry>(
	tool: (view: View, args: Arguments<Name>, retry?: Retry) => Promise<Plan & Summary>,
	retriesFor: (draft: Draft, errors: readonly ErrorEntry[]) => Retry[],
) {
	return async (context: CallContext, args: Arguments<Name>): Promise<Reply> => {
		let draft: Draft | undefined;
		const attempt = (retry?: Retry) =>
			runWrite<Name>(async (view, given) => {
				const plan = await tool(view, given, retry);
				draft = plan.draft;
				return plan;
			})(context, args);
		try {
			return await attempt();
		} catch (refusal) {
			const errors = (refusal instanceof Refusal ? (refusal.data.newErrors ?? []) : []) as ErrorEntry[];
			for (const retry of draft && errors.length > 0 ? retriesFor(draft, errors) : []) {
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
