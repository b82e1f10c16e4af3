// Where a declaration ends: at its brace, where the indentation returns, or at its `end`. In doubt, nowhere.
import type { Span } from "../../text/lines.ts";
import type { Head } from "./heads.ts";
import {
	anglesAfter,
	indentAt,
	isCloser,
	isOpener,
	lineFrom,
	type Source,
	skipBlanks,
	skipSpace,
	startsLine,
	trimBack,
} from "./source.ts";

export interface Extent {
	end: number;
	body?: Span;
	/** In `a = 1, b = 2`, where the first name's share ends. */
	comma?: number;
}

const GOES_ON_BELOW = /(?:[=|&+\\.]|[=-]>|<-|%)$/;
const GOES_ON_ABOVE = /^(?:[.?:|=>]|&&|(?:where|throws|extends|implements|with)\b(?! ?[:=(?]))/;
const CONTRACT = /^(?:in|out|do|body)\b\s*(?:[({]|$)/;

export const holdsValue = ({ kind }: Head) => ["variable", "constant", "property", "type"].includes(kind);

export function extentOf(source: Source, head: Head, closers: () => Map<number, number>): Extent | undefined {
	const { dialect, code } = source;
	if (dialect.blocks === "indent") return byIndentation(source, head);
	if (dialect.blocks === "end") return byEnd(source, head, closers);
	if (code[head.headStart] === "@" && /^@(interface|implementation|protocol)/.test(lineFrom(source, head.headStart))) {
		const at = dialect.hasNoPrefixes ? code.indexOf("@end", head.end) : 0;
		source.budget -= (at < 0 ? code.length : at) - Math.min(at, head.end);
		if (at !== 0) return at < 0 ? undefined : { end: at + 4, body: { start: lineEnd(source, head.end), end: at + 4 } };
	}
	return byBraces(source, head);
}

function byBraces(source: Source, head: Head): Extent | undefined {
	const { code, after } = source;
	const depth = indentAt(source, head.headStart);
	const isValue = holdsValue(head) || /^ ?(?:<-|=)/.test(code.slice(head.end, head.end + 3));
	let body: Span | undefined;
	let comma: number | undefined;
	let angles = 0;
	for (let at = head.end; source.budget-- > 0; ) {
		const character = code[at];
		if (character === ";") return { end: at + 1, body, comma };
		if (character === undefined || isCloser(character)) return { end: trimBack(source, at), body, comma };
		angles = anglesAfter(code, at, angles);
		if (character === "," && angles === 0 && isValue && head.kind !== "type") {
			// Commas part the members of an enum, and in some languages fields.
			if (head.rule.place === "type") return { end: trimBack(source, at), body };
			comma ??= at;
		}
		if (character === "\n") {
			const end = trimBack(source, at);
			const next = skipSpace(source, at);
			const line = lineFrom(source, next);
			const goesOn =
				(line[0] === "{" && body?.end !== end) ||
				indentAt(source, next) > depth ||
				GOES_ON_BELOW.test(code.slice(Math.max(0, end - 2), end)) ||
				GOES_ON_ABOVE.test(line) ||
				(!isValue && CONTRACT.test(line));
			if (!goesOn || next === code.length) return { end, body, comma };
			at = next;
		} else if (isOpener(character)) {
			const end = after[at];
			if (!end || (character === "{" && !isTrusted(source, end - 1, depth))) return undefined;
			if (character === "{") body = { start: at, end };
			if (character === "{" && !isValue && endsWithBlock(source, head, at, end)) return { end, body };
			at = end;
		} else at++;
	}
	return undefined;
}

/** Where braces do not balance, one is believed only if it closes on its own line's level. */
function isTrusted(source: Source, closer: number, depth: number): boolean {
	return source.isBalanced || indentAt(source, closer) === depth;
}

/** Braces in a signature, as in `(): { a: 1 } {`, are followed by more of it. */
function endsWithBlock(source: Source, head: Head, start: number, end: number): boolean {
	const before = trimBack(source, start);
	const rest = lineFrom(source, skipBlanks(source, end));
	if (/^(?:[{>|&[,.?:;]|=>|else\b|catch\b|finally\b)/.test(rest)) return false;
	if (head.kind !== "function" && head.kind !== "method") return !/^[\w*, ]+;/.test(rest) || /^\w+ \w/.test(rest);
	if (/[:|&<]/.test(source.code[before - 1] ?? "")) return false;
	return !CONTRACT.test(lineFrom(source, skipSpace(source, end)));
}

/** The end of the line, or of the later one on which its brackets close. */
function lineEnd(source: Source, from: number): number {
	const { code, after } = source;
	let at = from;
	while (at < code.length && source.budget-- > 0) {
		if (code[at] === "\n" && !/\\ ?$/.test(code.slice(Math.max(0, at - 2), at))) break;
		if (isCloser(code[at])) break;
		at = after[at] || at + 1;
	}
	return at;
}

/** Takes the lines indented deeper than `depth`, and those that `continues` matches. */
function blockEnd(source: Source, from: number, depth: number, continues?: RegExp): number {
	let end = from;
	while (source.budget > 0) {
		const next = skipSpace(source, end);
		if (next === source.code.length || isCloser(source.code[next])) break;
		const indent = indentAt(source, next);
		if (indent < depth || (indent === depth && !continues?.test(lineFrom(source, next)))) break;
		end = lineEnd(source, next);
	}
	return end;
}

/** A closer with no opener, or an opener with no closer, means that the text was misread or is broken. */
function isBroken(source: Source, from: number, end: number): boolean {
	for (let at = from; at < end; at = source.after[at] || at + 1) {
		if (isOpener(source.code[at]) && !source.after[at]) return true;
	}
	return isCloser(source.code[skipSpace(source, end)]) && indentAt(source, from) === 0;
}

function byIndentation(source: Source, head: Head): Extent | undefined {
	const { code, after, dialect } = source;
	const header = lineEnd(source, head.end);
	const last = blockEnd(source, header, indentAt(source, head.headStart), dialect.continues);
	if (isBroken(source, head.end, last)) return undefined;
	const end = trimBack(source, last);
	let start = skipSpace(source, header);
	if (start >= end && !holdsValue(head)) {
		// All on one line: the body follows the `=` or `:` that ends the signature.
		const mark = dialect.hasSections || dialect.hasClauses || dialect.continues ? " = " : ": ";
		let at = head.end;
		while (at < end && !code.startsWith(mark, at)) at = after[at] || at + 1;
		start = skipBlanks(source, at + mark.length);
	}
	return { end, body: start < end && (head.kind === "type" || !holdsValue(head)) ? { start, end } : undefined };
}

function byEnd(source: Source, head: Head, closers: () => Map<number, number>): Extent | undefined {
	const { code, dialect } = source;
	const depth = indentAt(source, head.headStart);
	const header = trimBack(source, lineEnd(source, head.end));
	const line = code.slice(Math.max(head.end, header - 200), header);
	if (/(?:[\s;)]end|\bend \w+)[;,]?$/i.test(line)) {
		const end = header - (line.endsWith(",") ? 1 : 0);
		const start = skipBlanks(source, source.after[head.end] || head.end);
		return { end, body: start < end && code[head.end] !== " " ? { start, end } : undefined };
	}

	const inner = trimBack(source, blockEnd(source, header, depth, holdsValue(head) ? undefined : dialect.continues));
	const next = skipSpace(source, inner);
	const closesHere = indentAt(source, next) === depth && dialect.closes?.test(lineFrom(source, next));
	const upTo = (closer: number): Extent => {
		const end = closer + (/^\w+(?:[ \t]+\w+){0,2};?/.exec(lineFrom(source, closer))?.[0].length ?? 0);
		const start = skipSpace(source, header);
		return { end, body: holdsValue(head) ? undefined : { start: Math.min(start, closer), end } };
	};
	const isExpression = head.rule.place === "member" || /\bdo:|^(?:\(.*\))? = /.test(line);
	if (holdsValue(head) || isExpression) {
		if (closesHere && inner > header) return upTo(next);
		const isOpen = /\b(?:do|begin|function ?\(.*\))$/.test(line);
		return isOpen || isBroken(source, head.end, inner) ? undefined : { end: inner };
	}
	const counted = closers().get(source.lineStarts[head.headStart] ?? 0);
	if (counted !== undefined && counted >= header && indentAt(source, counted) === depth) return upTo(counted);
	const isIndented = inner > header || !dialect.opens;
	if (closesHere && isIndented) return upTo(next);
	if (dialect.mayOmitEnd) return upToNextFunction(source, header);
	if (!dialect.opens) return { end: header };
	// Never opened: an abstract method, or a clause whose `do:` is on a later line.
	const opens = dialect.opens.test(lineFrom(source, head.headStart).trimEnd());
	const isAbstract = /abstract|mustoverride/i.test(code.slice(head.start, head.headStart));
	return !opens || isAbstract ? { end: inner } : undefined;
}

function upToNextFunction(source: Source, header: number): Extent {
	const pattern = /^[ \t]*function\b/gm;
	pattern.lastIndex = header;
	const end = trimBack(source, pattern.exec(source.code)?.index ?? source.code.length);
	return { end, body: end > header ? { start: skipSpace(source, header), end } : undefined };
}

/** By counting: from the start of each line that opens a block, to the `end` that closes it. */
export function pairEnds(source: Source): Map<number, number> {
	const { code, dialect } = source;
	const pairs = new Map<number, number>();
	const open: number[] = [];
	for (let at = skipSpace(source, 0); dialect.opens && at < code.length; ) {
		const line = lineFrom(source, at).trimEnd();
		if (dialect.closes?.test(line)) {
			// A Fortran type or a Basic property is not counted, so its end closes nothing.
			const opener = /^end ?(?:type|property)/i.test(line) ? undefined : open.pop();
			if (opener !== undefined) pairs.set(opener, at);
		} else if (
			dialect.opens.test(line) &&
			!/\bend\b[\s;,)]*$|^abstract (?:def|type)/.test(line) &&
			startsLine(source, at)
		) {
			open.push(source.lineStarts[at] ?? 0);
		}
		const end = code.indexOf("\n", at);
		at = end < 0 ? code.length : skipSpace(source, end);
	}
	// With a block left open, the inner pairs may be shifted.
	return open.length === 0 ? pairs : new Map();
}
