// Changes the user's files, one journalled action at a time. The caller rolls back if anything throws.

import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { dirname, join } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { Refusal } from "../../refusal.ts";
import { causeOf, holds, inspect, isOccupied, ownershipOf, put, statOf } from "./disk.ts";
import { type Action, appendToJournal, isEmptyFolder, type OwnedWrite, reserveRoom } from "./journal.ts";
import { afterMoves, foldersAbove } from "./paths.ts";
import { Receipts } from "./receipts.ts";
import { type Display, type MoveStep, StaleFiles } from "./steps.ts";

export class Writer {
	readonly #journal: string;
	readonly #receipts: Receipts;
	readonly #display: Display;
	readonly #madeFolders: string[] = [];

	constructor(journal: string, display: Display) {
		this.#journal = journal;
		this.#receipts = Receipts.begin(journal);
		this.#display = display;
	}

	inspect(path: string): ReturnType<typeof inspect> {
		return this.#naming("read", path, () => inspect(path));
	}

	/** Checks all of them before it makes the first. Returns them with the ownership of each deleted file. */
	writeAll(writes: readonly OwnedWrite[]): OwnedWrite[] {
		const stale: string[] = [];
		const owned = writes.map((write) => {
			const found = this.inspect(write.path);
			if (holds(found, write.before)) this.#refuseReadOnly(write.path, found.stats);
			else stale.push(write.path);
			return { ...write, ownership: found.stats ? ownershipOf(found.stats) : write.ownership };
		});
		if (stale.length > 0) throw new StaleFiles(stale);
		for (const { path, before, after } of owned)
			if (!before || !after) this.#naming("write", path, () => this.#prepareFolderOf(path));
		// Files that grow go first, so that none of them takes the room that another's rollback needs.
		const shrinks = ({ before, after }: OwnedWrite) => Number((after?.length ?? -1) < (before?.length ?? -1));
		const ordered = owned.toSorted((a, b) => shrinks(a) - shrinks(b));
		this.#naming("write", this.#journal, () => reserveRoom(this.#journal, ordered));
		this.#record(...ordered);
		for (const write of ordered) this.#naming("write", write.path, () => this.#write(write));
		return writes.map((write, index) => (write.after ? write : (owned[index] as OwnedWrite)));
	}

	/** Each of `removedFolders` goes as soon as it is empty, since a move may be to its place. */
	moveAll(moves: readonly MoveStep[], removedFolders: readonly string[]): void {
		let left = removedFolders.filter((folder) => !this.#removeIfEmpty(folder));
		for (const move of moves) {
			this.move(move);
			left = left.map((folder) => afterMoves(folder, [move])).filter((folder) => !this.#removeIfEmpty(folder));
		}
	}

	makeFolder(path: string): void {
		this.#naming("create", path, () => statOf(path) || this.#prepareFolderOf(join(path, "entry")));
	}

	move({ from, to }: MoveStep): void {
		this.#naming("move", from, () => {
			if (!statOf(from)) throw new StaleFiles([from]);
			if (isOccupied(to, from)) throw new StaleFiles([to]);
			if (isInside(from, to)) {
				throw new Refusal(`Cannot move ${this.#display(from)} into itself. Choose another destination.`);
			}
			this.#prepareFolderOf(from);
			this.#prepareFolderOf(to);
			// Some disks that ignore case do nothing when asked to rename a file to another spelling of its name.
			const via = statOf(to) ? join(dirname(from), `.moving-${randomBytes(8).toString("hex")}`) : undefined;
			if (via) this.#rename(from, via);
			this.#rename(via ?? from, to);
		});
	}

	#rename(from: string, to: string): void {
		this.#record({ kind: "move", from, to });
		fs.renameSync(from, to);
	}

	/** Removes the empty folders above `path` that are among `removable`. */
	pruneAbove(path: string, removable: ReadonlySet<string>): void {
		for (const folder of foldersAbove(path)) {
			if (!removable.has(folder)) return;
			this.#removeIfEmpty(folder);
		}
	}

	#removeIfEmpty(folder: string): boolean {
		return this.#naming("remove", folder, () => {
			if (!isEmptyFolder(folder)) return false;
			this.#record({ kind: "removeFolder", path: folder, mode: fs.statSync(folder).mode & 0o7777 });
			fs.rmdirSync(folder);
			return true;
		});
	}

	/** The folders created since the last call. */
	takeMadeFolders(): string[] {
		return this.#madeFolders.splice(0);
	}

	#write({ path, before, after, ownership }: OwnedWrite): void {
		// Another program may have saved the file while the earlier ones were written.
		const found = inspect(path);
		// Another name of a hard-linked file may already have brought the change.
		if (holds(found, after)) return;
		if (!holds(found, before)) throw new StaleFiles([path]);
		this.#receipts.noteBegun(path);
		put(path, after, before !== undefined, ownership);
		this.#receipts.noteFinished(path);
	}

	#prepareFolderOf(path: string): void {
		const folder = dirname(path);
		const stats = statOf(folder);
		if (stats?.isFile()) {
			throw new Refusal(`${this.#display(folder)} is a file, not a folder. Nothing was changed. Choose another path.`);
		}
		if (stats || folder === path) {
			// On Windows the read-only mark of a folder does not protect what is in it.
			if (process.platform !== "win32") this.#refuseReadOnly(folder, stats);
			return;
		}
		this.#prepareFolderOf(folder);
		this.#record({ kind: "makeFolder", path: folder });
		fs.mkdirSync(folder);
		this.#madeFolders.push(folder);
	}

	/** Reads the mode bits, because the system lets root write anything. */
	#refuseReadOnly(path: string, stats: fs.Stats | undefined): void {
		if (!stats || stats.mode & 0o222) return;
		throw new Refusal(`${this.#display(path)} is read-only. Nothing was changed. Make it writable and try again.`);
	}

	#record(...actions: Action[]): void {
		this.#naming("write", this.#journal, () => appendToJournal(this.#journal, ...actions));
	}

	#naming<T>(verb: string, path: string, run: () => T): T {
		try {
			return run();
		} catch (error) {
			throw asRefusal(error, `${verb} ${this.#display(path)}`);
		}
	}
}

/** Words a system error; any other error comes back as it is. */
export function asRefusal(error: unknown, attempt: string): unknown {
	const cause = causeOf(error);
	return cause ? new Refusal(`Could not ${attempt}: ${cause}. Nothing was changed. Fix that and try again.`) : error;
}
