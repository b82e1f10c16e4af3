// What a language does when files move. Without it, imports are left to a server, or named as gaps.

import { basename, dirname, join } from "node:path";
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Draft, Move } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import type { Hit } from "../../code/hits.ts";
import { withAliases } from "../../code/links.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Module } from "../imports/module-system.ts";
import { refuseIncompleteSearch } from "../refusals.ts";
import type { Replacement } from "../server-edits.ts";

export interface FileMoves {
	/** The file that goes wherever this one goes, such as the one that declares its types. */
	companionOf?(path: string): string | undefined;
	/** The moves of the files that tools find by this one's name, such as its mock. */
	followersOf?(view: View, move: Move): Move[];
	/** Empty files that the new place needs. */
	filesToCreate?(view: View, move: Move): string[];
	/** Makes a file that the draft has created part of its project: gives it a package clause, or declares its module. */
	adopt?(draft: Draft, path: string): Promise<void>;
	/** Files that hold paths, and are updated before any import. */
	settings?: { isFile(path: string): boolean; update(relocation: Relocation, source: Source): Splice[] };
	/** Besides those that move. It is asked of every move, since a file may import one of another kind. */
	concernedFiles(relocation: Relocation): Promise<string[]>;
	/** Files that are not in the language, and that it updates too. */
	alsoUpdates?(path: string): boolean;
	/** A module as far as it has anything to update or an import to check; undefined if it has none. By default, all of it. */
	concernedPart?(relocation: Relocation, source: Source): Promise<Module | undefined>;
	/** `modules` are the concerned files whose imports can be read. */
	update(relocation: Relocation, source: Source, modules: readonly Module[]): Promise<Updated>;
	/** For what cannot be updated file by file: works on the draft once all else is updated. */
	finish?(relocation: Relocation, draft: Draft, force: boolean): Promise<Gap[]>;
	/** Rewrites the module's name around a word of text. */
	rewrite?(relocation: Relocation, word: Hit): Promise<Rewriting | undefined>;
	/** What users outside the workspace would no longer find. */
	lostEntryPoints?(relocation: Relocation): Gap[];
	/** Refuses a result that would fail where no compiler sees it. */
	verify?(draft: Draft): Promise<void>;
	/** Code that builds a path from its file's own place. */
	ownPlace?: RegExp;
	/** Code that may load files by a pattern, which need not name them. */
	loadsByPattern?: RegExp;
	/** A line that imports, in a foreign file. */
	foreignImport?: RegExp;
}

/** Where imports are updated for several moves at once, `from` and `to` are both the workspace's root. */
export interface Relocation extends Move {
	/** All that `map` follows, in order. */
	moves: readonly Move[];
	before: View;
	/** With the files at their new paths and the settings updated, but no import yet. */
	after: View;
	/** The path that a file or folder will have. */
	map(path: string): string;
	/** Every file that moves. */
	paths: string[];
	/** Those of them that are in a language we know. */
	moved: Source[];
	/** The move only stands in for a delete, to find what uses the files. */
	isRemoval?: boolean | undefined;
	/** More changes follow, so no check will be of this view, and a server is started only to be asked. */
	isInterim?: boolean | undefined;
}

/** What is `sure` is rewritten; what is `likely` is a gap, and what is `possible` is prose. */
export interface Rewriting extends Replacement {
	certainty: "sure" | "likely" | "possible";
}

export interface Updated {
	splices: Splice[];
	gaps: Gap[];
	assumed?: AssumedFile[];
}

/** Text that stands in for what the next build will add to a file, so that its importers can be checked. */
interface AssumedFile {
	path: string;
	text: string;
}

/** What a specifier has to become. */
export interface Naming {
	text: string;
	/** Why that may not work, and whether it is sure not to. */
	problem?: { reason: string; breaks: boolean };
	assumed?: AssumedFile | undefined;
	/** What the reply must say if it is rewritten. */
	note?: string;
}

export const allFileMoves = (view: View): FileMoves[] =>
	view.memo("file moves", () => [
		...new Set(Object.values(view.call.languages).flatMap(({ fileMoves }) => fileMoves ?? [])),
	]);

export const fileMovesFor = (view: View, file: { path: string; text?: string }): FileMoves | undefined =>
	view.languageOf(file).fileMoves ?? allFileMoves(view).find((language) => language.alsoUpdates?.(file.path));

/** Whether all that moves is one folder, so that no file parts from its neighbours. */
export const isOneFolder = ({ before, from, to }: Relocation): boolean => from !== to && before.isFolder(from);

/** A file that is merged into another, as if it had moved there. `step` is a draft that removes it. */
export function mergerOf(source: Source, to: string, step: Draft): Relocation {
	const from = source.path;
	const map = (path: string) => (path === from ? to : path);
	return { from, to, moves: [{ from, to }], before: step.base, after: step.view, map, paths: [from], moved: [source] };
}

/** A delete is judged as a move to this path, which no file has. */
export const pathOfRemoved = (path: string): string =>
	join(dirname(path), `removed_${Date.now()}${basename(path).slice(stemOf(path).length)}`);

export function assumeBuilt(draft: Draft, updates: readonly (Updated | undefined)[]): void {
	const texts = new Map(updates.flatMap((each) => each?.assumed ?? []).map(({ path, text }) => [path, text]));
	for (const [path, text] of texts) {
		const end = draft.read(path).text.length;
		draft.assume(path, [{ start: end, end, text }]);
	}
}

/** The files that may name an old path, or a new one that would capture their import, by the words that this takes. */
export async function filesNaming({ before, paths, map }: Relocation, wordsFor: (path: string) => string[]) {
	const ours = paths.filter((path) => before.isOurs(path));
	const words = [...new Set((await withAliases(before, [...ours, ...ours.map(map)])).flatMap(wordsFor))].filter(
		Boolean,
	);
	const found = words.length > 0 ? await before.containing(words) : undefined;
	refuseIncompleteSearch(found?.incomplete);
	return found?.paths ?? [];
}

/** An import that we cannot resolve may then mean a file that moves. */
export function holdsMovedName({ after, paths }: Relocation, specifier: string): boolean {
	return after.memo("moved stems", () => paths.map(stemOf)).some((stem) => specifier.includes(stem));
}

/** The pattern's first group is a name in quotes; it needs the flags `d` and `g`. */
export async function rewriteQuoted(
	{ text }: Source,
	pattern: RegExp,
	rewrite: (name: string) => string | Promise<string>,
): Promise<Splice[]> {
	const all = [...text.matchAll(pattern)].map(async ({ 1: name = "", indices }) => {
		const [start, end] = indices?.[1] ?? [0, 0];
		const fresh = await rewrite(name);
		return fresh === name ? [] : [{ start, end, text: fresh }];
	});
	return (await Promise.all(all)).flat();
}

/** Updates the files that tell where code lies. `pathOf` gives a file's path in the draft. */
export function updateSettings(
	relocation: Relocation,
	draft: Draft,
	files: readonly string[],
	pathOf = (path: string) => path,
): void {
	const { before } = relocation;
	for (const { settings } of allFileMoves(before)) {
		const sources = files.filter((path) => settings?.isFile(path)).flatMap((path) => before.tryRead(path) ?? []);
		for (const source of sources) draft.edit(pathOf(source.path), settings?.update(relocation, source) ?? []);
	}
}
