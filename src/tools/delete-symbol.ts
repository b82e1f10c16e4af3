import type { CallContext } from "../changes/context.ts";
import { entryOf } from "../code/naming.ts";
import { planDelete } from "../refactor/delete.ts";
import type { Arguments } from "./definitions.ts";
import type { Reply } from "./reply.ts";
import { describeLaterLines, writeReply } from "./write-reply.ts";

export async function deleteSymbol(context: CallContext, args: Arguments<"delete_symbol">): Promise<Reply> {
	const outcome = await context.write((view) => planDelete(view, args), args);
	const { view, plan, result } = outcome;
	if (plan.backEnd !== "server")
		view.call.notes.add("Its uses were sought by syntax, with no language server: build or test to confirm it.");
	const { kind, qualifiedName, file, line, endLine } = entryOf(view, plan.symbol);
	const shift = result.files.reduce((sum, { source, after }) => sum + after.lines.count - source.lines.count, 0);
	const headline = `${args.dryRun ? "Would delete" : "Deleted"} ${kind} ${qualifiedName} (${file}:${line}-${endLine}). ${describeLaterLines(shift)}`;
	return writeReply(outcome, headline, [() => ""]);
}
