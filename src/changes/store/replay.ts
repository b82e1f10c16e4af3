// Makes the steps of an undo or a redo on disk, around what others have changed since.
import { Refusal } from "../../refusal.ts";
import { holds, statOf } from "./disk.ts";
import type { OwnedWrite } from "./journal.ts";
import { merge } from "./merge.ts";
import { afterMoves, namePaths, reversed } from "./paths.ts";
import { type Leg, pathsLeft, tooFewSteps } from "./route.ts";
import { type Display, type Replayed, type ReplayedFile, type ReplayRequest, StaleFiles } from "./steps.ts";
import { pathsOf, summaryOf } from "./timeline.ts";
import type { Writer } from "./writer.ts";

interface LoadedLeg extends Leg {
	/** As first committed. */
	writes: OwnedWrite[];
}

type PlannedWrite = OwnedWrite & { merged: boolean };

export function replay(legs: readonly LoadedLeg[], request: ReplayRequest, writer: Writer, display: Display): Replayed {
	const { direction } = request;
	let files = new Map<string, ReplayedFile>();

	for (const [index, leg] of legs.entries()) {
		const { operation, moves } = leg;
		const { removedFolders = [] } = operation;
		const refuse = (reason: string) => new Refusal(`Cannot ${direction} "${operation.label}": ${reason}`);
		if (namesNothing(leg, request.path)) throw tooFewSteps(request, index, display);
		const writes = planWrites(leg, request, writer, display, refuse);
		const removable = new Set(direction === "undo" ? operation.folders : []);

		const makeWrites = () => {
			writer.writeAll(writes);
			for (const { path, before, after, merged } of writes) {
				if (!after) writer.pruneAbove(path, removable);
				const first = files.get(path) ?? { before, merged };
				files.set(path, { path, before: first.before, after, merged: merged || first.merged });
			}
		};
		try {
			if (direction === "redo") {
				makeWrites();
				writer.moveAll(moves, removedFolders);
			}
			for (const move of direction === "undo" ? moves : []) {
				writer.move(move);
				writer.pruneAbove(move.from, removable);
			}
			if (moves.length > 0) {
				const moved = [...files.values()].map((file) => ({ ...file, path: afterMoves(file.path, moves) }));
				files = new Map(moved.map((file) => [file.path, file]));
			}
			if (direction === "undo") makeWrites();
			const isAllUndone = operation.entries.every(({ state }) => state !== "done");
			if (direction === "undo" && isAllUndone) for (const folder of removedFolders) writer.makeFolder(folder);
		} catch (error) {
			if (!(error instanceof StaleFiles)) throw error;
			const state = error.paths.some((path) => statOf(path)) ? "is in the way or has just changed" : "no longer exists";
			throw refuse(`${namePaths(error.paths, display)} ${state}. Nothing was changed. Put that right and try again.`);
		}
		const made = writer.takeMadeFolders();
		if (direction === "redo") operation.folders = [...new Set([...operation.folders, ...made])];
	}
	return {
		operations: legs.map(({ operation }) => summaryOf(operation)),
		files: [...files.values()],
		moves: legs.flatMap(({ moves }) => moves.map(({ from, to }) => ({ from, to }))),
		otherPaths: pathsLeft(legs, direction),
		surroundings: recordedSurroundings(legs),
	};
}

function recordedSurroundings([leg, ...later]: readonly Leg[]): Replayed["surroundings"] {
	const digest = leg?.operation.surroundings;
	if (!digest || later.length > 0 || leg.entries.length < leg.operation.entries.length) return undefined;
	return { digest, written: leg.entries.flatMap((entry) => (entry.kind === "write" ? entry.path : [])) };
}

/** A mistyped name inside a moved folder must not move the folder. */
function namesNothing({ path, moves, entries }: LoadedLeg, asked: string): boolean {
	const names = [asked, path, afterMoves(path, moves)];
	return !statOf(path) && !entries.flatMap(pathsOf).some((named) => names.includes(named));
}

/** Runs before the step's moves, so that a refusal finds nothing to take back. */
function planWrites(
	leg: LoadedLeg,
	{ direction }: ReplayRequest,
	writer: Writer,
	display: Display,
	refuse: (reason: string) => Refusal,
): PlannedWrite[] {
	const made = direction === "undo" ? leg.moves.map(reversed).reverse() : [];
	return leg.writes.flatMap((write): PlannedWrite[] => {
		const [expected, wanted] = direction === "undo" ? [write.after, write.before] : [write.before, write.after];
		const present = afterMoves(write.path, made);
		// The operation may have deleted this file and moved another into its place, which is about to leave again.
		const isVacated = direction === "undo" && afterMoves(present, leg.moves) !== write.path;
		const found = isVacated ? { stats: undefined, bytes: undefined } : writer.inspect(present);
		if (holds(found, expected)) return [{ ...write, before: expected, after: wanted, merged: false }];
		if (holds(found, wanted)) return [];

		const conflict = (what: string) =>
			refuse(`${display(present)} ${what}. Nothing was changed. Edit the file directly instead.`);
		if (!found.stats) throw conflict("no longer exists");
		if (!found.bytes) throw conflict("is no longer a plain file");
		if (!expected) throw conflict("has been created by something else since");
		if (!wanted) throw conflict("would be deleted, but has changed since");
		const result = merge(expected, found.bytes, wanted);
		if (!result) throw conflict("has changed since, and is binary or in another encoding now");
		if (Buffer.isBuffer(result)) return [{ ...write, before: found.bytes, after: result, merged: true }];
		const places = result.map(({ line, endLine }) => (line === endLine ? `${line}` : `${line}-${endLine}`));
		const lines = `${/^\d+$/.test(places.join()) ? "line" : "lines"} ${namePaths(places, String)}`;
		throw conflict(`was edited by something else since, and that edit overlaps this step at ${lines}`);
	});
}
