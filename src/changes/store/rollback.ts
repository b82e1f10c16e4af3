// Takes back an unfinished transaction. It touches only files that are still as that transaction left them.
import fs from "node:fs";
import { basename, join } from "node:path";
import { count } from "../../../text/lists.ts";
import { causeOf, holds, ifPossible, inspect, isOccupied, isTorn, PRIVATE_FILE, put, statOf } from "./disk.ts";
import { type Action, isEmptyFolder, type Journal, type OwnedWrite, roomOf } from "./journal.ts";
import { namePaths } from "./paths.ts";
import { Receipts } from "./receipts.ts";
import type { Display } from "./steps.ts";
import { newAside } from "./upkeep.ts";

export class Rollback {
	readonly #journal: Journal;
	readonly #receipts: Receipts;
	readonly #workspaceFolder: string;
	readonly #display: Display;
	/** What could not be taken back, each with the reason. */
	readonly #leftAlone: string[] = [];
	#aside: string | undefined;
	#copies = 0;

	constructor(journal: Journal, workspaceFolder: string, display: Display) {
		this.#journal = journal;
		this.#receipts = Receipts.read(journal.path);
		this.#workspaceFolder = workspaceFolder;
		this.#display = display;
		fs.rmSync(roomOf(journal.path), { force: true });
	}

	/** In the process that failed. A system error stops it, so that it can be run again. Returns a notice, if one is due. */
	abandon(): string | undefined {
		this.#takeBackAll((action) => this.#takeBack(action));
		if (this.#leftAlone.length === 0) return undefined;
		return `The change "${this.#journal.label}" failed and has been rolled back.${this.#details()}`;
	}

	/** After a crash, and so at any later time. It keeps a copy of each file that it replaces. Returns the notice. */
	recover(): string {
		const lastWrites = this.#lastWrites();
		if (lastWrites.some((write) => this.#wasMadeByHand(write))) return this.#leaveInPlace(lastWrites);
		this.#takeBackAll((action) => {
			if (action.kind === "write") this.#copyIfReplaced(action);
			try {
				return this.#takeBack(action);
			} catch (error) {
				const cause = causeOf(error);
				if (!cause) throw error;
				return cause;
			}
		});
		return `The change "${this.#journal.label}" was interrupted and has been rolled back.${this.#details()}`;
	}

	/** Those that no move follows, and whose paths therefore still hold. */
	#lastWrites(): OwnedWrite[] {
		const actions = this.#journal.actions.map(({ value }) => value);
		const afterLastMove = actions.slice(actions.findLastIndex(({ kind }) => kind === "move") + 1);
		return afterLastMove.filter((action) => action.kind === "write");
	}

	#wasMadeByHand({ path, after }: OwnedWrite): boolean {
		const found = inspect(path);
		return holds(found, after) && !this.#receipts.isOurs(path, found.stats);
	}

	/** Someone has carried the change on, so taking back our part of it would break theirs. Only a torn file is restored. */
	#leaveInPlace(writes: readonly OwnedWrite[]): string {
		for (const write of writes) {
			if (holds(inspect(write.path), write.after) || !this.#isReplaceable(write)) continue;
			this.#copyIfReplaced(write);
			this.#takeBack(write);
		}
		const unchanged = writes.filter(({ path, before }) => holds(inspect(path), before)).map(({ path }) => path);
		const rest =
			unchanged.length > 0
				? ` It is still missing from ${count(unchanged.length, "file")}: ${namePaths(unchanged, this.#display)}.`
				: "";
		const heading = `The change "${this.#journal.label}" was interrupted and has been carried on by hand since`;
		return `${heading}, so it was not rolled back.${rest}${this.#details()}`;
	}

	/** Newest first. Each action is cut off the journal once it is dealt with. `takeBack` says why it could not. */
	#takeBackAll(takeBack: (action: Action) => string | undefined): void {
		for (const { value: action, offset } of this.#journal.actions.toReversed()) {
			const why = takeBack(action);
			if (why) this.#leave(action, why);
			fs.truncateSync(this.#journal.path, offset);
		}
	}

	#takeBack(action: Action): string | undefined {
		const CHANGED = "it has changed since";
		switch (action.kind) {
			case "write":
				return this.#restore(action) ? undefined : CHANGED;
			case "move":
				if (!statOf(action.to)) return statOf(action.from) ? undefined : CHANGED;
				if (isOccupied(action.from, action.to)) return CHANGED;
				fs.renameSync(action.to, action.from);
				return undefined;
			case "makeFolder":
				if (isEmptyFolder(action.path)) fs.rmdirSync(action.path);
				return undefined;
			case "removeFolder":
				if (!statOf(action.path)) fs.mkdirSync(action.path, action.mode);
				return undefined;
		}
	}

	/** False if the file may hold our write, but someone has saved it since. */
	#restore(write: OwnedWrite): boolean {
		const { path, before, ownership } = write;
		if (!this.#receipts.mayHaveReached(path) || holds(inspect(path), before)) return true;
		if (!this.#isReplaceable(write)) return false;
		// An undo of several steps writes one file several times, so the rollback must know its own writes too.
		ifPossible(() => this.#receipts.noteBegun(path));
		put(path, before, statOf(path) !== undefined, ownership);
		ifPossible(() => this.#receipts.noteFinished(path));
		return true;
	}

	#isReplaceable({ path, before, after }: OwnedWrite): boolean {
		const found = inspect(path);
		if (holds(found, before) || !this.#receipts.isOurs(path, found.stats)) return false;
		return holds(found, after) || (found.bytes !== undefined && isTorn(found.bytes, before, after));
	}

	#copyIfReplaced(write: OwnedWrite): void {
		const { bytes } = inspect(write.path);
		if (bytes && this.#isReplaceable(write)) this.#keep(write.path, "replaced", bytes);
	}

	#leave(action: Action, why: string): void {
		const display = this.#display;
		if (action.kind === "write" && action.before) this.#keep(action.path, "earlier", action.before);
		const what =
			action.kind === "move" ? `the move of ${display(action.from)} to ${display(action.to)}` : display(action.path);
		this.#leftAlone.push(`${what} (${why})`);
	}

	#keep(path: string, version: "replaced" | "earlier", bytes: Buffer): void {
		this.#aside ??= newAside(this.#workspaceFolder);
		const name = `${version}-${++this.#copies}-${basename(path).slice(-100)}`;
		fs.writeFileSync(join(this.#aside, name), bytes, PRIVATE_FILE);
		fs.appendFileSync(join(this.#aside, "paths.txt"), `${name}\t${path}\n`, PRIVATE_FILE);
	}

	#details(): string {
		const leftAlone =
			this.#leftAlone.length > 0 ? ` Not restored, so check by hand: ${namePaths(this.#leftAlone, String)}.` : "";
		const copies = this.#aside ? ` Copies of the contents that are no longer in place are in ${this.#aside}.` : "";
		return leftAlone + copies;
	}
}
