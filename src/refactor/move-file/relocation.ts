// The workspace before and after files move, with no import mended yet.
import { lstatSync } from "node:fs";
import { isInside } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import { emptySource, type Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { filesIn, type Move } from "./ends.ts";

export interface Relocation extends Move {
	before: View;
	/** With the files at their new paths. */
	after: View;
	/** The path that a file or folder will have. */
	map(path: string): string;
	/** Every file that moves. */
	paths: string[];
	/** Those of them that are in a language we know. */
	moved: Source[];
	/** Empty files that make new folders into packages. */
	created: Source[];
}

export interface Mended {
	splices: Splice[];
	gaps: Gap[];
}

/** What a specifier has to become. */
export interface Naming {
	text: string;
	/** Why that may not work, and whether it is sure not to. */
	problem?: { reason: string; breaks: boolean };
}

export function relocationOf(view: View, moves: [Move, ...Move[]]): Relocation {
	const [{ from, to }] = moves;
	const map = (path: string) => {
		const move = moves.find((each) => isInside(each.from, path));
		return move ? move.to + path.slice(move.from.length) : path;
	};
	const paths = moves.flatMap((move) => filesIn(move.from));
	const ours = paths.filter((path) => view.isOurs(path));
	const moved = ours
		.filter((path) => view.languageId({ path }) && !lstatSync(path).isSymbolicLink())
		.flatMap((path) => view.tryRead(path) ?? []);
	const systems = new Set(moved.flatMap((source) => view.languageOf(source).modules ?? []));
	const created = [...systems]
		.filter((system) => view.isFolder(from) || system.isModulePath(to))
		.flatMap((system) => system.scaffolding(view, to))
		.map(emptySource);
	const draft = new Draft(view);
	for (const move of moves) draft.move(move.from, move.to);
	return { from, to, before: view, after: draft.view.with(created), map, paths, moved, created };
}
