// The workspace's files. Listing them again costs more than a server's answer, so a listing stands while no folder changes.
import { readdirSync } from "node:fs";
import { dirname, join } from "node:path";
import type { Found } from "../../fallback/search/finder.ts";
import { stampOf } from "../../system/stamp.ts";

const IGNORE_FILE = /^\.(git|rg)?ignore$/;
// A new file in one of these is listed only once git tracks it, and then the index changes.
const NEVER_LISTED = /^(\..*|node_modules|__pycache__)$/;
const MOST_FOLDERS_WITHOUT_FILES = 2000;

interface Kept {
	found: Found;
	listedAt: number;
	/** Of all that could change the listing. Taken when it is first wanted again; null if that is too much to follow. */
	stamps?: Map<string, string> | null;
}

export class Listing {
	readonly #root: string;
	#kept: Kept | undefined;

	constructor(root: string) {
		this.#root = root;
	}

	async files(list: () => Promise<Found>): Promise<Found> {
		if (this.#kept && this.#isCurrent(this.#kept)) return this.#kept.found;
		const listedAt = Date.now();
		const found = await list();
		this.#kept = found.incomplete || found.unreadable.length > 0 ? undefined : { found, listedAt };
		return found;
	}

	#isCurrent(kept: Kept): boolean {
		if (kept.stamps === undefined) {
			kept.stamps = this.#stampsOf(kept);
			return kept.stamps !== null;
		}
		for (const [path, stamp] of kept.stamps ?? []) if (stampOf(path) !== stamp) return false;
		return kept.stamps !== null;
	}

	#stampsOf({ found, listedAt }: Kept): Map<string, string> | null {
		const stamps = new Map<string, string>();
		const isUnchanged = (path: string) => {
			const stamp = stampOf(path, listedAt);
			return stamp !== undefined && stamps.set(path, stamp);
		};
		const folders = new Set([this.#root, ...found.paths.map(dirname)]);
		for (const folder of folders) if (folder !== this.#root) folders.add(dirname(folder));
		const most = folders.size + MOST_FOLDERS_WITHOUT_FILES;
		if (![...folders].every(isUnchanged) || !isUnchanged(join(this.#root, ".git", "index"))) return null;
		try {
			for (const folder of folders) {
				for (const entry of readdirSync(folder, { withFileTypes: true })) {
					// In a linked work tree `.git` is a file, and the index lies elsewhere.
					if (entry.name === ".git" && entry.isFile() && folder === this.#root) return null;
					const isFolder = entry.isDirectory() && !NEVER_LISTED.test(entry.name);
					if (!isFolder && !IGNORE_FILE.test(entry.name)) continue;
					const path = join(folder, entry.name);
					if (!stamps.has(path) && !isUnchanged(path)) return null;
					if (isFolder && folders.add(path).size > most) return null;
				}
			}
		} catch {
			return null;
		}
		return stamps;
	}
}
