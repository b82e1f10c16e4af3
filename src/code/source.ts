// Users' files as text, read once for as long as they stay the same.

import { closeSync, openSync, readFileSync, readSync, statSync } from "node:fs";
import { MAX_NAMED_BYTES } from "../../fallback/search/finder.ts";
import { stampOf } from "../../system/stamp.ts";
import { textCache } from "../../text/cache.ts";
import { decode, type Encoding } from "../../text/encoding.ts";
import { Lines, type Span } from "../../text/lines.ts";

const MEGABYTE = 1024 * 1024;

const MOST_CACHED_FILES = 20_000;
const MOST_CACHED_CHARACTERS = 24 * MEGABYTE;

export interface Source {
	/** Absolute, with symlinks resolved. */
	readonly path: string;
	readonly text: string;
	readonly encoding: Encoding;
	readonly lines: Lines;
	/** Planned text that is not on disk. */
	readonly isUnsaved: boolean;
}

/** A stretch of one file, usually a name. */
export interface Place extends Span {
	source: Source;
}

export interface Unreadable {
	cause: "missing" | "not a file" | "oversized" | "binary" | "denied";
	/** Completes the sentence that begins with the file's name. */
	problem: string;
}

export const MISSING_FILE: Unreadable = { cause: "missing", problem: "does not exist" };

/** A file that is yet to be created. */
export const emptySource = (path: string): Source => createSource(path, "", "utf8", true);

export function createSource(path: string, text: string, encoding: Encoding, isUnsaved: boolean): Source {
	let lines: Lines | undefined;
	return {
		path,
		text,
		encoding,
		isUnsaved,
		get lines() {
			lines ??= new Lines(text);
			return lines;
		},
	};
}

export const keyOf = ({ source, start }: Place): string => `${start} ${source.path}`;

export const distinctPlaces = <Item extends Place>(places: readonly Item[]): Item[] => [
	...new Map(places.map((place) => [keyOf(place), place])).values(),
];

export const textOf = ({ source, start, end }: Place): string => source.text.slice(start, end);
export const lineOf = ({ source, start }: Place): number => source.lines.lineAt(start);

export function comparePlaces(a: Place, b: Place): number {
	return a.source.path === b.source.path ? a.start - b.start : a.source.path < b.source.path ? -1 : 1;
}

/** What is known of a text hangs on its `Source`, and so lasts as long as that is kept here. */
export class SourceCache {
	readonly #cached = textCache<{ stamp: string; source: Source | Unreadable }>(
		MOST_CACHED_FILES,
		MOST_CACHED_CHARACTERS,
		({ source }) => ("problem" in source ? 1 : source.text.length),
	);

	read(path: string): Source | Unreadable {
		const stamp = stampOf(path);
		const known = this.#cached.get(path);
		if (known && known.stamp === stamp) return known.source;
		const source = readSource(path);
		const mayPass = "problem" in source && source.cause !== "binary";
		this.#cached.set(path, mayPass || stamp === undefined ? undefined : { stamp, source });
		return source;
	}
}

function readSource(path: string): Source | Unreadable {
	try {
		const stats = statSync(path);
		if (stats.isDirectory()) return { cause: "not a file", problem: "is a folder, not a file" };
		if (!stats.isFile()) return { cause: "not a file", problem: "is not a regular file" };
		if (stats.size > MAX_NAMED_BYTES) {
			return {
				cause: "oversized",
				problem: `is ${Math.ceil(stats.size / MEGABYTE)} MB, over the limit of ${MAX_NAMED_BYTES / MEGABYTE} MB`,
			};
		}
		const decoded = (stats.size < MEGABYTE / 8 || decodesAsText(path)) && decode(readFileSync(path));
		return decoded
			? createSource(path, decoded.text, decoded.encoding, false)
			: { cause: "binary", problem: "is a binary file" };
	} catch (error) {
		const { code } = error as NodeJS.ErrnoException;
		if (code === "ENOENT" || code === "ENOTDIR") return MISSING_FILE;
		return { cause: "denied", problem: `cannot be read (${code})` };
	}
}

/** Judges a file that is too big to read by its start. */
export function decodesAsText(path: string): boolean {
	let descriptor: number | undefined;
	try {
		descriptor = openSync(path, "r");
		const start = Buffer.alloc(8192);
		return decode(start.subarray(0, readSync(descriptor, start))) !== undefined;
	} catch {
		return true;
	} finally {
		if (descriptor !== undefined) closeSync(descriptor);
	}
}
