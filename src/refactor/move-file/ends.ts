// What a call to move_file names: both ends, checked, and all that goes from one to the other.

import { basename, dirname, join } from "node:path";
import { foldersAbove, isInside } from "../../../system/paths.ts";
import type { Move } from "../../changes/draft.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { refuseForeignFile } from "../refusals.ts";

/** The move that was asked for, then those of the files that go with it. */
export function movesOf(view: View, request: Move): [Move, ...Move[]] {
	const move = endsOf(view, request);
	const { companionOf, followersOf } = view.languageOf({ path: move.from }).fileMoves ?? {};
	const from = companionOf?.(move.from);
	const to = companionOf?.(move.to);
	if (!view.isFile(move.from)) return [move];
	const companions = from && to && view.isFile(from) ? [{ from, to }] : [];
	return [move, ...[...companions, ...(followersOf?.(view, move) ?? [])].map((each) => endsOf(view, each))];
}

const exists = (view: View, path: string) => view.exists(path) || view.isLink(path);

function endsOf(view: View, request: Move): Move {
	const from = view.resolveLink(request.from);
	if (!exists(view, from))
		throw new Refusal(`${view.display(from)} does not exist. Paths are relative to ${view.workspace.cwd}.`);
	const named = view.resolveLink(request.to);
	// A file goes into a folder that is named. Of a folder, that could also mean to merge the two.
	const namesFolder = /[\\/]$/.test(request.to) || (view.isFolder(named) && named !== from);
	const to = namesFolder && (!view.isFolder(from) || view.isLink(from)) ? join(named, basename(from)) : named;
	for (const path of [from, to]) refuseForeignFile(view, { path: join(path, "inside") });
	if (isInside(from, view.workspace.cwd))
		throw new Refusal(`${view.display(from)} holds the working folder, so it cannot move.`);
	if (from === to) throw new Refusal(`${view.display(from)} is there already. Give another path as \`to\`.`);
	const blocker = foldersAbove(to, view.workspace.root).find((folder) => view.isFile(folder));
	if (blocker) throw new Refusal(`${view.display(blocker)} is a file, so nothing can be put inside it.`);
	// On a disk that ignores case, a file is found under its new spelling already, but not listed under it.
	const isRewriting =
		from.toLowerCase() === to.toLowerCase() && !view.entriesOf(dirname(to)).some(({ name }) => name === basename(to));
	if (exists(view, to) && !isRewriting) {
		const advice = view.isFolder(to)
			? `Give the whole new path, such as ${view.display(join(to, basename(from)))}.`
			: "Choose another path; move_symbol moves code into a file.";
		throw new Refusal(`${view.display(to)} already exists. ${advice}`);
	}
	if (isInside(from, to)) throw new Refusal(`${view.display(from)} cannot move into itself.`);
	return { from, to };
}
