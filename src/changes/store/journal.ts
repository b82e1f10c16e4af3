// Each action is here, and flushed to the disk, before it is made. It is cut off again once it is taken back, so a
// rollback that is itself interrupted can be run again.
import { randomBytes } from "node:crypto";
import fs from "node:fs";
import { causeOf, holds, inspect, isOccupied, isTorn, type Ownership, PRIVATE_FILE, put, statOf } from "./disk.ts";
import { Damaged, decodeRecords, encodeRecord } from "./records.ts";
import type { Move, Write } from "./steps.ts";

export interface OwnedWrite extends Write {
	ownership?: Ownership | undefined;
}

export type Action =
	OwnedWrite | Move | { kind: "makeFolder"; path: string } | { kind: "removeFolder"; path: string; mode: number };

interface Heading {
	kind: "begin";
	id: string;
	label: string;
}

export interface Journal extends Heading {
	path: string;
	actions: { value: Action; offset: number }[];
}

/** Returns where each record ends. A heading alone permits no action, and so need not be flushed. */
export function appendToJournal(path: string, ...records: (Heading | Action)[]): number[] {
	const file = fs.openSync(path, "a", PRIVATE_FILE.mode);
	try {
		let end = fs.fstatSync(file).size;
		const ends = records.map(encodeRecord).map((bytes) => {
			fs.appendFileSync(file, bytes);
			end += bytes.length;
			return end;
		});
		if (records.some(({ kind }) => kind !== "begin")) fs.fdatasyncSync(file);
		return ends;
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

/**
 * Takes back every action, newest first, and passes those it must leave to `leave`.
 * A system error stops it, so that it can be run again, unless this is the last try.
 */
export function rollBack(journal: Journal, isLastTry: boolean, leave: (action: Action, why: string) => void): void {
	fs.rmSync(roomOf(journal.path), { force: true });
	for (const { value: action, offset } of journal.actions.toReversed()) {
		let why: string | undefined;
		try {
			if (!takeBack(action)) why = "it has changed since";
		} catch (error) {
			why = causeOf(error);
			if (!why || !isLastTry) throw error;
		}
		if (why) leave(action, why);
		fs.truncateSync(journal.path, offset);
	}
}

function takeBack(action: Action): boolean {
	switch (action.kind) {
		case "write": {
			const { path, before, after, ownership } = action;
			const found = inspect(path);
			if (holds(found, before)) return true;
			if (!holds(found, after) && !(found.bytes && isTorn(found.bytes, before, after))) return false;
			put(path, before, found.stats !== undefined, ownership);
			return true;
		}
		case "move":
			if (!statOf(action.to)) return statOf(action.from) !== undefined;
			if (isOccupied(action.from, action.to)) return false;
			fs.renameSync(action.to, action.from);
			return true;
		case "makeFolder":
			if (isEmptyFolder(action.path)) fs.rmdirSync(action.path);
			return true;
		case "removeFolder":
			if (!statOf(action.path)) fs.mkdirSync(action.path, action.mode);
			return true;
	}
}

export function isEmptyFolder(path: string): boolean {
	return statOf(path)?.isDirectory() === true && fs.readdirSync(path).length === 0;
}
