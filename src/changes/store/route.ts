// Chooses the entries that an undo or a redo covers. Reads no file.
import { isInside } from "../../../system/paths.ts";
import { Refusal } from "../../refusal.ts";
import { afterMoves, namePaths, reversed, Territory } from "./paths.ts";
import type { Direction, Display, MoveStep, ReplayRequest } from "./steps.ts";
import { addresses, entangled, type HistoryEntry, movesAmong, pathsOf, type Recorded } from "./timeline.ts";

/** One step: a part of one operation, or all of it. */
export interface Leg {
	operation: Recorded;
	entries: HistoryEntry[];
	/** As they are to be made. */
	moves: MoveStep[];
	/** Where the file that was asked for is when the step starts. */
	path: string;
}

interface Stop {
	operation: Recorded;
	entry: HistoryEntry;
}

const READY = { undo: "done", redo: "undone" } as const;
const PASSED = { undo: "undone", redo: "done" } as const;

/** Marks the chosen entries in `operations` as replayed. */
export function chooseRoute(operations: Recorded[], request: ReplayRequest, display: Display): Leg[] {
	const { direction, steps, allFiles } = request;
	if (!Number.isInteger(steps) || steps < 1) throw new Refusal(`steps must be a whole number from 1, not ${steps}.`);
	const stops = operations.flatMap((operation) => operation.entries.map((entry) => ({ operation, entry })));
	if (direction === "undo") stops.reverse();

	const legs: Leg[] = [];
	for (let path = request.path; legs.length < steps; ) {
		const ahead = stops.filter(({ entry }) => entry.state === READY[direction]);
		const next = nextStop(ahead, path, direction) ?? nextUnderOtherName(stops, ahead, path, direction);
		if (!next) throw tooFewSteps(request, legs.length, display);
		const { operation } = next;
		const ready = operation.entries.filter(({ state }) => state === READY[direction]);
		const entries = allFiles ? ready : entangled(ready, new Territory(pathsOf(next.entry)));
		refuseOutOfOrder(ahead, operation, entries, request, display);
		for (const entry of entries) entry.state = PASSED[direction];

		const moves = movesAmong(entries).map((move) => asReplayed(move, direction));
		if (direction === "undo") moves.reverse();
		legs.push({ operation, entries, moves, path: next.path });
		path = afterMoves(next.path, moves);
	}
	return legs;
}

/** The files of the route's operations that it leaves alone. */
export function pathsLeft(legs: readonly Leg[], direction: Direction): string[] {
	const paths = legs.flatMap(({ operation }) => {
		const left = operation.entries.filter(({ state }) => state === READY[direction]);
		const made = direction === "undo" ? movesAmong(left) : [];
		return left.map((entry) => afterMoves(entry.kind === "write" ? entry.path : entry.from, made));
	});
	return [...new Set(paths)];
}

function asReplayed({ from, to }: MoveStep, direction: Direction): MoveStep {
	const move: MoveStep = { kind: "move", from, to };
	return direction === "undo" ? reversed(move) : move;
}

function nextStop(ahead: readonly Stop[], path: string, direction: Direction): (Stop & { path: string }) | undefined {
	const index = ahead.findIndex(({ entry }) => addresses(entry, path));
	const stop = ahead[index];
	if (!stop) return undefined;
	if (stop.entry.kind === "write") return { ...stop, path };
	const move = asReplayed(stop.entry, direction);
	if (isInside(move.from, path)) return { ...stop, path };
	// The path is the far end of a move: the file is under its other name, and may have nearer steps there.
	const present = afterMoves(path, [reversed(move)]);
	return nextStop(ahead.slice(0, index), present, direction) ?? { ...stop, path: present };
}

/** A name that an earlier call moved the file away from still leads to it. */
function nextUnderOtherName(stops: readonly Stop[], ahead: readonly Stop[], path: string, direction: Direction) {
	let name = path;
	for (const { entry } of stops) {
		if (entry.kind !== "move" || entry.state !== PASSED[direction]) continue;
		const moved = afterMoves(name, [asReplayed(entry, direction)]);
		const next = moved === name ? undefined : nextStop(ahead, moved, direction);
		if (next) return next;
		name = moved;
	}
	return undefined;
}

function refuseOutOfOrder(
	ahead: readonly Stop[],
	operation: Recorded,
	entries: readonly HistoryEntry[],
	{ direction, allFiles }: ReplayRequest,
	display: Display,
): void {
	const opening = `Cannot ${direction} "${operation.label}"`;
	const dropped = operation.entries.filter(({ state }) => state === "dropped").flatMap(pathsOf);
	if (allFiles && direction === "redo" && dropped.length > 0) {
		throw new Refusal(
			`${opening} in all its files: a later step replaced it in ${namePaths(dropped, display)}. ` +
				"Redo single files without allFiles, or make the change again.",
		);
	}
	const territory = new Territory(entries.flatMap(pathsOf));
	const own = ahead.findIndex((stop) => stop.operation === operation);
	const blocking = ahead.slice(0, own).filter(({ entry }) => pathsOf(entry).some((path) => territory.overlaps(path)));
	if (!blocking[0]) return;
	const paths = blocking.map(({ entry }) => (entry.kind === "write" ? entry.path : asReplayed(entry, direction).from));
	throw new Refusal(
		`${opening}: there is ${direction === "undo" ? "a later step" : "an earlier undone step"} in ` +
			`${namePaths([...new Set(paths)], display)} ("${blocking[0].operation.label}"). Nothing was changed. ` +
			`Call ${direction}_file there first${allFiles ? ", or leave out allFiles" : ""}.`,
	);
}

export function tooFewSteps({ direction, path, steps }: ReplayRequest, available: number, display: Display): Refusal {
	if (available > 0) {
		return new Refusal(
			`${display(path)} has only ${available} ${available === 1 ? "step" : "steps"} to ${direction}, not ${steps}. ` +
				`Nothing was changed. Ask for steps: ${available}.`,
		);
	}
	const why =
		direction === "undo"
			? "The history holds only changes made by the refactoring tools."
			: "Only an undone step can be redone, and a new change to the file drops it.";
	return new Refusal(`Nothing to ${direction} for ${display(path)}. ${why}`);
}
