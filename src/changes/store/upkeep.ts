// What is kept outside the history proper, and its removal with age.
import fs from "node:fs";
import { dirname, join } from "node:path";
import { ifPossible, PRIVATE_FOLDER, statOf } from "./disk.ts";
import { History } from "./history.ts";
import { Lock } from "./lock.ts";
import { BOUNDS } from "./timeline.ts";

const MOST_SET_ASIDE = 5;

export function historiesOf(workspaceFolder: string): [usual: History, besideNewer: History] {
	return [new History(join(workspaceFolder, "history")), new History(join(workspaceFolder, "history-format-1"))];
}

export function lockOf(workspaceFolder: string): Lock {
	return new Lock(join(workspaceFolder, "lock"));
}

export function newAside(workspaceFolder: string): string {
	const aside = join(workspaceFolder, "aside");
	fs.mkdirSync(aside, PRIVATE_FOLDER);
	return fs.mkdtempSync(join(aside, `${Date.now()}-`));
}

/** Returns the notice. */
export function setAside(history: History): string {
	const place = join(newAside(dirname(history.folder)), "history");
	const wasWriting = statOf(history.journal) !== undefined;
	fs.renameSync(history.folder, place);
	return (
		`The undo history was damaged and has been set aside in ${place}. Earlier changes cannot be undone.` +
		(wasWriting ? " A change was in progress and may be half made: check the working tree." : "")
	);
}

/** Covers every workspace, because one that is never opened again cannot tidy up after itself. */
export function removeExpired(allWorkspaces: string): void {
	const isExpired = (path: string) => Date.now() - (statOf(path)?.mtimeMs ?? Date.now()) > BOUNDS.ageMs;
	const remove = (path: string) => fs.rmSync(path, { recursive: true, force: true });
	for (const name of fs.readdirSync(allWorkspaces)) {
		const folder = join(allWorkspaces, name);
		ifPossible(() => {
			const aside = join(folder, "aside");
			const newestFirst = statOf(aside) ? fs.readdirSync(aside).sort().reverse() : [];
			for (const [rank, item] of newestFirst.entries()) {
				if (rank >= MOST_SET_ASIDE || isExpired(join(aside, item))) remove(join(aside, item));
			}
			for (const history of historiesOf(folder)) {
				const lock = lockOf(folder);
				if (!isExpired(history.index) || !lock.tryAcquire()) continue;
				try {
					if (isExpired(history.index) && !statOf(history.journal) && history.read() !== "newer")
						remove(history.folder);
				} finally {
					lock.release();
				}
			}
		});
	}
}
