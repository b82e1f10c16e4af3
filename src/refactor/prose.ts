import { isInDirective, opensTypeComment } from "../../fallback/heuristics/directives.ts";
import { countBefore } from "../../text/spans.ts";
import type { Draft } from "../changes/draft.ts";
import type { Leftover, Mark } from "../changes/marks.ts";
import { comparePlaces, type Place, type Source, textOf } from "../code/source.ts";
import { editsOf, type Replacement } from "./server-edits.ts";

const ORDINARY_WORD = /^\p{L}\p{Ll}*$/u;
const CODE_BEFORE = /(\w[.#]|@(link\w*|see|param)\s+(\{[^}]*\}\s*)?|:(param|type)\s+|<code>|^\s*(>>>|\.\.\.) .*)$/;

const fences = new WeakMap<Source, { start: number }[]>();

export function isMarkedAsCode({ source, start, end }: Place): boolean {
	const { text, lines } = source;
	const before = text.slice(Math.max(start - 400, lines.startOf(lines.lineAt(start))), start);
	const marks = fences.get(source) ?? [...text.matchAll(/^[ \t*]*(```|~~~)/gm)].map(({ index }) => ({ start: index }));
	fences.set(source, marks);
	const isFenced = countBefore(marks, start) % 2 === 1;
	const isInBackticks = (before.match(/`+/g)?.length ?? 0) % 2 === 1;
	return isFenced || isInBackticks || text[end] === "(" || CODE_BEFORE.test(before) || opensTypeComment(before);
}

/** No tool's word has an underscore, so such a name is the project's own, as in the reason after a `# noqa`. */
export const isToolsWord = (place: Place): boolean =>
	!textOf(place).includes("_") && isInDirective(place.source.text, place);

/** A name that is also an ordinary word is certain only where it is marked as code. */
function isCertain(place: Place): boolean {
	const { source, start, end } = place;
	const name = textOf(place);
	// A sign such as `$` is punctuation in code too, as in a shell's prompt, so it has to be quoted alone.
	if (!/[\p{L}\p{N}]/u.test(name)) return source.text[start - 1] === "`" && source.text[end] === "`";
	return !ORDINARY_WORD.test(name) || isMarkedAsCode(place);
}

/** The place is in the draft's base. */
export function markAt(draft: Draft, place: Place, leftover?: Leftover): Mark {
	return { path: draft.pathAfter(place.source.path), start: draft.follow(place, 0).start, leftover };
}

/** The places are in the draft's base. */
export function listProse(draft: Draft, heading: string, places: readonly Place[], advice?: string): void {
	const likeliestFirst = places.toSorted((a, b) => Number(isCertain(b)) - Number(isCertain(a)) || comparePlaces(a, b));
	draft.mark(likeliestFirst.map((place) => markAt(draft, place, { heading, advice })));
}

/** Returns how many were rewritten. */
export function settleProse(draft: Draft, old: string, all: readonly Replacement[], rewrites = false): number {
	const open = all.filter((place) => !draft.isEdited(place) && !isToolsWord(place));
	const chosen = new Set(rewrites ? open.filter(isCertain) : []);
	draft.editBase(editsOf([...chosen]));
	draft.mark([...chosen].map((place) => markAt(draft, place)));
	const left = open.filter((place) => !chosen.has(place));
	const advice = left.some(isCertain) ? "`mentions: true` would rewrite them." : undefined;
	listProse(draft, `Comments and docs keep the old ${old}`, left, advice);
	return chosen.size;
}

export const NO_MENTIONS = "`mentions` does not apply here: comments and docs are unchanged.";
