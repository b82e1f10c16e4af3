// Which argument of a call sets which of the old parameters.
import type { Argument, Item } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import type { Change } from "./model.ts";
import type { NewSlot, Slot } from "./slots.ts";

export type Given = Argument & Item;

/** Why a call cannot be written with the same meaning. */
export class Unwritable extends Error {}

export interface CallText {
	/** What stands before the name of a function that is no member, such as its package. */
	qualifier?: string;
	textOf(span: Span): string;
	/** The old parameter that a keyword sets; an override may have another name for it. */
	slotNamed(keyword: string): Slot | undefined;
	/** What the keyword for a new parameter is in the declaration that had this one. */
	keywordFor(slot: NewSlot, old: string | undefined): string;
}

interface BoundArguments {
	given: Map<Slot, Given>;
	/** The positional arguments from the first spread on, or those past the last parameter. */
	tail: Given[];
	/** The parameters that the tail may set. */
	covered: Slot[];
	/** Keywords that no parameter is named by, and spreads of keywords. */
	others: Given[];
}

export interface BoundCall extends BoundArguments {
	change: Change;
	text: CallText;
	/** Whether a spread may set a parameter that has no argument of its own. */
	mayBeSet(slot: Slot): boolean;
}

export function bindCall(change: Change, all: readonly Given[], text: CallText): BoundCall {
	const bound = bind(change, all, text);
	const { given, covered } = bound;
	const mayBeSet = (slot: Slot) =>
		!given.has(slot) && (covered.includes(slot) || (spreadsKeywords(bound) && slot.byName));
	return { ...bound, change, text, mayBeSet };
}

export const spreadsKeywords = ({ others }: BoundArguments): boolean => others.some(({ kind }) => kind === "keywords");

function bind({ old }: Change, all: readonly Given[], call: CallText): BoundArguments {
	const open = old.filter(({ byPosition }) => byPosition);
	const binding: BoundArguments = { given: new Map(), tail: [], covered: open, others: [] };
	for (const argument of all) {
		const slot = argument.keyword && call.slotNamed(call.textOf(argument.keyword));
		if (slot) binding.given.set(slot, argument);
		else if (argument.keyword || argument.kind === "keywords") binding.others.push(argument);
		else if (argument.kind === "spread" || binding.tail.length > 0 || open.length === 0) binding.tail.push(argument);
		else binding.given.set(open.shift() as Slot, argument);
	}
	binding.covered = binding.tail.length > 0 ? open.filter((slot) => !binding.given.has(slot)) : [];
	return binding;
}
