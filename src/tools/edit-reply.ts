// The reply of an edit to one block: the block as it now is, and how the lines below it moved.

import type { EditPlan } from "../refactor/edit-plan.ts";
import { addImports } from "../refactor/imports/named-imports.ts";
import { changedLines, describeLaterLines, lineShiftOf } from "./diff.ts";
import { numberedLines } from "./reply.ts";
import type { Summary } from "./write-reply.ts";

// In a longer block only the lines that changed are worth their tokens.
const MOST_BLOCK_LINES = 120;

export async function summarisedEdit(
	plan: EditPlan,
	args: { imports?: string[]; force?: boolean },
	verb: string,
	what: string,
): Promise<EditPlan & Summary> {
	await addImports(plan.draft, args.imports ?? [], args.force);
	const file = plan.draft.edits.find(({ after }) => after.path === plan.path);
	if (!file) return { ...plan, headline: `Nothing changed: ${plan.name} is already just so.` };
	const { after, splices, map } = file;
	const insertion = splices.findLast((splice) => splice.start === plan.block.start && splice.end === splice.start);
	const start = map(plan.block.start) - (insertion?.text.length ?? 0);
	const written = after.text.slice(start, map(plan.block.end));
	const span = { start: start + (written.length - written.trimStart().length), end: start + written.trimEnd().length };
	const first = after.lines.lineAt(span.start);
	const last = after.lines.lastLineOf(span);
	const headline = `${verb} ${what}: ${plan.draft.base.display(after.path)}:${first}-${last}. ${file.from ? describeLaterLines(lineShiftOf(file)) : "The file is new."}`;
	const block = last - first < MOST_BLOCK_LINES ? [() => numberedLines(after, first, last)] : [];
	return { ...plan, headline, details: [...block, () => changedLines(plan.draft)] };
}
