// The move of declarations, for every language.
//
//     before    a.ts: import { RATE } from "./rates.js";              c.ts: import { tax } from "./a.js";
//                     export const tax = (net) => net * RATE;
//
//     after     b.ts: import { RATE } from "./rates.js";              c.ts: import { tax } from "./b.js";
//                     export const tax = (net) => net * RATE;         a.ts: has neither the code nor the import
//
// The language selects what goes, and answers the questions of a `Way`. The order of the steps, and all that is done to
// the text of the moved code, is here.

import { Draft, type FileEdit } from "../../changes/draft.ts";
import type { Plan } from "../../changes/plan.ts";
import { distinctGaps, type Gap } from "../../code/gaps.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Slot } from "../layout/placement.ts";
import { Meanings, type NameRules } from "../meanings/meanings.ts";
import { cutPieces, editAround, followGap, type Pasted, type Piece, paste } from "./cut-and-paste.ts";
import type { Moved } from "./request.ts";

/** A language's description of one move: the code that goes, and its own part in each step of `attemptWay`. */
export interface Way<Meaning = unknown> {
	/** Edits that come before the move. The places below are in the text that they leave. */
	earlier?: Draft;
	/** The code that goes, in the order that it is to have. */
	pieces: Piece[];
	/** The names of the declarations that go without having been asked for. */
	along: string[];
	/** What the names mean and how they are spelt. Without it, `preparations` has all the edits to names and imports. */
	names?: NameRules<Place, Meaning>;
	/** The module that the code goes into, where a file can hold several: one of `NameRules.units`. */
	unit?: string;
	/** The edits that are worked out on the old text, such as those to modifiers. They may lie inside the pieces. */
	preparations?: FileEdit[];
	/** The text that the target starts with, if it is new or blank. */
	heading?: string | undefined;
	/** Text that is pasted right above the code, and is no part of it. */
	lead?: string;
	/** Where the code goes in the target, once it has been cut. */
	slot(draft: Draft): Promise<Slot>;
	/** Adds what the code needs at its new place before names can be resolved there, such as a module's declaration. */
	settle?(draft: Draft): Promise<void>;
	/** Refuses a result that the language forbids, and that no compiler's check would explain. */
	verify?(draft: Draft): Promise<void>;
	/** Updates the strings and docs that name the old place, and tells what is left. Only the chosen way is asked. */
	finish(outcome: Outcome<Meaning>): Promise<Findings>;
}

/** The result of carrying out a way on a draft. */
export interface Outcome<Meaning = unknown> {
	way: Way<Meaning>;
	draft: Draft;
	pasted: Pasted;
	/** What the references in the moved code meant. */
	movedMeanings: Meaning[];
	/** Where a gap in the old text is in the result. One in the moved code goes along with it. */
	follow(gap: Gap): Gap;
}

/** What the language has to report about the way that was chosen. */
export interface Findings extends Pick<Plan, "backEnd" | "keepsTypes"> {
	/** Places in the old text, unless `isAfter`. */
	gaps: Gap[];
	isAfter?: boolean;
	/** There may be uses that no gap shows. */
	isUnconfirmed?: boolean;
}

/** Carries out a way on a fresh draft. Nothing is written, so a language may try several. */
export type Attempt = (way: Way) => Promise<Outcome>;

/** Where the plainest way may not work, a language tries one after another, and returns the first that does. */
export type WaySearch = (attempt: Attempt) => Promise<Outcome>;

/** What a language makes of a request. */
export type Selection = Way | WaySearch;

/** `to` is the path of the target. */
export async function moveSelection(view: View, selection: Selection, to: string): Promise<Moved> {
	const attempt: Attempt = (way) => attemptWay(view, way, to);
	const outcome = await (typeof selection === "function" ? selection(attempt) : attempt(selection));
	const { gaps, isAfter, isUnconfirmed, ...findings } = await outcome.way.finish(outcome);
	return {
		...findings,
		along: outcome.way.along,
		draft: outcome.draft,
		reach: { complete: gaps.length === 0 && !isUnconfirmed, gaps: distinctGaps(gaps), isAfter },
		newErrors: "refuse",
	};
}

async function attemptWay(view: View, way: Way, to: string): Promise<Outcome> {
	view.signal?.throwIfAborted();
	const draft = way.earlier?.fork() ?? new Draft(view);
	const places = way.pieces.flatMap(({ source, blocks }) => blocks.map((block) => ({ ...block, source })));

	// Record what each name means.
	const meanings = way.names && (await Meanings.record(draft.view, way.names));

	// Cut and paste.
	const pieces = editAround(draft, way.pieces, way.preparations ?? []);
	if (way.heading !== undefined) draft.edit(to, [{ start: 0, end: draft.read(to).text.length, text: way.heading }]);
	const cuttings = cutPieces(draft, pieces);
	const pasted = await paste(draft, to, await way.slot(draft), cuttings, way.lead);
	const movedMeanings = (await meanings?.followPaste(draft.view, places, way.unit ?? to, pasted)) ?? [];
	await way.settle?.(draft);

	// Spell each name again and import it, and prune the imports.
	await meanings?.restore(draft);

	await way.verify?.(draft);
	return { way, draft, pasted, movedMeanings, follow: (gap) => followGap(draft, places, pasted, gap) };
}
