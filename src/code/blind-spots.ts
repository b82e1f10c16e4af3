// Parts of the workspace where a name may stand, and where no search or server can be trusted to find it.
import { dirname } from "node:path";
import type { Found } from "../../fallback/search/finder.ts";
import { MOST_UNLISTED_ENTRIES } from "../../fallback/search/unlisted.ts";
import type { Gap } from "./gaps.ts";
import type { View } from "./view.ts";

export interface BlindSpot extends Gap {
	/** The files that it stands for, if they are known. */
	files?: readonly string[];
}

export async function blindSpots(view: View, found: Pick<Found, "unreadable" | "binary">) {
	const { git, unlisted } = await view.diskListing();
	const spots: BlindSpot[] = [];
	const add = (path: string, reason: string, files?: readonly string[]) => spots.push({ path, line: 1, reason, files });
	for (const path of found.unreadable) if (view.isFolder(path)) add(path, "this folder cannot be read");
	for (const path of found.binary ?? []) add(path, "holds a NUL character, so it is not read as text", [path]);
	for (const [folder, files] of unlisted.crowded)
		add(folder, `ignored, and not searched past ${MOST_UNLISTED_ENTRIES} entries`, files);
	if (git?.failure && git.isSparse)
		add(view.workspace.root, `git cannot say what this sparse checkout leaves out: ${git.failure}`);

	const outermost = (path: string): string => (view.isFolder(dirname(path)) ? path : outermost(dirname(path)));
	for (const [path, files] of view.memo("not checked out", () => Map.groupBy(git?.absent ?? [], outermost)))
		add(path, "outside the sparse checkout, so not searched", files);
	return spots;
}
