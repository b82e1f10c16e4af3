import { listedInline } from "../../text/lists.ts";
import { lineOf } from "../code/source.ts";
import { planRename } from "../refactor/rename/rename.ts";
import { count } from "./reply.ts";
import type { WriteTool } from "./write-tool.ts";

const MOST_MENTIONS = 5;

export const renameSymbol: WriteTool<"rename_symbol"> = async (view, args) => {
	const plan = await planRename(view, args);
	const { notes } = view.call;
	if (plan.backEnd !== "server") notes.add("Renamed by syntax, with no language server: build or test to confirm it.");
	const places = [...new Set(plan.mentions.map((place) => `${view.display(place.source.path)}:${lineOf(place)}`))];
	if (places.length > 0) notes.add(`Comments and strings keep the old name: ${listedInline(places, MOST_MENTIONS)}.`);
	const where = `${count(plan.count, "place")} in ${count(plan.draft.edits.length, "file")}`;
	const verb = args.dryRun ? "Would rename" : "Renamed";
	return { ...plan, headline: `${verb} \`${plan.name}\` to \`${args.newName}\`: ${where}.` };
};
