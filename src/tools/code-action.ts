import { count } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import {
	applicable,
	listActions,
	MOST_ACTIONS,
	offersAt,
	planCodeAction,
} from "../refactor/code-action/code-action.ts";
import { restyle } from "../refactor/style/style.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { changedLines } from "./diff.ts";
import type { Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

export function listOrApplyAction(context: CallContext, args: Arguments<"code_action">): Promise<Reply> {
	if (args.title !== undefined) return runWrite<"code_action">(applyAction)(context, args);
	return context.read(async (view) => {
		const { link, actions: offered } = await offersAt(view, args);
		const actions = (await applicable(offered, MOST_ACTIONS)).map(({ title, kind }) => ({ title, kind }));
		const text =
			actions.length > 0
				? `${count(actions.length, "action")}; pass one as \`title\`:\n${listActions(actions)}`
				: `${link.profile.name} offers no action there. Select whole statements by their lines, or one expression or name by \`text\`.`;
		return { text, data: { source: "server", actions } };
	});
}

export const applyAction: WriteTool<"code_action"> = async (view, args) => {
	if (args.title === undefined) throw new Refusal("`title` is missing, and a listing is no step.");
	const plan = await planCodeAction(view, args, args.title);
	const { draft, title } = plan;
	await restyle(draft, view.read(view.resolve(args.file)));
	if (draft.files.length === 0) return { ...plan, headline: `Nothing changed: "${title}" leaves the code as it is.` };
	return {
		...plan,
		headline: `${args.dryRun ? "Would apply" : "Applied"} "${title}".`,
		details: [() => changedLines(draft)],
	};
};
