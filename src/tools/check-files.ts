import { count, listedInline } from "../../text/lists.ts";
import type { CallContext } from "../changes/context.ts";
import { currentErrors } from "../code/current-errors.ts";
import { errorEntry } from "../code/errors.ts";
import { refuseUnmatched } from "../refactor/refusals.ts";
import type { Arguments } from "./definitions.ts";
import { refuseNoFiles } from "./matches.ts";
import { firstThatFits, LONGEST_BODY, type Reply } from "./reply.ts";
import { searchReach } from "./search-limits.ts";

export function checkFiles(context: CallContext, { files }: Arguments<"check_files">): Promise<Reply> {
	refuseNoFiles(files);
	return context.read(async (view) => {
		const found = await view.list(view.selection(files));
		refuseUnmatched(found);
		const named = new Set(files.map((file) => view.resolve(file)));
		const { errors, compiled, parsed, unchecked, oversized } = await currentErrors(view, found.paths, named);
		const entries = errors.map((error) => errorEntry(view, error));
		const reach = searchReach(view, { ...found, oversized });

		const total = `${entries.length === 0 ? "No errors" : count(entries.length, "error")} in ${count(compiled + parsed, "file")}.`;
		const cautions = [
			parsed > 0 &&
				`${compiled > 0 ? `${count(parsed, "file")} checked` : "Checked"} for syntax only, with no language server. A grammar may flag valid code that it does not know.`,
			unchecked.length > 0 &&
				`Not checked, with no server or grammar: ${listedInline(
					unchecked.map((path) => view.display(path)),
					5,
				)}.`,
		].filter(Boolean);
		const listing = (width: number) => () =>
			entries.map(({ file, line, message }) => `${file}:${line}: ${message.slice(0, width)}`).join("\n");
		const perFile = () =>
			[...Map.groupBy(entries, ({ file }) => file)]
				.map(([file, inFile]) => `${file}: ${count(inFile.length, "error")}`)
				.join("\n");
		const body = firstThatFits([listing(500), listing(80), perFile], LONGEST_BODY - 1500);
		const checked = parsed > 0 ? "syntax" : compiled > 0 ? "compiler" : "none";
		const text = [checked !== "none" && total, body, ...cautions].filter(Boolean).join("\n") + reach.text;
		const source = { compiler: "server", syntax: "syntax", none: "heuristic" }[checked];
		return {
			text,
			data: {
				source,
				checked,
				errors: entries,
				...reach.data,
				...(unchecked.some((path) => named.has(path)) && { complete: false }),
			},
		};
	});
}
