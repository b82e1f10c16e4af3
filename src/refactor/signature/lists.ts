// A list of parameters or arguments, printed anew in the layout that it had.
import type { Item, List } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import { applySplices, type Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";

/** The splices of one file, made from its end to its start, so that a list takes in the edits inside it. */
export class Rewriter {
	readonly source: Source;
	/** By falling start. */
	readonly #splices: Splice[] = [];

	constructor(source: Source) {
		this.source = source;
	}

	get splices(): Splice[] {
		return this.#splices.toReversed();
	}

	textOf(span: Span): string {
		const inner: Splice[] = [];
		for (let index = this.#splices.length - 1; index >= 0; index--) {
			const { start, end, text } = this.#splices[index] as Splice;
			if (start >= span.end) break;
			if (start >= span.start) inner.push({ start: start - span.start, end: end - span.start, text });
		}
		return applySplices(this.source.text.slice(span.start, span.end), inner);
	}

	replace({ start, end }: Span, text: string): void {
		while ((this.#splices.at(-1)?.start ?? end) < end) this.#splices.pop();
		if (text !== this.source.text.slice(start, end)) this.#splices.push({ start, end, text });
	}
}

/** `item` is the old entry whose comments and line it keeps. */
export interface Entry {
	text: string;
	item?: Item | undefined;
}

export function printList({ text, lines }: Source, list: List<unknown>, entries: readonly Entry[]): string {
	const { items } = list;
	const blankBefore = (offset: number) =>
		/\s*$/.exec(text.slice(Math.max(list.start, offset - 200), offset))?.[0] ?? "";
	const breaks = (blank: string) => /[\r\n]/.test(blank);
	if (list.isBare && entries.length === items.length && entries.every(({ text }) => /^[\w$]+$/.test(text)))
		return entries[0]?.text ?? "";
	if (items.length === 0 || entries.length === 0 || list.isBare) {
		// A word in an empty list only says that it is empty.
		const comments =
			items.length === 0 && !list.isBare ? text.slice(list.start + 1, list.end - 1).replace(/^\s*\w+/, "") : "";
		return `(${entries.map((entry) => entry.text).join(", ")}${comments.trim() && comments})`;
	}
	const blanks = items.map(({ commentStart }) => blankBefore(commentStart));
	const [opening = "", ...later] = blanks;
	const lineBreak = lines.breakOf(lines.lineAt(list.start));
	const indent = /^[ \t]*/.exec(lines.textOf(lines.lineAt(list.start)))?.[0] ?? "";
	const newLine = lineBreak + (blanks.findLast(breaks)?.replace(/^\s*[\r\n]/, "") ?? indent);
	const usual = (later.length > 0 ? later.every(breaks) : breaks(opening)) ? newLine : " ";
	const endsLine = (item: Item | undefined) =>
		item?.remark && /^[ \t]*[\r\n]/.test(text.slice(item.remark.end, list.end));

	let printed = "(";
	for (const [index, { text: code, item }] of entries.entries()) {
		const own = item && item !== items[0] ? blankBefore(item.commentStart) : usual;
		const blank = index === 0 ? opening : own;
		printed += endsLine(entries[index - 1]?.item) && !breaks(blank) ? newLine : blank;
		const comma = index < entries.length - 1 || list.endsInComma ? "," : "";
		const remark = item?.remark ? blankBefore(item.remark.start) + text.slice(item.remark.start, item.remark.end) : "";
		printed += (item ? text.slice(item.commentStart, item.start) : "") + code;
		printed += endsLine(item) ? comma + remark : remark + comma;
	}
	const closing = blankBefore(list.end - 1);
	return `${printed}${endsLine(entries.at(-1)?.item) && !breaks(closing) ? lineBreak + indent : closing})`;
}
