// The reply of every write: what changed, what the check found, and what was left.

import { structuredPatch } from "diff";
import { isInside } from "../../system/paths.ts";
import type { Outcome } from "../changes/context.ts";
import { listErrors } from "../code/errors.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import { count, firstThatFits, LONGEST_BODY, numberedLines, type Reply } from "./reply.ts";

const DIFF_TIMEOUT_MS = 200;
const LONGEST_DIFF = 60_000;
const LONGEST_DIFF_LINE = 300;

const CHECKS = {
	compiler: "Checked by the compiler: no new errors.",
	syntax: "Checked for syntax only: no new errors.",
	none: "",
};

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
		const patch = structuredPatch(file, file, before, after, "", "", { context, timeout: DIFF_TIMEOUT_MS });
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
export function changedLines({ view, result }: Outcome): string {
	let text = "";
	for (const { source, after, splices, map } of result.files) {
		const numbers = new Set<number>();
		for (const splice of splices) {
			if (text.length + numbers.size * 4 > LONGEST_BODY) return text.padEnd(LONGEST_BODY + 1);
			const end = map(splice.end);
			const [first, last] = [
				after.lines.lineAt(end - splice.text.length),
				after.lines.lastLineOf({ start: end - splice.text.length, end }),
			];
			for (let line = first; line <= Math.min(last, after.lines.count); line++) numbers.add(line);
		}
		const heading = view.display(after.path) + describeShift(after.lines.count - source.lines.count);
		text += `${[heading, ...[...numbers].map((line) => ` ${numberedLines(after, line, line)}`)].join("\n")}\n`;
	}
	return text.trimEnd();
}

export function describeLaterLines(lineShift: number): string {
	return lineShift === 0
		? "No lines shifted."
		: `Later lines moved ${lineShift > 0 ? "down" : "up"} by ${Math.abs(lineShift)}.`;
}

export function describeShift(lineShift: number): string {
	return lineShift === 0 ? "" : ` (${lineShift > 0 ? "+" : "-"}${count(Math.abs(lineShift), "line")})`;
}

/** `details` gives the middle of the reply in ever shorter versions; the default lists the files. */
export function writeReply(outcome: Outcome, headline: string, details?: (() => string)[]): Reply {
	const { view, plan, result, applied, isDryRun, checked, newErrors } = outcome;
	const edited = [...result.files, ...result.moved].map(({ source, after }) => ({
		path: plan.moves?.find(({ from }) => from === source.path)?.to ?? after.path,
		lineShift: after.lines.count - source.lines.count,
	}));
	const changed = withMoves(edited, plan.moves ?? []).map(({ path, lineShift }) => ({
		file: view.display(path),
		lineShift,
	}));
	const texts = result.files.map(({ source, after }) => ({
		file: view.display(source.path),
		before: source.text,
		after: after.text,
	}));
	const gaps = gapEntries(view, plan.reach?.gaps ?? []);

	const heading = isDryRun ? `Dry run, nothing written. ${headline}` : headline;
	const findings = [
		newErrors.length > 0 ? `${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}` : CHECKS[checked],
		gaps.length > 0 ? `Incomplete: check ${count(gaps.length, "place")} by hand:\n${listGaps(gaps, 15)}` : "",
	].filter(Boolean);
	const room = Math.max(1000, LONGEST_BODY - heading.length - findings.join("\n").length);
	const fileList = () => changed.map(({ file, lineShift }) => file + describeShift(lineShift)).join("\n");
	const versions = isDryRun ? [() => unifiedDiff(texts, 1, room), () => unifiedDiff(texts, 0, room)] : (details ?? []);
	const body = firstThatFits([...versions, fileList], room);
	return {
		text: [heading, body, ...findings].filter(Boolean).join("\n"),
		data: {
			source: plan.backEnd,
			applied,
			changed,
			checked,
			newErrors,
			...(plan.reach && { complete: plan.reach.complete, gaps }),
		},
		diff: () => unifiedDiff(texts, 2),
	};
}

/** What moves with no file of code in it is listed as it was named. */
function withMoves(edited: { path: string; lineShift: number }[], moves: readonly { to: string }[]) {
	const unlisted = moves.filter(({ to }) => !edited.some(({ path }) => isInside(to, path)));
	return [...edited, ...unlisted.map(({ to }) => ({ path: to, lineShift: 0 }))];
}
