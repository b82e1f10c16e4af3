// Strings that name the old place, as mocks and plugin settings do. They are reported and left alone.

import { stemOf } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import { wordOffsets } from "../../../text/words.ts";
import type { Module } from "../imports/module-system.ts";
import type { Move } from "./move.ts";

const MOST_LISTED = 8;

export function noteMentions(move: Move): void {
	const places = [move.target, ...move.others].flatMap((user) =>
		mentionsIn(move, user).map((at) => `${move.display(user)}:${user.source.lines.lineAt(at)}`),
	);
	const distinct = [...new Set(places)];
	if (distinct.length === 0) return;

	move.notes.add(`Check the strings that may name the old place: ${listedInline(distinct, MOST_LISTED)}.`);
}

function mentionsIn(move: Move, { source: { text } }: Module): number[] {
	const stem = stemOf(move.source.source.path);
	const names = [...move.exports.keys()].filter((name) => wordOffsets(text, name).length > 0);
	const { exportsEverything } = move.system;
	const strings = text.matchAll(exportsEverything ? /["']([\w.:]+)["']/g : /\.(?:mock|doMock)\(\s*["']([^"']+)["']/g);
	const namesOldPlace = (string: string) =>
		names.some((name) =>
			exportsEverything ? `.${string.replace(":", ".")}.`.includes(`.${stem}.${name}.`) : stemOf(string) === stem,
		);
	return [...strings].filter(([, string = ""]) => namesOldPlace(string)).map(({ index }) => index);
}
