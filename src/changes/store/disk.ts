// Reading and writing one of the user's files. Writes are in place, which keeps mode, owner and hard links.
import fs from "node:fs";
import { basename, dirname } from "node:path";

export interface Ownership {
	mode: number;
	uid: number;
	gid: number;
}

export const PRIVATE_FOLDER = { recursive: true, mode: 0o700 } as const;
export const PRIVATE_FILE = { mode: 0o600 } as const;

const CAUSES: Record<string, string> = {
	ENOSPC: "the disk is full",
	EDQUOT: "the disk quota is used up",
	EACCES: "permission is denied",
	EPERM: "permission is denied",
	EROFS: "the file system is read-only",
	EXDEV: "the destination is on another file system",
	EBUSY: "another program is using it",
	ENOTDIR: "a part of the path is a file, not a folder",
	EEXIST: "something else is in the way",
	ENAMETOOLONG: "the name is too long",
};

/** Undefined for an error that does not come from the operating system. */
export function causeOf(error: unknown): string | undefined {
	const code = (error as NodeJS.ErrnoException | undefined)?.code;
	if (typeof code !== "string" || !/^[A-Z0-9]+$/.test(code)) return undefined;
	return `${CAUSES[code] ?? "the system reported an error"} (${code})`;
}

/** For tidying that a later call repeats, and whose failure must not fail this one. */
export function ifPossible(run: () => void): void {
	try {
		run();
	} catch (error) {
		if (!causeOf(error)) throw error;
	}
}

/** Does not follow a symlink. Undefined if nothing is there. */
export function statOf(path: string): fs.Stats | undefined {
	try {
		return fs.lstatSync(path, { throwIfNoEntry: false });
	} catch (error) {
		if ((error as NodeJS.ErrnoException).code === "ENOTDIR") return undefined;
		throw error;
	}
}

/** `stats` without `bytes` is a folder, a symlink or a device. */
export function inspect(path: string): { stats: fs.Stats | undefined; bytes: Buffer | undefined } {
	const stats = statOf(path);
	return { stats, bytes: stats?.isFile() ? fs.readFileSync(path) : undefined };
}

export function holds(found: ReturnType<typeof inspect>, expected: Buffer | undefined): boolean {
	return expected ? found.bytes?.equals(expected) === true : !found.stats;
}

export function ownershipOf({ mode, uid, gid }: fs.Stats): Ownership {
	return { mode: mode & 0o7777, uid, gid };
}

/** Where names ignore case, `to` seems to exist when it is only `from` spelt another way. */
export function isOccupied(to: string, from: string): boolean {
	if (!statOf(to)) return false;
	return to.toLowerCase() !== from.toLowerCase() || fs.readdirSync(dirname(to)).includes(basename(to));
}

/** Cuts the file to length last, so that `isTorn` knows every state on the way. */
export function put(path: string, bytes: Buffer | undefined, exists: boolean, ownership: Ownership | undefined): void {
	if (!bytes) {
		fs.unlinkSync(path);
		return;
	}
	const file = fs.openSync(path, exists ? "r+" : "wx", ownership?.mode);
	try {
		for (let done = 0; done < bytes.length; ) done += fs.writeSync(file, bytes, done, bytes.length - done, done);
		fs.ftruncateSync(file, bytes.length);
	} finally {
		fs.closeSync(file);
	}
	// Writing clears the set-user and set-group bits.
	if (!ownership || (exists && !(ownership.mode & 0o6000))) return;
	ifPossible(() => fs.chownSync(path, ownership.uid, ownership.gid));
	ifPossible(() => fs.chmodSync(path, ownership.mode));
}

/** Whether `bytes` is what a `put` from one content to the other leaves when it is cut short. */
export function isTorn(bytes: Buffer, one: Buffer | undefined, other: Buffer | undefined): boolean {
	if (bytes.length < Math.min(one?.length ?? 0, other?.length ?? 0)) return false;
	return bytes.every((byte, at) => byte === one?.[at] || byte === other?.[at]);
}
