// Whether a file can name another, told without parsing it: a specifier is whatever stands between two quotes.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { namesOutputOf } from "./outputs.ts";
import { resolveAll } from "./resolve.ts";

const QUOTES = ['"', "'", "`"];
const LONGEST_SPECIFIER = 1000;

/** The text between the nearest quotes of each kind around each clue. A clue may end in its quote. */
function quotedAround(text: string, clues: readonly string[]): string[] {
	const found = new Set<string>();
	for (const clue of clues) {
		for (let at = text.indexOf(clue); at >= 0; at = text.indexOf(clue, at + 1)) {
			const before = text.slice(Math.max(0, at - LONGEST_SPECIFIER), at);
			const after = text.slice(at, at + LONGEST_SPECIFIER);
			for (const quote of QUOTES.filter((each) => before.includes(each) && after.includes(each)))
				found.add(before.slice(before.lastIndexOf(quote) + 1) + after.slice(0, after.indexOf(quote)));
		}
	}
	return [...found].filter((each) => !each.includes("\n"));
}

export async function mayName(view: View, source: Source, clues: readonly string[], paths: readonly string[]) {
	const specifiers = quotedAround(source.text, clues);
	const goals = await resolveAll(view, source.path, specifiers);
	return specifiers.some((specifier, index) => {
		const goal = goals[index];
		const user = { source, resolved: new Map(goal ? [[specifier, goal]] : []) };
		return paths.some((path) => path === goal || namesOutputOf(view, user, specifier, path));
	});
}
