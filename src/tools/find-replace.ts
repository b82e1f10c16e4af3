import { compilePattern } from "../../fallback/regex/pattern.ts";
import type { CallContext } from "../changes/context.ts";
import { type Searched, search } from "../code/search.ts";
import type { View } from "../code/view.ts";
import { planReplace } from "../refactor/find-replace.ts";
import { refuseUnmatched } from "../refactor/refusals.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { count, excerpt, firstThatFits, LONGEST_BODY, type Reply } from "./reply.ts";
import { searchReach } from "./search-limits.ts";
import { changedLines } from "./write-reply.ts";
import { runWrite, type WriteTool } from "./write-tool.ts";

// Past this many, no listing of lines could fit in a reply.
const MOST_LISTED = 3000;

function patternOf({ regexQuery, files, multiline, preserveCase = false }: Arguments<"find_replace">) {
	if (regexQuery === "") throw new Refusal("`regexQuery` is empty. Give a JavaScript regex.");
	if (files.length === 0) throw new Refusal('`files` is empty. Give paths or globs, such as ["src/**/*.ts"].');
	return compilePattern(regexQuery, { dotAll: multiline, ignoreCase: preserveCase });
}

export async function findOrReplace(context: CallContext, args: Arguments<"find_replace">): Promise<Reply> {
	if (args.replaceString !== undefined) return runWrite<"find_replace">(replaceMatches)(context, args);
	const view = context.viewWithoutServers();
	const searched = await search(view, patternOf(args), args, false);
	refuseUnmatched(searched);
	return searchReply(view, searched, args.regexQuery);
}

export const replaceMatches: WriteTool<"find_replace"> = async (view, args) => {
	const { regexQuery, replaceString, preserveCase = false } = args;
	if (replaceString === undefined) throw new Refusal("`replaceString` is missing, and a search is no step.");
	const plan = await planReplace(view, patternOf(args), args, replaceString, preserveCase);
	const { searched, draft } = plan;
	const { text, data } = searchReply(view, searched, regexQuery);
	if (searched.files.length === 0) return { ...plan, data, headline: text };
	const headline =
		draft.files.length === 0
			? `${totalOf(searched)}, but the replacement changes nothing.`
			: `${args.dryRun ? "Would replace" : "Replaced"} ${totalOf(searched)}.`;
	return { ...plan, data, headline, details: [() => changedLines(draft)], footer: searchReach(view, searched).text };
};

function totalOf({ files }: Searched): string {
	const matches = files.reduce((sum, file) => sum + file.matches.length, 0);
	return `${count(matches, "match", "matches")} in ${count(files.length, "file")}`;
}

function searchReply(view: View, searched: Searched, query: string): Reply {
	const reach = searchReach(view, searched);
	const matches = searched.files.flatMap(({ source, matches: inFile }) => {
		const file = view.display(source.path);
		return inFile.map(({ start }) => ({ file, ...source.lines.placeAt(start) }));
	});
	const listing = (row: (file: Searched["files"][number]) => string) => () =>
		[`${totalOf(searched)}:`, ...searched.files.map((file) => view.display(file.source.path) + row(file))].join("\n");
	const linesOf = ({ source, matches: inFile }: Searched["files"][number]) => [
		...Map.groupBy(inFile, ({ start }) => source.lines.lineAt(start)),
	];
	const detailed = [
		listing((file) =>
			linesOf(file)
				.map(([line, [first]]) => `\n ${line}: ${excerpt(file.source, first?.start ?? 0)}`)
				.join(""),
		),
		listing(
			(file) =>
				`: ${linesOf(file)
					.map(([line]) => line)
					.join(", ")}`,
		),
	];
	const counts = listing((file) => `: ${count(file.matches.length, "match", "matches")}`);
	const body =
		matches.length === 0
			? `No matches for /${query.slice(0, 200)}/.`
			: firstThatFits([...(matches.length > MOST_LISTED ? [] : detailed), counts], LONGEST_BODY - reach.text.length);
	return { text: body + reach.text, data: { matches, ...reach.data } };
}
