// The state of a folder, exact enough to show that nothing in it changed.
import { createHash } from "node:crypto";
import { lstatSync, readdirSync, readFileSync, readlinkSync } from "node:fs";
import { join } from "node:path";

/** From each file's relative path, with forward slashes, to its mode and hash or to its link target. */
export type Snapshot = Map<string, string>;

export function snapshotOf(root: string): Snapshot {
	const snapshot: Snapshot = new Map();
	const visit = (folder: string) => {
		for (const entry of readdirSync(join(root, folder), { withFileTypes: true })) {
			const path = folder + entry.name;
			const absolute = join(root, path);
			if (entry.isSymbolicLink()) snapshot.set(path, `link to ${readlinkSync(absolute)}`);
			else if (entry.isFile()) snapshot.set(path, `${lstatSync(absolute).mode} ${hash(readFileSync(absolute))}`);
			else if (entry.isDirectory() && entry.name !== ".git") visit(`${path}/`);
		}
	};
	visit("");
	return snapshot;
}

/** Files that were added, removed or changed, sorted. */
export function differences(before: Snapshot, after: Snapshot): string[] {
	return [...new Set([...before.keys(), ...after.keys()])]
		.filter((path) => before.get(path) !== after.get(path))
		.sort();
}

function hash(bytes: Buffer): string {
	return createHash("sha256").update(bytes).digest("hex");
}
