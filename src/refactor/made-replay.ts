// An undo or a redo that is on disk already, as a plan: it can then be checked like any other change.
import { differences } from "../../text/differences.ts";
import { decode } from "../../text/encoding.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { beforeMoves } from "../changes/store/paths.ts";
import type { Replayed } from "../changes/store/store.ts";
import { surroundingsOf } from "../changes/surroundings.ts";
import type { View } from "../code/view.ts";

/** Whether the code is just as it once was: one whole operation was taken, and nothing else has been saved since. */
export async function restoresKnownState(view: View, replayed: Replayed, isUndo: boolean): Promise<boolean> {
	const { surroundings, files, moves } = replayed;
	if (!surroundings || files.some(({ merged }) => merged)) return false;
	const { paths } = await view.diskListing();
	return surroundingsOf(view, paths, surroundings.written, isUndo ? [] : moves) === surroundings.digest;
}

/** `view` shows the disk afterwards. */
export function planMadeReplay(view: View, replayed: Replayed): Plan {
	const draft = new Draft(formerView(view, replayed));
	for (const { path, before, after } of replayed.files)
		if (before && !after) draft.remove(pathOfDeleted(view, path, replayed));
	for (const { from, to } of replayed.moves) if (draft.view.exists(from)) draft.move(from, to);
	for (const { path, after } of replayed.files) if (after) setText(draft, path, after);
	return { label: "the change", draft, newErrors: "report" };
}

function formerView(view: View, replayed: Replayed): View {
	const back = new Draft(view);
	for (const { path, before, after } of replayed.files) {
		if (after && before) setText(back, path, before);
		else if (after) back.remove(path);
	}
	for (const { from, to } of replayed.moves.toReversed()) {
		// A folder that moved as a whole would count as gone, and hide the disk's files once they have moved into it again.
		const moved = back.view.exists(to) ? back.view.filesIn(to) : [];
		for (const path of moved) back.move(path, from + path.slice(to.length));
	}
	for (const { path, before, after } of replayed.files)
		if (before && !after) setText(back, pathOfDeleted(view, path, replayed), before);
	return back.view;
}

/** If a file is at its path now, then that has moved into its place, and the deleted one never moved. */
function pathOfDeleted(view: View, path: string, { moves }: Replayed): string {
	return view.isFile(path) ? path : beforeMoves(path, moves);
}

function setText(draft: Draft, path: string, bytes: Buffer): void {
	const text = decode(bytes)?.text;
	if (text !== undefined) draft.edit(path, differences(draft.read(path).text, text));
}
