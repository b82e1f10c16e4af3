import type { Session } from "../changes/session.ts";
import { planInsert } from "../refactor/insert.ts";
import type { Arguments } from "./definitions.ts";
import { editReply } from "./edit-reply.ts";
import type { Reply } from "./reply.ts";

export async function insertSymbol(session: Session, args: Arguments<"insert_symbol">): Promise<Reply> {
	const outcome = await session.write((view) => planInsert(view, args), { force: args.force });
	return editReply(outcome, `Inserted ${outcome.plan.name}`);
}
