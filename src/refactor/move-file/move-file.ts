// move_file: a file or a folder goes elsewhere, and imports follow in both directions.
import { basename, dirname, resolve } from "node:path";
import { isData } from "../../../fallback/heuristics/files.ts";
import { listedInline } from "../../../text/lists.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft, type Move } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap } from "../../code/gaps.ts";
import { conflictsIn, mentionsOf } from "../../code/hits.ts";
import { linksOf } from "../../code/links.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Module } from "../imports/module-system.ts";
import { headOfModule, moduleOf } from "../imports/modules.ts";
import { assumeBehindLinks } from "../links.ts";
import { refuseImportingGaps } from "../refusals.ts";
import { changedRoleGaps } from "../unnamed-uses.ts";
import { buildersFor, rewriteJoinedPaths } from "./built-paths.ts";
import { movesOf } from "./ends.ts";
import { allFileMoves, assumeBuilt, fileMovesFor, type Relocation, updateSettings } from "./file-moves.ts";
import { nameInText, ownPathGaps, settleMentions } from "./mentions.ts";
import { serverEdits } from "./servers.ts";

const MOST_NAMED = 3;

export interface FilePlan extends Plan, Move {
	count: number;
	/** The rewritten places in comments and docs. */
	described: Place[];
}

interface MoveOptions {
	mentions?: boolean;
	force?: boolean;
	isRemoval?: boolean;
	isInterim?: boolean;
}

export function planMoveFile(view: View, request: Move & MoveOptions): Promise<FilePlan> {
	return planMoves(view, [request], request);
}

/**
 * Makes the moves in one pass over the importers. What lies in a folder has to come before that folder, and there may be
 * several only if each `canMoveWithOthers`.
 */
export async function planMoves(view: View, requests: readonly Move[], options: MoveOptions): Promise<FilePlan> {
	const { mentions, force = false } = options;
	const draft = new Draft(view);
	const { whole, parts } = await relocate(draft, requests, options);
	const { from, to, paths, moved } = whole;
	const gaps = await strayLinks(whole);
	const { served, gaps: inImports } = await updateImports(whole, parts, draft);
	gaps.push(...inImports);
	for (const part of parts)
		for (const { finish } of allFileMoves(view)) gaps.push(...((await finish?.(part, draft, force)) ?? []));

	const unknown = moved.filter((source) => !fileMovesFor(view, source) && !isData(source.path));
	const outdated = unknown.filter((source) => !served.has(source));
	gaps.push(...allFileMoves(view).flatMap((language) => language.lostEntryPoints?.(whole) ?? []));
	const { gaps: unsettled, described } = await settleMentions(parts, outdated, draft, mentions);
	gaps.push(...unsettled);
	if (!force) {
		refuseImportingGaps(view, namesOf(partsBehind(gaps, parts)), distinctGaps(gaps));
		for (const language of allFileMoves(view)) await language.verify?.(draft);
	}
	gaps.push(...parts.flatMap(ownPathGaps));
	if (!options.isRemoval)
		gaps.push(...moved.flatMap((source) => changedRoleGaps(view, whole.after, source, whole.map(source.path))));
	await assumeBehindLinks(draft);
	const languages = new Set(outdated.map((source) => view.languageId(source)));
	if (languages.size > 0) view.call.notes.add(`Imports are not updated in ${[...languages].join(", ")}.`);
	return {
		label: `moving ${namesOf(parts)}${parts.length > 1 ? "" : ` to ${view.display(to)}`}`,
		draft,
		described,
		from,
		to,
		count: paths.length - draft.moves.length + 1,
		backEnd: served.size > 0 ? "server" : "syntax",
		reach: { complete: gaps.length === 0 && outdated.length === 0, gaps: distinctGaps(gaps) },
		newErrors: unknown.length === 0 || moved.some((source) => fileMovesFor(view, source)) ? "refuse" : "report",
		keepsTypes: !force && (await leavesTypesAlone(whole)),
	};
}

async function leavesTypesAlone({ before, moved, map }: Relocation): Promise<boolean> {
	const answers = moved.map((source) =>
		before.languageOf(source).symbolMoves.keepsTypes?.(before, source.path, map(source.path)),
	);
	return (await Promise.all(answers)).every(Boolean);
}

function namesOf(parts: readonly Relocation[]): string {
	const names = parts.map(({ before, from }) => before.display(from));
	return listedInline(names, MOST_NAMED);
}

/** Those that a file with an import among the gaps names, or else all. */
function partsBehind(gaps: readonly Gap[], parts: readonly Relocation[]): readonly Relocation[] {
	const isNamed = (part: Relocation) =>
		gaps.some(({ imports, path }) => imports && part.before.tryRead(path)?.text.includes(nameInText(part)));
	return parts.some(isNamed) ? parts.filter(isNamed) : parts;
}

/** False where it may concern a language that plans each move by itself, from its two ends. */
export async function canMoveWithOthers(view: View, { from }: Move): Promise<boolean> {
	const followsOnlyImports = (path: string) =>
		isData(path) || !view.languageId({ path }) || view.languageOf({ path }).modules;
	if (!view.filesIn(from).every(followsOnlyImports)) return false;
	const { paths } = await view.containing([basename(from)]);
	return !paths.some((path) => fileMovesFor(view, { path })?.finish);
}

/**
 * Moves the files and updates the settings: an alias that follows its file needs no change where it is used.
 * There is a part for each request that is still to be made. With only one, that is also the whole.
 */
async function relocate(draft: Draft, requests: readonly Move[], { isRemoval, isInterim }: MoveOptions) {
	const before = draft.base;
	const origins: { from: string; paths: string[] }[] = [];
	for (const request of requests) {
		const hasGoneAlong = draft.moves.some(({ from }) => from === request.from);
		if (!hasGoneAlong) origins.push(moveInDraft(draft, request));
	}
	const map = (path: string) => draft.pathAfter(path);
	const relocationOf = ({ from, paths }: { from: string; paths: string[] }): Relocation => {
		const files = { paths, moved: codeAmong(before, paths) };
		return { from, to: map(from), moves: draft.moves, before, after: draft.view, map, ...files, isRemoval, isInterim };
	};
	const parts = origins.map(relocationOf);
	const paths = [...new Set(origins.flatMap((origin) => origin.paths))];
	const whole = parts.length === 1 ? (parts[0] as Relocation) : relocationOf({ from: before.workspace.root, paths });
	startParser(before, whole.moved);
	updateSettings(whole, draft, [...new Set([...(await before.files()), ...paths])], map);

	// Code may put a folder that moves on the import path.
	const folders = parts.filter(({ from }) => before.isFolder(from));
	const withPaths = folders.length > 0 ? draft.fork() : draft;
	for (const folder of folders) await rewriteJoinedPaths(folder, withPaths);
	for (const relocation of [whole, ...parts]) relocation.after = withPaths.view;
	return { whole, parts };
}

/** Returns the paths that the base has for what was named, and for all the files that move. */
function moveInDraft(draft: Draft, request: Move): { from: string; paths: string[] } {
	const { view } = draft;
	const moves = movesOf(view, request);
	const [named] = moves;
	const from = draft.pathBefore(named.from);
	const paths = moves.flatMap((move) => view.filesIn(move.from)).map((path) => draft.pathBefore(path));
	for (const move of moves) draft.move(move.from, move.to);
	for (const language of new Set(codeAmong(draft.base, paths).map((source) => view.languageOf(source).fileMoves)))
		for (const path of language?.filesToCreate?.(view, named) ?? []) draft.edit(path, []);
	return { from, paths };
}

function codeAmong(view: View, paths: readonly string[]): Source[] {
	return paths
		.filter((path) => view.isOurs(path) && view.languageId({ path }) && !view.isLink(path))
		.flatMap((path) => view.tryRead(path) ?? []);
}

/** Each language updates its own files, and then servers add what they know. `served` are the files that one has answered for. */
async function updateImports(relocation: Relocation, parts: readonly Relocation[], draft: Draft) {
	const { before: view, map } = relocation;
	const sources = await concernedFiles(relocation);
	const gaps = await conflictsIn(view, sources);
	const modules = await modulesAmong(relocation, parts, sources);
	// All are updated at once, so that their imports are resolved in few requests.
	const updates = await Promise.all(
		sources.map((source) => fileMovesFor(view, source)?.update(relocation, source, modules)),
	);
	const importers = modules.filter(({ resolved }) => [...resolved.values()].some((path) => map(path) !== path));
	const { served, replacements } = await serverEdits(relocation, importers);

	const splices = new Map<Source, Splice[]>();
	// Of two edits to one place, the first stands.
	const add = (source: Source, more: readonly Splice[]) => {
		const known = splices.get(source) ?? [];
		const fresh = more.filter(({ start, end }) => !known.some((other) => other.start <= end && start <= other.end));
		if (fresh.length > 0) splices.set(source, [...known, ...fresh]);
	};
	for (const [index, source] of sources.entries()) add(source, updates[index]?.splices ?? []);
	for (const { source, start, end, text } of replacements) add(source, [{ start, end, text }]);
	for (const [{ path }, some] of splices) draft.edit(map(path), some);
	assumeBuilt(draft, updates);
	return { served, gaps: [...gaps, ...updates.flatMap((each) => each?.gaps ?? [])] };
}

async function modulesAmong(
	relocation: Relocation,
	parts: readonly Relocation[],
	sources: readonly Source[],
): Promise<Module[]> {
	const { before: view } = relocation;
	const modules = sources.map((source) => {
		const { modules: system, fileMoves: moves } = view.languageOf(source);
		return system && (moves?.concernedPart?.(relocation, source) ?? moduleOf(view, system, source));
	});
	// These start while the parser is busy. Whoever needs them meets any failure.
	const searches = parts.flatMap((part) => [mentionsOf(view, nameInText(part)), buildersFor(part)]);
	void Promise.allSettled([startServer(relocation), ...searches]);
	return (await Promise.all(modules)).flatMap((module) => module ?? []);
}

/** A link is never rewritten, so it may lead elsewhere once it or its target has moved. */
async function strayLinks({ before: view, paths, map }: Relocation): Promise<Gap[]> {
	return [...new Set([...paths, ...(await linksOf(view))])].flatMap((path) => {
		const written = view.linkTarget(path);
		if (written === undefined) return [];
		const target = resolve(dirname(path), written);
		const targetAfter = resolve(dirname(map(path)), written);
		const holds = targetAfter === map(target) && view.inRealFolder(targetAfter) === map(view.inRealFolder(target));
		if (holds) return [];
		const reason =
			map(path) === path ? `this link leads to ${written}` : `this link to ${written} leads elsewhere after the move`;
		return { path, line: 1, reason };
	});
}

/** It loads while the files are searched. Whoever needs it meets any failure. */
function startParser(view: View, moved: readonly Source[]): void {
	const first = moved.find((source) => view.languageOf(source).modules);
	const system = first && view.languageOf(first).modules;
	if (system) headOfModule(view, system, first, 0).catch(() => {});
}

/** It gets ready for the check. */
async function startServer({ before: view, moved, isInterim }: Relocation): Promise<void> {
	if (isInterim) return;
	const first = moved.find((source) => view.languageOf(source).modules);
	const link = first && (await serverFor(view, first));
	await link?.expectRemoval();
}

/** The files that move and those that their languages name, as far as one of these updates them. */
export async function concernedFiles(relocation: Relocation): Promise<Source[]> {
	const { before: view, paths } = relocation;
	const own = paths.filter((path) => view.isOurs(path) && !view.isLink(path));
	const byLanguage = allFileMoves(view).map(async (language) =>
		[...new Set([...own, ...(await language.concernedFiles(relocation))])]
			// With no extension, only its text tells a file's language.
			.filter((path) => fileMovesFor(view, { path }) === language || !/\.[^\\/]*$/.test(path))
			.flatMap((path) => view.tryRead(path) ?? [])
			.filter((source) => fileMovesFor(view, source) === language),
	);
	return (await Promise.all(byLanguage)).flat();
}
