// Turns one strategy for a move into text: imports first, then the code itself.

import type { Draft } from "../../changes/draft.ts";
import { outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { Module } from "../imports/module-system.ts";
import { moduleOf } from "../imports/modules.ts";
import { blocksOf } from "../layout/blocks.ts";
import { insertionAt, type Position, slotAbove, slotFor } from "../layout/placement.ts";
import { cut } from "./block.ts";
import { retireSource, runsOf } from "./merge.ts";
import { Move, type MoveContext, type Strategy } from "./move.ts";
import { dissolveSelfImports } from "./self-imports.ts";
import { updateSource } from "./source.ts";
import { prepareTarget } from "./target.ts";
import { updateUsers } from "./users.ts";

/** A position, or above the line at this offset of the target once its imports are updated. */
export type InsertionPoint = Position | number | undefined;

/** `at` is where the code went in. */
export async function assemble(context: MoveContext, strategy: Strategy, place: InsertionPoint, draft: Draft) {
	const { view, system, rules, source, target } = context;
	const from = source.source.path;
	const to = target.source.path;
	const move = new Move(context, strategy);
	if (move.exports.size > 0 && system.isEntryPoint(view, from)) move.forwarding = "it is its package's entry point";
	const byOutput = move.exports.size > 0 && move.others.find((user) => system.importsOutputOf?.(view, user, from));
	if (byOutput) move.forwarding ??= `${move.display(byOutput)} imports its build output`;
	await prepareTarget(move);
	await updateUsers(move);
	await updateSource(move);
	for (const user of [target, ...move.others]) await rules.updateStars(move, user);
	await rules.keepContext?.(move);
	if (rules.addExport) noteNewExports(move);

	const commentStarts = new Map([
		[from, await commentStartsIn(view, source)],
		[to, await commentStartsIn(view, target)],
	]);
	const commented = move.moved.map(({ start, end }) => ({
		start,
		end,
		commentStart: commentStarts.get(from)?.get(start) ?? start,
	}));
	const apart = commented.length > 0 ? blocksOf({ source: source.source, parts: commented }) : [];
	const blocks = move.merge ? runsOf(move, apart) : apart;

	for (const path of view.isFile(to) ? [] : system.scaffolding(view, to)) draft.edit(path, []);
	let map = (offset: number) => offset;
	const trailing = move.allEdits().map((edits) => {
		const { path } = edits.section.source;
		const { splices, atEnd } = edits.render(commentStarts.get(path));
		const mapper = draft.edit(path, splices);
		if (path === from) map = mapper;
		return { path, atEnd };
	});
	// A modifier put at a block's very start is part of it; an import put above it is not.
	const spans = blocks.map(({ start, end }) => ({
		start: map(start) - move.edits(source).insertedAt(start),
		end: map(end - 1) + 1,
	}));
	const gap = source.source.lines.breakOf(1).repeat(1 + (system.blankLinesAboveDefinition ?? 1));
	const copies = move.copied.map(({ start, end }) => source.source.text.slice(start, end) + gap).join("");
	// In a new file the copy is one of the imports, and stands as close to them.
	const above = copies !== "" && !view.isFile(to) ? 1 : undefined;
	const at = spans.length > 0 ? await insert(draft, to, place, copies + cut(draft, from, spans), above) : 0;
	for (const { path, atEnd } of trailing) {
		if (atEnd === "") continue;
		const last = (await moduleOf(draft.view, system, draft.read(path))).facts.statements.at(-1);
		await insert(draft, path, undefined, atEnd, last?.isDefinition ? system.blankLinesAboveDefinition : undefined);
	}
	await rules.finish?.(move, draft);
	if (move.merge) await retireSource(move, draft);
	await dissolveSelfImports(move, draft);
	await rules.verify?.(move, draft);
	return { move, draft, at };
}

export async function insert(
	draft: Draft,
	path: string,
	place: InsertionPoint,
	code: string,
	gap?: number,
): Promise<number> {
	const file = draft.read(path);
	const slot =
		typeof place === "number" ? slotAbove(file, file.lines.lineAt(place)) : await slotFor(draft.view, file, place);
	draft.edit(path, await insertionAt(draft.view, file, gap ? { ...slot, gap } : slot, code));
	return file.lines.startOf(slot.below + 1);
}

function noteNewExports(move: Move): void {
	for (const side of ["source", "target"] as const) {
		const module = move[side];
		const names = [...move.newlyExported[side]];
		const isPublic = move.system.isEntryPoint(move.view, module.source.path);
		if (isPublic && side === "target") names.push(...move.exports.keys());
		const where = move.display(module) + (isPublic ? ", its package's entry point," : "");
		if (names.length > 0) move.notes.add(`${where} now exports ${names.join(", ")}.`);
	}
}

/** A pragma belongs to its file, and not to the declaration below it. */
async function commentStartsIn(view: View, { source, facts }: Module): Promise<Map<number, number>> {
	const parts = (await outlineOf(view, source)).symbols.flatMap((symbol) => symbol.parts);
	const head = facts.pragmas?.at(-1)?.end;
	const code = head === undefined ? 0 : source.text.length - source.text.slice(head).trimStart().length;
	return new Map(parts.toReversed().map(({ start, commentStart }) => [start, Math.max(commentStart, code)]));
}
