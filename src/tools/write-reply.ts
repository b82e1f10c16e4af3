// The reply of every write: what changed, what the check found, and what was left.

import { structuredPatch } from "diff";
import { isInside } from "../../system/paths.ts";
import type { Outcome } from "../changes/context.ts";
import type { ChangedFile, Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { listErrors } from "../code/errors.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import { count, firstThatFits, LONGEST_BODY, numberedLines, type Reply } from "./reply.ts";
import type { Summary } from "./write-tool.ts";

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
export function changedLines({ base: view, edits }: Draft): string {
	let text = "";
	for (const { before, after, splices, map } of edits) {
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

export function writeReply({ plan, applied, isDryRun, checked, newErrors }: Outcome<Plan & Summary>): Reply {
	const { draft, headline, details, reach, footer = "" } = plan;
	const view = draft.base;
	const changed = changedFiles(draft);
	const texts = draft.files
		.filter(({ before, after }) => before?.text !== after?.text)
		.map(({ from, to = "", before, after }) => ({
			file: view.display(from ?? to),
			before: before?.text ?? "",
			after: after?.text ?? "",
		}));
	const gaps = gapEntries(
		view,
		reach?.gaps.map((gap) => (isDryRun || reach.isAfter ? gap : draft.followLine(gap))) ?? [],
	);

	const heading = isDryRun ? `Dry run, nothing written. ${headline}` : headline;
	const findings = [
		newErrors.length > 0 ? `${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}` : CHECKS[checked],
		gaps.length > 0 ? `Incomplete: check ${count(gaps.length, "place")} by hand:\n${listGaps(gaps, 15)}` : "",
	].filter(Boolean);
	const room = Math.max(1000, LONGEST_BODY - heading.length - findings.join("\n").length);
	const fileList = () =>
		changed
			.map(({ file, lineShift, isRemoved }) => file + (isRemoved ? " (deleted)" : describeShift(lineShift)))
			.join("\n");
	const versions = isDryRun ? [() => unifiedDiff(texts, 1, room), () => unifiedDiff(texts, 0, room)] : (details ?? []);
	const body = firstThatFits([...versions, fileList], room);
	return {
		text: [heading, body, ...findings].filter(Boolean).join("\n") + footer,
		data: {
			source: plan.backEnd,
			applied,
			changed: changed.map(({ file, lineShift }) => ({ file, lineShift })),
			checked,
			newErrors,
			...plan.data,
			...(reach && {
				complete: reach.complete && plan.data?.complete !== false,
				gaps: [...gaps, ...((plan.data?.gaps as typeof gaps | undefined) ?? [])],
			}),
		},
		diff: () => unifiedDiff(texts, 2),
	};
}

/** Of the files that only move, those of code. What moves with none of those in it is listed as it was named. */
function changedFiles({ base: view, files, moves }: Draft) {
	const shown = files
		.filter(({ to, after }) => after || !to)
		.sort((a, b) => Number(a.before?.text === a.after?.text) - Number(b.before?.text === b.after?.text));
	const unlisted = moves.filter(({ to }, index) => {
		const isFinal = !moves.slice(index + 1).some(({ from }) => isInside(from, to));
		return isFinal && !shown.some((file) => isInside(to, file.to ?? ""));
	});
	return [...shown, ...(unlisted as Partial<ChangedFile>[])].map((file) => ({
		file: view.display(file.to ?? file.from ?? ""),
		lineShift: lineShiftOf(file),
		isRemoved: !file.to,
	}));
}
