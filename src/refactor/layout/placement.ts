// Where in a file a declaration goes, and the blank lines around it.

import { isFunctionKind } from "../../../fallback/declarations.ts";
import { holdsDefinition, isScriptTag } from "../../../fallback/heuristics/snippets.ts";
import { indentUnit, splitLines } from "../../../text/indentation.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { locateSymbol } from "../../code/locate.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, extentOf, firstPart, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { blocksOf, linesAround, startsLine } from "./blocks.ts";
import { layoutOf } from "./layout.ts";
import { marginsOf, topLevelSymbols } from "./margins.ts";
import { type Anchor, followsDash, separated } from "./members.ts";

export type Position = { side: "top" | "bottom" } | { side: "after" | "before"; anchor: string };

export interface Slot {
	/** The new code goes below this line; 0 is the start of the file. */
	below: number;
	indent: string;
	/** The blank lines to keep around it, unless it stands by an anchor and the file has an example. */
	gap?: number;
	/** No blank line above it, as for an import below imports. */
	joinsAbove?: boolean;
	anchor?: Anchor;
	/** The space between the braces of a body with nothing in it, which the code replaces. */
	emptyBody?: Span;
	/** The statement that stands for an empty body, which the code replaces. */
	filler?: Span;
}

export const classInPosition = (position = ""): string | undefined => /^\s*in\s*:\s*(\S.*?)\s*$/s.exec(position)?.[1];

export function parsePosition(position: string | undefined): Position | undefined {
	if (position === undefined) return undefined;
	const [, edge, side, anchor] = /^\s*(?:(top|bottom)|(after|before)\s*:\s*(\S.*?))\s*$/s.exec(position) ?? [];
	if (edge) return { side: edge as "top" | "bottom" };
	if (side && anchor) return { side: side as "after" | "before", anchor };
	throw new Refusal(`\`${position}\` is no position. Give top, bottom, after:<symbol> or before:<symbol>.`);
}

/** Just below the last line with text above `line`. */
export function slotAbove(source: Source, line: number, indent = ""): Slot {
	return { below: linesAround(source, line, line)[0], indent };
}

export function slotBeside(symbol: CodeSymbol, side: "after" | "before"): Slot {
	const { source } = symbol;
	const blocks = blocksOf(symbol);
	const block = (side === "after" ? blocks.at(-1) : blocks[0]) as (typeof blocks)[number];
	const first = source.lines.lineAt(block.start);
	const below = side === "after" ? source.lines.lastLineOf(block) : first - 1;
	const column = block.start - source.lines.startOf(first);
	const indent = followsDash(source, block.start) ? " ".repeat(column) : source.lines.indentOf(first);
	return { below, indent, anchor: { symbol, side } };
}

/** In the braces that end `span`, which hold no declaration. */
function slotInside(source: Source, span: Span, usualUnit: string): Slot | undefined {
	const { lines, text } = source;
	const end = span.start + text.slice(span.start, span.end).trimEnd().length - 1;
	if (text[end] !== "}") return undefined;
	const line = lines.lineAt(end);
	const indent = lines.indentOf(line) + (indentUnit(splitLines(text)) ?? usualUnit);
	const start = text.slice(0, end).trimEnd().length;
	if (text[start - 1] === "{") return { below: line - 1, indent, emptyBody: { start, end } };
	return startsLine(source, end) ? slotAbove(source, line, indent) : undefined;
}

/** Below the members of a class. If its file shows no indentation, that of `model` is used. */
export async function lastSlotIn(view: View, type: CodeSymbol, model: Source): Promise<Slot> {
	const { source, qualifiedName } = type;
	if (isFunctionKind(type.kind))
		throw new Refusal(`\`${qualifiedName}\` is no class. Use replace_in_symbol to edit it.`);
	const { symbols } = await outlineOf(view, source);
	const members = symbols.filter(({ container, isLocal }) => !isLocal && container.join(".") === qualifiedName);
	// A field that a constructor declares stands inside another member.
	const [last] = members.sort((a, b) => extentOf(b).end - extentOf(a).end);
	const unit = indentUnit(splitLines(model.text)) ?? "\t";
	const slot = last ? slotBeside(last, "after") : slotInClass(view, source, firstPart(type), unit);
	if (!slot) throw new WriteRefusal("the class has no line of its own for a member. Give it a body first.");
	return slot;
}

/** In a class that has no members yet. */
export function slotInClass(view: View, source: Source, type: Span, usualUnit: string): Slot | undefined {
	const { isIndented, emptyBody = "" } = layoutOf(view, source);
	if (!isIndented) return slotInside(source, type, usualUnit);
	const { lines } = source;
	const first = lines.lineAt(type.start);
	const last = lines.lastLineOf(type);
	const indent = lines.indentOf(last);
	if (indent.length <= lines.indentOf(first).length) return undefined;
	const filler =
		lines.textOf(last).trim() === emptyBody ? { start: type.end - emptyBody.length, end: type.end } : undefined;
	return { below: last, indent, filler };
}

/** With no position: the bottom, but above a script's entry point. */
export async function slotFor(view: View, source: Source, position: Position | undefined): Promise<Slot> {
	if (position && "anchor" in position)
		return slotBeside(await locateSymbol(view, source, position.anchor), position.side);
	const isTop = position?.side === "top";
	if (layoutOf(view, source).isOneObject) {
		const key = (await topLevelSymbols(view, source)).at(isTop ? 0 : -1);
		const slot = key
			? slotBeside(key, isTop ? "before" : "after")
			: slotInside(source, { start: 0, end: source.text.length }, "  ");
		if (slot) return slot;
	}
	const { headerEnd, footerStart, entryPoint } = await marginsOf(view, source);
	if (isTop) return { below: headerEnd, indent: "" };
	return slotAbove(source, (position ? undefined : entryPoint) ?? footerStart ?? source.lines.count + 1);
}

/** Where a language has no top level for a method, the top and the bottom are those of the file's type. */
export function memberSlot(
	view: View,
	source: Source,
	existing: CodeSymbol[],
	added: CodeSymbol[],
	isTop: boolean,
): Slot | undefined {
	const isType = ({ kind }: CodeSymbol) => ["class", "interface", "enum", "type", "module"].includes(kind);
	const { staysInside } = layoutOf(view, source);
	const needsModule = staysInside === "modules" && added.some(isCallable);
	if (!(staysInside === "types" || needsModule) || added.some(isType)) return undefined;
	const type = existing.find((symbol) => isType(symbol) && (needsModule || symbol.kind !== "module"));
	if (!type) return undefined;
	const members = existing.filter(({ container, isLocal }) => container.join(".") === type.qualifiedName && !isLocal);
	// An enum's constants stay first.
	const first = members.find(({ kind }) => type.kind !== "enum" || kind !== "constant");
	if (isTop && first) return slotBeside(first, "before");
	const last = members.at(-1);
	if (last) return slotBeside(last, "after");
	if (!needsModule) return slotInside(source, firstPart(type), "    ");
	const end = source.lines.lastLineOf(firstPart(type));
	return slotAbove(source, end, `${source.lines.indentOf(end)}  `);
}

/** `code` is already indented for the slot. */
export async function insertionAt(view: View, source: Source, slot: Slot, code: string): Promise<Splice[]> {
	const { lines, text } = source;
	// A file with no line break yet takes the code's.
	const lineBreak = /[\r\n]/.test(text) ? lines.breakOf(Math.max(1, slot.below)) : (/\r\n?|\n/.exec(code)?.[0] ?? "\n");
	if (slot.filler) return [{ ...slot.filler, text: withLineBreak(code.trimStart(), lineBreak) }];
	if (slot.emptyBody) {
		const body = `\n${code}\n${lines.indentOf(lines.lineAt(slot.emptyBody.end))}`;
		return [{ ...slot.emptyBody, text: withLineBreak(body, lineBreak) }];
	}
	const listed = slot.anchor ? separated(source, layoutOf(view, source), slot.anchor, code) : { code, separators: [] };
	if ("inline" in listed) return [{ ...listed.inline, text: withLineBreak(listed.inline.text, lineBreak) }];

	const gap = await gapFor(view, source, slot, code);
	const depthOf = (line: number) => lines.indentOf(line).length;
	const [above, below] = linesAround(source, slot.below + 1, slot.below);
	const opens = above < 1 || depthOf(above) < slot.indent.length || isScriptTag(lines.textOf(above));
	const closes = below > lines.count || depthOf(below) < slot.indent.length || isScriptTag(lines.textOf(below));
	const blankAbove = opens || slot.joinsAbove ? 0 : Math.max(0, gap - (slot.below - above));
	const blankBelow = closes ? 0 : Math.max(0, gap - (below - slot.below - 1));
	// Code that has the file's kind of line break keeps each of its own.
	const body = listed.code.includes("\r") && lineBreak !== "\n" ? listed.code : withLineBreak(listed.code, lineBreak);
	const at = lines.startOf(slot.below + 1);
	const isUnended = at === text.length && text !== "" && !/[\r\n]$/.test(text);
	const inserted = isUnended
		? lineBreak.repeat(blankAbove + 1) + body
		: lineBreak.repeat(blankAbove) + body + lineBreak.repeat(blankBelow + 1);
	return [...listed.separators, { start: at, end: at, text: inserted }];
}

const isCallable = ({ kind }: CodeSymbol) => isFunctionKind(kind);

/** How many blank lines the file keeps between declarations like this one, at this depth. */
async function gapFor(view: View, source: Source, { indent, anchor, gap: given }: Slot, code: string): Promise<number> {
	const { lines } = source;
	const extents = (await outlineOf(view, source)).symbols.flatMap((symbol) => {
		const start = firstPart(symbol).commentStart;
		const end = symbol.parts.at(-1)?.end ?? 0;
		const first = lines.lineAt(start);
		const last = lines.lastLineOf({ start, end });
		const isPeer = !symbol.isLocal && lines.indentOf(first) === indent && startsLine(source, start);
		return isPeer ? [{ symbol, first, last, isSmall: first === last }] : [];
	});
	const isBlock = holdsDefinition(code);
	const isSmall =
		!/[\r\n]/.test(code) &&
		!isBlock &&
		(extents.find(({ symbol }) => symbol === anchor?.symbol) ?? extents.at(-1))?.isSmall === true;
	const gaps = extents.slice(1).flatMap((next, index) => {
		const previous = extents[index] as (typeof extents)[number];
		const gap = next.first - previous.last - 1;
		const isAdjacent = gap >= 0 && gap <= 3 && linesAround(source, next.first, next.last)[0] <= previous.last;
		// The gap between a run of one-line fields and a one-line method says nothing of either run.
		const isBorder = isSmall && isCallable(previous.symbol) !== isCallable(next.symbol);
		return isAdjacent && !isBorder && (previous.isSmall && next.isSmall) === isSmall ? [gap] : [];
	});
	const commonest = [...Map.groupBy(gaps, (gap) => gap)].sort(
		(a, b) => b[1].length - a[1].length || b[0] - a[0],
	)[0]?.[0];
	const layout = layoutOf(view, source);
	const isTight = layout.gap === 0 || (isSmall && anchor !== undefined);
	const usual = (indent === "" && isBlock ? layout.topLevelGap : undefined) ?? (isTight ? 0 : 1);
	// Beside imports or statements, where there is no neighbour to follow, a declaration stands apart.
	return anchor || isTight ? (commonest ?? given ?? usual) : Math.max(1, given ?? commonest ?? usual);
}
