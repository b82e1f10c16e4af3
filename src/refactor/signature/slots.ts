// The parameters of a signature before and after its change, whatever the language.
import type { Parameter } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";

/** A parameter with the text that its spans count in. */
export type Written = Parameter & { text: string };

/** A parameter as calls see it. */
export interface Slot extends Written {
	/** Its name; empty for a pattern. */
	label: string;
	byPosition: boolean;
	byName: boolean;
}

export interface Reference extends Span {
	name: string;
}

export interface NewSlot extends Slot {
	was?: Slot | undefined;
	value?: string | undefined;
	/** Each `$name` in the code of `value`. One inside a string or a comment is text. */
	references: Reference[];
	/** Only its name was given, so its spans are those of the old one. */
	isKept?: boolean;
}

export interface ParameterChange {
	old: Slot[];
	fresh: NewSlot[];
}
