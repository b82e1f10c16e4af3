// move_file: a file or a folder goes elsewhere, and imports follow in both directions.
import { dirname, resolve } from "node:path";
import { isData } from "../../../fallback/heuristics/files.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft, type Move } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap } from "../../code/gaps.ts";
import { conflictsIn, mentionsOf } from "../../code/hits.ts";
import { linksOf } from "../../code/links.ts";
import { serverFor } from "../../code/server-link.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Module } from "../imports/module-system.ts";
import { headOfModule, moduleOf } from "../imports/modules.ts";
import { assumeBehindLinks } from "../links.ts";
import { refuseImportingGaps } from "../refusals.ts";
import { editsOf } from "../server-edits.ts";
import { buildersFor, joinedPathEdits } from "./built-paths.ts";
import { movesOf } from "./ends.ts";
import { allFileMoves, assumeBuilt, fileMovesFor, type Relocation, updateSettings } from "./file-moves.ts";
import { nameInText, ownPathGaps, settleMentions } from "./mentions.ts";
import { serverEdits } from "./servers.ts";

export interface FilePlan extends Plan, Move {
	count: number;
	/** The rewritten places in comments and docs. */
	described: Place[];
}

export async function planMoveFile(
	view: View,
	request: Move & { mentions?: boolean; force?: boolean; isRemoval?: boolean; isInterim?: boolean },
): Promise<FilePlan> {
	const draft = new Draft(view);
	const { isRemoval, isInterim } = request;
	const relocation = { ...(await relocate(draft, movesOf(view, request))), isRemoval, isInterim };
	const { from, to, paths, moved } = relocation;
	const gaps = await strayLinks(relocation);
	const { served, gaps: inImports } = await updateImports(relocation, draft);
	gaps.push(...inImports);
	for (const { finish } of allFileMoves(view))
		gaps.push(...((await finish?.(relocation, draft, request.force ?? false)) ?? []));

	const unknown = moved.filter((source) => !fileMovesFor(view, source) && !isData(source.path));
	const outdated = unknown.filter((source) => !served.has(source));
	gaps.push(...allFileMoves(view).flatMap((language) => language.lostEntryPoints?.(relocation) ?? []));
	const { gaps: unsettled, described } = await settleMentions(relocation, outdated, draft, request.mentions);
	gaps.push(...unsettled);
	if (!request.force) {
		refuseImportingGaps(view, view.display(from), distinctGaps(gaps));
		for (const language of allFileMoves(view)) await language.verify?.(draft);
	}
	gaps.push(...ownPathGaps(relocation));
	await assumeBehindLinks(draft);
	const languages = new Set(outdated.map((source) => view.languageId(source)));
	if (languages.size > 0) view.call.notes.add(`Imports are not updated in ${[...languages].join(", ")}.`);
	return {
		label: `moving ${view.display(from)} to ${view.display(to)}`,
		draft,
		described,
		from,
		to,
		count: paths.length - draft.moves.length + 1,
		backEnd: served.size > 0 ? "server" : "syntax",
		reach: { complete: gaps.length === 0 && outdated.length === 0, gaps: distinctGaps(gaps) },
		newErrors: unknown.length === 0 || moved.some((source) => fileMovesFor(view, source)) ? "refuse" : "report",
		keepsTypes: !request.force && moved.every((source) => view.languageOf(source).symbolMoves.keepsTypes),
	};
}

/** Moves the files and updates the settings: an alias that follows its file needs no change where it is used. */
async function relocate(draft: Draft, moves: [Move, ...Move[]]): Promise<Relocation> {
	const view = draft.base;
	const [{ from, to }] = moves;
	const paths = moves.flatMap((move) => view.filesIn(move.from));
	const moved = paths
		.filter((path) => view.isOurs(path) && view.languageId({ path }) && !view.isLink(path))
		.flatMap((path) => view.tryRead(path) ?? []);
	startParser(view, moved);
	for (const move of moves) draft.move(move.from, move.to);
	for (const language of new Set(moved.map((source) => view.languageOf(source).fileMoves)))
		for (const path of language?.filesToCreate?.(view, { from, to }) ?? []) draft.edit(path, []);

	const map = (path: string) => draft.pathAfter(path);
	const relocation = { from, to, before: view, after: draft.view, map, paths, moved };
	updateSettings(relocation, draft, [...new Set([...(await view.files()), ...paths])], map);
	if (!view.isFolder(from)) return { ...relocation, after: draft.view };
	// Code may put a folder that moves on the import path.
	const withPaths = draft.fork();
	withPaths.editBase(editsOf(await joinedPathEdits(relocation)));
	return { ...relocation, after: withPaths.view };
}

/** Each language updates its own files, and then servers add what they know. `served` are the files that one has answered for. */
async function updateImports(relocation: Relocation, draft: Draft) {
	const { before: view, map } = relocation;
	const sources = await concernedFiles(relocation);
	const gaps = await conflictsIn(view, sources);
	const modules = await modulesAmong(relocation, sources);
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

async function modulesAmong(relocation: Relocation, sources: readonly Source[]): Promise<Module[]> {
	const { before: view } = relocation;
	const parts = sources.map((source) => {
		const { modules: system, fileMoves: moves } = view.languageOf(source);
		return system && (moves?.concernedPart?.(relocation, source) ?? moduleOf(view, system, source));
	});
	// These start while the parser is busy. Whoever needs them meets any failure.
	void Promise.allSettled([startServer(relocation), mentionsOf(view, nameInText(relocation)), buildersFor(relocation)]);
	return (await Promise.all(parts)).flatMap((module) => module ?? []);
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
