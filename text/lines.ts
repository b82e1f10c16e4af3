// The one position mapper. Offsets count UTF-16 units in text without its BOM.

import type { Position, Range } from "vscode-languageserver-protocol";
import { countWhile } from "./lists.ts";

/** Half-open range of offsets. */
export interface Span {
	start: number;
	end: number;
}

/** As people and models count: both from 1. */
interface LineAndColumn {
	line: number;
	column: number;
}

/** Lines end at LF, CRLF or a lone CR, as in LSP. Every `line` here counts from 1; only `Position` counts from 0. */
export class Lines {
	readonly text: string;
	readonly #starts = [0];

	constructor(text: string) {
		this.text = text;
		if (text.includes("\r")) {
			for (const match of text.matchAll(/\r\n?|\n/g)) this.#starts.push(match.index + match[0].length);
		} else {
			for (let at = text.indexOf("\n"); at >= 0; at = text.indexOf("\n", at + 1)) this.#starts.push(at + 1);
		}
	}

	/** A final line break starts no line of its own. */
	get count(): number {
		return this.#starts.length - (this.#starts.at(-1) === this.text.length ? 1 : 0);
	}

	lineAt(offset: number): number {
		return Math.max(
			1,
			countWhile(this.#starts, (start) => start <= offset),
		);
	}

	/** The line of a span's last character. */
	lastLineOf({ start, end }: Span): number {
		return this.lineAt(Math.max(start, end - 1));
	}

	/** Past the last line, the end of the text. */
	startOf(line: number): number {
		return this.#starts[Math.max(0, line - 1)] ?? this.text.length;
	}

	/** Before the line's break. */
	endOf(line: number): number {
		const next = this.#starts[line];
		if (next === undefined) return this.text.length;
		return next - (this.text[next - 1] === "\n" && this.text[next - 2] === "\r" ? 2 : 1);
	}

	textOf(line: number): string {
		return this.text.slice(this.startOf(line), this.endOf(line));
	}

	indentOf(line: number): string {
		return /^[ \t]*/.exec(this.textOf(line))?.[0] ?? "";
	}

	/** The break that ends this line; for a last line without one, that of the line before. */
	breakOf(line: number): string {
		const ended = Math.min(line, this.#starts.length - 1);
		return ended < 1 ? "\n" : this.text.slice(this.endOf(ended), this.startOf(ended + 1));
	}

	placeAt(offset: number): LineAndColumn {
		const line = this.lineAt(offset);
		return { line, column: offset - this.startOf(line) + 1 };
	}

	positionAt(offset: number): Position {
		const { line, column } = this.placeAt(offset);
		return { line: line - 1, character: column - 1 };
	}

	/** Clamps, as LSP does. Check the text at the result before trusting a position from elsewhere. */
	offsetAt({ line, character }: Position): number {
		return Math.min(this.startOf(line + 1) + character, this.endOf(line + 1));
	}

	spanOf(range: Range): Span {
		return { start: this.offsetAt(range.start), end: this.offsetAt(range.end) };
	}

	rangeOf({ start, end }: Span): Range {
		return { start: this.positionAt(start), end: this.positionAt(end) };
	}
}

/** Gives every line break in new text the ending of the place it goes to. */
export function withLineBreak(text: string, lineBreak: string): string {
	return text.replace(/\r\n?|\n/g, lineBreak);
}
