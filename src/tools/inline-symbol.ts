import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import type { ErrorEntry } from "../code/errors.ts";
import { planInline } from "../refactor/inline/inline.ts";
import { restyle } from "../refactor/style/style.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

const inlining =
	(keepsTypesIn: readonly string[]): WriteTool<"inline_symbol"> =>
	async (view, args) => {
		const plan = await planInline(view, { ...args, keepsTypesIn });
		await restyle(plan.draft);
		const inlined = plan.inlined.map(({ name, uses }) => `${name} (${count(uses, "use")})`).join(", ");
		return { ...plan, headline: `${args.dryRun ? "Would inline and delete" : "Inlined and deleted"} ${inlined}.` };
	};

export const inlineSymbol = inlining([]);

/** Code that compiled with the types of its parameters may not with those of the arguments. It then gets the former. */
export async function inlineUntilItCompiles(context: CallContext, args: Arguments<"inline_symbol">): Promise<Reply> {
	try {
		return await runWrite(inlineSymbol)(context, args);
	} catch (refusal) {
		const errors = (refusal instanceof Refusal ? (refusal.data.newErrors ?? []) : []) as ErrorEntry[];
		if (errors.length === 0) throw refusal;
		context.call.notes.clear();
		const typed = inlining(errors.map(({ file }) => file));
		// The errors of the plainer code are those that a reader would expect.
		return runWrite(typed)(context, args).catch((error) => Promise.reject(error instanceof Refusal ? refusal : error));
	}
}
