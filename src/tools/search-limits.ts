// What a search could not cover, for its reply.
import type { Found } from "../../fallback/search/finder.ts";
import type { View } from "../code/view.ts";
import { type GapEntry, listGaps } from "../refactor/refusals.ts";

type Coverage = Omit<Found, "paths"> & { unparsed?: string };

export function searchReach(view: View, { oversized, unreadable, ...limits }: Coverage) {
	const incomplete = limits.incomplete ?? limits.unparsed;
	const gaps: GapEntry[] = [
		...oversized.map((path) => ({
			file: view.display(path),
			line: 1,
			reason: "skipped: over the size limit (4 MB; 16 MB if named)",
		})),
		...unreadable.map((path) => ({ file: view.display(path), line: 1, reason: "skipped: cannot be read" })),
	];
	const text = [incomplete && `Incomplete: ${incomplete}`, gaps.length > 0 && listGaps(gaps, 10)]
		.filter(Boolean)
		.join("\n");
	return { text: text && `\n${text}`, data: { complete: gaps.length === 0 && !incomplete, gaps } };
}
