// Whether a file holds one of some literal words. Every tier's answer passes through here.
import { isUtf8 } from "node:buffer";
import { closeSync, fstatSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { attempt } from "../../system/attempt.ts";
import { isGone } from "../../system/paths.ts";
import { decode } from "../../text/encoding.ts";
import type { Budget } from "./budget.ts";

export interface Words {
	occurIn(text: string): boolean;
	/** Ripgrep patterns, one a line, that match at least every file with a word. Absent if none can narrow it down. */
	patterns: string | undefined;
	/** The most bytes that a word can take. */
	span: number;
}

export type Verdict = "found" | "absent" | "oversized" | "unreadable" | "binary";

const PATTERN_CHARACTERS = 64;
const CHUNK_BYTES = 1 << 20;

export function compileWords(words: string[], ignoreCase: boolean): Words {
	const folded = ignoreCase ? words.map((word) => new RegExp(escapeAll(word), "iu")) : [];
	const patterns = words.map((word) => ripgrepPattern(word, ignoreCase));
	return {
		occurIn: (text) =>
			ignoreCase ? folded.some((word) => word.test(text)) : words.some((word) => text.includes(word)),
		patterns: patterns.includes("") ? undefined : patterns.join("\n"),
		span: 4 * words.reduce((longest, { length }) => Math.max(longest, length), 0),
	};
}

function escapeAll(text: string): string {
	return text.replace(/\W/gu, (character) => `\\u{${character.codePointAt(0)?.toString(16)}}`);
}

/** Ripgrep matches within a line and transcodes only UTF-16, so this is one line of the word, with legacy bytes allowed. */
function ripgrepPattern(word: string, ignoreCase: boolean): string {
	const piece = word.split(/[\n\0\p{Surrogate}]/u).reduce((a, b) => (b.length > a.length ? b : a));
	const parts = [...piece].slice(0, PATTERN_CHARACTERS).map((character) => {
		const escaped = escapeAll(character);
		if (character < "\x80") return escaped;
		return `(?:${escaped}|(?s-u:[\\x80-\\xff].{0,3}))`;
	});
	return piece && ignoreCase ? `(?i:${parts.join("")})` : parts.join("");
}

export async function examine(path: string, words: Words, maxBytes: number, budget: Budget): Promise<Verdict> {
	let descriptor: number | undefined;
	try {
		descriptor = openSync(path, "r");
		const { size } = fstatSync(descriptor);
		if (size > maxBytes) return (await occursInChunks(descriptor, size, words, budget)) ? "oversized" : "absent";
		const bytes = read(descriptor, 0, size);
		const decoded = decode(bytes);
		if (!decoded) return isUtf8(bytes) && words.occurIn(bytes.toString()) ? "binary" : "absent";
		return words.occurIn(decoded.text) ? "found" : "absent";
	} catch (error) {
		return isGone(error) ? "absent" : "unreadable";
	} finally {
		if (descriptor !== undefined) closeSync(descriptor);
	}
}

/** The texts of the files that have one and are not too large. Undefined if together they are. */
export async function textsOf(
	paths: Iterable<string>,
	maxBytes: { each: number; total: number },
	budget: Budget,
): Promise<Map<string, string> | undefined> {
	const texts = new Map<string, string>();
	let total = 0;
	for (const path of paths) {
		const bytes = attempt(() => (statSync(path).size <= maxBytes.each ? readFileSync(path) : undefined));
		total += bytes?.length ?? 0;
		if (total > maxBytes.total || !(await budget.proceed())) return undefined;
		const decoded = bytes && decode(bytes);
		if (decoded) texts.set(path, decoded.text);
	}
	return texts;
}

async function occursInChunks(descriptor: number, size: number, words: Words, budget: Budget): Promise<boolean> {
	// The file's first two bytes go before each chunk, since they may say that it is UTF-16.
	const start = read(descriptor, 0, 2);
	const mark = [0xfffe, 0xfeff].includes(start.readUInt16BE()) ? start : Buffer.alloc(0);
	for (let position = mark.length; position < size && (await budget.proceed()); position += CHUNK_BYTES) {
		const decoded = decode(Buffer.concat([mark, read(descriptor, position, CHUNK_BYTES + words.span)]));
		if (!decoded) return false;
		if (words.occurIn(decoded.text)) return true;
	}
	return false;
}

function read(descriptor: number, position: number, length: number): Buffer {
	const bytes = Buffer.allocUnsafe(length);
	let filled = 0;
	for (let count = 1; count > 0 && filled < length; filled += count)
		count = readSync(descriptor, bytes, filled, length - filled, position + filled);
	return bytes.subarray(0, filled);
}
