// A placeholder for one item also matches a spread, which stands for any number of them.
//     `f($A)` → `g($A)` is right for f(...xs),   and `g($A, 1)` or `$A.x` is not
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import { extentsIn } from "../../code/shapes.ts";
import { type Source, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Fragment, Rule } from "./replacement.ts";

/** For each place of a placeholder: the list that it is an item of, and how deep among brackets that is. */
function listsHolding({ tokens }: Fragment, name: string): string[] {
	return tokens.flatMap(({ hole }, index) => {
		if (hole?.name !== name) return [];
		const openers = tokens.slice(0, index).filter(({ closer = -1 }) => closer > index);
		const opener = openers.at(-1);
		const list = opener ? tokens.slice(tokens.indexOf(opener), opener.closer) : tokens;
		const code = list.filter(({ isComment }) => !isComment).map(({ text }) => text);
		return [openers.length, ...code].join(" ");
	});
}

/** The captures of the matches that are spreads, by where they start. */
export async function spreadsIn(view: View, source: Source, shapes: readonly Shape[]): Promise<Set<number>> {
	const captures = shapes.flatMap(({ captures }) => Object.values(captures));
	const extents = await extentsIn(view, source, captures);
	return new Set(captures.filter((_, index) => extents?.[index]?.isSpread).map(({ start }) => start));
}

/** A spread means the same only in a list that the replacement leaves as it is. */
export function whySpreadIsMisused(
	source: Source,
	captures: Shape["captures"],
	{ pattern, template }: Rule,
	spreads: ReadonlySet<number>,
): string | undefined {
	for (const { hole } of pattern.tokens) {
		const capture = hole && !hole.isList && captures[hole.name];
		if (!hole || !capture || !spreads.has(capture.start)) continue;
		if (listsHolding(pattern, hole.name).join() === listsHolding(template, hole.name).join()) continue;
		const code = textOf({ source, ...capture }).slice(0, 80);
		return `\`${code}\` stands for any number of items, and the replacement takes $${hole.name} for one`;
	}
	return undefined;
}
