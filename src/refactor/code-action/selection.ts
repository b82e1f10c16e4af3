// The place that a code action is asked about: some lines, a text within them, or the whole file.
import { type Span, withLineBreak } from "../../../text/lines.ts";
import { wordOffsets } from "../../../text/words.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";

export interface Selection {
	line?: number;
	endLine?: number;
	text?: string;
}

export function selected(view: View, { path, text: whole, lines }: Source, { line, endLine, text }: Selection): Span {
	const first = line ?? 1;
	const last = endLine ?? line ?? lines.count;
	const outside = [line, endLine].find(
		(each) => each !== undefined && !(Number.isInteger(each) && each >= 1 && each <= lines.count),
	);
	if (outside !== undefined)
		throw new Refusal(`Line ${outside} is out of range: ${view.display(path)} has lines 1 to ${lines.count}.`);
	if (endLine !== undefined && last < first) throw new Refusal(`\`endLine\` ${last} is above \`line\` ${first}.`);
	if (lines.count === 0) return { start: 0, end: 0 };
	const start = lines.startOf(first);
	const region = whole.slice(start, lines.endOf(last));
	const sought = text === undefined ? region.trim() : withLineBreak(text.trim(), lines.breakOf(first));
	const words = text === undefined ? [] : wordOffsets(region, sought);
	const at = words[0] ?? region.indexOf(sought);
	const lastAt = words.at(-1) ?? region.lastIndexOf(sought);
	const where = `${view.display(path)}:${first}${last > first ? `-${last}` : ""}`;
	if (at < 0)
		throw new Refusal(
			`\`${sought.slice(0, 200)}\` is not in ${where}. Give \`text\` as the file has it, and \`endLine\` if it spans lines.`,
		);
	const firstLine = lines.lineAt(start + at);
	const lastLine = lines.lineAt(start + lastAt);
	if (text !== undefined && firstLine !== lastLine)
		throw new Refusal(
			`\`${sought.slice(0, 200)}\` is on several lines of ${where}, from ${firstLine} to ${lastLine}. Give the \`line\` of one.`,
		);
	return { start: start + at, end: start + at + sought.length };
}
