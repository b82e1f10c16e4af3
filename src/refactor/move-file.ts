// move_file: a file or a folder goes elsewhere, and imports follow in both directions.

import { lstatSync, readdirSync } from "node:fs";
import { basename, dirname, join } from "node:path";
import { isInside } from "../../system/paths.ts";
import type { Splice } from "../../text/splices.ts";
import { emptySource, type Plan, relocated } from "../changes/plan.ts";
import { dialectOf } from "../code/dialects/index.ts";
import { distinctGaps, type Gap, gapAt, skippedFiles, stemOf } from "../code/gaps.ts";
import { classify, mentionsOf, wordsIn } from "../code/hits.ts";
import { isRelated } from "../code/references.ts";
import { type ServerLink, serverFor } from "../code/server-link.ts";
import { lineOf, type Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { moduleOf, possibleImporters, spellerFor } from "./imports/modules.ts";
import { isImportOfPlannedFile } from "./imports/planned-files.ts";
import type { Speller } from "./imports/speller.ts";
import { typescript } from "./imports/typescript.ts";
import { mendImports, type Relocation } from "./move/file-imports.ts";
import { refuseForeignFile, refuseImportingGaps } from "./refusals.ts";
import { replacementsOf } from "./server-edits.ts";

// What TypeScript and JavaScript import besides code.
const ASSET = /\.(json|css|scss|sass|less|svg|png|jpe?g|gif|webp|wasm|vue|svelte|astro|html|graphql|txt|md)$/;

export interface FilePlan extends Plan {
	from: string;
	to: string;
	count: number;
}

export async function planMoveFile(
	view: View,
	request: { from: string; to: string; force?: boolean },
): Promise<FilePlan> {
	const { from, to } = endsOf(view, request);
	const paths = filesIn(from);
	const map = (path: string) => (isInside(from, path) ? to + path.slice(from.length) : path);
	const moved = paths
		.filter((path) => view.isOurs(path) && view.languageOf({ path }) && !lstatSync(path).isSymbolicLink())
		.flatMap((path) => view.tryRead(path) ?? []);
	const assets = paths.filter((path) => ASSET.test(path) && view.isOurs(path));
	const spellers = new Set([
		...moved.flatMap((source) => spellerFor(view, source) ?? []),
		...(assets.length > 0 ? [typescript] : []),
	]);
	const created = [...spellers]
		.flatMap((speller) =>
			moved.some((source) => spellerFor(view, source) === speller) ? speller.scaffolding(view, to) : [],
		)
		.map(emptySource);
	const standIns = assets.filter((path) => !moved.some((source) => source.path === path)).map(emptySource);
	const relocation: Relocation = {
		before: view,
		after: view.with([...[...moved, ...standIns].flatMap((source) => relocated(source, map(source.path))), ...created]),
		map,
	};

	const splices = new Map<Source, Splice[]>();
	const gaps: Gap[] = [];
	const importers: Source[] = [];
	const modulesBy = new Map<Speller, Awaited<ReturnType<typeof possibleImporters>>>();
	for (const speller of spellers) {
		const own = moved.filter((source) => spellerFor(view, source) === speller);
		const imported = [...own.map(({ path }) => path), ...(speller === typescript ? assets : [])];
		const modules = new Set([
			...(await possibleImporters(view, speller, imported)),
			...(await Promise.all(own.map((source) => moduleOf(view, speller, source)))),
		]);
		modulesBy.set(speller, [...modules]);
		importers.push(
			...[...modules]
				.filter(({ resolved }) => [...resolved.values()].some((path) => isInside(from, path)))
				.map(({ source }) => source),
		);
	}
	const served = await serverEdits(view, moved, importers, map, splices);
	// A server leaves out what it does not resolve, such as a stylesheet, and one without the request leaves all.
	for (const [speller, modules] of modulesBy) {
		for (const module of modules) {
			const mended = await mendImports(relocation, speller, module);
			const theirs = splices.get(module.source) ?? [];
			const isNew = ({ start, end }: Splice) => !theirs.some((other) => other.start <= end && start <= other.end);
			splices.set(module.source, [...theirs, ...mended.splices.filter(isNew)]);
			gaps.push(
				...mended.gaps.filter(({ line }) => !theirs.some(({ start }) => module.source.lines.lineAt(start) === line)),
			);
		}
	}

	const unmended = moved.filter(
		(source) =>
			!spellerFor(view, source) && !served.has(source) && !["json", "yaml"].includes(view.languageOf(source) ?? ""),
	);
	gaps.push(...(await otherMentions(view, { from, to, paths, moved, unmended }, splices)));
	if (!request.force) refuseImportingGaps(view, view.display(from), gaps);
	if (unmended.length > 0)
		view.call.notes.add(
			`Imports are not mended in ${[...new Set(unmended.map((source) => view.languageOf(source)))].join(", ")}.`,
		);
	const edits = [...splices].filter(([, some]) => some.length > 0).map(([source, some]) => ({ source, splices: some }));
	return {
		label: `moving ${view.display(from)} to ${view.display(to)}`,
		from,
		to,
		count: paths.length,
		edits: [...edits, ...created.map((source) => ({ source, splices: [] }))],
		moves: [{ from, to }],
		moved: [...moved, ...assets.filter((path) => path.endsWith(".json")).flatMap((path) => view.tryRead(path) ?? [])],
		backEnd: served.size > 0 ? "server" : "syntax",
		reach: { complete: gaps.length === 0 && unmended.length === 0, gaps: distinctGaps(gaps) },
		newErrors: unmended.length === 0 ? "refuse" : "report",
		affected: async () => importers,
		isPremature: isImportOfPlannedFile,
	};
}

function endsOf(view: View, request: { from: string; to: string }): { from: string; to: string } {
	const from = view.resolveLink(request.from);
	const stats = lstatSync(from, { throwIfNoEntry: false });
	if (!stats) throw new Refusal(`${view.display(from)} does not exist. Paths are relative to ${view.workspace.cwd}.`);
	const named = view.resolveLink(request.to);
	const to = /[\\/]$/.test(request.to) && !stats.isDirectory() ? join(named, basename(from)) : named;
	for (const path of [from, to]) refuseForeignFile(view, { path: join(path, "inside") });
	if (isInside(from, view.workspace.cwd))
		throw new Refusal(`${view.display(from)} holds the working folder, so it cannot move.`);
	const blocker = [dirname(to), ...foldersOf(to)].find((folder) => view.isFile(folder));
	if (blocker) throw new Refusal(`${view.display(blocker)} is a file, so nothing can be put inside it.`);
	const existing = lstatSync(to, { throwIfNoEntry: false });
	// On a disk that ignores case, a file is found under its new spelling already.
	const isRespelling = existing?.ino === stats.ino && from !== to && from.toLowerCase() === to.toLowerCase();
	if (existing && !isRespelling) {
		const advice = existing.isDirectory()
			? `Give the whole new path, such as ${view.display(join(to, basename(from)))}.`
			: "Choose another path; move_symbol moves code into a file.";
		throw new Refusal(`${view.display(to)} already exists. ${advice}`);
	}
	if (isInside(from, to)) throw new Refusal(`${view.display(from)} cannot move into itself.`);
	return { from, to };
}

const foldersOf = (path: string): string[] =>
	dirname(path) === path ? [] : [dirname(path), ...foldersOf(dirname(path))];

function filesIn(path: string): string[] {
	if (!lstatSync(path).isDirectory()) return [path];
	return readdirSync(path).flatMap((name) =>
		name === "node_modules" || name === ".git" ? [] : filesIn(join(path, name)),
	);
}

/** Adds each server's edits for the move, and gives the files that a server took care of. */
async function serverEdits(
	view: View,
	moved: readonly Source[],
	importers: readonly Source[],
	map: (path: string) => string,
	splices: Map<Source, Splice[]>,
): Promise<Set<Source>> {
	const byLink = new Map<ServerLink, Source[]>();
	for (const source of moved) {
		const link = await serverFor(view, source);
		if (link?.server.capabilities.workspace?.fileOperations?.willRename)
			byLink.set(link, [...(byLink.get(link) ?? []), source]);
	}
	for (const [link, sources] of byLink) {
		for (const source of [...sources, ...importers]) if (link.reads(source)) link.open(source);
		const answer = await link.server.willMove(
			sources.map(({ path }) => ({ from: path, to: map(path) })),
			view.signal,
		);
		for (const { source, start, end, text } of replacementsOf(view, link, answer)) {
			const known = splices.get(source) ?? [];
			// Asked about several files, a server may answer for each as if the others stayed. Our own mending sees them all.
			const isJointMove = sources.length > 1 && spellerFor(view, source) !== undefined;
			if (!isJointMove && !known.some((other) => other.start === start))
				splices.set(source, [...known, { start, end, text }]);
		}
	}
	return new Set([...byLink.values()].flat());
}

/** Importers that we cannot mend are gaps. Strings and settings that name the old path get a note. */
async function otherMentions(
	view: View,
	{
		from,
		to,
		paths,
		moved,
		unmended,
	}: { from: string; to: string; paths: string[]; moved: Source[]; unmended: Source[] },
	splices: Map<Source, Splice[]>,
): Promise<Gap[]> {
	const stem = /^(index|__init__)$/.test(stemOf(from)) ? basename(dirname(from)) : stemOf(from);
	const mentions = await mentionsOf(view, stem);
	const isForeign = (path: string) =>
		[...moved.slice(0, 50), emptySource("a.ts")].some((source) => dialectOf(view, source).foreignFiles?.test(path));
	const gaps = skippedFiles(
		mentions,
		(path) => isForeign(path) || moved.some((source) => isRelated(view, source, { path, text: "" })),
	);
	const named: string[] = [];
	for (const source of mentions.sources) {
		const words = wordsIn(view, source, stem).filter(
			({ start }) =>
				!splices.get(source)?.some((splice) => source.lines.lineAt(splice.start) === source.lines.lineAt(start)),
		);
		const inPaths = words.filter(({ start }) =>
			/["'`][^"'`\s]*[/.]$/.test(source.text.slice(Math.max(0, start - 200), start)),
		);
		if (isForeign(source.path) && !isInside(from, source.path)) {
			const importing = inPaths.filter((place) => /\b(import|from|require)\b/.test(source.lines.textOf(lineOf(place))));
			gaps.push(...importing.map((place) => gapAt(place, "no server reads this importer", true)));
		} else if (unmended.some((home) => isRelated(view, home, source))) {
			const importing = (await classify(view, words)).filter((hit) => hit.role === "import" || hit.role === "string");
			gaps.push(...importing.map((place) => gapAt(place, "may name the old path")));
		} else {
			const isImport = (line: string) =>
				/\b(import|from|require)\b[\s(]*["']/.test(line) && spellerFor(view, source) !== undefined;
			named.push(
				...inPaths
					.filter((place) => !isImport(source.lines.textOf(lineOf(place))))
					.map((place) => `${view.display(source.path)}:${lineOf(place)}`),
			);
		}
	}
	for (const source of dirname(from) === dirname(to)
		? []
		: paths.filter(isForeign).flatMap((path) => view.tryRead(path) ?? [])) {
		for (const { index, 1: specifier = "" } of source.text.matchAll(/\b(?:from|import)\s*\(?["'](\.[^"']*)/g)) {
			if (!isInside(from, join(dirname(source.path), specifier)))
				gaps.push(gapAt({ source, start: index, end: index }, "no server reads its own relative imports", true));
		}
	}
	if (named.length > 0)
		view.call.notes.add(
			`Text that may name the old path was left: ${[...new Set(named)].slice(0, 6).join(", ")}${named.length > 6 ? ", …" : ""}.`,
		);
	return gaps;
}
