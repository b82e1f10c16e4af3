// find_unused: the declarations that can be deleted together.
//
//     { "files": ["src"] }   →   src/cart.ts: Cart.stale, tax
import { count, listedInline } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { blindSpots } from "../code/blind-spots.ts";
import { conflictsIn } from "../code/hits.ts";
import { entryOf } from "../code/naming.ts";
import type { CodeSymbol } from "../code/symbols.ts";
import { textKindOf } from "../code/text-kinds.ts";
import type { View } from "../code/view.ts";
import { gapEntries, listGaps, refuseIncompleteSearch, refuseUnmatched } from "../refactor/refusals.ts";
import { outsideUsersOf } from "../refactor/unused/rules.ts";
import { isInSampleFolder } from "../refactor/unused/samples.ts";
import { findUnused, readUsers } from "../refactor/unused/unused.ts";
import { Refusal } from "../refusal.ts";
import type { Arguments } from "./definitions.ts";
import { refuseNoFiles } from "./matches.ts";
import { cut, LONGEST_BODY, type Reply } from "./reply.ts";

const ROOM_FOR_TESTED = 2000;
const LANGUAGES = "TypeScript, JavaScript, Python, Go, Rust and Java";

export function listUnused(context: CallContext, { files }: Arguments<"find_unused">): Promise<Reply> {
	refuseNoFiles(files);
	return context.read(async (view) => {
		const [asked, all] = await Promise.all([view.list(view.selection(files)), view.listing()]);
		refuseUnmatched(asked);
		refuseIncompleteSearch(asked.incomplete ?? all.incomplete);
		const code = asked.paths.filter((path) => view.isOurs(path) && textKindOf(view, { path }) === "code");
		const judged = new Set(code.filter((path) => outsideUsersOf(view, { path })));
		if (judged.size === 0)
			throw new Refusal(`Unused code can be found in the workspace's ${LANGUAGES}, and these files hold none.`);

		const paths = [...new Set([...all.paths, ...judged])].filter((path) => !isInSampleFolder(view, path));
		const question = { sources: readUsers(view, paths), files: judged };
		let found = await findUnused(view, question);
		// Samples, and ignored and hidden files, are many and seldom hold a use. Only those with one of the names are read.
		const names = [...new Set(found.symbols.map(({ name }) => name))];
		const search = names.length > 0 ? await view.containing(names) : { ...all, paths: [] };
		refuseIncompleteSearch(search.incomplete);
		const unlisted = readUsers(view, [...new Set(search.paths).difference(new Set(paths))]);
		if (unlisted.length > 0)
			found = await findUnused(view, { ...question, sources: [...question.sources, ...unlisted] });

		const isCode = (path: string) => outsideUsersOf(view, { path }) && textKindOf(view, { path }) === "code";
		const unread = paths.filter((path) => isCode(path) && !view.tryRead(path));
		const gaps = gapEntries(view, [
			...unread.map((path) => ({ path, line: 1, reason: "cannot be read" })),
			...(await blindSpots(view, { unreadable: search.unreadable })),
			...(await conflictsIn(view, question.sources)),
		]);
		const skipped = code.filter((path) => !judged.has(path)).map((path) => view.display(path));
		const text = [
			describeUnused(view, found.symbols, judged.size),
			found.onlyInTests.length > 0 && `Only tests use:\n${cut(namesByFile(view, found.onlyInTests), ROOM_FOR_TESTED)}`,
			skipped.length > 0 && `Not judged, as only ${LANGUAGES} are: ${listedInline(skipped, 3)}.`,
			gaps.length > 0 && `Incomplete: uses may hide here.\n${listGaps(gaps, 5)}`,
		];
		const symbols = found.symbols.map((symbol) => entryOf(view, symbol));
		return {
			text: text.filter(Boolean).join("\n"),
			data: { source: "syntax", symbols, complete: gaps.length === 0, gaps },
		};
	});
}

function describeUnused(view: View, symbols: readonly CodeSymbol[], fileCount: number): string {
	if (symbols.length === 0) return `Nothing is unused in ${count(fileCount, "file")}.`;
	const rows = cut(namesByFile(view, symbols), LONGEST_BODY - ROOM_FOR_TESTED - 1000);
	return `${count(symbols.length, "unused declaration")}, which can be deleted together:\n${rows}`;
}

/** Each row gives the `file` and the `symbol` of one delete. */
export function namesByFile(view: View, symbols: readonly CodeSymbol[]): string {
	return [...Map.groupBy(symbols, ({ source }) => view.display(source.path))]
		.map(([file, inFile]) => `${file}: ${inFile.map(({ qualifiedName }) => qualifiedName).join(", ")}`)
		.join("\n");
}
