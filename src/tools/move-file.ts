import type { CallContext } from "../changes/context.ts";
import { planMoveFile } from "../refactor/move-file.ts";
import type { Arguments } from "./definitions.ts";
import { count, type Reply } from "./reply.ts";
import { changedLines, writeReply } from "./write-reply.ts";

export async function moveFile(context: CallContext, args: Arguments<"move_file">): Promise<Reply> {
	const outcome = await context.write((view) => planMoveFile(view, args), args);
	const { view, plan, result } = outcome;
	const what = `${view.display(plan.from)}${plan.count === 1 ? "" : ` (${count(plan.count, "file")})`} to ${view.display(plan.to)}`;
	const along = plan.moves.slice(1).map(({ from }) => `, with ${view.display(from)}`);
	const edited = result.files.filter(({ source }) => !source.isUnsaved).length;
	const made = result.files.filter(({ source }) => source.isUnsaved).map(({ after }) => view.display(after.path));
	const [moved, mended, created] = args.dryRun
		? ["Would move", "to mend", "Would create"]
		: ["Moved", "mended", "Created"];
	const sentences = [
		`${moved} ${what}${along.join("")}.`,
		edited > 0
			? `Imports ${mended} in ${count(edited, "file")}.`
			: plan.reach?.complete && "No imports needed mending.",
		made.length > 0 && `${created} ${made.join(", ")}.`,
	];
	return writeReply(outcome, sentences.filter(Boolean).join(" "), [() => changedLines(outcome)]);
}
