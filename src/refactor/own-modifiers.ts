// A replaced function keeps the file's `export`, modifiers, decorators and attributes.

import type { Part } from "../../fallback/declarations.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { layoutOf } from "./layout/layout.ts";
import type { NewCode } from "./new-code.ts";

const squeezed = (text: string) => text.replace(/\s+/g, " ").trim();

/** The new parts, each under the modifiers of the old part that it stands for, up to the end of the last. */
export function underOwnModifiers(
	view: View,
	source: Source,
	old: readonly Part[],
	fresh: NewCode,
	parts: readonly Part[],
): string {
	const { hasClauses, modifyingKeyword, partDecorator } = layoutOf(view, source);
	const isReshaped = old.length !== parts.length;
	// Where there are no clauses, the last part is the implementation.
	const counterpartOf = (index: number) => {
		if (!isReshaped) return old[index] as Part;
		return (index === parts.length - 1 && !hasClauses ? old.at(-1) : old[0]) as Part;
	};
	const kept = (own: string, given: string) => {
		if (given !== "" && squeezed(given) !== squeezed(own)) {
			const what = own === "" ? "The file has no modifiers there" : `Kept the file's \`${squeezed(own)}\``;
			view.call.notes.add(`${what}; dropped \`${squeezed(given)}\` from \`content\`. replace_in_symbol changes those.`);
		}
		return own;
	};
	const keywordOf = (head: string) => modifyingKeyword?.exec(head)?.[0];

	const pieces = parts.map((part, index) => {
		const counterpart = counterpartOf(index);
		const headStart = Math.max(part.headStart, fresh.span.start);
		const given = fresh.source.text.slice(Math.max(part.start, fresh.span.start), headStart);
		const isNewPart = isReshaped && (hasClauses ? index > 0 : partDecorator?.test(given));
		const prefix = isNewPart ? given : kept(source.text.slice(counterpart.start, counterpart.headStart), given);
		const rest = fresh.source.text.slice(headStart, parts[index + 1]?.start ?? Math.min(part.end, fresh.span.end));
		const ownKeyword = keywordOf(source.text.slice(counterpart.headStart, counterpart.end));
		const givenKeyword = keywordOf(rest);
		if (!ownKeyword || !givenKeyword) return prefix + rest;
		return prefix + kept(ownKeyword, givenKeyword) + rest.slice(givenKeyword.length);
	});
	return pieces.join("");
}
