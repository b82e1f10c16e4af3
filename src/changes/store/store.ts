// The only code that writes the user's files: all or nothing, across a crash, and undoable. See docs/history.md.
import { createHash, randomBytes } from "node:crypto";
import { dirname, join } from "node:path";
import { Refusal } from "../../refusal.ts";
import { causeOf, ifPossible, statOf } from "./disk.ts";
import type { History } from "./history.ts";
import { appendToJournal, type Journal, readJournal } from "./journal.ts";
import type { Lock } from "./lock.ts";
import { type FileQueue, withFileQueues } from "./queues.ts";
import { Damaged } from "./records.ts";
import { replay } from "./replay.ts";
import { Rollback } from "./rollback.ts";
import { chooseRoute } from "./route.ts";
import type { Display, ListedOperation, Operation, Replayed, ReplayRequest } from "./steps.ts";
import { copyOf, entryOf, extended, listing, movesAmong, pathsOf, type Recorded, THIS_PROCESS } from "./timeline.ts";
import { historiesOf, lockOf, removeExpired, setAside } from "./upkeep.ts";
import { asRefusal, Writer } from "./writer.ts";

export { type Operation, type Replayed, StaleFiles, type Step } from "./steps.ts";

export interface StoreOptions {
	/** The workspace, as a real path. */
	root: string;
	agentDir: string;
	/** The host's per-file mutation queue. */
	withFileQueue: FileQueue;
	display: Display;
}

export class Store {
	/** This workspace's private folder. It exists once `exclusively` has been entered. */
	readonly folder: string;
	readonly #options: StoreOptions;
	readonly #lock: Lock;
	readonly #histories: [History, History];
	#notices: string[] = [];
	#recovering: Promise<void> | undefined;
	#hasMetNewer = false;
	#hasRemovedExpired = false;

	constructor(options: StoreOptions) {
		const name = createHash("sha256").update(options.root).digest("hex").slice(0, 24);
		this.folder = join(options.agentDir, "refactor", "workspaces", name);
		this.#options = options;
		this.#lock = lockOf(this.folder);
		this.#histories = historiesOf(this.folder);
	}

	/** Deals with an interrupted commit or a damaged store. Returns each notice once, those from other methods too. */
	async recover(): Promise<string[]> {
		// Parallel calls share one recovery, so that none reads a half-restored workspace.
		this.#recovering ??= this.#recoverIfIdle().finally(() => {
			this.#recovering = undefined;
		});
		await this.#recovering;
		return this.#notices.splice(0);
	}

	/** Holds the workspace lock, which other processes respect. Not re-entrant. */
	async exclusively<T>(run: () => Promise<T>, signal?: AbortSignal): Promise<T> {
		await this.#worded(() => this.#lock.acquire(signal));
		try {
			await this.#worded(() => this.#settle());
			return await run();
		} finally {
			this.#lock.release();
		}
	}

	/** Call inside `exclusively`. Throws `StaleFiles` or a `Refusal`, and then nothing has changed. */
	commit({ label, steps, removedFolders = [], surroundings }: Operation): Promise<void> {
		return this.#worded(async () => {
			const writes = steps
				.filter((step) => step.kind === "write")
				.filter(({ before, after }) => (before && after ? !before.equals(after) : before !== after));
			const moves = movesAmong(steps);
			const entries = [...writes, ...moves].map(entryOf);
			if (entries.length === 0) return;
			const { history, operations } = await this.#settle(false);
			await withFileQueues(this.#options.withFileQueue, entries.flatMap(pathsOf), () =>
				this.#transact(history, operations, label, (writer, id) => {
					const made = writer.writeAll(writes);
					writer.moveAll(moves, removedFolders);
					const bytes = history.saveContents(id, made);
					const folders = writer.takeMadeFolders();
					const added = { id, label, time: Date.now(), process: THIS_PROCESS, bytes, entries, folders, removedFolders };
					return { operations: extended(operations, { ...added, surroundings }), result: undefined };
				}),
			);
			if (!this.#hasRemovedExpired) ifPossible(() => removeExpired(dirname(this.folder)));
			this.#hasRemovedExpired = true;
		});
	}

	/** Call inside `exclusively`. All of the steps, or a `Refusal` and none. */
	replay(request: ReplayRequest): Promise<Replayed> {
		return this.#worded(async () => {
			const { display, withFileQueue } = this.#options;
			const { history, operations } = await this.#settle(false);
			const changed = copyOf(operations);
			const legs = chooseRoute(changed, request, display).map((leg) => {
				const chosen = new Set<unknown>(leg.entries);
				const writes = this.#contentsOf(history, leg.operation);
				return { ...leg, writes: writes.filter((_, at) => chosen.has(leg.operation.entries[at])) };
			});
			const paths = legs.flatMap(({ entries }) => entries.flatMap(pathsOf));
			return withFileQueues(withFileQueue, paths, () =>
				this.#transact(history, operations, `${request.direction} in ${display(request.path)}`, (writer) => ({
					operations: changed,
					result: replay(legs, request, writer, display),
				})),
			);
		});
	}

	/** Newest first. */
	list(path?: string): Promise<ListedOperation[]> {
		return this.#worded(async () => {
			const index = this.#history().read();
			return typeof index === "string" ? [] : listing(index.operations, path);
		});
	}

	#history(): History {
		const [usual, besideNewer] = this.#histories;
		if (usual.read() !== "newer") return usual;
		if (!this.#hasMetNewer) {
			this.#notices.push(
				"This workspace's undo history was written by a newer pi-refactor and is left untouched. " +
					"Changes made now go to a separate history. Update pi-refactor to undo the earlier ones.",
			);
		}
		this.#hasMetNewer = true;
		return besideNewer;
	}

	async #recoverIfIdle(): Promise<void> {
		try {
			const history = this.#history();
			if (typeof history.read() !== "string" && !statOf(history.journal)) return;
			// A live holder is making that commit, or has recovered it already.
			if (!this.#lock.tryAcquire()) return;
			await this.#settle().finally(() => this.#lock.release());
		} catch (error) {
			const cause = causeOf(error);
			if (!cause) throw error;
			this.#notices.push(`Could not check the undo history in ${this.folder} for an interrupted change: ${cause}.`);
		}
	}

	/** Under the lock: leaves a sound history without a journal. */
	async #settle(trustCache = true): Promise<{ history: History; operations: readonly Recorded[] }> {
		const history = this.#history();
		const index = history.read(trustCache);
		try {
			if (statOf(history.journal)) {
				const journal = readJournal(history.journal);
				if (journal && (typeof index === "string" || index.transaction !== journal.id)) {
					const paths = journal.actions.flatMap(({ value }) => ("path" in value ? value.path : pathsOf(value)));
					const recover = () => this.#rollback(journal).recover();
					this.#notices.push(await withFileQueues(this.#options.withFileQueue, paths, recover));
				}
				history.tidy(typeof index === "string" ? [] : index.operations);
			}
			if (typeof index !== "string") return { history, operations: index.operations };
		} catch (error) {
			if (!(error instanceof Damaged)) throw error;
		}
		this.#notices.push(setAside(history));
		return { history, operations: [] };
	}

	/** Synchronous, so that nothing else in this process sees half of a change. */
	#transact<T>(
		history: History,
		operations: readonly Recorded[],
		label: string,
		run: (writer: Writer, id: string) => { operations: readonly Recorded[]; result: T },
	): T {
		if (!this.#lock.isHeld) throw new Refusal("The workspace lock was lost. Nothing was changed. Try again.");
		const id = randomBytes(8).toString("hex");
		let outcome: ReturnType<typeof run>;
		try {
			history.create();
			appendToJournal(history.journal, { kind: "begin", id, label });
			outcome = run(new Writer(history.journal, this.#options.display), id);
			history.save(id, outcome.operations);
		} catch (error) {
			this.#abandon(history, label);
			ifPossible(() => history.tidy(operations));
			throw error;
		}
		ifPossible(() => history.tidy(outcome.operations));
		return outcome.result;
	}

	#abandon(history: History, label: string): void {
		try {
			const journal = readJournal(history.journal);
			const notice = journal && this.#rollback(journal).abandon();
			if (notice) this.#notices.push(notice);
		} catch (error) {
			const cause = causeOf(error);
			if (!cause) throw error;
			throw new Refusal(
				`The change "${label}" failed part way and could not be rolled back yet: ${cause}. ` +
					"Fix that; the next call finishes the rollback.",
			);
		}
	}

	#rollback(journal: Journal): Rollback {
		return new Rollback(journal, this.folder, this.#options.display);
	}

	#contentsOf(history: History, operation: Recorded) {
		try {
			return history.contentsOf(operation);
		} catch (error) {
			throw error instanceof Damaged ? new Refusal(`${setAside(history)} Edit the file directly instead.`) : error;
		}
	}

	async #worded<T>(run: () => Promise<T>): Promise<T> {
		try {
			return await run();
		} catch (error) {
			throw asRefusal(error, `use ${(error as NodeJS.ErrnoException | undefined)?.path ?? this.folder}`);
		}
	}
}
