import type { CallContext } from "../changes/context.ts";
import { planReplaceInSymbol } from "../refactor/replace-in-symbol.ts";
import type { Arguments } from "./definitions.ts";
import { editReply } from "./edit-reply.ts";
import { count, type Reply } from "./reply.ts";

export async function replaceInSymbol(context: CallContext, args: Arguments<"replace_in_symbol">): Promise<Reply> {
	const outcome = await context.write((view) => planReplaceInSymbol(view, args), { force: args.force });
	const { edits, name } = outcome.plan;
	return editReply(outcome, `Replaced ${count(edits[0]?.splices.length ?? 0, "match", "matches")} in ${name}`);
}
