import type { CallContext } from "../changes/context.ts";
import { planInsert } from "../refactor/insert.ts";
import type { Arguments } from "./definitions.ts";
import { editReply } from "./edit-reply.ts";
import type { Reply } from "./reply.ts";

export async function insertSymbol(context: CallContext, args: Arguments<"insert_symbol">): Promise<Reply> {
	const outcome = await context.write((view) => planInsert(view, args), { force: args.force });
	return editReply(outcome, `Inserted ${outcome.plan.name}`);
}
