import { count } from "../../text/lists.ts";
import { planReplaceInSymbol } from "../refactor/replace-in-symbol.ts";
import { summarisedEdit } from "./edit-reply.ts";
import type { WriteTool } from "./write-tool.ts";

export const replaceInSymbol: WriteTool<"replace_in_symbol"> = async (view, args) => {
	const plan = await planReplaceInSymbol(view, args);
	const matches = count(plan.draft.edits[0]?.splices.length ?? 0, "match", "matches");
	return summarisedEdit(plan, args, args.dryRun ? "Would replace" : "Replaced", `${matches} in ${plan.name}`);
};
