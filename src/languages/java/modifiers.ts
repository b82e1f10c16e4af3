// Writes the modifiers that a move asks for, and says so.

import { listedInline } from "../../../text/lists.ts";
import type { Splice } from "../../../text/splices.ts";
import type { View } from "../../code/view.ts";
import { LEVELS, rank } from "./access.ts";
import { type Declaration, type JavaFile, labelOf } from "./files.ts";
import type { Access } from "./syntax/facts.ts";

/** Sets the access of a declaration, and adds or drops `static` and `final`. Other modifiers stay. */
export function modifierSplices(
	declaration: Declaration,
	access: Access,
	flags: Record<string, boolean> = {},
): Splice[] {
	const { modifiers, headStart, file } = declaration;
	const isAccess = (word: string) => LEVELS.includes(word as Access);
	const wanted = [...(access === "package" ? [] : [access]), ...Object.keys(flags).filter((word) => flags[word])];
	const spare = modifiers.filter(({ text }) => !wanted.includes(text) && (isAccess(text) || flags[text] === false));
	const missing = wanted.filter((word) => !modifiers.some(({ text }) => text === word));
	const afterAccess = modifiers.find(({ text }) => !isAccess(text))?.start ?? headStart;
	const additions = Map.groupBy(missing, (word) => (isAccess(word) ? (modifiers[0]?.start ?? headStart) : afterAccess));
	const starts = new Set([...spare.map(({ start }) => start), ...additions.keys()]);
	return [...starts].map((start) => {
		const end = spare.find((word) => word.start === start)?.end;
		const next = end === undefined ? start : file.source.text.length - file.source.text.slice(end).trimStart().length;
		return { start, end: next, text: (additions.get(start) ?? []).map((word) => `${word} `).join("") };
	});
}

/** For one file. The fields of one statement share their modifiers. */
export function accessSplices(file: JavaFile, levels: ReadonlyMap<Declaration, Access>): Splice[] {
	const own = [...levels].filter(([each]) => each.file === file).sort(([, a], [, b]) => rank(a) - rank(b));
	const byStatement = new Map(own.map(([each, level]) => [each.start, modifierSplices(each, level)]));
	return [...byStatement.values()].flat();
}

export function noteWidenings(view: View, levels: ReadonlyMap<Declaration, Access>, label = labelOf): void {
	for (const [level, some] of Map.groupBy(levels, ([, each]) => each)) {
		const names = [...new Set(some.map(([each]) => label(each)))];
		view.call.notes.add(`Made ${level === "package" ? "package-private" : level}: ${listedInline(names, 12)}.`);
	}
}
