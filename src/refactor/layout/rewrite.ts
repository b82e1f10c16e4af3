import { diffArrays } from "diff";
import { splitLines } from "../../../text/indentation.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { hunksOf } from "../../changes/store/hunks.ts";
import type { Source } from "../../code/source.ts";

const DIFF_TIMEOUT_MS = 300;

/** Splices that turn a span into `text` and leave alone each line that stays, with its own ending and its old errors. */
export function rewrite(source: Source, span: Span, text: string): Splice[] {
	const { lines } = source;
	const firstLine = lines.lineAt(span.start);
	const old = splitLines(source.text.slice(span.start, span.end));
	const changes = diffArrays(old, splitLines(text), { timeout: DIFF_TIMEOUT_MS });
	if (!changes) return [{ ...span, text: withLineBreak(text, lines.breakOf(firstLine)) }];

	const startOf = (index: number) => (index === 0 ? span.start : lines.startOf(firstLine + index));
	const endOf = (index: number) => (index === old.length - 1 ? span.end : lines.endOf(firstLine + index));
	return hunksOf(changes).map(({ start: from, end: to, lines: added }) => {
		const lineBreak = lines.breakOf(firstLine + Math.min(from, old.length - 1));
		if (to < old.length)
			return { start: startOf(from), end: startOf(to), text: added.map((line) => line + lineBreak).join("") };
		if (from < to && added.length > 0) return { start: startOf(from), end: span.end, text: added.join(lineBreak) };
		// The span's last line has no break of its own, so the one before it is added or dropped.
		return { start: endOf(from - 1), end: span.end, text: added.map((line) => lineBreak + line).join("") };
	});
}
