import { count } from "../../text/lists.ts";
import { refuseLeakedFiles } from "../refactor/leaks.ts";
import { planMoveFile } from "../refactor/move-file/move-file.ts";
import { restyle } from "../refactor/style/style.ts";
import type { WriteTool } from "./write-tool.ts";

export const moveFile: WriteTool<"move_file"> = async (view, args) => {
	const plan = await planMoveFile(view, args);
	if (!args.force) await refuseLeakedFiles(plan.draft);
	await restyle(plan.draft);
	const { moves, edits } = plan.draft;
	const what = `${view.display(plan.from)}${plan.count === 1 ? "" : ` (${count(plan.count, "file")})`} to ${view.display(plan.to)}`;
	const along = moves.slice(1).map(({ from }) => `, with ${view.display(from)}`);
	const made = edits.filter(({ from }) => !from).map(({ after }) => view.display(after.path));
	const edited = edits.length - made.length;
	const [moved, updated, created] = args.dryRun
		? ["Would move", "to update", "Would create"]
		: ["Moved", "updated", "Created"];
	const sentences = [
		`${moved} ${what}${along.join("")}.`,
		edited > 0
			? `Imports ${updated} in ${count(edited, "file")}.`
			: plan.reach?.complete && "No imports needed updating.",
		made.length > 0 && `${created} ${made.join(", ")}.`,
	];
	return { ...plan, headline: sentences.filter(Boolean).join(" ") };
};
