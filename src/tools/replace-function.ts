import type { CallContext } from "../changes/context.ts";
import { entryOf } from "../code/naming.ts";
import { planReplaceFunction, probeFunction } from "../refactor/replace-function.ts";
import type { Arguments } from "./definitions.ts";
import { editReply } from "./edit-reply.ts";
import { checkCount, type Reply } from "./reply.ts";

export async function replaceFunction(context: CallContext, args: Arguments<"replace_function">): Promise<Reply> {
	const { path, content, force = false } = args;
	checkCount("params_num", args.params_num, 0);
	if (content === undefined) {
		return context.read(async (view) => {
			const { symbol, code } = await probeFunction(view, path, args);
			return {
				text: code,
				isExact: true,
				data: { source: symbol.backEnd, symbols: [entryOf(view, symbol)], applied: false, changed: [] },
			};
		});
	}
	const outcome = await context.write((view) => planReplaceFunction(view, path, args, content, force), { force });
	return editReply(outcome, `Replaced ${outcome.plan.name}`);
}
