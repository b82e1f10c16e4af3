// What servers make of a move, for the imports that we cannot follow ourselves.
import type { Splice } from "../../../text/splices.ts";
import { type ServerLink, serverFor } from "../../code/server-link.ts";
import type { Source } from "../../code/source.ts";
import type { Module } from "../imports/module-system.ts";
import { type Replacement, replacementsOf } from "../server-edits.ts";
import { allFileMoves, holdsMovedName, type Relocation } from "./file-moves.ts";

/** `served` are the moved files that a server took care of. */
export async function serverEdits(
	relocation: Relocation,
	modules: readonly Module[],
): Promise<{ served: Set<Source>; replacements: Replacement[] }> {
	const { before: view, moved, map } = relocation;
	const hasUnresolved = modules.some((module) =>
		module.facts.imports.some(({ module: name }) => !module.resolved.has(name) && holdsMovedName(relocation, name)),
	);
	const byLink = new Map<ServerLink, Source[]>();
	for (const source of moved) {
		const { fileMoves: moves, modules } = view.languageOf(source);
		// Such a language updates everything by itself.
		if (moves && !modules) continue;
		if (moves && relocation.isInterim && !hasUnresolved) continue;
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
	for (const [link, sources] of byLink) {
		if (!hasUnresolved && sources.every((source) => view.languageOf(source).modules)) continue;
		for (const source of [...sources, ...modules.map((each) => each.source)]) if (link.reads(source)) link.open(source);
		const moves = sources.map(({ path }) => ({ from: path, to: map(path) }));
		replacements.push(...replacementsOf(view, link, await link.server.willMove(moves, view.signal)).filter(isWanted));
	}
	return { served: new Set([...byLink.values()].flat()), replacements };
}
