// A three-way merge by lines in which edits on neighbouring lines do not conflict.
import { decode, type Encoding, encode } from "../../../text/encoding.ts";
import { type Hunk, hunksBetween } from "./hunks.ts";

/** Lines of the current file, counted from 1. */
interface Overlap {
	line: number;
	endLine: number;
}

/** Makes the change from `base` to `wanted` in `current`. Undefined if the three cannot be read as the same kind of text. */
export function merge(base: Buffer, current: Buffer, wanted: Buffer): Buffer | Overlap[] | undefined {
	const encoding = sharedEncoding([base, current, wanted]);
	if (!encoding) return undefined;
	const read = (bytes: Buffer) => split(encoding === "latin1" ? bytes.toString("latin1") : (decode(bytes)?.text ?? ""));
	const old = read(base);
	const theirs = read(current);
	const ours = read(wanted);
	const theirHunks = hunksBetween(old.lines, theirs.lines);

	const pieces: string[] = [];
	const overlaps = new Map<number, Overlap>();
	// `shift` turns a line of the base into a line of the current file.
	let passed = 0;
	let shift = 0;
	let copied = 0;
	for (const hunk of hunksBetween(old.lines, ours.lines)) {
		let other = theirHunks[passed];
		for (; other && other.end <= hunk.start && !collide(hunk, other); other = theirHunks[++passed]) {
			shift += other.lines.length - (other.end - other.start);
		}
		if (other && collide(hunk, other)) {
			const line = other.start + shift + 1;
			if (!isSame(hunk, other)) overlaps.set(line, { line, endLine: line + Math.max(0, other.lines.length - 1) });
			continue;
		}
		pieces.push(theirs.lines.slice(copied, hunk.start + shift).join(""), hunk.lines.join(""));
		copied = hunk.end + shift;
	}
	if (overlaps.size > 0) return [...overlaps.values()];
	const text = pieces.join("") + theirs.lines.slice(copied).join("");
	const { isOpen } = theirs.isOpen === old.isOpen ? ours : theirs;
	return encode(isOpen ? text.replace(/(?:\r\n?|\n)$/, "") : text, encoding);
}

/** An edit can change the encoding that a file is read in. Latin-1 then stands for the raw bytes. */
function sharedEncoding(versions: Buffer[]): Encoding | undefined {
	const encodings = versions.map((bytes) => decode(bytes)?.encoding);
	if (new Set(encodings).size === 1) return encodings[0];
	return encodings.every((encoding) => encoding && !encoding.startsWith("utf16")) ? "latin1" : undefined;
}

/** A last line without a break is lent one, so that appending to the file does not count as changing that line. */
function split(text: string): { lines: string[]; isOpen: boolean } {
	const lines: string[] = text.match(/[^\r\n]*(?:\r\n?|\n)|[^\r\n]+/g) ?? [];
	const isOpen = text !== "" && !"\r\n".includes(text.slice(-1));
	if (isOpen) lines[lines.length - 1] += /\r\n?|\n/.exec(lines.at(-2) ?? "")?.[0] ?? "\n";
	return { lines, isOpen };
}

/** Two insertions at one place collide too: nothing says which comes first. */
function collide(a: Hunk, b: Hunk): boolean {
	return (a.start < b.end && b.start < a.end) || (a.start === b.start && a.end === b.end);
}

function isSame(a: Hunk, b: Hunk): boolean {
	return a.start === b.start && a.end === b.end && a.lines.join("") === b.lines.join("");
}
