// Turns one strategy for a move between modules into a way for the driver.
//
// Where a module imports a name depends on the order in which modules load. So the names are spelt and imported on the
// old text, with the graph of imports at hand, and the driver gets those edits as its preparations.

import type { Draft } from "../../../changes/draft.ts";
import { emptySource } from "../../../code/source.ts";
import { outlineOf } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import type { Module } from "../../imports/module-system.ts";
import { moduleOf } from "../../imports/modules.ts";
import { blocksOf } from "../../layout/blocks.ts";
import { insertionAt, type Position, type Slot, slotAbove, slotFor } from "../../layout/placement.ts";
import { type Piece, pieceOf } from "../cut-and-paste.ts";
import type { Way } from "../driver.ts";
import { emptiedHeadings } from "./headings.ts";
import { retireSource, runsOf } from "./merged-source.ts";
import { ModuleMove, type MoveContext, type Strategy } from "./move.ts";
import { removeRepeats } from "./repeats.ts";
import { dissolveSelfImports } from "./self-imports.ts";
import { updateSource } from "./source.ts";
import { prepareTarget } from "./target.ts";
import { updateUsers } from "./users.ts";

/** A position, or above the line at this offset of the target once its imports are updated. */
export type InsertionPoint = Position | number | undefined;

/** Works out the imports and the names of every module that the strategy affects. */
export async function workOut(context: MoveContext, strategy: Strategy): Promise<ModuleMove> {
	const { view, system, rules, source, target } = context;
	const from = source.source.path;
	const move = new ModuleMove(context, strategy);
	if (move.exports.size > 0 && move.servesOutsiders) move.forwarding = "it is its package's entry point";
	const byOutput = move.exports.size > 0 && move.others.find((user) => system.importsOutputOf?.(view, user, from));
	if (byOutput) move.forwarding ??= `${move.display(byOutput)} imports its build output`;
	await prepareTarget(move);
	await updateUsers(move);
	await updateSource(move);
	for (const user of [target, ...move.others]) await rules.updateStars(move, user);
	await rules.keepContext?.(move);
	if (rules.addExport) noteNewExports(move);
	if (move.dropsExports && move.forwarding === undefined) {
		const names = [...move.exports.keys()].join(", ");
		move.notes.add(
			`${move.display(source)} no longer exports ${names}, as that would make an import cycle. Code outside the workspace must import from ${move.display(target)}.`,
		);
	}
	return move;
}

export async function wayFor(
	move: ModuleMove,
	place: InsertionPoint,
): Promise<Omit<Way, "earlier" | "along" | "finish">> {
	const { view, system, rules, source, target } = move;
	const to = target.source.path;
	const commentStarts = new Map([
		[source.source.path, new Map([...(await commentStartsIn(view, source)), ...emptiedHeadings(move)])],
		[to, await commentStartsIn(view, target)],
	]);
	const rendered = move.allEdits().map((edits) => {
		const { source } = edits.section;
		return { source, ...edits.render(commentStarts.get(source.path)) };
	});
	const scaffolding = view.isFile(to) ? [] : system.scaffolding(view, to);
	const gap = source.source.lines.breakOf(1).repeat(1 + (system.blankLinesAboveDefinition ?? 1));
	const copies = move.copied.map(({ start, end }) => source.source.text.slice(start, end) + gap).join("");
	return {
		pieces: [movedPiece(move, commentStarts.get(source.source.path))],
		preparations: [...scaffolding.map((path) => ({ source: emptySource(path), splices: [] })), ...rendered],
		lead: copies,
		// In a new file a copy is one of the imports, and stands as close to them.
		slot: (draft) => slotAt(draft, to, place, copies !== "" && !view.isFile(to) ? 1 : undefined),
		async settle(draft) {
			for (const { source, atEnd } of rendered) if (atEnd !== "") await append(draft, move, source.path, atEnd);
			await rules.finish?.(move, draft);
			if (move.merge) await retireSource(move, draft);
			await dissolveSelfImports(move, draft);
			await removeRepeats(move, draft);
		},
		verify: async (draft) => rules.verify?.(move, draft),
	};
}

function movedPiece(move: ModuleMove, commentStarts: Map<number, number> | undefined): Piece {
	const { source } = move.source;
	const parts = move.moved.map(({ start, end }) => ({ start, end, commentStart: commentStarts?.get(start) ?? start }));
	const apart = parts.length > 0 ? blocksOf({ source, parts }) : [];
	const blocks = move.merge ? runsOf(move, apart) : apart;
	const edits = move.edits(move.source);
	const withPrefixes = blocks.map((block) => ({ ...block, prefixLength: edits.insertedAt(block.start) }));
	return pieceOf(source, withPrefixes, parts[0]);
}

async function slotAt(draft: Draft, path: string, place: InsertionPoint, gap: number | undefined): Promise<Slot> {
	const file = draft.read(path);
	const slot =
		typeof place === "number" ? slotAbove(file, file.lines.lineAt(place)) : await slotFor(draft.view, file, place);
	return gap ? { ...slot, gap } : slot;
}

/** Adds a statement below the code of a module. */
export async function append(draft: Draft, { system }: ModuleMove, path: string, code: string): Promise<void> {
	const last = (await moduleOf(draft.view, system, draft.read(path))).facts.statements.at(-1);
	const slot = await slotAt(draft, path, undefined, last?.isDefinition ? system.blankLinesAboveDefinition : undefined);
	draft.edit(path, await insertionAt(draft.view, draft.read(path), slot, code));
}

function noteNewExports(move: ModuleMove): void {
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
