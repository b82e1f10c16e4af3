// A server's edit, made safe to apply: only our own files, and only where the old text is what it should be.

import type { Position } from "vscode-languageserver-protocol";
import type { ServerEdit } from "../../servers/answers.ts";
import { remedies } from "../../system/remedies.ts";
import { withLineBreak } from "../../text/lines.ts";
import type { FileEdit } from "../changes/draft.ts";
import type { ServerLink } from "../code/server-link.ts";
import type { Place, Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { type Refusal, WriteRefusal } from "../refusal.ts";

export interface Replacement extends Place {
	text: string;
}

export function replacementsOf(view: View, link: ServerLink, { edits }: ServerEdit): Replacement[] {
	return [...edits].flatMap(([path, inFile]) => {
		const source = link.sourceAt(path);
		if (!source || !view.isOurs(source.path)) {
			const where = source ? "which is outside the workspace or in a dependency" : "which cannot be read";
			throw new WriteRefusal(`${link.profile.name} wants to edit ${view.display(path)}, ${where}.`);
		}
		return inFile.map(({ range, newText }) => {
			const { lines, text } = source;
			// Some servers put the end of the file on the last line, behind its break.
			const isEnd = ({ line, character }: Position) =>
				line < lines.count && lines.startOf(line + 1) + character === text.length;
			const offsetOf = (position: Position) => (isEnd(position) ? text.length : lines.offsetAt(position));
			const span = { start: offsetOf(range.start), end: offsetOf(range.end) };
			const { start, end } = lines.rangeOf(span);
			const isClamped =
				(!isEnd(range.start) && (start.line !== range.start.line || start.character !== range.start.character)) ||
				(!isEnd(range.end) && end.line !== range.end.line);
			if (isClamped || span.end < span.start) throw unexpectedText(view, link, source, range.start.line + 1);
			return { source, ...span, text: withLineBreak(newText, source.lines.breakOf(source.lines.lineAt(span.start))) };
		});
	});
}

export function unexpectedText(view: View, link: ServerLink, source: Source, line: number): Refusal {
	return new WriteRefusal(
		`${link.profile.name}'s edit does not fit the text at ${view.display(source.path)}:${line}. Try again; if it stays, restart the server (${remedies.restart}).`,
	);
}

export function editsOf(replacements: readonly Replacement[]): FileEdit[] {
	return [...Map.groupBy(replacements, ({ source }) => source)]
		.map(([source, inFile]) => ({ source, splices: inFile.map(({ start, end, text }) => ({ start, end, text })) }))
		.sort((a, b) => (a.source.path < b.source.path ? -1 : 1));
}
