// What `git status` will not show of a change.
import { join } from "node:path";
import { ignoreTest } from "../../fallback/search/ignore-rules.ts";
import { foldersAbove, isInside } from "../../system/paths.ts";
import { listedInline } from "../../text/lists.ts";
import type { Draft } from "./draft.ts";

const MOST_NAMED = 5;

export function noteWhatGitMisses({ base, view, files }: Draft): void {
	const { root } = base.workspace;
	const exists = (path: string) => base.exists(path);
	if (!exists(join(root, ".git"))) return;
	const note = (what: string, paths: Iterable<string>) => {
		const names = [...new Set(paths)].map((path) => base.display(path));
		if (names.length > 0) base.call.notes.add(`${what}: ${listedInline(names, MOST_NAMED)}.`);
	};
	const written = files.flatMap(({ to }) => (to && isInside(root, to) ? to : []));
	const fresh = written.filter((path) => !base.isFile(path));
	if (fresh.length > 0) {
		const isIgnored = ignoreTest(root, []);
		const wasIgnored = (path: string) => {
			const origin = view.overlay.origins.get(path);
			return origin !== undefined && isInside(root, origin) && isIgnored(origin);
		};
		const lost = fresh.filter((path) => isIgnored(path) && !wasIgnored(path));
		note("The new path is ignored, so git will not add it", lost);
	}
	const isRepository = (folder: string) => folder !== root && exists(join(folder, ".git"));
	const nested = written.flatMap((path) => foldersAbove(path, root).find(isRepository) ?? []);
	note("Files of another repository change too, and are committed there", nested);
}
