// The reply of every write: what changed, what the check found, and what was left.

import { isInside } from "../../system/paths.ts";
import { count } from "../../text/lists.ts";
import type { Checked } from "../changes/check.ts";
import type { Outcome } from "../changes/context.ts";
import type { ChangedFile, Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { listErrors } from "../code/errors.ts";
import { gapEntries, listGaps } from "../refactor/refusals.ts";
import { describeShift, lineShiftOf, unifiedDiff } from "./diff.ts";
import { firstThatFits, LONGEST_BODY, type Reply } from "./reply.ts";

/** Where the check is not whole, the notes below say what it left out. */
function describeCheck(checked: Checked, compiledFiles: number): string {
	if (checked === "compiler") return "Checked by the compiler: no new errors.";
	if (checked === "none") return "";
	if (compiledFiles === 0) return "Checked for syntax only: no new errors.";
	return `Checked only in part: no new errors in ${count(compiledFiles, "file")}.`;
}

export function writeReply({
	plan,
	applied,
	isDryRun,
	checked,
	compiledFiles,
	newErrors,
}: Outcome<Plan & Summary>): Reply {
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
		newErrors.length > 0
			? `${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}`
			: describeCheck(checked, compiledFiles),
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

export interface Summary {
	headline: string;
	/** The middle of the reply, in ever shorter versions; by default the files are listed. */
	details?: (() => string)[];
	/** Below the findings of the check. */
	footer?: string;
	data?: Record<string, unknown>;
}
