// The blocks of code in a text for readers: fenced, indented, or typed at an interpreter's prompt.
import type { Lines, Span } from "../../text/lines.ts";

/** A fence may stand in a quote, or open an item of a list. With more backticks on its line, it is inline code. */
const FENCE = /^((?:\s*>(?!>>))*)\s*(?:(?:[-*+]|\d+[.)])\s+)?(`{3,}(?!.*`)|~{3,})\s*(\w*)/;
const PROMPT = /^\s*(>>>|\.\.\.)( |$)/;
const LEAST_INDENT = 2;

export interface CodeBlock {
	/** The word after its opening fence, which names its language. */
	tag: string;
	/** Each line's code, without the indentation and the prompt that the block puts before it. */
	lines: Span[];
}

const isBlank = (text: string) => text.trim() === "";
const indentOf = (text: string) => text.length - text.trimStart().length;

/** In order. In a file of code, only what follows a prompt is an example. */
export function codeBlocksIn(lines: Lines, isCode: boolean): CodeBlock[] {
	const blocks: CodeBlock[] = [];
	const lastWhile = (first: number, test: (text: string) => boolean) => {
		let last = first - 1;
		while (last < lines.count && test(lines.textOf(last + 1))) last++;
		return last;
	};
	for (let line = 1; line <= lines.count; line++) {
		const text = lines.textOf(line);
		const [, quote = "", fence, tag = ""] = (!isCode && FENCE.exec(text)) || [];
		const opensIndented = !isCode && indentOf(text) >= LEAST_INDENT && line > 1 && isBlank(lines.textOf(line - 1));
		if (fence) {
			const isInside = (each: string) => each.startsWith(quote) && !each.slice(quote.length).trim().startsWith(fence);
			const last = lastWhile(line + 1, isInside);
			blocks.push({ tag, lines: codeOf(lines, line + 1, last, quote.length) });
			// The end of a quote closes its fence, and the line after it may open another.
			line = last < lines.count && lines.textOf(last + 1).startsWith(quote) ? last + 1 : last;
		} else if (text.trimStart().startsWith(">>>")) {
			const last = lastWhile(line, (each) => !isBlank(each));
			blocks.push({ tag: ">>>", lines: codeOf(lines, line, last) });
			line = last;
		} else if (opensIndented && !isBlank(text) && !text.trimStart().startsWith(".. ") && !text.endsWith("::")) {
			const last = lastWhile(line, (each) => !FENCE.test(each) && (isBlank(each) || indentOf(each) >= indentOf(text)));
			blocks.push({ tag: "", lines: codeOf(lines, line, last) });
			line = last;
		}
	}
	return blocks.filter((block) => block.lines.length > 0);
}

/** `quoted` is the width of the quote marks before each line. */
function codeOf(lines: Lines, first: number, last: number, quoted = 0): Span[] {
	const textOf = (line: number) => lines.textOf(line).slice(quoted);
	const all = Array.from({ length: last - first + 1 }, (_, index) => first + index);
	const from = (line: number, margin: number) => {
		const end = lines.endOf(line);
		return { start: Math.min(end, lines.startOf(line) + quoted + margin), end };
	};
	// In a session, the lines without a prompt are its output.
	if (all.some((line) => textOf(line).trimStart().startsWith(">>>")))
		return all.flatMap((line) => {
			const prompt = PROMPT.exec(textOf(line));
			return prompt ? from(line, prompt[0].length) : [];
		});
	const texts = all.map(textOf).filter((text) => !isBlank(text));
	const margin = texts.reduce((least, text) => Math.min(least, indentOf(text)), Infinity);
	return all.map((line) => from(line, margin));
}
