// Which files a transaction has reached, and how it left them. The journal lists all writes before the first is made,
// and a file's content cannot tell our write from the same change made by hand afterwards. Its time and inode can.
import fs from "node:fs";
import { uptime } from "node:os";
import { attempt } from "../../../system/attempt.ts";
import { inspect, PRIVATE_FILE, statOf } from "./disk.ts";

/** One is added before a write, and one with `left` after it. */
interface Receipt {
	path: string;
	left?: string;
}

// A write that has no receipt counts as ours if the file is no younger than this, from our last sign of life.
const LONGEST_WRITE_MS = 10_000;

export const receiptsOf = (journal: string): string => `${journal}.receipts`;

/** It leaves out the time of the last change to the inode, which a move sets too. */
const stampOf = (stats: fs.Stats | undefined) => (stats ? `${stats.ino} ${stats.size} ${stats.mtimeMs}` : "");

export class Receipts {
	readonly #file: string;
	readonly #reached = new Set<string>();
	readonly #unfinished = new Set<string>();
	readonly #stamps = new Set<string>();
	#lastSignOfLife = Date.now();
	/** They are not flushed, so a power cut may lose some. A journal in the first format may have none at all. */
	#mayBeLost = false;

	private constructor(journal: string) {
		this.#file = receiptsOf(journal);
	}

	static begin(journal: string): Receipts {
		fs.writeFileSync(receiptsOf(journal), "", PRIVATE_FILE);
		return new Receipts(journal);
	}

	static read(journal: string): Receipts {
		const receipts = new Receipts(journal);
		const { stats, bytes } = inspect(receiptsOf(journal));
		for (const line of String(bytes ?? "").split("\n")) {
			const receipt = attempt<Receipt>(() => JSON.parse(line));
			if (receipt) receipts.#learn(receipt);
		}
		receipts.#lastSignOfLife = (stats ?? statOf(journal))?.mtimeMs ?? 0;
		const bootTime = Date.now() - uptime() * 1000;
		receipts.#mayBeLost = !stats || receipts.#lastSignOfLife < bootTime;
		return receipts;
	}

	noteBegun(path: string): void {
		this.#add({ path });
	}

	noteFinished(path: string): void {
		this.#add({ path, left: stampOf(statOf(path)) });
	}

	mayHaveReached(path: string): boolean {
		return this.#mayBeLost || this.#reached.has(path);
	}

	/** Whether the transaction was the last to write or delete the file. */
	isOurs(path: string, stats: fs.Stats | undefined): boolean {
		if (!stats) return this.mayHaveReached(path);
		if (this.#stamps.has(stampOf(stats))) return true;
		const mayLackReceipt = this.#mayBeLost || this.#unfinished.has(path);
		return mayLackReceipt && stats.mtimeMs <= this.#lastSignOfLife + LONGEST_WRITE_MS;
	}

	#add(receipt: Receipt): void {
		this.#learn(receipt);
		// The break comes first, so that a receipt which was cut short does not spoil the next.
		fs.appendFileSync(this.#file, `\n${JSON.stringify(receipt)}`, PRIVATE_FILE);
	}

	#learn({ path, left }: Receipt): void {
		this.#reached.add(path);
		if (left === undefined) {
			this.#unfinished.add(path);
			return;
		}
		this.#unfinished.delete(path);
		this.#stamps.add(left);
	}
}
