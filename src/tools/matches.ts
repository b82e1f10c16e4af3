// The replies of a search or a replacement across files, by regex or by shape.

import { count } from "../../text/lists.ts";
import type { Draft } from "../changes/draft.ts";
import type { Searched } from "../code/search.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { changedLines } from "./diff.ts";
import { excerpt, firstThatFits, LONGEST_BODY } from "./reply.ts";
import { searchReach } from "./search-limits.ts";
import type { Summary } from "./write-reply.ts";

// Past this many, no listing of lines could fit in a reply.
const MOST_LISTED = 3000;

export function refuseNoFiles(files: readonly string[]): void {
	if (files.length === 0) throw new Refusal('`files` is empty. Give paths or globs, such as ["src/**/*.ts"].');
}

export function replacedSummary(draft: Draft, searched: Searched, query: string, isDryRun = false): Summary {
	const { text, data } = matchesReply(draft.base, searched, query);
	if (searched.files.length === 0) return { data, headline: text };
	const headline =
		draft.files.length === 0
			? `${totalOf(searched)}, but the replacement changes nothing.`
			: `${isDryRun ? "Would replace" : "Replaced"} ${totalOf(searched)}.`;
	return { data, headline, details: [() => changedLines(draft)], footer: searchReach(draft.base, searched).text };
}

function totalOf({ files }: Searched): string {
	const matches = files.reduce((sum, file) => sum + file.matches.length, 0);
	return `${count(matches, "match", "matches")} in ${count(files.length, "file")}`;
}

/** `query` is the pattern as the reply quotes it. */
export function matchesReply(view: View, searched: Searched, query: string) {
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
			? `No matches for ${query}.`
			: firstThatFits([...(matches.length > MOST_LISTED ? [] : detailed), counts], LONGEST_BODY - reach.text.length);
	return { text: body + reach.text, data: { matches, ...reach.data } };
}
