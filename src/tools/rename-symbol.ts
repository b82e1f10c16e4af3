import { count } from "../../text/lists.ts";
import { filesToCheck } from "../changes/dependents/files-to-check.ts";
import { isFollowedByStep } from "../refactor/objections.ts";
import { planRename } from "../refactor/rename/rename.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

export const renameSymbol: WriteTool<"rename_symbol"> = async (view, args) => {
	const isLastChange = !isFollowedByStep(view);
	const plan = await planRename(view, args, async (planned) => {
		await restyle(planned.draft);
		// The check will need the interfaces that this reads.
		if (isLastChange) await filesToCheck(planned);
	});
	const { notes } = view.call;
	if (plan.backEnd !== "server") notes.add("Renamed by syntax, with no language server: build or test to confirm it.");
	const where = `${count(plan.count, "place")} in ${count(plan.draft.edits.length, "file")}`;
	const verb = args.dryRun ? "Would rename" : "Renamed";
	const headline = `${verb} \`${plan.name}\` to \`${args.newName}\`: ${where}.`;
	const { name, oldName = "unknown" } = plan;
	const isRetired = oldName !== "unknown" && !args.keepAlias;
	const retired = isRetired ? [{ name, keepsNamesakes: oldName === "namesakes" }] : undefined;
	return { ...plan, headline, renamed: [[name, args.newName]], retired };
};
