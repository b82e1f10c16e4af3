// Reasons to stop that several operations share.
import type { Gap } from "../code/gaps.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";

export interface GapEntry {
	file: string;
	line: number;
	reason: string;
}

export const gapEntries = (view: View, gaps: readonly Gap[]): GapEntry[] =>
	gaps.map(({ path, line, reason }) => ({ file: view.display(path), line, reason }));

export function listGaps(gaps: readonly GapEntry[], most = 20): string {
	const more = gaps.length > most ? [`and ${gaps.length - most} more`] : [];
	return [...gaps.slice(0, most).map(({ file, line, reason }) => `${file}:${line}: ${reason}`), ...more].join("\n");
}

/** A gap that imports the symbol is certain to break. */
export function refuseImportingGaps(view: View, name: string, gaps: readonly Gap[]): void {
	const importing = gapEntries(
		view,
		gaps.filter(({ imports }) => imports),
	);
	if (importing.length === 0) return;
	throw new Refusal(
		`Nothing was written: \`${name}\` is imported where no server can follow it.\n${listGaps(importing)}\nPass \`force\` to change the rest, then mend these by hand.`,
		{ complete: false, gaps: gapEntries(view, gaps) },
	);
}

export function refuseIncompleteSearch(incomplete: string | undefined): void {
	if (incomplete)
		throw new Refusal(`Nothing was written: the search did not finish. ${incomplete}`, { complete: false });
}

/** For operations that reach across the workspace, and so must start inside it. */
export function refuseForeignFile(view: View, { path }: Pick<Source, "path">): void {
	if (view.isOurs(path)) return;
	throw new Refusal(
		`${view.display(path)} is outside the workspace (${view.workspace.root}) or in a dependency, so its users cannot be found. Start Pi in that project.`,
	);
}

export function refuseUnmatched({ unmatched }: { unmatched: string[] }): void {
	if (unmatched.length === 0) return;
	throw new Refusal(
		`No file matches ${unmatched.join(", ")}. Check the path; \`**/*.ts\` looks in subfolders and \`*.ts\` does not.`,
	);
}
