import { compilePattern } from "../../fallback/regex/pattern.ts";
import type { CallContext } from "../changes/context.ts";
import { search } from "../code/search.ts";
import { planReplace } from "../refactor/find-replace.ts";
import { refuseUnmatched } from "../refactor/refusals.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { matchesReply, refuseNoFiles, replacedSummary } from "./matches.ts";
import type { Reply } from "./reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

const named = (regex: string) => `/${regex.slice(0, 200)}/`;

function patternOf({ regexQuery, files, multiline, preserveCase = false }: Arguments<"find_replace">) {
	if (regexQuery === "") throw new Refusal("`regexQuery` is empty. Give a JavaScript regex.");
	refuseNoFiles(files);
	return compilePattern(regexQuery, { dotAll: multiline, ignoreCase: preserveCase });
}

export async function findOrReplace(context: CallContext, args: Arguments<"find_replace">): Promise<Reply> {
	if (args.replaceString !== undefined) return runWrite<"find_replace">(replaceMatches)(context, args);
	const view = context.viewWithoutServers();
	const searched = await search(view, patternOf(args), args, false);
	refuseUnmatched(searched);
	return matchesReply(view, searched, named(args.regexQuery));
}

export const replaceMatches: WriteTool<"find_replace"> = async (view, args) => {
	const { regexQuery, replaceString, preserveCase = false } = args;
	if (replaceString === undefined) throw new Refusal("`replaceString` is missing, and a search is no step.");
	const plan = await planReplace(view, patternOf(args), args, replaceString, preserveCase);
	return { ...plan, ...replacedSummary(plan.draft, plan.searched, named(regexQuery), args.dryRun) };
};
