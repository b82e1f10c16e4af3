// Editing a comma-separated list without disturbing the entries that stay.
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { endsLine, mergeRemovals, startsLine } from "../layout/blocks.ts";

/** At least one entry must remain or be added. `hasBrackets`: it may run over several lines. */
export function editList(
	source: Source,
	entries: readonly Span[],
	isRemoved: (entry: Span) => boolean,
	added: readonly string[],
	hasBrackets: boolean,
): Splice[] {
	const { lines, text } = source;
	const isAlone = (entry: Span) => hasBrackets && startsLine(source, entry.start) && endsLine(source, entry);
	const first = entries[0] as Span;
	const last = entries.at(-1) as Span;
	const lastKept = entries.findLast((entry) => !isRemoved(entry));
	const separator = isAlone(last) ? `,\n${lines.indentOf(lines.lineAt(last.start))}` : ", ";
	if (!lastKept) return [{ start: first.start, end: last.end, text: added.join(separator) }];

	const tail = entries.filter(({ start }) => start > lastKept.start);
	const isTailInline = !tail.every(isAlone);
	const splices: Splice[] = [];
	const hasComma = (entry: Span) => /^\s*,/.test(text.slice(entry.end, entry.end + 80));
	if (added.length > 0 && isAlone(lastKept) && !isTailInline) {
		const line = lines.lastLineOf(lastKept);
		const at = lastKept.end;
		const indent = lines.indentOf(lines.lineAt(lastKept.start));
		if (!hasComma(lastKept)) splices.push({ start: at, end: at, text: "," });
		const below = lines.startOf(line + 1);
		splices.push({
			start: below,
			end: below,
			text: `${added.map((entry) => indent + entry).join(",\n")}${hasComma(last) ? "," : ""}\n`,
		});
	} else if (added.length > 0)
		splices.push({ start: lastKept.end, end: lastKept.end, text: added.map((entry) => `, ${entry}`).join("") });

	const removals: Splice[] = [];
	for (const [index, entry] of entries.entries()) {
		if (!isRemoved(entry) || (isTailInline && tail.includes(entry))) continue;
		if (isAlone(entry))
			removals.push({
				start: lines.startOf(lines.lineAt(entry.start)),
				end: lines.startOf(lines.lastLineOf(entry) + 1),
				text: "",
			});
		else removals.push({ start: entry.start, end: (entries[index + 1] as Span).start, text: "" });
	}
	if (isTailInline) splices.push({ start: lastKept.end, end: last.end, text: "" });
	else if (tail.length > 0 && !hasComma(last) && added.length === 0) {
		const comma = text.indexOf(",", lastKept.end);
		splices.push({ start: comma, end: comma + 1, text: "" });
	}
	return [...splices, ...mergeRemovals(removals)];
}
