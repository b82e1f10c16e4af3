// Comments and docs that have an old name or path: listed, or rewritten where the caller asks for that.
import { listedInline } from "../../text/lists.ts";
import { countBefore } from "../../text/spans.ts";
import type { Draft } from "../changes/draft.ts";
import { comparePlaces, lineOf, type Place, type Source, textOf } from "../code/source.ts";
import { editsOf, type Replacement } from "./server-edits.ts";

const MOST_LISTED = 12;
const ORDINARY_WORD = /^\p{L}\p{Ll}*$/u;
const CODE_BEFORE = /(\w[.#]|@(link\w*|see|param)\s+(\{[^}]*\}\s*)?|:(param|type)\s+|<code>|^\s*(>>>|\.\.\.) .*)$/;

const fences = new WeakMap<Source, { start: number }[]>();

export function isMarkedAsCode({ source, start, end }: Place): boolean {
	const { text, lines } = source;
	const before = text.slice(Math.max(start - 400, lines.startOf(lines.lineAt(start))), start);
	const marks = fences.get(source) ?? [...text.matchAll(/^[ \t*]*(```|~~~)/gm)].map(({ index }) => ({ start: index }));
	fences.set(source, marks);
	const isFenced = countBefore(marks, start) % 2 === 1;
	return isFenced || text[end] === "(" || CODE_BEFORE.test(before) || (before.match(/`+/g)?.length ?? 0) % 2 === 1;
}

/** A name that is also an ordinary word is certain only where it is marked as code. */
const isCertain = (place: Place) => !ORDINARY_WORD.test(textOf(place)) || isMarkedAsCode(place);

/** The places are in the draft's base. */
export function listProse(draft: Draft, what: string, places: readonly Place[], advice = ""): void {
	const { base: view } = draft;
	const rows = places
		.toSorted((a, b) => Number(isCertain(b)) - Number(isCertain(a)) || comparePlaces(a, b))
		.map((place) => draft.followLine({ path: place.source.path, line: lineOf(place) }))
		.map(({ path, line }) => `${view.display(path)}:${line}`);
	if (rows.length > 0) view.call.notes.add(`${what}: ${listedInline([...new Set(rows)], MOST_LISTED)}.${advice}`);
}

/** Returns how many were rewritten. */
export function settleProse(draft: Draft, old: string, all: readonly Replacement[], rewrites = false): number {
	const open = all.filter((place) => !draft.isEdited(place));
	const chosen = new Set(rewrites ? open.filter(isCertain) : []);
	draft.editBase(editsOf([...chosen]));
	const left = open.filter((place) => !chosen.has(place));
	const advice = left.some(isCertain) ? " `mentions: true` would rewrite them." : "";
	listProse(draft, `Comments and docs keep the old ${old}`, left, advice);
	return chosen.size;
}

export const NO_MENTIONS = "`mentions` does not apply here: comments and docs are unchanged.";
