// Path arithmetic for moves. Nothing here reads the disk.

import { dirname } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import type { Display, MoveStep } from "./steps.ts";

/** Where `path` is once the moves are made. */
export function afterMoves(path: string, moves: readonly Omit<MoveStep, "kind">[]): string {
	return moves.reduce((at, { from, to }) => (isInside(from, at) ? to + at.slice(from.length) : at), path);
}

/** Where `path` would have to be, for the moves to take it there. */
export function beforeMoves(path: string, moves: readonly Omit<MoveStep, "kind">[]): string {
	return afterMoves(path, moves.map(({ from, to }) => ({ from: to, to: from })).reverse());
}

export function reversed({ from, to }: MoveStep): MoveStep {
	return { kind: "move", from: to, to: from };
}

/** Nearest first. */
export function* foldersAbove(path: string): Generator<string> {
	for (let at = path; dirname(at) !== at; at = dirname(at)) yield dirname(at);
}

export function namePaths(paths: readonly string[], display: Display): string {
	const names = paths.map((path) => display(path));
	return listedInline(names, 10);
}

/** A set of files and whole folders. */
export class Territory {
	readonly #members = new Set<string>();
	readonly #above = new Set<string>();

	constructor(paths: readonly string[]) {
		this.add(paths);
	}

	add(paths: readonly string[]): void {
		for (const path of paths) {
			this.#members.add(path);
			for (const folder of foldersAbove(path)) {
				if (this.#above.has(folder)) break;
				this.#above.add(folder);
			}
		}
	}

	/** True for a member, for what is inside one, and for a folder around one. */
	overlaps(path: string): boolean {
		if (this.#members.has(path) || this.#above.has(path)) return true;
		for (const folder of foldersAbove(path)) if (this.#members.has(folder)) return true;
		return false;
	}
}
