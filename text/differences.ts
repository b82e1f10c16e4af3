// The splices that turn one text into another.
import { diffArrays } from "diff";
import type { Splice } from "./splices.ts";

const TIMEOUT_MS = 500;

const linesOf = (text: string) => text.match(/[^\n]*\n|[^\n]+/g) ?? [];
const withoutReturn = (line: string) => line.replace(/\r\n$/, "\n");

/** Lines that differ only in their break count as the same. `offset` is added to each place. */
export function differences(old: string, fresh: string, offset = 0): Splice[] {
	const before = linesOf(old);
	const after = linesOf(fresh);
	const parts = diffArrays(before.map(withoutReturn), after.map(withoutReturn), { timeout: TIMEOUT_MS });
	if (!parts) return [trimmed({ start: offset, end: offset + old.length, text: fresh }, old)];
	const splices: Splice[] = [];
	let start = offset;
	let read = 0;
	let written = 0;
	for (const { added, removed, count } of parts) {
		const taken = added ? "" : before.slice(read, read + count).join("");
		const text = added ? after.slice(written, written + count).join("") : "";
		const last = splices.at(-1);
		if (added && last?.end === start) last.text += text;
		else if (added || removed) splices.push({ start, end: start + taken.length, text });
		start += taken.length;
		read += added ? 0 : count;
		written += removed ? 0 : count;
	}
	return splices.map((splice) => trimmed(splice, old.slice(splice.start - offset, splice.end - offset)));
}

/** Without the whole words that its old and its new text begin or end with. */
function trimmed({ start, end, text }: Splice, old: string): Splice {
	const [olds = [], news = []] = [old, text].map((each) => each.match(/[\p{ID_Continue}$]+|\r\n|./gsu) ?? []);
	const most = Math.min(olds.length, news.length);
	let head = 0;
	let tail = 0;
	while (head < most && olds[head] === news[head]) head++;
	while (tail < most - head && olds.at(-1 - tail) === news.at(-1 - tail)) tail++;
	const front = olds.slice(0, head).join("").length;
	const back = olds.slice(olds.length - tail).join("").length;
	return { start: start + front, end: end - back, text: text.slice(front, text.length - back) };
}
