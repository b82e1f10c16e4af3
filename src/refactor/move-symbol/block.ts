// Moves a declaration's text and nothing else: within its file, or in a language whose imports we cannot update.

import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import { locateSymbol } from "../../code/locate.ts";
import { textOf } from "../../code/source.ts";
import { type CodeSymbol, firstPart, outlineOf, symbolsAround } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { moduleOf } from "../imports/modules.ts";
import { blocksOf } from "../layout/blocks.ts";
import { memberSlot, type Position, slotBeside, slotFor } from "../layout/placement.ts";
import { anchorAfterCut, cutPieces, paste, pieceOf } from "./cut-and-paste.ts";

export async function moveBlock(
	draft: Draft,
	symbol: CodeSymbol,
	to: string,
	position: Position | undefined,
): Promise<void> {
	const { source } = symbol;
	const isWithin = source.path === to;
	if (symbol.parts.some(({ declarator }) => declarator)) {
		throw new Refusal(`\`${symbol.name}\` is declared in one statement with other names. Split that statement first.`);
	}
	const blocks = blocksOf(symbol);
	const anchor = isWithin ? await anchorWithin(draft.view, symbol, position, blocks) : undefined;
	if (anchor === "stays") return;
	const before = draft.view;
	const cuttings = cutPieces(draft, [pieceOf(source, blocks, firstPart(symbol))]);

	const { view } = draft;
	const target = draft.read(to);
	const { symbols } = await outlineOf(view, target);
	const found = anchor && (await anchorAfterCut(before, view, anchor.symbol, [symbol]));
	const isAnchored = position !== undefined && "anchor" in position;
	const slot = found
		? slotBeside(found, anchor.side)
		: ((isAnchored ? undefined : memberSlot(view, target, symbols, [symbol], position?.side === "top")) ??
			(await slotFor(view, target, position)));
	await paste(draft, to, { ...slot, gap: isWithin ? blankLinesAround(symbol, blocks) : undefined }, cuttings);
}

/** The most blank lines on either side of the blocks, if there are any. */
function blankLinesAround({ source }: CodeSymbol, blocks: readonly Span[]): number | undefined {
	const before = source.text.slice(0, blocks[0]?.start);
	const after = source.text.slice(blocks.at(-1)?.end);
	const spaces = [before.slice(before.trimEnd().length), after.slice(0, after.length - after.trimStart().length)];
	const gap = Math.max(...spaces.map((space) => space.split("\n").length - 2));
	return gap > 0 ? gap : undefined;
}

/** For a member, the top and the bottom are those of what holds it. */
async function anchorWithin(view: View, symbol: CodeSymbol, position: Position | undefined, blocks: Span[]) {
	if (position && "anchor" in position) {
		const anchor = await locateSymbol(view, symbol.source, position.anchor);
		const { start } = firstPart(anchor).name;
		if (blocks.some((block) => holds(block, { start }))) {
			throw new Refusal(`\`${position.anchor}\` is the symbol that is being moved, or inside it. Give another anchor.`);
		}
		return { symbol: anchor, side: position.side };
	}
	const owner = (await symbolsAround(view, { source: symbol.source, ...firstPart(symbol).name })).findLast(
		(outer) => outer !== symbol && outer.container.length < symbol.container.length,
	);
	if (!owner) return undefined;
	const { symbols } = await outlineOf(view, symbol.source);
	const siblings = symbols.filter(
		({ container, isLocal }) => container.join(".") === owner.qualifiedName && isLocal === symbol.isLocal,
	);
	const [edge, side] =
		position?.side === "top" ? [siblings[0], "before" as const] : [siblings.at(-1), "after" as const];
	return edge === undefined || edge === symbol ? "stays" : { symbol: edge, side };
}

/** Gives a declaration that shares its statement with others a statement of its own, in the same order. */
export async function splitDeclaration(view: View, ...symbols: [CodeSymbol, ...CodeSymbol[]]): Promise<Draft> {
	const draft = new Draft(view);
	const all = await Promise.all(
		symbols.flatMap((symbol) => [splitsFor(view, symbol), guardSplitsFor(view, symbol, symbols)]),
	);
	draft.edit(symbols[0].source.path, [...new Map(all.flat().map((splice) => [splice.start, splice])).values()]);
	return draft;
}

/** Repeats the guard's opener around the member that declares the symbol, but not between two members that both go. */
async function guardSplitsFor(view: View, symbol: CodeSymbol, all: readonly CodeSymbol[]): Promise<Splice[]> {
	const { source } = symbol;
	const system = view.languageOf(source).modules;
	if (!system?.typeGuard || symbol.container.length > 0) return [];
	const { statements } = (await moduleOf(view, system, source)).facts;
	const guarded = statements.find((statement) => holds(statement, firstPart(symbol).name))?.guarded;
	if (!guarded) return [];
	const goes = guarded.members.map((member) => all.some((each) => each.parts.some(({ name }) => holds(member, name))));
	return guarded.members.flatMap(({ start }, index) => {
		const line = source.lines.lineAt(start);
		const at = source.lines.startOf(line);
		if (index === 0 || goes[index] === goes[index - 1] || source.text.slice(at, start).trim() !== "") return [];
		return { start: at, end: at, text: textOf({ source, ...guarded.opener }) + source.lines.breakOf(line) };
	});
}

async function splitsFor(view: View, symbol: CodeSymbol): Promise<Splice[]> {
	const { source } = symbol;
	const { start, end, name } = firstPart(symbol);
	const system = firstPart(symbol).declarator && view.languageOf(source).modules;
	const lists = system && (await moduleOf(view, system, source)).facts.declaratorLists;
	const declarators = lists?.find((list) => list.start === start)?.declarators ?? [];
	const index = declarators.findIndex((each) => holds(each, name));
	const [first] = declarators;
	const before = declarators[index - 1];
	const own = declarators[index];
	const after = declarators[index + 1];
	if (!first || !own) return [];
	const line = source.lines.lineAt(start);
	const terminator = source.text.slice(declarators.at(-1)?.end, end);
	const text = `${terminator}${source.lines.breakOf(line)}${source.lines.indentOf(line)}${source.text.slice(start, first.start).trim()} `;
	// A comment beside the comma would be lost.
	const gaps = [before && { start: before.end, end: own.start }, after && { start: own.end, end: after.start }];
	return gaps.flatMap((gap) => (gap && source.text.slice(gap.start, gap.end).trim() === "," ? { ...gap, text } : []));
}
