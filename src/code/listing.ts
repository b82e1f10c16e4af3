// The workspace's files. Listing them again costs more than a server's answer, so a listing stands while no folder changes.
import { join } from "node:path";
import type { Found } from "../../fallback/search/finder.ts";
import { gitFolder } from "../../fallback/search/git.ts";
import { type Unlisted, unlistedBeside } from "../../fallback/search/unlisted.ts";
import { stampOf } from "../../system/stamp.ts";

/** Its `paths` take in the unlisted sources. */
export interface WorkspaceFiles extends Found {
	unlisted: Unlisted;
}

interface Kept {
	files: WorkspaceFiles;
	listedAt: number;
	/** Of all that could change the listing. Taken when it is first wanted again. */
	stamps?: Map<string, string>;
}

export class Listing {
	readonly #root: string;
	#kept: Kept | undefined;

	constructor(root: string) {
		this.#root = root;
	}

	async files(list: () => Promise<Found>): Promise<WorkspaceFiles> {
		if (this.#kept && this.#isCurrent(this.#kept)) return this.#kept.files;
		const listedAt = Date.now();
		const found = await list();
		// What a listing that was cut short leaves out need not be ignored.
		const unlisted = found.incomplete
			? { sources: [], others: [], links: new Set<string>(), crowded: new Map(), read: [] }
			: unlistedBeside(this.#root, found);
		const files = { ...found, paths: [...found.paths, ...unlisted.sources].sort(), unlisted };
		this.#kept = found.incomplete || found.unreadable.length > 0 ? undefined : { files, listedAt };
		return files;
	}

	#isCurrent(kept: Kept): boolean {
		if (kept.stamps) return [...kept.stamps].every(([path, stamp]) => stampOf(path) === stamp);
		const stamps = new Map<string, string>();
		for (const path of [...kept.files.unlisted.read, join(gitFolder(this.#root), "index")]) {
			const stamp = stampOf(path, kept.listedAt);
			if (stamp === undefined) return false;
			stamps.set(path, stamp);
		}
		kept.stamps = stamps;
		return true;
	}
}
