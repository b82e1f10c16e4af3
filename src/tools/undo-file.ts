// undo_file and redo_file, which differ only in direction.
import { decode } from "../../text/encoding.ts";
import { Lines } from "../../text/lines.ts";
import type { Session } from "../changes/session.ts";
import type { Arguments } from "./definitions.ts";
import { checkCount, count, describeAge, firstThatFits, type Reply } from "./reply.ts";
import { describeShift, unifiedDiff } from "./write-reply.ts";

const MOST_NAMED = 12;

export const undoFile = (session: Session, args: Arguments<"undo_file">) => travel(session, "undo", args);
export const redoFile = (session: Session, args: Arguments<"redo_file">) => travel(session, "redo", args);

function travel(
	session: Session,
	direction: "undo" | "redo",
	{ file, steps = 1, allFiles = false }: Arguments<"undo_file">,
): Promise<Reply> {
	checkCount("steps", steps, 1);
	return session.exclusively(async (view) => {
		const path = view.resolve(file);
		const { operations, files, moves, otherPaths } = await session.store.travel({ direction, path, steps, allFiles });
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
			const origin = `made ${describeAge(time)}${byAnotherProcess ? " by another Pi process" : ""}`;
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
		const others = otherPaths.slice(0, MOST_NAMED).map((other) => view.display(other));
		const left =
			otherPaths.length > 0
				? `\nThe same operation also changed ${count(otherPaths.length, "other file")}, left as ${otherPaths.length === 1 ? "it is" : "they are"}: ${others.join(", ")}${otherPaths.length > MOST_NAMED ? ", …" : ""}. Call ${direction}_file on one with \`allFiles\` to take them along.`
				: "";
		const body = firstThatFits([() => `${rows}\n${unifiedDiff(named, 1)}`.trimEnd(), () => rows], 9000);
		const changed = [...shifts, ...moved.filter((entry) => !shifts.some((shift) => shift.file === entry.file))];
		return {
			text: body + left,
			data: { applied: true, changed, checked: "none", newErrors: [] },
			diff: () => unifiedDiff(texts, 2),
		};
	});
}
