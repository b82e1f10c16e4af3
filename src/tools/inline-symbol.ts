import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import type { Draft } from "../changes/draft.ts";
import type { ErrorEntry } from "../code/errors.ts";
import type { View } from "../code/view.ts";
import { planInline } from "../refactor/inline/inline.ts";
import { type Retry, retriesFor } from "../refactor/inline/retries.ts";
import { restyle } from "../refactor/style/style.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

async function inline(view: View, args: Arguments<"inline_symbol">, retry: Retry) {
	const plan = await planInline(view, { ...args, ...retry });
	await restyle(plan.draft);
	const inlined = plan.inlined.map(({ name, uses }) => `${name} (${count(uses, "use")})`).join(", ");
	return { ...plan, headline: `${args.dryRun ? "Would inline and delete" : "Inlined and deleted"} ${inlined}.` };
}

export const inlineSymbol: WriteTool<"inline_symbol"> = (view, args) => inline(view, args, {});

/** The plainest code is tried first. Where the compiler rejects that, more of the declaration's types are kept. */
export async function inlineUntilItCompiles(context: CallContext, args: Arguments<"inline_symbol">): Promise<Reply> {
	let draft: Draft | undefined;
	const attempt = (retry: Retry) =>
		runWrite<"inline_symbol">(async (view, given) => {
			const plan = await inline(view, given, retry);
			draft = plan.draft;
			return plan;
		})(context, args);
	try {
		return await attempt({});
	} catch (refusal) {
		const errors = (refusal instanceof Refusal ? (refusal.data.newErrors ?? []) : []) as ErrorEntry[];
		for (const retry of draft ? retriesFor(draft, errors) : []) {
			context.call.notes.clear();
			const reply = await attempt(retry).catch((error) =>
				error instanceof Refusal ? undefined : Promise.reject(error),
			);
			if (reply) return reply;
		}
		// The errors of the plainest code are those that a reader would expect.
		throw refusal;
	}
}
