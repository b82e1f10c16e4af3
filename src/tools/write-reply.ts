// The reply of every write: what changed, what the check found, and what was left.

import { isInside } from "../../system/paths.ts";
import { count } from "../../text/lists.ts";
import type { Checked } from "../changes/check.ts";
import type { Outcome } from "../changes/context.ts";
import type { ChangedFile, Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { listErrors } from "../code/errors.ts";
import { type Gap, likeliestFirst } from "../code/gaps.ts";
import type { View } from "../code/view.ts";
import { type GapEntry, gapEntries, listGaps } from "../refactor/refusals.ts";
import { describeShift, lineShiftOf, type Texts, unifiedDiff } from "./diff.ts";
import { describeLeftovers, describeRetired, leftoverEntries, leftoversOf, type RetiredName } from "./leftovers.ts";
import { firstThatFits, LONGEST_BODY, type Reply } from "./reply.ts";
import { describeLine, type Known, type WrittenLine, writtenLines } from "./written-lines.ts";

/** Where the check is not whole, the notes below say what it left out. */
function describeCheck(checked: Checked, compiledFiles: number): string {
	if (checked === "compiler") return "Checked by the compiler: no new errors.";
	if (checked === "none") return "";
	if (compiledFiles === 0) return "Checked for syntax only: no new errors.";
	return `Checked only in part: no new errors in ${count(compiledFiles, "file")}.`;
}

export interface Summary extends Known {
	headline: string;
	/** The middle of the reply, in ever shorter versions. By default the files are listed, with the lines that are news. */
	details?: (() => string)[];
	/** Below the findings of the check. */
	footer?: string;
	/** Old names that were sought everywhere. With no gap and no leftover, the reply says that they are gone. */
	retired?: RetiredName[] | undefined;
	data?: Record<string, unknown>;
}

export async function writeReply(outcome: Outcome<Plan & Summary>): Promise<Reply> {
	const { plan, applied, isDryRun, checked, compiledFiles, newErrors } = outcome;
	const { draft, headline, reach, footer = "" } = plan;
	const view = draft.base;
	const changed = changedFiles(draft);
	const gaps = reach?.gaps.map((gap) => (isDryRun || reach.isAfter ? gap : draft.followLine(gap))) ?? [];
	const leftovers = leftoversOf(draft);

	const heading = isDryRun ? `Dry run, nothing written. ${headline}` : headline;
	const findings = [
		newErrors.length > 0
			? `${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}`
			: describeCheck(checked, compiledFiles),
		describeGaps(view, gaps),
		describeLeftovers(leftovers),
		reach?.complete && leftovers.length === 0 && plan.retired && describeRetired(plan.retired),
	].filter(Boolean);
	const room = Math.max(1000, LONGEST_BODY - heading.length - findings.join("\n").length);
	const diffs = [1, 0].map((context) => () => unifiedDiff(textsOf(draft), context, room));
	const versions = isDryRun ? diffs : (plan.details ?? listsWithLines(changed, await writtenLines(draft, plan)));
	const body = firstThatFits([...versions, () => changed.map(describeFile).join("\n")], room);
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
				gaps: [...gapEntries(view, gaps), ...((plan.data?.gaps as GapEntry[] | undefined) ?? [])],
				leftovers: leftoverEntries(leftovers),
			}),
		},
		diff: () => unifiedDiff(textsOf(draft), 2),
	};
}

function describeGaps(view: View, gaps: readonly Gap[]): string {
	if (gaps.length === 0) return "";
	const untyped = gaps.filter(({ isUntyped }) => isUntyped).length;
	const advice = `\nWith \`untyped: true\`, the ${count(untyped, "use")} on values of no known type would change too.`;
	const list = listGaps(gapEntries(view, likeliestFirst(gaps)), 15);
	return `Incomplete: check ${count(gaps.length, "place")} by hand:\n${list}${untyped > 0 ? advice : ""}`;
}

function textsOf({ files, base: view }: Draft): Texts[] {
	return files
		.filter(({ before, after }) => before?.text !== after?.text)
		.map(({ from, to = "", before, after }) => ({
			file: view.display(from ?? to),
			before: before?.text ?? "",
			after: after?.text ?? "",
		}));
}

type ListedFile = ReturnType<typeof changedFiles>[number];

const describeFile = ({ file, lineShift, isRemoved }: ListedFile) =>
	file + (isRemoved ? " (deleted)" : describeShift(lineShift));

/** Ever shorter: every file with all its lines, then only the files that have lines to show, then with the first few of those. */
function listsWithLines(files: readonly ListedFile[], written: Map<string, WrittenLine[]>): (() => string)[] {
	const rowsOf = (file: ListedFile, most: number) => {
		const rows = (written.get(file.path) ?? []).map(describeLine);
		const more = rows.length > most ? [` … ${count(rows.length - most, "more line")}`] : [];
		return [describeFile(file), ...rows.slice(0, most), ...more];
	};
	const list = (chosen: readonly ListedFile[], most: number) => {
		const others = files.length - chosen.length;
		const rest = others > 0 ? [`and ${count(others, "more file")}, changed in the same ways`] : [];
		return [...chosen.flatMap((file) => rowsOf(file, most)), ...rest].join("\n");
	};
	const telling = files.filter(({ path, isRemoved }) => isRemoved || written.has(path));
	const shorter = telling.length > 0 ? [Infinity, 8, 2].map((most) => () => list(telling, most)) : [];
	return [() => list(files, Infinity), ...shorter];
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
		path: file.to ?? "",
		file: view.display(file.to ?? file.from ?? ""),
		lineShift: lineShiftOf(file),
		isRemoved: !file.to,
	}));
}
