// move_file: a file or a folder goes elsewhere, and imports follow in both directions.

import { basename, join } from "node:path";
import { applySplices, type Splice } from "../../text/splices.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { distinctGaps, type Gap } from "../code/gaps.ts";
import { createSource, type Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { modules as python } from "../languages/python/modules.ts";
import { modules as typescript } from "../languages/typescript/modules.ts";
import { packageOf } from "../languages/typescript/packages.ts";
import type { Module } from "./imports/module-system.ts";
import { moduleOf } from "./imports/modules.ts";
import { refuseFailingCycle } from "./move-file/cycles.ts";
import { type Move, movesOf } from "./move-file/ends.ts";
import { mendImports } from "./move-file/imports.ts";
import { noteOwnPaths, otherMentions, strayLinks } from "./move-file/mentions.ts";
import { mayQuotePaths, mendQuotedPaths } from "./move-file/quoted-paths.ts";
import { type Relocation, relocationOf } from "./move-file/relocation.ts";
import { serverEdits } from "./move-file/servers.ts";
import { isSettings, mendSettings } from "./move-file/settings.ts";
import { refuseImportingGaps, refuseIncompleteSearch } from "./refusals.ts";

// Files of these kinds import nothing, or are mended by their text.
const DATA = /\.(jsonc?|ya?ml|toml|md|css|scss|sass|less|html?|vue|svelte|astro)$/;

export interface FilePlan extends Plan, Move {
	count: number;
}

export async function planMoveFile(
	view: View,
	request: Move & { force?: boolean; dryRun?: boolean },
): Promise<FilePlan> {
	const moves = movesOf(view, request);
	const bare = relocationOf(view, moves);
	const { from, to, map, paths, moved, created } = bare;
	const splices = new Map<Source, Splice[]>();
	const gaps: Gap[] = strayLinks(bare);
	// Of two edits to one place, the first stands.
	const add = (source: Source, more: readonly Splice[]) => {
		const known = splices.get(source) ?? [];
		const fresh = more.filter(({ start, end }) => !known.some((other) => other.start <= end && start <= other.end));
		if (fresh.length > 0) splices.set(source, [...known, ...fresh]);
	};

	// Settings go first: an alias that follows its file needs no change where it is used.
	const settings = [...new Set([...(await view.files()), ...paths])].filter(isSettings);
	for (const source of settings.flatMap((path) => view.tryRead(path) ?? [])) add(source, mendSettings(bare, source));
	const mendedSettings = [...splices].map(([{ path, text, encoding }, some]) =>
		createSource(map(path), applySplices(text, some), encoding, true),
	);
	const relocation = { ...bare, after: bare.after.with(mendedSettings) };
	gaps.push(...lostEntryPoints(relocation, splices));

	const sources = await concernedFiles(relocation);
	const modules: Module[] = await Promise.all(
		sources.flatMap((source) => {
			const system = view.languageOf(source).modules;
			return system ? moduleOf(view, system, source) : [];
		}),
	);
	for (const source of sources) {
		const [system, module] = [
			view.languageOf(source).modules,
			modules.find((each) => each.source.path === source.path),
		];
		const imports = system && module ? [await mendImports(relocation, system, module, modules)] : [];
		for (const mended of [...imports, await mendQuotedPaths(relocation, source)]) {
			add(source, mended.splices);
			gaps.push(...mended.gaps);
		}
	}
	const importers = modules.filter(({ resolved }) => [...resolved.values()].some((path) => map(path) !== path));
	const { served, replacements } = await serverEdits(relocation, importers);
	for (const { source, start, end, text } of replacements) add(source, [{ start, end, text }]);

	const unmended = moved.filter(
		(source) => !view.languageOf(source).modules && !served.has(source) && !DATA.test(source.path),
	);
	gaps.push(...(await otherMentions(relocation, unmended, splices)));
	if (!request.force) refuseImportingGaps(view, view.display(from), gaps);
	noteOwnPaths(relocation);
	const languages = new Set(unmended.map((source) => view.languageId(source)));
	if (languages.size > 0) view.call.notes.add(`Imports are not mended in ${[...languages].join(", ")}.`);
	if (paths.some((path) => basename(path) === "package.json" && path !== from))
		view.call.notes.add("A package moves: install again, so that links to it are renewed.");

	const draft = new Draft(view).editAll([...splices].map(([source, some]) => ({ source, splices: some })));
	for (const move of moves) draft.move(move.from, move.to);
	for (const { path } of created) draft.edit(path, []);
	if (!request.force) await refuseFailingCycle(relocation, draft);
	return {
		label: `moving ${view.display(from)} to ${view.display(to)}`,
		from,
		to,
		count: paths.length - moves.length + 1,
		draft,
		backEnd: served.size > 0 ? "server" : "syntax",
		reach: {
			complete: gaps.length === 0 && unmended.length === 0,
			gaps: distinctGaps(gaps),
		},
		newErrors: moved.every((source) => view.languageOf(source).modules || DATA.test(source.path)) ? "refuse" : "report",
		affected: async () => importers.map(({ source }) => source),
	};
}

/** The files that move, and those that may name an old path, or a new one that would capture their import. */
async function concernedFiles({ before: view, paths, map }: Relocation): Promise<Source[]> {
	const ours = paths.filter((path) => view.isOurs(path));
	const clues = [...ours, ...ours.map(map)].flatMap((path) =>
		(python.isModulePath(path) ? python : typescript).clues(view, path),
	);
	const words = [...new Set(clues)].filter(Boolean);
	const found = words.length > 0 ? await view.containing(words) : undefined;
	refuseIncompleteSearch(found?.incomplete);
	return [...new Set([...ours.filter((path) => view.resolve(path) === path), ...(found?.paths ?? [])])]
		.filter((path) => view.languageOf({ path }).modules || mayQuotePaths(path) || !basename(path).includes("."))
		.flatMap((path) => view.tryRead(path) ?? [])
		.filter((source) => view.languageOf(source).modules || mayQuotePaths(source.path));
}

/** A manifest may name a file by its build output, whose new path only the build knows. */
function lostEntryPoints({ before: view, moved, map }: Relocation, splices: Map<Source, Splice[]>): Gap[] {
	return moved.flatMap(({ path }) => {
		const folder = typescript.isModulePath(path) && typescript.isEntryPoint(view, path) && packageOf(view, path);
		const manifest = folder && map(folder) === folder && view.tryRead(join(folder, "package.json"));
		if (!manifest || splices.has(manifest) || typescript.isEntryPoint(view, map(path))) return [];
		const line = manifest.lines.lineAt(Math.max(0, manifest.text.search(/"(main|module|types|exports)"/)));
		return { path: manifest.path, line, reason: `it names the build output of ${view.display(path)}` };
	});
}
