import type { CallContext } from "../changes/context.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import { findShapes, planStructuralReplace } from "../refactor/structural/structural-replace.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { matchesReply, refuseNoFiles, replacedSummary } from "./matches.ts";
import type { Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

const named = (pattern: string) => `\`${pattern.slice(0, 200)}\``;

export async function findOrRewrite(context: CallContext, args: Arguments<"structural_replace">): Promise<Reply> {
	if (args.replacement !== undefined) return runWrite<"structural_replace">(rewriteShapes)(context, args);
	refuseNoFiles(args.files);
	return context.read(async (view) => {
		const shapes = await findShapes(view, args);
		const { text, data } = matchesReply(view, shapes, named(args.pattern));
		const gaps = gapEntries(view, shapes.gaps);
		if (gaps.length === 0) return { text, data };
		return {
			text: `${text}\nIncomplete: these may use the symbol too:\n${listGaps(gaps, 10)}`,
			data: { ...data, complete: false, gaps: [...data.gaps, ...gaps] },
		};
	});
}

export const rewriteShapes: WriteTool<"structural_replace"> = async (view, args) => {
	if (args.replacement === undefined) throw new Refusal("`replacement` is missing, and a search is no step.");
	refuseNoFiles(args.files);
	const plan = await planStructuralReplace(view, args, args.replacement);
	const summary = replacedSummary(plan.draft, plan.shapes, named(args.pattern), args.dryRun);
	return { ...plan, ...summary, ...(plan.isAllLeft && { headline: "No match could be rewritten." }) };
};
