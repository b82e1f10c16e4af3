// The folders that code adds to `sys.path`.
import { join, resolve } from "node:path";
import { UNKNOWN } from "../../../fallback/syntax/paths/built-path.ts";
import { basesOf, builtPathsIn } from "../../code/built-paths.ts";
import type { View } from "../../code/view.ts";

export interface AddedRoots {
	folders: string[];
	/** It also adds one that only the running program knows. */
	hasUnknown: boolean;
}

const CLUES = ["sys.path", "addsitedir"];

/** By the file that adds them. */
export function addedRoots(view: View): Promise<Map<string, AddedRoots>> {
	return view.memo("added roots", async () => {
		const { paths } = await view.containing(CLUES);
		const sources = paths.filter((path) => path.endsWith(".py")).flatMap((path) => view.tryRead(path) ?? []);
		const entries = sources.map(async (source): Promise<[string, AddedRoots]> => {
			const roots = (await builtPathsIn(view, source)).filter(({ use }) => use === "root");
			const folders = roots.flatMap((root) => {
				if (root.pattern.includes(UNKNOWN)) return [];
				const candidates = basesOf(view, source, root, source.path).map((base) => resolve(base, root.pattern));
				return candidates.filter((folder) => view.isOurs(join(folder, "inside")) && view.isFolder(folder));
			});
			const hasUnknown = roots.some(({ base, pattern }) => base === "unknown" || pattern.includes(UNKNOWN));
			return [source.path, { folders, hasUnknown }];
		});
		return new Map(await Promise.all(entries));
	});
}
