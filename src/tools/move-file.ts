import type { Session } from "../changes/session.ts";
import { planMoveFile } from "../refactor/move-file.ts";
import type { Arguments } from "./definitions.ts";
import { count, type Reply } from "./reply.ts";
import { changedLines, writeReply } from "./write-reply.ts";

export async function moveFile(session: Session, args: Arguments<"move_file">): Promise<Reply> {
	const outcome = await session.write((view) => planMoveFile(view, args), args);
	const { view, plan, result } = outcome;
	const what = `${view.display(plan.from)}${plan.count === 1 ? "" : ` (${count(plan.count, "file")})`} to ${view.display(plan.to)}`;
	const mended =
		result.files.length === 0
			? "No imports needed mending."
			: `Imports mended in ${count(result.files.length, "file")}.`;
	return writeReply(outcome, `${args.dryRun ? "Would move" : "Moved"} ${what}. ${mended}`, [
		() => changedLines(outcome),
	]);
}
