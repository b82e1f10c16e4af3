// What servers make of a move, for the imports that we cannot follow ourselves.
import { stemOf } from "../../../system/paths.ts";
import type { Splice } from "../../../text/splices.ts";
import { moduleNameOf } from "../../code/naming.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { Module } from "../imports/module-system.ts";
import { type Replacement, replacementsOf } from "../server-edits.ts";
import { allFileMoves, type Relocation } from "./file-moves.ts";

/** The moved files whose name is a step of a specifier that we could not resolve. */
function filesBehindUnresolved({ before: view, moves, moved }: Relocation, modules: readonly Module[]): Set<Source> {
	const asSteps = (name: string) => `/${name.replaceAll(".", "/")}/`;
	const unresolved = modules.flatMap(({ facts, resolved }) =>
		facts.imports.filter(({ module }) => !resolved.has(module)).map(({ module }) => asSteps(module)),
	);
	const specifiers = [...new Set(unresolved)];
	const isSpelt = (name: string) => specifiers.some((specifier) => specifier.includes(asSteps(name)));
	// A folder may hold many files that stand for their own folders, and those all have the same stem.
	const isMeant = ({ path }: Source) =>
		isSpelt(moduleNameOf(view, path)) || (moves.some(({ from }) => from === path) && isSpelt(stemOf(path)));
	return new Set(moved.filter(isMeant));
}

/** `served` are the moved files that a server took care of. */
export async function serverEdits(
	relocation: Relocation,
	modules: readonly Module[],
): Promise<{ served: Set<Source>; replacements: Replacement[] }> {
	const { before: view, moved, map } = relocation;
	const unfollowed = filesBehindUnresolved(relocation, modules);
	const byLink = new Map<ServerLink, Source[]>();
	for (const source of moved) {
		const { fileMoves: moves, modules } = view.languageOf(source);
		// Such a language updates everything by itself.
		if (moves && !modules) continue;
		if (moves && relocation.isInterim && !unfollowed.has(source)) continue;
		const link = await serverFor(view, source);
		if (link?.server.capabilities.workspace?.fileOperations?.willRename)
			byLink.set(link, [...(byLink.get(link) ?? []), source]);
	}
	// Elsewhere our own edit stands: it keeps the import's manner, and sees all the files that move together.
	const isUnresolved = (source: Source, { start, end }: Splice) => {
		const module = modules.find((each) => each.source.path === source.path);
		return module?.facts.imports.some(
			(entry) => entry.specifier.start <= end && start <= entry.specifier.end && !module.resolved.has(entry.module),
		);
	};
	const isSettings = (path: string) => allFileMoves(view).some(({ settings }) => settings?.isFile(path));
	const isWanted = (each: Replacement) =>
		view.languageOf(each.source).fileMoves ? isUnresolved(each.source, each) : !isSettings(each.source.path);
	const replacements: Replacement[] = [];
	for (const [link, served] of byLink) {
		// A server goes through all its projects for each file that it is asked about.
		const sources = served.filter((source) => unfollowed.has(source) || !view.languageOf(source).modules);
		if (sources.length === 0) continue;
		for (const source of [...sources, ...modules.map((each) => each.source)]) if (link.reads(source)) link.open(source);
		const moves = sources.map(({ path }) => ({ from: path, to: map(path) }));
		replacements.push(...replacementsOf(view, link, await link.server.willMove(moves, view.signal)).filter(isWanted));
	}
	return { served: new Set([...byLink.values()].flat()), replacements };
}
