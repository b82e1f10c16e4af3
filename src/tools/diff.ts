import { structuredPatch } from "diff";
import { count } from "../../text/lists.ts";
import type { ChangedFile, Draft } from "../changes/draft.ts";
import { LONGEST_BODY, numberedLines } from "./reply.ts";
import { touchedLines } from "./written-lines.ts";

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
	for (const file of edits) {
		if (text.length > LONGEST_BODY) return text;
		const heading = view.display(file.after.path) + describeShift(lineShiftOf(file));
		// Each line takes at least one character, so no reply has room for more.
		const numbers = touchedLines(file).slice(0, LONGEST_BODY);
		text += `${[heading, ...numbers.map((line) => ` ${numberedLines(file.after, line, line)}`)].join("\n")}\n`;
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
