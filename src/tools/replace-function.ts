import type { CallContext } from "../changes/context.ts";
import { entryOf } from "../code/naming.ts";
import { planReplaceFunction, probeFunction } from "../refactor/replace-function.ts";
import type { Arguments } from "./definitions.ts";
import { summarisedEdit } from "./edit-reply.ts";
import { checkCount, type Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

export const replaceFunction: WriteTool<"replace_function"> = async (view, args) => {
	checkCount("params_num", args.params_num, 0);
	const plan = await planReplaceFunction(view, args.path, args, args.content ?? "", args.force ?? false);
	return summarisedEdit(plan, args, args.dryRun ? "Would replace" : "Replaced", plan.name);
};

export function showOrReplaceFunction(context: CallContext, args: Arguments<"replace_function">): Promise<Reply> {
	if (args.content !== undefined) return runWrite<"replace_function">(replaceFunction)(context, args);
	checkCount("params_num", args.params_num, 0);
	return context.read(async (view) => {
		const { symbol, code } = await probeFunction(view, args.path, args);
		const data = { source: symbol.backEnd, symbols: [entryOf(view, symbol)], applied: false, changed: [] };
		return { text: code, isExact: true, data };
	});
}
