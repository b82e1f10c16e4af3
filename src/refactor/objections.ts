// Refusals that a later step may answer. Among steps they wait, and are judged again on the final draft.

import { holds } from "../../text/spans.ts";
import type { Draft } from "../changes/draft.ts";
import { classify, type Hit, hitsIn } from "../code/hits.ts";
import { serverFor } from "../code/server-start.ts";
import { keyOf, lineOf, type Place, textOf } from "../code/source.ts";
import type { View } from "../code/view.ts";

/** What happened from the step that was objected to until the end. */
export interface Sequel {
	step: Draft;
	/** All the steps after it. */
	later: Draft;
	/** An empty draft on their result, for what the step could not yet do. */
	tidying: Draft;
}

/** Throws the refusal if it still holds. */
export type Objection = (sequel: Sequel) => Promise<void>;

const waiting = new WeakMap<View, Objection[]>();

/** Plans a step that others follow, and gathers the objections to it. */
export async function withObjections<Result>(view: View, plan: () => Promise<Result>) {
	const outer = waiting.get(view);
	const objections: Objection[] = [];
	waiting.set(view, objections);
	try {
		return { result: await plan(), objections };
	} finally {
		if (outer) waiting.set(view, outer);
		else waiting.delete(view);
	}
}

export const isFollowedByStep = (view: View): boolean => waiting.has(view);

/** False if no step follows, in which case the caller has to refuse at once. */
export function postpone(view: View, objection: Objection): boolean {
	const objections = waiting.get(view);
	objections?.push(objection);
	return objections !== undefined;
}

/**
 * Of the uses of a declaration that the step removed, those that the later steps neither removed nor gave a new meaning.
 * A use that only fell to an outer declaration of the same name has no new meaning.
 */
export async function danglingUses({ step, later }: Sequel, uses: readonly Place[]): Promise<Place[]> {
	const orphaned = uses.flatMap((use) => placeAfter(step, use) ?? []);
	const kept = orphaned.flatMap((use) => placeAfter(later, use) ?? []);
	const suspects = new Map([...kept, ...(await rewrittenUses(later, orphaned))].map((use) => [keyOf(use), use]));
	if (suspects.size === 0) return [];

	const fallbacks: Place[] = [];
	for (const use of orphaned) fallbacks.push(...(await declarationsOf(later.base, use)));
	const followed = new Set(fallbacks.flatMap((place) => placeAfter(later, place) ?? []).map(keyOf));
	// A declaration that has moved is known by its line.
	const lines = new Set(fallbacks.map(lineTextOf));
	const isFallback = (place: Place) => followed.has(keyOf(place)) || lines.has(lineTextOf(place));

	const dangling: Place[] = [];
	for (const use of suspects.values()) {
		const declarations = await declarationsOf(later.view, use);
		const meanings = declarations.filter((place) => !suspects.has(keyOf(place)));
		if (meanings.every(isFallback)) dangling.push(use);
	}
	return dangling;
}

const lineTextOf = (place: Place) => place.source.lines.textOf(lineOf(place)).trim();

/** Undefined if the place is gone. A word that is only renamed is still there. */
function placeAfter(draft: Draft, place: Place): Place | undefined {
	const { start, end } = place;
	const splices = draft.changeOf(place.source.path)?.splices ?? [];
	const renaming = splices.find((splice) => splice.start === start && splice.end === end);
	if (renaming && /^[\p{ID_Start}_$][\p{ID_Continue}$]*$/u.test(renaming.text))
		return draft.follow(place, renaming.text.length);
	return draft.isEdited(place) ? undefined : draft.follow(place, end - start);
}

/** The words in the draft's new text that may be one of the uses, moved or written again. */
async function rewrittenUses(draft: Draft, uses: readonly Place[]): Promise<Hit[]> {
	const roles = new Set((await classify(draft.base, uses)).map(({ role }) => role));
	const isAlike = (hit: Hit) => hit.role === "plain" || hit.isShorthand || (roles.has(hit.role) && hit.role !== "key");
	const found: Hit[] = [];
	for (const { after, splices, map } of draft.edits) {
		const written = splices.map(({ end, text }) => ({ start: map(end) - text.length, end: map(end) }));
		for (const name of new Set(uses.map(textOf))) {
			const hits = await hitsIn(draft.view, [after], name);
			found.push(...hits.filter((hit) => isAlike(hit) && !hit.binding && written.some((span) => holds(span, hit))));
		}
	}
	return found;
}

/** An import that leads nowhere is all that some servers give for a name, and it declares nothing. */
async function declarationsOf(view: View, use: Place): Promise<Place[]> {
	const link = await serverFor(view, use.source);
	const { places = [] } = (await link?.definitions(use)) ?? {};
	return (await classify(view, places)).filter(({ role }) => role !== "import");
}
