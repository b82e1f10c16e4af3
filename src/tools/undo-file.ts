// undo_file and redo_file, which differ only in direction.
import { decode } from "../../text/encoding.ts";
import { Lines } from "../../text/lines.ts";
import { count } from "../../text/lists.ts";
import { type CheckedPlan, checkPlan } from "../changes/check.ts";
import type { CallContext } from "../changes/context.ts";
import type { Replayed } from "../changes/store/store.ts";
import { listErrors } from "../code/errors.ts";
import { View } from "../code/view.ts";
import { planMadeReplay, restoresKnownState } from "../refactor/made-replay.ts";
import type { Arguments } from "./definitions.ts";
import { describeShift, unifiedDiff } from "./diff.ts";
import { checkCount, describeAge, firstThatFits, type Reply } from "./reply.ts";

const MOST_NAMED = 12;

export const undoFile = (context: CallContext, args: Arguments<"undo_file">) => replay(context, "undo", args);
export const redoFile = (context: CallContext, args: Arguments<"redo_file">) => replay(context, "redo", args);

function replay(
	context: CallContext,
	direction: "undo" | "redo",
	{ file, steps = 1, allFiles = false }: Arguments<"undo_file">,
): Promise<Reply> {
	checkCount("steps", steps, 1);
	return context.exclusively(async (view) => {
		const path = view.resolve(file);
		const replayed = await context.store.replay({ direction, path, steps, allFiles });
		const { operations, files, moves, otherPaths } = replayed;
		const { checked, newErrors } = await checkReplay(new View(context.call), replayed, direction);
		const textOf = (bytes: Buffer | undefined) => (bytes && decode(bytes)?.text) ?? "";
		const texts = files.map((entry) => ({
			...entry,
			file: view.display(entry.path),
			isGone: !entry.after,
			before: textOf(entry.before),
			after: textOf(entry.after),
		}));
		const shifts = texts.map(({ file: name, before, after }) => ({
			file: name,
			lineShift: new Lines(after).count - new Lines(before).count,
		}));
		const moved = moves.map(({ to }) => ({ file: view.display(to), lineShift: 0 }));

		const headings = operations.slice(0, MOST_NAMED).map(({ label, time, byAnotherProcess }) => {
			const origin = `made ${describeAge(time)}${byAnotherProcess ? " by another process" : ""}`;
			return `${direction === "undo" ? "Undid" : "Redid"} ${label} (${origin}).`;
		});
		const fileRows = texts.map(({ file: name, isGone, merged }, index) => {
			const state = isGone ? " (deleted)" : describeShift(shifts[index]?.lineShift ?? 0);
			return `${name}${state}${merged ? ", keeping later edits by others" : ""}`;
		});
		const rows = [
			...headings,
			...moves.map(({ from, to }) => `Moved ${view.display(from)} to ${view.display(to)}`),
			...fileRows,
		].join("\n");
		const named = texts.filter((entry) => !entry.isGone && (texts.length <= 3 || entry.path === path));
		const body = firstThatFits([() => `${rows}\n${unifiedDiff(named, 1)}`.trimEnd(), () => rows], 9000);
		const changed = [...shifts, ...moved.filter((entry) => !shifts.some((shift) => shift.file === entry.file))];
		const findings =
			newErrors.length > 0 ? `\n${count(newErrors.length, "new error")}:\n${listErrors(newErrors, 12)}` : "";
		return {
			text: body + describeOthers(view, otherPaths, direction) + findings,
			data: { applied: true, changed, checked, newErrors },
			diff: () => unifiedDiff(texts, 2),
		};
	});
}

/** The files are written by now, so whatever stops the check is only a note. */
async function checkReplay(
	view: View,
	replayed: Replayed,
	direction: "undo" | "redo",
): Promise<Pick<CheckedPlan, "checked" | "newErrors">> {
	try {
		const isKnown = await restoresKnownState(view, replayed, direction === "undo");
		if (!isKnown) return await checkPlan(planMadeReplay(view, replayed), true);
	} catch (error) {
		view.call.notes.add(`The ${direction} is made, but could not be checked: ${(error as Error).message}`);
	}
	return { checked: "none", newErrors: [] };
}

/** Names the operation's files that were not taken along. */
function describeOthers(view: View, paths: readonly string[], direction: "undo" | "redo"): string {
	if (paths.length === 0) return "";
	const names = paths.slice(0, MOST_NAMED).map((path) => view.display(path));
	if (paths.length > MOST_NAMED) names.push("…");
	const left = `${count(paths.length, "other file")}, left as ${paths.length === 1 ? "it is" : "they are"}`;
	const advice = `Call ${direction}_file on one with \`allFiles\` to take them along.`;
	return `\nThe same operation also changed ${left}: ${names.join(", ")}. ${advice}`;
}
