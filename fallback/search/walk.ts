// The JavaScript tier.
import { type Dirent, readdirSync } from "node:fs";
import { isGone, prefixOf, withSlashes } from "../../system/paths.ts";
import type { Budget } from "./budget.ts";
import { isIgnored, type Rules, rulesInside } from "./ignore-rules.ts";
import type { Listing, SearchScope } from "./scope.ts";
import type { PathTest } from "./selection.ts";

/** Only what `covers` accepts counts towards the limit on files. The order is fixed, so a limit cuts at the same place. */
export async function walk(
	scope: SearchScope,
	covers: PathTest,
	isExcluded: PathTest,
	budget: Budget,
): Promise<Listing> {
	const listing: Listing = { files: [], unreadable: [] };

	async function visit(folder: string, around: Rules, depth: number): Promise<boolean> {
		let entries: Dirent[];
		try {
			entries = readdirSync(folder, { withFileTypes: true }).sort((a, b) => (a.name < b.name ? -1 : 1));
		} catch (error) {
			if (!isGone(error)) listing.unreadable.push(folder);
			return true;
		}
		const rules = entries.some(({ name }) => name.endsWith("ignore")) ? rulesInside(folder, around) : around;
		for (const entry of entries) {
			if (!budget.admitEntry() || !(await budget.proceed())) return false;
			const path = prefixOf(folder) + entry.name;
			const isFolder = entry.isDirectory();
			if (isFolder ? depth === scope.depth : !entry.isFile() || !covers(path)) continue;
			if (scope.skips(withSlashes(path.slice(scope.prefix.length)), isFolder)) continue;
			if (isExcluded(path) || isIgnored(rules, path, isFolder)) continue;
			if (!(isFolder ? await visit(path, rules, depth + 1) : budget.admitFile(path))) return false;
			if (!isFolder) listing.files.push(path);
		}
		return true;
	}

	await visit(scope.base, scope.above, 1);
	return listing;
}
