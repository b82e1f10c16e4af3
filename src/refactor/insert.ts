// insert_symbol: new code at a position, indented and spaced like its neighbours.

import { isFunctionKind } from "../../fallback/declarations.ts";
import { guessStatementStart, isImports } from "../../fallback/heuristics/margins.ts";
import type { Splice } from "../../text/splices.ts";
import type { Draft } from "../changes/draft.ts";
import { classify, isCode, wordsIn } from "../code/hits.ts";
import { locateSymbol } from "../code/locate.ts";
import { startServerFor } from "../code/server-start.ts";
import { emptySource, lineOf, type Source } from "../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf, symbolsAround } from "../code/symbols.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { type EditPlan, editPlan } from "./edit-plan.ts";
import { fitted } from "./layout/indentation.ts";
import { layoutOf } from "./layout/layout.ts";
import { marginsOf } from "./layout/margins.ts";
import {
	classInPosition,
	insertionAt,
	lastSlotIn,
	memberSlot,
	parsePosition,
	type Slot,
	slotAbove,
	slotFor,
} from "./layout/placement.ts";
import { readInPlace } from "./new-code.ts";
import { refuseForeignFile } from "./refusals.ts";

export async function planInsert(
	view: View,
	request: { file: string; content: string; position?: string },
): Promise<EditPlan> {
	if (request.content.trim() === "") throw new Refusal("`content` is empty. Give the declaration to add.");
	const addsImports = isImports(request.content);
	const className = classInPosition(request.position);
	const position = className ? undefined : parsePosition(request.position ?? (addsImports ? "top" : undefined));
	const path = view.resolve(request.file);
	const found = view.lookUp(path);
	// An anchor shows that an existing file was meant.
	const isAnchored = className !== undefined || (position !== undefined && "anchor" in position);
	const isNew = "problem" in found && found.cause === "missing" && !isAnchored;
	const source = isNew ? emptySource(path) : view.read(path);
	if (isNew) refuseForeignFile(view, source);
	startServerFor(view, source);
	const outline = await outlineOf(view, source);
	const place = async (slot: Slot) => {
		const at = source.lines.startOf(slot.below + 1);
		const code = await fitted(view, source, { start: at, end: at }, request.content, slot.indent);
		const splices = await insertionAt(view, source, slot, code);
		return { splices, ...(await readInPlace(view, source, splices.at(-1) as Splice)) };
	};

	const slot = className
		? await lastSlotIn(view, await locateSymbol(view, source, className), source)
		: await slotFor(view, source, position);
	const isTop = position?.side === "top";
	const joinsAbove = addsImports && isTop && slot.below > 0 && isImports(source.lines.textOf(slot.below));
	let placed = await place({ ...slot, joinsAbove });
	if (!isAnchored && !slot.anchor && !addsImports) {
		const member = memberSlot(view, source, outline.symbols, placed.symbols, isTop);
		const earlier = position ? undefined : await slotBeforeUse(view, source, placed.symbols);
		if (member) placed = await place(member);
		else if (earlier && earlier.below < slot.below) placed = await place(earlier);
	}

	const { splices, symbols } = placed;
	for (const { qualifiedName, parts } of symbols) {
		const variant = outline.symbols.find((other) => other.qualifiedName === qualifiedName && !other.isLocal);
		if (variant && firstPart(variant).parameterCount === parts[0]?.parameterCount) {
			view.call.notes.add(
				`\`${qualifiedName}\` was already declared, at line ${lineOf(extentOf(variant))}. If it was to be replaced, undo_file and use replace_function.`,
			);
		}
	}
	const names = symbols.slice(0, 5).map(({ qualifiedName }) => qualifiedName);
	const name = names.join(", ") || "the code";
	const block = splices.at(-1) as Splice;
	const plan = editPlan(view, source, splices, { label: `inserting ${name}`, name, block, backEnd: outline.backEnd });
	if (isNew) await completeNewFile(plan.draft, path);
	return plan;
}

async function completeNewFile(draft: Draft, path: string): Promise<void> {
	const { base } = draft;
	const { modules, fileMoves } = base.languageOf(draft.read(path));
	for (const needed of modules?.scaffolding(base, path) ?? []) draft.edit(needed, []);
	await fileMoves?.adopt?.(draft, path);
}

/** Above the first top-level statement that already needs one of the new names. */
async function slotBeforeUse(view: View, source: Source, added: CodeSymbol[]): Promise<Slot | undefined> {
	const { declaredAbove } = layoutOf(view, source);
	if (!declaredAbove) return undefined;
	const words = added.flatMap(({ name }) => wordsIn(view, source, name)).sort((a, b) => a.start - b.start);
	for (const hit of await classify(view, words)) {
		if (!isCode(hit) || hit.role !== "plain") continue;
		const around = await symbolsAround(view, hit);
		const isInBody = around.some(
			({ kind, parts }) => isFunctionKind(kind) && parts.some(({ body }) => body && body.start <= hit.start),
		);
		if (isInBody && declaredAbove === "load") continue;
		const line = around[0] ? source.lines.lineAt(firstPart(around[0]).commentStart) : lineOf(hit);
		const { statements } = await marginsOf(view, source);
		return slotAbove(source, statements?.findLast((start) => start <= line) ?? guessStatementStart(source, line));
	}
	return undefined;
}
