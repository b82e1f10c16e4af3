// Moves a declaration's text and nothing else: within its file, or in a language whose imports we cannot mend.
import type { Span } from "../../../text/lines.ts";
import { locateSymbol } from "../../code/locate.ts";
import { type CodeSymbol, firstPart, outlineOf, symbolsAround } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { blocksOf } from "../layout/blocks.ts";
import { fitted } from "../layout/indentation.ts";
import { insertionAt, memberSlot, type Position, slotBeside, slotFor } from "../layout/placement.ts";
import { Draft } from "./draft.ts";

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
	const oldIndent = source.lines.indentOf(source.lines.lineAt(firstPart(symbol).start));
	const order =
		anchor &&
		(await outlineOf(draft.view, source)).symbols
			.filter((other) => other.qualifiedName === anchor.symbol.qualifiedName && other !== symbol)
			.indexOf(anchor.symbol);
	const code = draft.cut(source.path, blocks);

	const { view } = draft;
	const target = draft.read(to);
	const { symbols } = await outlineOf(view, target);
	const found =
		anchor && symbols.filter(({ qualifiedName }) => qualifiedName === anchor.symbol.qualifiedName)[order as number];
	const isAnchored = position !== undefined && "anchor" in position;
	const slot = found
		? slotBeside(found, anchor.side)
		: ((isAnchored ? undefined : memberSlot(view, target, symbols, [symbol], position?.side === "top")) ??
			(await slotFor(view, target, position)));
	const at = target.lines.startOf(slot.below + 1);
	const text =
		slot.indent === oldIndent ? code : await fitted(view, target, { start: at, end: at }, code, slot.indent, true);
	draft.apply(
		to,
		await insertionAt(view, target, { ...slot, gap: isWithin ? gapAround(symbol, blocks) : undefined }, text),
	);
}

function gapAround({ source }: CodeSymbol, blocks: readonly Span[]): number | undefined {
	const [before, after] = [source.text.slice(0, blocks[0]?.start), source.text.slice(blocks.at(-1)?.end)];
	const spaces = [before.slice(before.trimEnd().length), after.slice(0, after.length - after.trimStart().length)];
	const gap = Math.max(...spaces.map((space) => space.split("\n").length - 2));
	return gap > 0 ? gap : undefined;
}

/** For a member, the top and the bottom are those of what holds it. */
async function anchorWithin(view: View, symbol: CodeSymbol, position: Position | undefined, blocks: Span[]) {
	if (position && "anchor" in position) {
		const anchor = await locateSymbol(view, symbol.source, position.anchor);
		const { start } = firstPart(anchor).name;
		if (blocks.some((block) => block.start <= start && start < block.end)) {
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

/** Gives a variable of `const a = 1, b = 2` a statement of its own, in the same order. */
export function splitDeclaration(view: View, symbol: CodeSymbol): Draft {
	const draft = new Draft(view);
	const { source } = symbol;
	const { declarator, start, end } = firstPart(symbol);
	const keyword = /^(?:export\s+)?(?:const|let|var)\s+(?=[\w$])/
		.exec(source.text.slice(start, end))?.[0]
		.replace(/\s+/g, " ");
	if (!declarator || !keyword) return draft;
	const before = /,\s*$/.exec(source.text.slice(start, declarator.start))?.[0];
	const after = /^\s*,\s*/.exec(source.text.slice(declarator.end, end))?.[0];
	const text = `${source.text[end - 1] === ";" ? ";" : ""}${source.lines.breakOf(source.lines.lineAt(start))}${source.lines.indentOf(source.lines.lineAt(start))}${keyword}`;
	const splices = [
		before && { start: declarator.start - before.length, end: declarator.start, text },
		after && { start: declarator.end, end: declarator.end + after.length, text },
	];
	if (!/^[[{]/.test(source.text.slice(start, end).replace(/^(?:export\s+)?\w+\s+/, "")))
		draft.apply(
			source.path,
			splices.flatMap((splice) => splice || []),
		);
	return draft;
}
