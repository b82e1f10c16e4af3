// One history folder on disk: the index, and the old and new contents of each operation. See docs/history.md.

import fs from "node:fs";
import { join } from "node:path";
import { brotliCompressSync, brotliDecompressSync, constants } from "node:zlib";
import { attempt } from "../../../system/attempt.ts";
import { ifPossible, inspect, PRIVATE_FILE, PRIVATE_FOLDER, statOf } from "./disk.ts";
import type { OwnedWrite } from "./journal.ts";
import { roomOf } from "./journal.ts";
import { receiptsOf } from "./receipts.ts";
import { Damaged, decodeRecords, encodeRecord } from "./records.ts";
import { pathsOf, type Recorded } from "./timeline.ts";

const VERSION = 1;

interface Index {
	version: number;
	/** The id of the last transaction that took effect. */
	transaction: string;
	operations: readonly Recorded[];
}

const EMPTY: Index = { version: VERSION, transaction: "", operations: [] };

export class History {
	readonly folder: string;
	readonly journal: string;
	readonly index: string;
	readonly #contents: string;
	#cached: { stamp: string; value: Index | "damaged" | "newer" } | undefined;

	constructor(folder: string) {
		this.folder = folder;
		this.journal = join(folder, "journal");
		this.index = join(folder, "index.json");
		this.#contents = join(folder, "contents");
	}

	/** Costs one `stat` while the index is unchanged. Unlike a reader, a writer must not rely on timestamps. */
	read(trustCache = true): Index | "damaged" | "newer" {
		const stats = statOf(this.index);
		if (!stats) return statOf(this.folder)?.isFile() ? "damaged" : EMPTY;
		const stamp = `${stats.ino} ${stats.size} ${stats.ctimeMs}`;
		if (!trustCache || this.#cached?.stamp !== stamp) this.#cached = { stamp, value: parse(inspect(this.index).bytes) };
		return this.#cached.value;
	}

	create(): void {
		fs.mkdirSync(this.#contents, PRIVATE_FOLDER);
	}

	/** The rename is the moment at which the transaction takes effect, so nothing that can fail may follow it. */
	save(transaction: string, operations: readonly Recorded[]): void {
		const draft = `${this.index}.new`;
		fs.writeFileSync(draft, JSON.stringify({ version: VERSION, transaction, operations }), PRIVATE_FILE);
		fs.renameSync(draft, this.index);
	}

	/** Returns the size on disk. Each new content follows its old one, so it compresses to little more than the edit. */
	saveContents(id: string, writes: readonly OwnedWrite[]): number {
		const packed = brotliCompressSync(Buffer.concat(writes.map((write) => encodeRecord(write))), {
			params: { [constants.BROTLI_PARAM_QUALITY]: 2 },
		});
		fs.writeFileSync(join(this.#contents, id), packed, PRIVATE_FILE);
		return packed.length;
	}

	contentsOf({ id, entries }: Recorded): OwnedWrite[] {
		const packed = inspect(join(this.#contents, id)).bytes ?? Buffer.alloc(0);
		const writes = attempt(() => decodeRecords<OwnedWrite>(brotliDecompressSync(packed)).map(({ value }) => value));
		if (!writes) throw new Damaged();
		if (entries.some((entry, at) => entry.kind === "write" && entry.path !== writes[at]?.path)) throw new Damaged();
		return writes;
	}

	/** Ends a transaction: removes the contents that `operations` do not need, then the journal. */
	tidy(operations: readonly Recorded[]): void {
		const needed = new Set(operations.map(({ id }) => id));
		ifPossible(() => {
			for (const id of fs.readdirSync(this.#contents)) if (!needed.has(id)) fs.unlinkSync(join(this.#contents, id));
		});
		fs.rmSync(roomOf(this.journal), { force: true });
		fs.rmSync(receiptsOf(this.journal), { force: true });
		fs.rmSync(this.journal, { force: true, recursive: true });
	}
}

function parse(bytes: Buffer | undefined): Index | "damaged" | "newer" {
	const index = attempt<Index>(() => JSON.parse(String(bytes)));
	if (!index) return "damaged";
	if (Number.isInteger(index.version) && index.version > VERSION) return "newer";
	const isUsable = index.version === VERSION && isText(index.transaction);
	return isUsable && attempt(() => index.operations.every(isSound)) ? index : "damaged";
}

function isSound({ id, label, time, process, bytes, entries, folders, removedFolders = [] }: Recorded): boolean {
	return (
		/^[0-9a-f]+$/.test(id) &&
		[id, label, process].every(isText) &&
		[...folders, ...removedFolders].every(isText) &&
		[time, bytes].every(Number.isFinite) &&
		entries.every(
			(entry) =>
				["write", "move"].includes(entry.kind) &&
				["done", "undone", "dropped"].includes(entry.state) &&
				pathsOf(entry).every(isText),
		)
	);
}

const isText = (value: unknown) => typeof value === "string";
