// Reasons to stop that several operations share.

import { listed, listedInline } from "../../text/lists.ts";
import type { Gap } from "../code/gaps.ts";
import { lineOf, type Place, type Source } from "../code/source.ts";
import type { Uses } from "../code/uses.ts";
import type { View } from "../code/view.ts";
import { Refusal, WriteRefusal } from "../refusal.ts";

const MOST_LINES_IN_A_ROW = 20;

const ANY_NAME = /^[\p{ID_Start}_$@][\p{ID_Continue}$]*[?!']*$/u;

export interface GapEntry {
	file: string;
	line: number;
	reason: string;
}

export const gapEntries = (view: View, gaps: readonly Gap[]): GapEntry[] =>
	gaps.map(({ path, line, reason }) => ({ file: view.display(path), line, reason }));

/** One row for each file and reason. */
export function listGaps(gaps: readonly GapEntry[], most = 20): string {
	const rows = [...Map.groupBy(gaps, ({ file, reason }) => `${reason} ${file}`).values()].map((alike) => {
		const { file, reason } = alike[0] as GapEntry;
		const lines = alike.map(({ line }) => String(line));
		return `${file}:${listedInline(lines, MOST_LINES_IN_A_ROW)}: ${reason}`;
	});
	return listed(rows, most);
}

/** A gap that imports the symbol is certain to break. */
export function refuseImportingGaps(view: View, name: string, gaps: readonly Gap[]): void {
	const importing = gapEntries(view, gaps).filter((_, index) => gaps[index]?.imports);
	if (importing.length === 0) return;
	throw new WriteRefusal(
		`\`${name}\` is imported where no server can follow it.\n${listGaps(importing)}\nPass \`force\` to change the rest, then update these by hand.`,
		{ complete: false, gaps: gapEntries(view, gaps) },
	);
}

/** Nothing is deleted that is used, or may be. */
export function refuseStillUsed(
	view: View,
	name: string,
	users: readonly Place[],
	reach: { complete: boolean; gaps: Gap[] },
	force: boolean,
): void {
	const data = { complete: reach.complete, gaps: gapEntries(view, reach.gaps) };
	const count = new Set(users.map((place) => `${lineOf(place)} ${place.source.path}`)).size;
	const list = `${count === 1 ? "1 place" : `${count} places`}:\n${listPlaces(view, users)}`;
	if (force && count > 0) view.call.notes.add(`It was still used in ${list}`);
	if (force) return;
	if (count > 0)
		throw new WriteRefusal(`\`${name}\` is still used in ${list}\nRemove those uses first, or pass \`force\`.`, data);
	if (data.gaps.length === 0) return;
	throw new WriteRefusal(
		`\`${name}\` may be used where no server can tell:\n${listGaps(data.gaps)}\nLook at those, then pass \`force\`.`,
		data,
	);
}

export const noAlias = (why: string) => new WriteRefusal(`no alias can be kept: ${why}. Leave \`keepAlias\` out.`);

export function refuseIncompleteSearch(incomplete: string | undefined): void {
	if (incomplete) throw new WriteRefusal(`the search did not finish. ${incomplete}`, { complete: false });
}

/** For operations that reach across the workspace, and so must start inside it. */
export function refuseForeignFile(view: View, { path }: Pick<Source, "path">): void {
	if (view.isOurs(path)) return;
	throw new Refusal(
		`${view.display(path)} is outside the workspace (${view.workspace.root}) or in a dependency, so its users cannot be found. Start in that project.`,
	);
}

export function refuseUnmatched({ unmatched }: { unmatched: string[] }): void {
	if (unmatched.length === 0) return;
	throw new Refusal(
		`No file matches ${unmatched.join(", ")}. Check the path; \`**/*\` looks in subfolders and \`*\` does not.`,
	);
}

/** Uses that the search did not reach, and those of a runtime or a library that calls a member by its name. */
export function refuseHiddenUses(uses: Uses, operation: string, force: boolean): void {
	refuseIncompleteSearch(uses.incomplete);
	const why = whyHidden(uses);
	if (force || !why) return;
	throw new WriteRefusal(
		`\`${uses.target.name}\` ${why}, so ${operation} would change behaviour. Pass \`force\` if that is meant.`,
	);
}

/** Why a member is called where no reference shows it. Completes a sentence that begins with its name. */
export function whyHidden({ view, home, family, isMember, hiddenCaller, target: { name } }: Uses): string | undefined {
	if (family?.inheritedFrom) return `overrides ${family.inheritedFrom.qualifiedName}.${name} of a dependency`;
	const isSpecial = isMember && view.languageOf(home.source).names.isCalledByRuntime?.(name);
	return hiddenCaller ?? (isSpecial ? "is called by the runtime under that name" : undefined);
}

/** Why no edit of the project can change what the target is as the program runs. Completes a sentence that begins with its name. */
export async function whyOnlyDescribed(uses: Uses): Promise<string | undefined> {
	const isProvided = await uses.view.languageOf(uses.home.source).references.isProvidedElsewhere?.(uses);
	return isProvided ? "is only described here, and what provides it at run time would not follow" : undefined;
}

/** One row per line, with its code. */
export function listPlaces(view: View, places: readonly Place[], most = 15): string {
	const lines = [...new Map(places.map((place) => [`${view.display(place.source.path)}:${lineOf(place)}`, place]))];
	const rows = lines.map(
		([where, place]) => `${where}: ${place.source.lines.textOf(lineOf(place)).trim().slice(0, 120)}`,
	);
	return listed(rows, most);
}

export function refuseInvalidName(view: View, source: Source, name: string, isMember: boolean): void {
	const { invalidName } = view.languageOf(source).names;
	const why = invalidName ? invalidName(name, isMember) : ANY_NAME.test(name) ? undefined : "it is not an identifier";
	if (why) throw new Refusal(`\`${name}\` is not a valid name here: ${why}. Give a plain name, without a qualifier.`);
}
