// The history as a list of operations, oldest first. Each entry has the paths of its own time. They stay valid because
// steps on overlapping paths are only ever undone newest first and redone oldest first.
import { isInside } from "../../../system/paths.ts";
import { afterMoves, reversed, Territory } from "./paths.ts";
import type { ListedOperation, MoveStep, OperationSummary, Step } from "./steps.ts";

/** `dropped` was undone, and a newer change took away its redo. */
export type State = "done" | "undone" | "dropped";
export type EntryTarget = { kind: "write"; path: string } | MoveStep;
export type HistoryEntry = EntryTarget & { state: State };

export interface Recorded {
	id: string;
	label: string;
	time: number;
	process: string;
	/** Size of the stored contents. */
	bytes: number;
	/** Writes first, in the order of the stored contents, then moves. */
	entries: HistoryEntry[];
	/** Created for this operation; an undo removes those it leaves empty. */
	folders: string[];
	/** Removed by this operation; an undo makes them again. */
	removedFolders?: string[];
	/** A digest of the code that it did not write. */
	surroundings?: string | undefined;
}

export const BOUNDS = { operations: 200, entries: 20_000, bytes: 128 * 2 ** 20, ageMs: 30 * 24 * 3600 * 1000 };
export const THIS_PROCESS = `${process.pid}-${Math.round(performance.timeOrigin)}`;

export function pathsOf(place: EntryTarget): string[] {
	return place.kind === "write" ? [place.path] : [place.from, place.to];
}

export function entryOf(step: Step): HistoryEntry {
	return step.kind === "write"
		? { kind: "write", path: step.path, state: "done" }
		: { kind: "move", from: step.from, to: step.to, state: "done" };
}

export function movesAmong<T extends EntryTarget>(places: readonly T[]): (T & MoveStep)[] {
	return places.filter((place): place is T & MoveStep => place.kind === "move");
}

export function addresses(place: EntryTarget, path: string): boolean {
	return place.kind === "write" ? place.path === path : pathsOf(place).some((end) => isInside(end, path));
}

export function summaryOf({ label, time, process }: Recorded): OperationSummary {
	return { label, time, byAnotherProcess: process !== THIS_PROCESS };
}

export function copyOf(operations: readonly Recorded[]): Recorded[] {
	return operations.map((operation) => ({ ...operation, entries: operation.entries.map((entry) => ({ ...entry })) }));
}

/** The entries that overlap `territory`, which grows by each: a move and the writes inside it go together. */
export function entangled(entries: readonly HistoryEntry[], territory: Territory): HistoryEntry[] {
	const found = new Set<HistoryEntry>();
	for (let size = -1; size < found.size; ) {
		size = found.size;
		for (const entry of entries) {
			if (found.has(entry) || !pathsOf(entry).some((path) => territory.overlaps(path))) continue;
			found.add(entry);
			territory.add(pathsOf(entry));
		}
	}
	return entries.filter((entry) => found.has(entry));
}

/** Adds an operation, drops the redo steps that it overtakes, and applies the bounds. The newest always stays. */
export function extended(operations: readonly Recorded[], added: Recorded): Recorded[] {
	const earlier = copyOf(operations);
	const territory = new Territory(added.entries.flatMap(pathsOf));
	for (const { entries } of earlier) {
		const undone = entries.filter(({ state }) => state === "undone");
		for (const entry of entangled(undone, territory)) entry.state = "dropped";
	}
	const kept = [added];
	let entries = added.entries.length;
	let bytes = added.bytes;
	for (const operation of earlier.toReversed()) {
		if (operation.entries.every(({ state }) => state === "dropped")) continue;
		entries += operation.entries.length;
		bytes += operation.bytes;
		if (kept.length >= BOUNDS.operations || entries > BOUNDS.entries || bytes > BOUNDS.bytes) break;
		if (added.time - operation.time > BOUNDS.ageMs) break;
		kept.push(operation);
	}
	return kept.reverse();
}

/** Newest first. With a path, only the operations on that file, under any name it has had. */
export function listing(operations: readonly Recorded[], path: string | undefined): ListedOperation[] {
	const names = new Set(path === undefined ? [] : [path]);
	const moves = movesAmong(operations.flatMap(({ entries }) => entries)).filter(({ state }) => state !== "dropped");
	for (const move of [...moves, ...moves.map(reversed).reverse()]) {
		for (const name of [...names]) names.add(afterMoves(name, [move]));
	}
	const concerns = (entry: HistoryEntry) => path === undefined || [...names].some((name) => addresses(entry, name));
	return operations.toReversed().flatMap((operation) => {
		const entries = operation.entries.filter((entry) => entry.state !== "dropped" && concerns(entry));
		if (entries.length === 0) return [];
		const paths = [...new Set(operation.entries.flatMap(pathsOf))];
		return [{ ...summaryOf(operation), paths, undone: entries.every(({ state }) => state === "undone") }];
	});
}
