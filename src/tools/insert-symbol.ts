import { planInsert } from "../refactor/insert.ts";
import { summarisedEdit } from "./edit-reply.ts";
import type { WriteTool } from "./write-tool.ts";

export const insertSymbol: WriteTool<"insert_symbol"> = async (view, args) => {
	const plan = await planInsert(view, args);
	return summarisedEdit(plan, args, args.dryRun ? "Would insert" : "Inserted", plan.name);
};
