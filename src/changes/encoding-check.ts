// Refuses a draft that would write characters as bytes that mean something else.

import { firstForeignByte, firstUnencodable, isUndeclared } from "../../text/encoding.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { type Refusal, WriteRefusal } from "../refusal.ts";
import type { ChangedFile, Draft, EditedFile } from "./draft.ts";

const nonAsciiRuns = (text: string): string[] => text.match(/[^\0-\x7f]+/g) ?? [];
const writtenText = ({ splices }: ChangedFile) => splices.map(({ text }) => text).join(" ");

function removedText({ before, to, splices }: ChangedFile): string {
	const text = before?.text ?? "";
	return to === undefined ? text : splices.map(({ start, end }) => text.slice(start, end)).join(" ");
}

export function checkEncodings(draft: Draft): void {
	for (const file of draft.edits) refuseUnencodable(draft.base, file);
	refuseGuessedCharacters(draft);
}

function refuseUnencodable(view: View, file: EditedFile): void {
	const { path, encoding } = file.after;
	const character = firstUnencodable(writtenText(file), encoding);
	if (character === undefined) return;
	if (isUndeclared(encoding)) throw guessRefusal(view, file.before, `${describe(character)} cannot be written to it`);
	throw new WriteRefusal(
		`${view.display(path)} is text in ${encoding}, which cannot hold ${describe(character)}. Use an escape, or convert the file first.`,
	);
}

/**
 * Nobody knows which characters the bytes of a file with no declared encoding stand for. They may stay or move among such
 * files, where they are the same bytes again. No other character may go in, and none of theirs may go out.
 */
function refuseGuessedCharacters({ base, files, edits }: Draft): void {
	const undeclared = files.filter(({ before, to, splices }) => {
		return before && isUndeclared(before.encoding) && (to === undefined || splices.length > 0);
	});
	if (undeclared.length === 0) return;
	const removed = new Set(undeclared.flatMap((file) => nonAsciiRuns(removedText(file))));
	const origins = new Map(
		undeclared.flatMap(({ before }) => nonAsciiRuns(before?.text ?? "").map((run) => [run, before as Source])),
	);
	for (const file of edits) {
		const isGuessed = isUndeclared(file.after.encoding);
		const rewritten = new Set(nonAsciiRuns(removedText(file)));
		for (const run of nonAsciiRuns(writtenText(file))) {
			if (isGuessed && !removed.has(run))
				throw guessRefusal(base, file.before, `${describe(run)} cannot be written to it`);
			const origin = isGuessed || rewritten.has(run) ? undefined : origins.get(run);
			if (origin) throw guessRefusal(base, origin, `its text would change in ${base.display(file.after.path)}`);
		}
	}
}

function guessRefusal(view: View, source: Source, consequence: string): Refusal {
	const { offset, byte } = firstForeignByte(source.text);
	const place = `${view.display(source.path)}:${source.lines.lineAt(offset)}`;
	return new WriteRefusal(
		`${place} has the byte 0x${byte.toString(16).toUpperCase()}, which is not UTF-8, and the file declares no other encoding. So ${consequence}. Save the file as UTF-8 first.`,
	);
}

/** Of the first character. */
function describe([character = ""]: string): string {
	const code = character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0");
	return `${JSON.stringify(character)} (U+${code})`;
}
