// Each action is here, and flushed to the disk, before it is made. It is cut off again once it is taken back, so a
// rollback that is itself interrupted can be run again.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { inspect, type Ownership, PRIVATE_FILE, statOf } from "./disk.ts";
import { Damaged, decodeRecords, encodeRecord } from "./records.ts";
import type { MoveStep, Write } from "./steps.ts";

export interface OwnedWrite extends Write {
	ownership?: Ownership | undefined;
}

export type Action =
	OwnedWrite | MoveStep | { kind: "makeFolder"; path: string } | { kind: "removeFolder"; path: string; mode: number };

interface Heading {
	kind: "begin";
	id: string;
	label: string;
}

export interface Journal extends Heading {
	path: string;
	actions: { value: Action; offset: number }[];
}

/** A heading alone permits no action, and so need not be flushed. */
export function appendToJournal(path: string, ...records: (Heading | Action)[]): void {
	const file = fs.openSync(path, "a", PRIVATE_FILE.mode);
	try {
		for (const record of records) fs.appendFileSync(file, encodeRecord(record));
		if (records.some(({ kind }) => kind !== "begin")) fs.fdatasyncSync(file);
	} finally {
		fs.closeSync(file);
	}
}

const BLOCK = 4096;
export const roomOf = (journal: string): string => `${journal}.room`;

/** Sets aside what a rollback will take, for the files that shrink or go. The bytes are random, so no disk compresses them. */
export function reserveRoom(journal: string, writes: readonly Write[]): void {
	for (const { before, after } of writes) {
		const blocks = Math.ceil((before?.length ?? 0) / BLOCK) - Math.ceil((after?.length ?? 0) / BLOCK);
		if (blocks > 0) fs.appendFileSync(roomOf(journal), randomBytes(blocks * BLOCK), PRIVATE_FILE);
	}
}

/** Undefined if no action can have been made. */
export function readJournal(path: string): Journal | undefined {
	const [first, ...actions] = decodeRecords<Heading | Action>(inspect(path).bytes ?? Buffer.alloc(0));
	if (!first) return undefined;
	if (first.value.kind !== "begin") throw new Damaged();
	return { ...first.value, path, actions: actions as Journal["actions"] };
}

export function isEmptyFolder(path: string): boolean {
	return statOf(path)?.isDirectory() === true && fs.readdirSync(path).length === 0;
}
