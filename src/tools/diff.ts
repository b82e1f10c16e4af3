import { structuredPatch } from "diff";
import { count } from "../../text/lists.ts";
import type { ChangedFile, Draft } from "../changes/draft.ts";
import { LONGEST_BODY, numberedLines } from "./reply.ts";

const DIFF_TIMEOUT_MS = 200;
const LONGEST_DIFF = 60_000;
const LONGEST_DIFF_LINE = 300;

export interface Texts {
	file: string;
	before: string;
	after: string;
}

/** Stops once it is longer than `room`. */
export function unifiedDiff(files: readonly Texts[], context: number, room = LONGEST_DIFF): string {
	let text = "";
	for (const [index, { file, before, after }] of files.entries()) {
		if (text.length > room) return `${text}… and ${count(files.length - index, "more file")}`;
		const patch = structuredPatch(file, file, before, after, "", "", {
			context,
			timeout: DIFF_TIMEOUT_MS,
		});
		const hunks = patch?.hunks.flatMap(({ oldStart, oldLines, newStart, newLines, lines }) => [
			`@@ -${oldStart},${oldLines} +${newStart},${newLines} @@`,
			...lines.map((line) =>
				line.length > LONGEST_DIFF_LINE ? `${line.slice(0, LONGEST_DIFF_LINE)}…` : line.replace(/\r$/, ""),
			),
		]);
		text += `${[`--- ${file}`, ...(hunks ?? ["(too many changes to show)"])].join("\n")}\n`;
	}
	return text.trimEnd();
}

/** The lines that an edit wrote, with their new numbers. */
export function changedLines({ base: view, edits }: Draft): string {
	let text = "";
	for (const { before, after, splices, map } of edits) {
		const numbers = new Set<number>();
		for (const splice of splices) {
			if (text.length + numbers.size * 4 > LONGEST_BODY) return text.padEnd(LONGEST_BODY + 1);
			const end = map(splice.end);
			const first = after.lines.lineAt(end - splice.text.length);
			const last = after.lines.lastLineOf({ start: end - splice.text.length, end });
			for (let line = first; line <= Math.min(last, after.lines.count); line++) numbers.add(line);
		}
		const heading = view.display(after.path) + describeShift(lineShiftOf({ before, after }));
		text += `${[heading, ...[...numbers].map((line) => ` ${numberedLines(after, line, line)}`)].join("\n")}\n`;
	}
	return text.trimEnd();
}

export function lineShiftOf({ before, after }: Pick<ChangedFile, "before" | "after">): number {
	return before?.text === after?.text ? 0 : (after?.lines.count ?? 0) - (before?.lines.count ?? 0);
}

export function describeLaterLines(lineShift: number): string {
	return lineShift === 0
		? "No lines shifted."
		: `Later lines moved ${lineShift > 0 ? "down" : "up"} by ${Math.abs(lineShift)}.`;
}

export function describeShift(lineShift: number): string {
	return lineShift === 0 ? "" : ` (${lineShift > 0 ? "+" : "-"}${count(Math.abs(lineShift), "line")})`;
}
