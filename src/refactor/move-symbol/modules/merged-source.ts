// The source of a merge: which of its statements move, and how the file is removed afterwards.

import type { Import, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../../text/lines.ts";
import { Draft } from "../../../changes/draft.ts";
import type { Module } from "../../imports/module-system.ts";
import { isModuleLevel, moduleOf } from "../../imports/modules.ts";
import { assumeBuilt, fileMovesFor, mergerOf, updateSettings } from "../../move-file/file-moves.ts";
import { settleMentions } from "../../move-file/mentions.ts";
import { concernedFiles } from "../../move-file/move-file.ts";
import type { ModuleMove, MoveRules } from "./move.ts";

/** The statements that move as text. Imports, export lists and directives are written anew in the target. */
export function codeOf({ facts }: Module, rules: MoveRules): Statement[] {
	const heads = [...facts.imports.filter(isModuleLevel), ...facts.exports];
	const isHead = (statement: Statement) => {
		const isIt = (entry: Import) => (entry.guard ?? entry).start === statement.start;
		return (
			statement.declares.every(({ name }) =>
				heads.some(({ bindings }) => bindings.some(({ local }) => local === name)),
			) && heads.some(isIt)
		);
	};
	return facts.statements.filter(
		(each, index) => !each.isDirective && !isHead(each) && !rules.isAboutModule?.(each, index),
	);
}

/** Neighbours become one block, with the loose comments between and around them. */
export function runsOf({ source: { source }, staying }: ModuleMove, blocks: readonly Span[]): Span[] {
	const { text, lines } = source;
	const runs = Map.groupBy(blocks, ({ start }) => staying.findLastIndex(({ end }) => end <= start));
	return [...runs].map(([index, run]) => {
		const above = staying[index];
		const first = run[0] as Span;
		const last = run.at(-1) as Span;
		const from = above ? Math.min(first.start, lines.startOf(lines.lastLineOf(above) + 1)) : first.start;
		const start = first.start - text.slice(from, first.start).trimStart().length;
		return { start, end: index === staying.length - 1 ? text.trimEnd().length : last.end };
	});
}

/** Removes the source, and points at the target whatever still names it: imports of the whole, mocks, paths, settings. */
export async function retireSource(move: ModuleMove, draft: Draft): Promise<void> {
	const { system, source, target } = move;
	const from = source.source.path;
	const to = target.source.path;
	// A full name is followed only while its module has that name.
	const step = new Draft(draft.view.with([source.source]));
	step.remove(from);
	const before = step.base;
	const relocation = mergerOf(source.source, to, step);
	updateSettings(relocation, step, await before.files());
	relocation.after = step.view;
	const files = (await concernedFiles(relocation)).filter(({ path }) => path !== from);
	const ours = files.filter((file) => before.languageOf(file).modules === system);
	const modules = await Promise.all(ours.map((file) => moduleOf(before, system, file)));
	const gaps = [];
	for (const file of files) {
		const updated = await fileMovesFor(before, file)?.update(relocation, file, modules);
		step.edit(file.path, updated?.splices ?? []);
		gaps.push(...(updated?.gaps ?? []));
		assumeBuilt(draft, [updated]);
	}
	gaps.push(...(await settleMentions([relocation], [], step, move.merge?.mentions)).gaps);
	const { companionOf, followersOf } = before.languageOf(source.source).fileMoves ?? {};
	const followers = [
		companionOf?.(from) ?? [],
		followersOf?.(before, { from, to }).map((each) => each.from) ?? [],
	].flat();
	for (const path of followers.filter((each) => before.isFile(each)))
		gaps.push({ path, line: 1, reason: `it belongs to ${move.display(source)}, and was not merged` });
	for (const { after, splices } of step.edits) draft.edit(after.path, splices);
	draft.remove(from);
	move.lateGaps.push(...gaps.map((gap) => step.followLine(gap)));
}
