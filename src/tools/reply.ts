// Wording that all tools share.

import { count } from "../../text/lists.ts";
import type { Source } from "../code/source.ts";
import { Refusal } from "../refusal.ts";

export interface Reply {
	text: string;
	data: Record<string, unknown>;
	/** The text is code to be used as it stands, so nothing is cut from it or added to it. */
	isExact?: boolean;
	/** For a person: the change as a unified diff, made only if it is asked for. */
	diff?: () => string;
}

export const LONGEST_REPLY = 12_000;
/** Leaves room for the notes that are added at the end. */
export const LONGEST_BODY = 10_500;
const LONGEST_LINE = 400;

/** The first version that is short enough; the last is cut if it must be. */
export function firstThatFits(versions: (() => string)[], room = LONGEST_BODY): string {
	let text = "";
	for (const version of versions) {
		text = version();
		if (text.length <= room) return text;
	}
	return cut(text, room);
}

export function cut(text: string, room: number): string {
	if (text.length <= room) return text;
	const end = text.lastIndexOf("\n", room - 40);
	const kept = text.slice(0, end > room / 2 ? end : room - 40);
	return `${kept}\n… ${count(text.slice(kept.length + 1).split("\n").length, "more line")}`;
}

export function numberedLines({ lines }: Pick<Source, "lines">, first: number, last: number): string {
	const shown: string[] = [];
	for (let line = Math.max(1, first); line <= Math.min(last, lines.count); line++) {
		const text = lines.textOf(line);
		shown.push(`${line}: ${text.length > LONGEST_LINE ? `${text.slice(0, LONGEST_LINE)}…` : text}`);
	}
	return shown.join("\n");
}

/** A line of code, cut to the part around an offset if it is long. */
export function excerpt({ lines, text }: Pick<Source, "lines" | "text">, offset: number, width = 140): string {
	const line = lines.lineAt(offset);
	const start = lines.startOf(line);
	const end = lines.endOf(line);
	if (end - start <= width + 40) return text.slice(start, end).trim();
	const from = Math.max(start, offset - (width >> 1));
	const to = Math.min(end, from + width);
	return `${from > start ? "…" : ""}${text.slice(from, to).trim()}${to < end ? "…" : ""}`;
}

export function checkCount(name: string, value: number | undefined, least: number): void {
	if (value === undefined || (Number.isInteger(value) && value >= least)) return;
	throw new Refusal(`\`${name}\` is out of range: ${value}. Give a whole number, ${least} or more.`);
}

export function describeAge(time: number): string {
	const seconds = Math.max(0, Math.round((Date.now() - time) / 1000));
	if (seconds < 90) return `${count(seconds, "second")} ago`;
	if (seconds < 90 * 60) return `${count(Math.round(seconds / 60), "minute")} ago`;
	if (seconds < 36 * 3600) return `${count(Math.round(seconds / 3600), "hour")} ago`;
	return `${count(Math.round(seconds / 86_400), "day")} ago`;
}
