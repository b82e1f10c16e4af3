// Takes code out of its files and puts it into another, with its comments, and fitted to the indentation there.

import { differences } from "../../../text/differences.ts";
import { splitLines } from "../../../text/indentation.ts";
import { type Span, withLineBreak } from "../../../text/lines.ts";
import { offsetMapper, type Splice, sortSplices, writtenSpans } from "../../../text/splices.ts";
import type { Draft, FileEdit } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import type { Place, Source } from "../../code/source.ts";
import { type CodeSymbol, outlineOf } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { removalOf, startsLine } from "../layout/blocks.ts";
import { fitted } from "../layout/indentation.ts";
import { insertionAt, type Slot } from "../layout/placement.ts";

/** Blocks of one file, in its order, that keep the spacing between them. A blank line parts one piece from the next. */
export interface Piece {
	source: Source;
	blocks: Block[];
	/** That of its first declaration. A comment above it may have another. */
	indent: string;
}

export interface Block extends Span {
	/** How much of the text that is inserted at its very start is its own, as a modifier is and an import is not. By default, all. */
	prefixLength?: number;
}

/** A piece that has been cut. */
export interface Cutting {
	/** The text of each block, with the line breaks above it. */
	texts: string[];
	lineBreak: string;
	indent: string;
}

/** The code in the target, right after it was pasted. */
export interface Pasted extends Place {
	/** The first line of each block. */
	blockLines: number[];
}

/** `declaration` is the first in the blocks. Code that shares its line with other code has no indentation of its own. */
export function pieceOf(source: Source, blocks: Block[], declaration: Span | undefined): Piece {
	const [first] = blocks;
	const isIndented = first && declaration && startsLine(source, first.start);
	return { source, blocks, indent: isIndented ? source.lines.indentOf(source.lines.lineAt(declaration.start)) : "" };
}

/** Makes the edits, and returns the pieces as they are afterwards. */
export function editAround(draft: Draft, pieces: readonly Piece[], edits: readonly FileEdit[]): Piece[] {
	const byPath = Map.groupBy(edits, ({ source }) => source.path);
	const splicesOf = (path: string) => byPath.get(path)?.flatMap(({ splices }) => splices) ?? [];
	for (const path of byPath.keys()) draft.edit(path, splicesOf(path));
	return pieces.map(({ source: { path }, blocks, indent }) => {
		const splices = splicesOf(path);
		const map = offsetMapper(splices);
		const follow = ({ start, end, prefixLength }: Block) => ({
			start: map(start) - (prefixLength ?? lengthInsertedAt(splices, start)),
			end: map(end) - lengthInsertedAt(splices, end),
		});
		return { source: draft.read(path), blocks: blocks.map(follow), indent };
	});
}

function lengthInsertedAt(splices: readonly Splice[], offset: number): number {
	const insertions = splices.filter(({ start, end }) => start === offset && end === offset);
	return insertions.reduce((length, { text }) => length + text.length, 0);
}

/** The pieces of one file have to be in its order. */
export function cutPieces(draft: Draft, pieces: readonly Piece[]): Cutting[] {
	const cuttings = pieces.map(({ source, blocks, indent }) => ({
		texts: textsOf(source, blocks),
		lineBreak: source.lines.breakOf(1),
		indent,
	}));
	for (const { source, blocks } of pieces.toReversed()) {
		const layout = draft.base.languageOf(source).layout ?? {};
		for (const block of blocks.toReversed()) draft.edit(source.path, removalOf(draft.read(source.path), block, layout));
	}
	return cuttings.filter(({ texts }) => texts.length > 0);
}

/** Takes blocks out, and gives their text with the blank lines that were between them. */
export function cut(draft: Draft, path: string, blocks: Span[]): string {
	const [cutting] = cutPieces(draft, [pieceOf(draft.read(path), blocks, blocks[0])]);
	return cutting?.texts.join("") ?? "";
}

function textsOf(source: Source, blocks: readonly Span[]): string[] {
	const { text, lines } = source;
	return blocks.map(({ start, end }, index) => {
		const line = lines.lineAt(start);
		const indent = startsLine(source, start) ? text.slice(lines.startOf(line), start) : "";
		const above = text.slice(0, start).trimEnd().length;
		const isApart = above > (blocks[index - 1]?.end ?? 0);
		const breaks = index === 0 ? 0 : Math.max(isApart ? 2 : 1, line - lines.lineAt(above));
		return lines.breakOf(1).repeat(breaks) + indent + text.slice(start, end);
	});
}

/** `lead` is text that goes right above the code. */
export async function paste(draft: Draft, path: string, slot: Slot, cuttings: Cutting[], lead = ""): Promise<Pasted> {
	const { view } = draft;
	const target = draft.read(path);
	const at = target.lines.startOf(slot.below + 1);
	if (cuttings.length === 0) return { source: target, start: at, end: at, blockLines: [] };
	let code = lead;
	const linesAbove: number[] = [];
	for (const [index, { texts, lineBreak, indent }] of cuttings.entries()) {
		if (index > 0) code += lineBreak.repeat(2);
		let line = countLineBreaks(code);
		for (const text of texts) {
			linesAbove.push(line + countLineBreaks(spaceBefore(text)));
			line += countLineBreaks(text);
		}
		const text = texts.join("");
		code +=
			indent === slot.indent
				? text
				: withLineBreak(await fitted(view, target, { start: at, end: at }, text, slot.indent, true), lineBreak);
	}

	const splices = await insertionAt(view, target, slot, code);
	draft.edit(path, splices);
	// The code is the last of the splices. Any others add the separators of a list.
	const insertion = splices.at(-1) as Splice;
	const sorted = sortSplices(splices);
	const written = writtenSpans(sorted)[sorted.indexOf(insertion)] as Span;
	const source = draft.read(path);
	const firstLine = source.lines.lineAt(written.start + spaceBefore(insertion.text).length);
	return { ...written, source, blockLines: linesAbove.map((count) => firstLine + count) };
}

const countLineBreaks = (text: string) => splitLines(text).length - 1;
const spaceBefore = (text: string) => text.slice(0, text.length - text.trimStart().length);

/** Finds an anchor again once `moved` have been cut, by its order among the symbols of its name. */
export async function anchorAfterCut(before: View, after: View, anchor: CodeSymbol, moved: readonly CodeSymbol[]) {
	async function namesakesIn(view: View): Promise<CodeSymbol[]> {
		const { symbols } = await outlineOf(view, view.read(anchor.source.path));
		return symbols.filter(({ qualifiedName }) => qualifiedName === anchor.qualifiedName);
	}
	const staying = (await namesakesIn(before)).filter((each) => !moved.includes(each));
	return (await namesakesIn(after))[staying.indexOf(anchor)];
}

/** Where a gap in the old text is in the draft. `blocks` are the places that were cut, and then pasted as `pasted`. */
export function followGap(draft: Draft, blocks: readonly Place[], pasted: Pasted, gap: Gap): Gap {
	for (const [index, { source, start, end }] of blocks.entries()) {
		const first = source.lines.lineAt(start);
		if (source.path !== gap.path || gap.line < first || gap.line > source.lines.lastLineOf({ start, end })) continue;
		const { path, lines, text } = pasted.source;
		const offset = lines.startOf((pasted.blockLines[index] as number) + gap.line - first);
		// Imports have been added above the code since it was pasted.
		const target = draft.read(path);
		return { ...gap, path, line: target.lines.lineAt(offsetMapper(differences(text, target.text))(offset)) };
	}
	return draft.followLine(gap);
}
