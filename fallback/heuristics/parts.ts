// The details of one declaration whose head and end are known: comments, signature, parameters and bases.

import type { Span } from "../../text/lines.ts";
import { countBefore } from "../../text/spans.ts";
import type { Part } from "../declarations.ts";
import type { Extent } from "./boundaries.ts";
import type { Head } from "./heads.ts";
import { anglesAfter, indentAt, type Source, skipSpace, startsLine, WINDOW } from "./source.ts";

const MAX_SIGNATURE = 160;
const MAX_VALUE = 40;
const HEADER = /^#!|copyright|©|SPDX-|licen[sc]e|@file|coding[:=]|<script/i;

export function partOf(source: Source, head: Head, { end, body, comma }: Extent, isCallable: boolean): Part {
	return {
		start: head.start,
		end,
		commentStart: commentStartOf(source, head.start),
		headStart: head.headStart,
		name: head.name,
		signature: signatureOf(source, head, body && body.start >= head.name.end ? body.start : (comma ?? end), isCallable),
		parameterCount: isCallable ? countParameters(source, head.name.end, body?.start ?? end) : undefined,
		body,
		declarator: comma === undefined ? undefined : { start: head.name.start, end: comma },
	};
}

function commentStartOf(source: Source, start: number): number {
	const { comments, plain } = source;
	let result = start;
	const run: Span[] = [];
	for (let index = countBefore(comments, start) - 1; index >= 0; index--) {
		const comment = comments[index] as Span;
		if (result - comment.end > WINDOW || !/^[ \t]*(\n[ \t]*)?$/.test(plain.slice(comment.end, result))) break;
		if (!startsLine(source, comment.start) || indentAt(source, comment.start) > indentAt(source, start)) break;
		run.push(comment);
		result = comment.start;
	}
	if (run.length === 0 || skipSpace(source, 0) < start) return result;
	// Before any code, a licence or a shebang is about the file. Line comments after a licence go on with it.
	const header = run.findIndex((comment) => HEADER.test(plain.slice(comment.start, comment.end)));
	if (header < 0) return result;
	const standsAlone = /^(#!|\/\*|<)/.test(plain.slice(run[header]?.start, run[header]?.end));
	return (standsAlone ? run[header - 1]?.start : undefined) ?? start;
}

/** Looks at comments directly, since the masked code before one is all blanks too. */
export function endWithInnerComments(source: Source, start: number, end: number): number {
	const { comments, plain, lineStarts } = source;
	const next = skipSpace(source, end);
	let result = end;
	for (const comment of comments.slice(countBefore(comments, end), countBefore(comments, next))) {
		const isSameLine = lineStarts[comment.start] === lineStarts[result];
		if (!isSameLine && indentAt(source, comment.start) <= indentAt(source, start)) break;
		result = comment.start + plain.slice(comment.start, comment.end).trimEnd().length;
	}
	return result;
}

function signatureOf({ code, text }: Source, { name }: Head, limit: number, isCallable: boolean): string {
	const isQuoted = code[name.start] === '"';
	const masked = isQuoted ? "" : code.slice(name.start, Math.min(limit, name.start + 4 * MAX_SIGNATURE));
	const value = isCallable ? -1 : masked.search(/=|<-/);
	const isLong = value > 0 && (masked.length - value > MAX_VALUE || masked.includes("\n", value));
	const signature = (isLong ? masked.slice(0, value) : masked)
		.replace(/"+/g, (quotes, at) => text.slice(name.start + at, name.start + at + quotes.length))
		.replace(/\s+/g, " ")
		.replace(/([([]) |,? (?=[)\]])/g, "$1")
		.replace(/ ?(=>|[=:;,]|\bdo)? ?$/, "");
	if (signature === "") return text.slice(name.start, name.end).replace(/\s+/g, " ").slice(0, MAX_SIGNATURE);
	return signature.length > MAX_SIGNATURE ? `${signature.slice(0, MAX_SIGNATURE - 1).toWellFormed()}…` : signature;
}

function countParameters({ code, after }: Source, from: number, limit: number): number | undefined {
	const before = /^[^(\n{]*\(/.exec(code.slice(from, Math.min(limit, from + WINDOW)))?.[0];
	// In `name:(Type)value` and `name :: (a, b)`, the parentheses hold no parameters.
	if (!before || /^ ?::? ?\($/.test(before)) return undefined;
	const open = from + before.length - 1;
	const close = (after[open] ?? 0) - 1;
	const parameters: string[] = [];
	let start = open + 1;
	let angles = 0;
	for (let at = start; at <= close; at = after[at] || at + 1) {
		angles = anglesAfter(code, at, angles);
		if (at < close && (angles > 0 || (code[at] !== "," && code[at] !== ";"))) continue;
		parameters.push(code.slice(start, at).trim());
		start = at + 1;
	}
	if (/^(?:(?:&(?:'\w+ )?)?(?:mut )?(?:self|cls|this)(?:$| ?:)|void$)/.test(parameters[0] ?? "")) parameters.shift();
	return parameters.filter((parameter) => !/^[*/]?$/.test(parameter)).length;
}

/** The last identifier of each base in a type's header. */
export function basesOf({ code }: Source, { name }: Head, { end, body }: Extent): Span[] | undefined {
	const blank = (found: string) => " ".repeat(found.length);
	const header = code
		.slice(name.end, Math.min(body?.start ?? end, name.end + WINDOW))
		.replace(/<[^<>]*(?:<[^<>]*>[^<>]*)*>|\[[^[\]]*\]|\([^()]*:[^()]*\)|\w+=[\w.]+|\bwhere\b[\s\S]*/g, blank);
	if (!/^\s*(?:[(<]|:(?!:)|(?:extends|implements|is)\b)/.test(header)) return undefined;
	const bases = [...header.matchAll(/\b[A-Za-z_]\w*\b(?!\.|::)/g)]
		.filter(([word]) => !/^(?:extends|implements|is|with|public|private|protected|virtual)$/.test(word))
		.map(({ index, 0: word }) => ({ start: name.end + index, end: name.end + index + word.length }));
	return bases.length > 0 ? bases : undefined;
}
