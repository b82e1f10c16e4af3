// A tool that changes files. It has one plan and one headline, whether it is called alone or as a step.
import type { CallContext, WriteOptions } from "../changes/context.ts";
import type { Plan } from "../changes/plan.ts";
import type { View } from "../code/view.ts";
import { withUnawaitedCalls } from "../refactor/signature/async/unawaited.ts";
import type { Arguments, ToolName } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { type Summary, writeReply } from "./write-reply.ts";

export type WriteTool<Name extends ToolName> = (view: View, args: Arguments<Name>) => Promise<Plan & Summary>;

export function runWrite<Name extends ToolName>(tool: WriteTool<Name>) {
	return async (context: CallContext, args: Arguments<Name>): Promise<Reply> =>
		writeReply(await context.write(async (view) => withUnawaitedCalls(await tool(view, args)), args as WriteOptions));
}
