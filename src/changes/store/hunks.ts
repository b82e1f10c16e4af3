// A line diff in bounded time. Lines that occur once on each side split the problem; a full diff solves the small parts.

import { diffArrays } from "diff/lib/diff/array.js";
import { countWhile } from "../../../text/lists.ts";

/** Replaces the old lines from `start` up to `end`, counted from 0. */
export interface Hunk {
	start: number;
	end: number;
	lines: string[];
}

/** The full diff takes time by the square of this. */
const MOST_EDITS = 300;

export function hunksBetween(old: readonly string[], now: readonly string[]): Hunk[] {
	let oldStart = 0;
	let nowStart = 0;
	return [...anchors(old, now), [old.length, now.length] as const].flatMap(([oldEnd, nowEnd]) => {
		const hunks = hunksOfPart(old.slice(oldStart, oldEnd), now.slice(nowStart, nowEnd), oldStart);
		oldStart = oldEnd + 1;
		nowStart = nowEnd + 1;
		return hunks;
	});
}

function hunksOfPart(wholeOld: string[], wholeNow: string[], offset: number): Hunk[] {
	const shorter = Math.min(wholeOld.length, wholeNow.length);
	let head = 0;
	let tail = 0;
	while (head < shorter && wholeOld[head] === wholeNow[head]) head++;
	while (head + tail < shorter && wholeOld.at(-1 - tail) === wholeNow.at(-1 - tail)) tail++;
	const old = wholeOld.slice(head, wholeOld.length - tail);
	const now = wholeNow.slice(head, wholeNow.length - tail);
	if (old.length + now.length === 0) return [];

	const at = offset + head;
	const common = new Set(old);
	const changes = now.some((line) => common.has(line)) && diffArrays(old, now, { maxEditLength: MOST_EDITS });
	// One large hunk is always correct; it only makes an overlap more likely.
	return changes ? hunksOf(changes, at) : [{ start: at, end: at + old.length, lines: now }];
}

/** Joins the removals and additions of a diff that touch. Its first line has the number `first`. */
export function hunksOf(changes: readonly { added: boolean; removed: boolean; value: string[] }[], first = 0): Hunk[] {
	const hunks: Hunk[] = [];
	let at = first;
	for (const { added, removed, value } of changes) {
		const start = at;
		if (!added) at += value.length;
		if (!added && !removed) continue;
		const open = hunks.at(-1)?.end === start ? hunks.pop() : undefined;
		hunks.push({ start: open?.start ?? start, end: at, lines: [...(open?.lines ?? []), ...(added ? value : [])] });
	}
	return hunks;
}

interface Chain {
	pair: readonly [number, number];
	previous: Chain | undefined;
}

/** The longest run of lines that are unique on both sides and in the same order, as pairs of positions. */
function anchors(old: readonly string[], now: readonly string[]): (readonly [number, number])[] {
	const inNow = uniquePositions(now);
	const ends: Chain[] = [];
	for (const [line, oldAt] of uniquePositions(old)) {
		const nowAt = inNow.get(line) ?? -1;
		if (oldAt < 0 || nowAt < 0) continue;
		const low = countWhile(ends, ({ pair }) => pair[1] < nowAt);
		ends[low] = { pair: [oldAt, nowAt], previous: ends[low - 1] };
	}
	const pairs = [];
	for (let link = ends.at(-1); link; link = link.previous) pairs.push(link.pair);
	return pairs.reverse();
}

/** A repeated line has position -1. */
function uniquePositions(lines: readonly string[]): Map<string, number> {
	const positions = new Map<string, number>();
	for (const [at, line] of lines.entries()) positions.set(line, positions.has(line) ? -1 : at);
	return positions;
}
