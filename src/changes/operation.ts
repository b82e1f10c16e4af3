// A draft as the store takes it: all writes first, at the paths that the files have on disk, and then the moves.
import { readFileSync } from "node:fs";
import { basename, join } from "node:path";
import { isInside } from "../../system/paths.ts";
import { encode } from "../../text/encoding.ts";
import type { Source } from "../code/source.ts";
import type { Draft, Move } from "./draft.ts";
import { afterMoves, beforeMoves } from "./store/paths.ts";
import type { Operation, Step } from "./store/store.ts";

const bytesOf = ({ text, encoding }: Source) => encode(text, encoding);

/** The draft lies directly over the disk. */
export function operationOf(label: string, draft: Draft): Operation {
	const { base, files } = draft;
	const { moves, emptied } = movesOnDisk(draft);
	const writes = new Map<string, { before: Buffer | undefined; after: Buffer | undefined }>();
	for (const { from, to, before, after } of files) {
		if (from === undefined) continue;
		if (to === undefined) writes.set(from, { before: before ? bytesOf(before) : readFileSync(from), after: undefined });
		else if (before && after && before.text !== after.text)
			writes.set(from, { before: bytesOf(before), after: bytesOf(after) });
	}

	const last: Move[] = [];
	for (const { to = "", after } of files.filter(({ from }) => from === undefined)) {
		const isVacant = (path: string) => (writes.has(path) ? !writes.get(path)?.after : !base.exists(path));
		let path = [to, draft.pathBefore(to)].find((each) => isVacant(each) && arrivesAt(each, moves) === to);
		if (path === undefined) {
			// It takes the place of what moves away, so it waits under another name until that has gone.
			path = join(base.workspace.root, `.pi-refactor-${last.length}-${basename(to)}`);
			last.push({ from: path, to });
		}
		writes.set(path, { before: writes.get(path)?.before, after: bytesOf(after as Source) });
	}
	const steps = [
		...[...writes].map(([path, contents]): Step => ({ kind: "write", path, ...contents })),
		...[...moves, ...last].map((move): Step => ({ kind: "move", ...move })),
	];
	return { label, steps, removedFolders: [...draft.removedFolders, ...emptied] };
}

/** Undefined if a file at this path would be in the way of a move. */
function arrivesAt(start: string, moves: readonly Move[]): string | undefined {
	let path = start;
	for (const move of moves) {
		if (isInside(move.to, path) || isInside(path, move.to)) return undefined;
		path = afterMoves(path, [move]);
	}
	return path;
}

/** Leaves out the moves that carry only new or removed files. The folders that those would have taken away are `emptied`. */
function movesOnDisk({ base, moves: all, keptPaths }: Draft): { moves: Move[]; emptied: string[] } {
	const moves: Move[] = [];
	const emptied: string[] = [];
	let paths = keptPaths;
	for (const move of all) {
		const onDisk = beforeMoves(move.from, moves);
		const isFolder = base.isFolder(onDisk) && afterMoves(onDisk, moves) === move.from;
		if (paths.some((path) => isInside(move.from, path)) || (isFolder && base.filesIn(onDisk).length === 0)) {
			moves.push(move);
			paths = paths.map((path) => afterMoves(path, [move]));
		} else if (isFolder) emptied.push(...base.foldersIn(onDisk));
	}
	return { moves, emptied };
}
