// What a search of the disk would have found, had the unsaved changes been written.
import { compileWords, type Found, type Selection, selectionFilter } from "../../fallback/search/finder.ts";
import type { WorkspaceFiles } from "./listing.ts";
import { type Overlay, unsavedPaths } from "./overlay.ts";
import type { Source, Unreadable } from "./source.ts";

/** What these searches need of a view. */
interface View {
	overlay: Overlay;
	diskListing(): Promise<WorkspaceFiles>;
	onDisk(path: string): Source | Unreadable;
	readText(path: string): string | undefined;
	resolve(path: string): string;
}

/** Adds the ignored code that holds one of the words. */
export async function withUnlisted(
	view: View,
	found: Found,
	sought: { words: string[]; ignoreCase: boolean },
): Promise<Found> {
	const { sources } = (await view.diskListing()).unlisted;
	if (sources.length === 0) return found;
	const words = compileWords(sought.words, sought.ignoreCase);
	const paths = new Set(found.paths);
	const oversized = [...found.oversized];
	const unreadable = [...found.unreadable];
	for (const path of sources) {
		const source = view.onDisk(path);
		if (!("problem" in source)) {
			if (words.occurIn(source.text)) paths.add(path);
		} else if (source.cause === "oversized") oversized.push(path);
		else if (source.cause === "denied") unreadable.push(path);
	}
	return { ...found, paths: [...paths].sort(), oversized, unreadable };
}

export async function withOverlay(
	view: View,
	found: Found,
	selection: Selection,
	sought?: { words: string[]; ignoreCase: boolean },
): Promise<Found> {
	const { files, origins } = view.overlay;
	if (files.size + origins.size === 0) return found;
	const unsaved = unsavedPaths(view.overlay);
	const listed = new Set((await view.diskListing()).paths);
	const named = new Set(selection.include?.map((entry) => view.resolve(entry)));
	// A file that searches skip is still skipped once it has been edited or moved.
	const isSkipped = (path: string) => {
		const origin = origins.get(path) ?? path;
		const onDisk = view.onDisk(origin);
		return !listed.has(origin) && !named.has(path) && !("cause" in onDisk && onDisk.cause === "missing");
	};
	const isSelected = selectionFilter(selection);
	const covered = unsaved.filter(
		(path) => isSelected(path) && (listed.has(origins.get(path) ?? path) || !isSkipped(path)),
	);
	const words = sought && compileWords(sought.words, sought.ignoreCase);
	const holding = words ? covered.filter((path) => words.occurIn(view.readText(path) ?? "")) : covered;

	const isUntouched = (path: string) => !files.has(path) && !origins.has(path);
	const matchesNothing = (entry: string) => {
		const matches = selectionFilter({ ...selection, include: [entry], exclude: [] });
		if (unsaved.some(matches)) return false;
		const onDisk = [...listed].filter(matches);
		return found.unmatched.includes(entry) || (onDisk.length > 0 && !onDisk.some(isUntouched));
	};
	return {
		...found,
		paths: [...found.paths.filter(isUntouched), ...holding].sort(),
		unmatched: (selection.include ?? []).filter(matchesNothing),
	};
}
