// What a call to move_file names: both ends, checked, and all that goes from one to the other.
import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { foldersAbove, isInside } from "../../../system/paths.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { refuseForeignFile } from "../refusals.ts";

export interface Move {
	from: string;
	to: string;
}

/** The move that was asked for, then that of the file which declares its types. */
export function movesOf(view: View, request: Move): [Move, ...Move[]] {
	const move = endsOf(view, request);
	const [from, to] = [typesOf(move.from), typesOf(move.to)];
	return from && to && view.isFile(from) && view.isFile(move.from) ? [move, endsOf(view, { from, to })] : [move];
}

function typesOf(path: string): string | undefined {
	if (path.endsWith(".py")) return `${path}i`;
	return /\.[cm]?jsx?$/.test(path) ? path.replace(/\.([cm]?)jsx?$/, ".d.$1ts") : undefined;
}

function endsOf(view: View, request: Move): Move {
	const from = view.resolveLink(request.from);
	const stats = view.isFolder(dirname(from)) ? lstatSync(from, { throwIfNoEntry: false }) : undefined;
	if (!stats) throw new Refusal(`${view.display(from)} does not exist. Paths are relative to ${view.workspace.cwd}.`);
	const named = view.resolveLink(request.to);
	const to = /[\\/]$/.test(request.to) && !stats.isDirectory() ? join(named, basename(from)) : named;
	for (const path of [from, to]) refuseForeignFile(view, { path: join(path, "inside") });
	if (isInside(from, view.workspace.cwd))
		throw new Refusal(`${view.display(from)} holds the working folder, so it cannot move.`);
	if (from === to) throw new Refusal(`${view.display(from)} is there already. Give another path as \`to\`.`);
	const blocker = foldersAbove(to, view.workspace.root).find((folder) => view.isFile(folder));
	if (blocker) throw new Refusal(`${view.display(blocker)} is a file, so nothing can be put inside it.`);
	const existing = lstatSync(to, { throwIfNoEntry: false });
	// On a disk that ignores case, a file is found under its new spelling already.
	const isRespelling = existing?.ino === stats.ino && from.toLowerCase() === to.toLowerCase();
	if (existing && !isRespelling) {
		const advice = existing.isDirectory()
			? `Give the whole new path, such as ${view.display(join(to, basename(from)))}.`
			: "Choose another path; move_symbol moves code into a file.";
		throw new Refusal(`${view.display(to)} already exists. ${advice}`);
	}
	if (isInside(from, to)) throw new Refusal(`${view.display(from)} cannot move into itself.`);
	return { from, to };
}

export function filesIn(path: string): string[] {
	if (!lstatSync(path).isDirectory()) return [path];
	return readdirSync(path).flatMap((name) =>
		name === "node_modules" || name === ".git" ? [] : filesIn(join(path, name)),
	);
}
