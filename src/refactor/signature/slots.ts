// The parameters of a signature before and after its change, whatever the language.
import type { ObjectLiteral, Parameter } from "../../../fallback/calls.ts";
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

/** The objects in the code of a `value`, and what the parameter that takes it says of their keys. */
export interface ObjectValue {
	literals: ObjectLiteral[];
	required: ReadonlySet<string>;
	/** The code of each default, by its key. */
	defaults: ReadonlyMap<string, string>;
}

export interface NewSlot extends Slot {
	was?: Slot | undefined;
	value?: string | undefined;
	/** Each `$name` in the code of `value`. One inside a string or a comment is text. */
	references: Reference[];
	objects?: ObjectValue | undefined;
	/** Only its name was given, so its spans are those of the old one. */
	isKept?: boolean;
}

export interface ParameterChange {
	old: Slot[];
	fresh: NewSlot[];
}
