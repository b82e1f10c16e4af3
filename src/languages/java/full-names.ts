// The full names of classes in strings, config and docs.

import { gapAt } from "../../code/gaps.ts";
import { hitsIn, mentionsOf, wordsIn } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { editsOf, type Replacement } from "../../refactor/server-edits.ts";
import { type Declaration, declarationAt } from "./files.ts";

/** One of the old names of `renamed` that stands whole around a word, with what it becomes. */
export function fullNameAround(
	{ source, start, end }: Place,
	renamed: ReadonlyMap<string, string>,
): Replacement | undefined {
	const { text } = source;
	const from = start - (/[\w.]*$/.exec(text.slice(Math.max(0, start - 300), start))?.[0].length ?? 0);
	const to = end + (/^[\w.]*/.exec(text.slice(end, end + 300))?.[0].length ?? 0);
	const words = text.slice(from, to).split(".");
	for (let length = words.length; length > 1; length--) {
		const name = words.slice(0, length).join(".");
		const fresh = renamed.get(name);
		if (fresh !== undefined && from + name.length >= end && words[length] !== "java")
			return { source, start: from, end: from + name.length, text: fresh };
	}
	return undefined;
}

function endsFullName(word: Place, fullName: string): boolean {
	const before = word.source.text.slice(Math.max(0, word.end - fullName.length - 1), word.end).replace(/[#$]/g, ".");
	return before === fullName || (before.endsWith(fullName) && !/^[\w.]/.test(before));
}

export async function declaredAs(word: Place, { view, home }: Search): Promise<Place[] | undefined> {
	const declaration = await declarationAt(view, home);
	return declaration?.file.package && endsFullName(word, declaration.fullName) ? [home] : undefined;
}

/** The class's own name wherever it stands in strings, config and docs. */
async function hitsInText(view: View, type: Declaration) {
	const { sources } = type.kind === "type" ? await mentionsOf(view, type.name.text) : { sources: [] };
	const hits = await hitsIn(
		view,
		sources.filter((source) => textKindOf(view, source) !== "record"),
		type.name.text,
	);
	const inText = hits.filter((hit) => textKindOf(view, hit.source) !== "code" || hit.role === "string");
	return { sources, inText };
}

/** Those of them that end its full name. */
export async function fullNamePlaces(view: View, type: Declaration): Promise<Place[]> {
	return (await hitsInText(view, type)).inText.filter((word) => endsFullName(word, type.fullName));
}

/** Where strings and config give a class's full name. A program finds a nested class under another name than its source has. */
export async function textMentions(view: View, type: Declaration, fullName: string, becomesNested: boolean) {
	const { sources, inText } = await hitsInText(view, type);
	const found = inText.flatMap((hit) => fullNameAround(hit, new Map([[type.fullName, fullName]])) ?? []);
	const binary = type.owner
		? sources
				.flatMap((source) => wordsIn(view, source, type.name.text))
				.filter(({ source, start }) => source.text.endsWith(`${type.owner?.name.text}$`, start))
		: [];
	const isSure = ({ source }: Place) => !becomesNested && !type.owner && source !== type.file.source;
	const doubtful = [...found.filter((place) => !isSure(place)), ...binary];
	return {
		edits: editsOf(found.filter(isSure)),
		gaps: doubtful.map((place) => gapAt(place, `this names the class that is now ${fullName}`)),
	};
}
