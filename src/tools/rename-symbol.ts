import { listedInline } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { lineOf } from "../code/source.ts";
import { planRename } from "../refactor/rename/rename.ts";
import type { Arguments } from "./definitions.ts";
import { count, type Reply } from "./reply.ts";
import { writeReply } from "./write-reply.ts";

const MOST_MENTIONS = 5;

export async function renameSymbol(context: CallContext, args: Arguments<"rename_symbol">): Promise<Reply> {
	const outcome = await context.write((view) => planRename(view, args), args);
	const { plan, view } = outcome;
	if (plan.backEnd !== "server")
		view.call.notes.add("Renamed by syntax, with no language server: build or test to confirm it.");
	if (plan.mentions.length > 0) {
		const places = [...new Set(plan.mentions.map((place) => `${view.display(place.source.path)}:${lineOf(place)}`))];

		view.call.notes.add(`Comments and strings keep the old name: ${listedInline(places, MOST_MENTIONS)}.`);
	}
	const where = `${count(plan.count, "place")} in ${count(plan.edits.length, "file")}`;
	return writeReply(
		outcome,
		`${args.dryRun ? "Would rename" : "Renamed"} \`${plan.name}\` to \`${args.newName}\`: ${where}.`,
	);
}
