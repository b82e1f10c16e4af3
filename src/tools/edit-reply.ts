// The reply of an edit to one block: the block as it now is, and how the lines below it moved.
import type { Outcome } from "../changes/context.ts";
import type { EditPlan } from "../refactor/edit-plan.ts";
import { numberedLines, type Reply } from "./reply.ts";
import { changedLines, describeLaterLines, writeReply } from "./write-reply.ts";

// In a longer block only the lines that changed are worth their tokens.
const MOST_BLOCK_LINES = 120;

export function editReply(outcome: Outcome<EditPlan>, done: string): Reply {
	const { view, plan, result } = outcome;
	const [file] = result.files;
	if (!file) return writeReply(outcome, `Nothing changed: ${plan.name} is already just so.`);
	const { source, after, splices, map } = file;
	const insertion = splices.findLast((splice) => splice.start === plan.block.start && splice.end === splice.start);
	const start = map(plan.block.start) - (insertion?.text.length ?? 0);
	const written = after.text.slice(start, map(plan.block.end));
	const span = { start: start + (written.length - written.trimStart().length), end: start + written.trimEnd().length };
	const [first, last] = [after.lines.lineAt(span.start), after.lines.lastLineOf(span)];
	const headline = `${done}: ${view.display(source.path)}:${first}-${last}. ${describeLaterLines(after.lines.count - source.lines.count)}`;
	const block = last - first < MOST_BLOCK_LINES ? [() => numberedLines(after, first, last)] : [];
	return writeReply(outcome, headline, [...block, () => changedLines(outcome)]);
}
