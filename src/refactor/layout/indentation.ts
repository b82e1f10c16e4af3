// Fitting code to the indentation of the place that it goes to.

import { guessMultilineStrings } from "../../../fallback/heuristics/heuristics.ts";
import { staysLevel } from "../../../fallback/heuristics/snippets.ts";
import { indentOf, indentUnit, isBlank, isStarred, splitLines } from "../../../text/indentation.ts";
import { Lines, type Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { layoutOf } from "./layout.ts";

/** Without blank lines at either end. The first line keeps its indentation. */
const trimLines = (text: string): string => text.replace(/^(?:[ \t]*(?:\r\n?|\n))+/, "").trimEnd();

/**
 * Indents `content` to stand at `span` in `source`. Lines are joined by LF. The inside of a multi-line string stays as
 * it is, docstrings aside. `keepsUnit`: only shift it, as for code that is moved.
 */
export async function fitted(
	view: View,
	source: Source,
	span: Span,
	content: string,
	indent: string,
	keepsUnit = false,
): Promise<string> {
	const lines = splitLines(trimLines(content));
	const frozen = await stringLines(view, source, span, lines, indent);
	const code = lines.filter((_, index) => !frozen.has(index));
	const old = splitLines(source.text.slice(source.lines.startOf(source.lines.lineAt(span.start)), span.end));
	if (old.join("\n").startsWith(lines.join("\n")) && old.length === lines.length) return lines.join("\n");

	const unit = indentUnit(old) ?? indentUnit(splitLines(source.text.slice(0, 200_000)));
	const base = baseIndent(code, indent, unit);
	const relative = (line: string) => (line.startsWith(base) ? line.slice(base.length) : line.trimStart());
	const shifted = code.map((line, index) => (index === 0 ? line.trimStart() : relative(line)));
	const ownUnit = indentUnit(shifted);
	const isRegular = (line: string) =>
		isBlank(line) || isStarred(line) || indentOf(line).replaceAll(ownUnit ?? "", "") === "";
	const isOtherStyle = ownUnit !== undefined && unit !== undefined && ownUnit !== unit;
	const converts =
		isOtherStyle && (ownUnit[0] !== unit[0] ? !keepsUnit || indent !== "" : !keepsUnit && shifted.every(isRegular));
	const inUnit = (line: string) =>
		converts ? line.replace(/^[ \t]+/, (space) => space.replaceAll(ownUnit, unit)) : line;
	const place = (line: string, index: number) => {
		if (frozen.has(index)) return line;
		if (index === 0) return indent + line.trimStart();
		if (base === indent && !converts) return line;
		return isBlank(line) ? "" : indent + inUnit(relative(line));
	};
	return lines.map(place).join("\n");
}

/** What the lines after the first are indented from. Copied code often loses the indentation of its first line alone. */
function baseIndent(code: readonly string[], indent: string, unit: string | undefined): string {
	const [first = "", ...rest] = code.filter((line) => !isBlank(line));
	const outermost = rest.filter((line) => !isStarred(line)).sort((a, b) => indentOf(a).length - indentOf(b).length)[0];
	if (indentOf(first) !== "" || outermost === undefined) return indentOf(first);
	const least = indentOf(outermost);
	const onlyCloses = rest.every((line) => indentOf(line) !== least || /^\s*[)}\]]/.test(line));
	if (staysLevel(first, rest.at(-1) ?? "") || onlyCloses) return least;
	return indent !== "" && unit !== undefined && least === indent + unit ? indent : "";
}

/** The indexes of the lines that begin inside a string, found by parsing the code in its place. */
async function stringLines(
	view: View,
	source: Source,
	span: Span,
	lines: readonly string[],
	indent: string,
): Promise<Set<number>> {
	const frozen = new Set<number>();
	if (lines.length < 2) return frozen;
	// Where blocks go by indentation the code must have its own; elsewhere that could hide the end of a heredoc.
	const prefix = layoutOf(view, source).isIndented && indentOf(lines[0] ?? "") === "" ? indent : "";
	const lineStart = source.lines.startOf(source.lines.lineAt(span.start));
	const head = source.text.slice(0, isBlank(source.text.slice(lineStart, span.start)) ? lineStart : span.start);
	const before = head === "" || /[\r\n]$/.test(head) ? head : `${head}\n`;
	const text = `${before}${lines.map((line) => prefix + line).join("\n")}\n${source.text.slice(span.end)}`;
	const { analyzer } = view.workspace;
	const parsed = await byGrammar(view, source, (language) => analyzer.multilineStrings(language, text, view.signal));
	const mapper = new Lines(text);
	const firstLine = mapper.lineAt(before.length);
	for (const string of parsed ?? guessMultilineStrings(source.path, text)) {
		if (string.isDoc || string.start < before.length) continue;
		for (let line = mapper.lineAt(string.start) + 1; line <= mapper.lastLineOf(string); line++)
			frozen.add(line - firstLine);
	}
	return frozen;
}

/** The edits that bring the lines of `span` after its first from the depth of that one to `indent`. Strings stay as they are. */
export async function shiftsTo(view: View, source: Source, span: Span, indent: string): Promise<Splice[]> {
	const { lines, text } = source;
	const first = lines.lineAt(span.start);
	const base = lines.indentOf(first);
	const { analyzer } = view.workspace;
	const strings = await byGrammar(view, source, (language) => analyzer.multilineStrings(language, text, view.signal));
	const splices: Splice[] = [];
	for (let line = first + 1; line <= lines.lastLineOf(span); line++) {
		const start = lines.startOf(line);
		const isInString = strings?.some((string) => !string.isDoc && string.start < start && start < string.end);
		const depth = Math.min(base.length, lines.indentOf(line).length);
		if (!isInString && !isBlank(lines.textOf(line))) splices.push({ start, end: start + depth, text: indent });
	}
	return splices;
}
