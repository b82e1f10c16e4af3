// The parameters of a signature before and after its change, whatever the language.
import type { ObjectLiteral, Written } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import type { BundleRules, Member } from "./bundles/rules.ts";

export const textIn = ({ text }: { text: string }, span: Span | undefined): string =>
	span ? text.slice(span.start, span.end) : "";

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

/** An old parameter that a new one holds. */
export interface Field extends Member {
	slot: Slot;
	/** The body gives it its old default, so a call need not. */
	defaultsInBody: boolean;
}

export interface Bundle {
	rules: BundleRules;
	type: string;
	fields: Field[];
	/** The keys in the order in which an object has to be given them, if there is one. */
	order: string[] | undefined;
	/** The name that the type needs in a file, and the entry of `imports` that gives it to all but its own `home`. */
	imported: { name: string; request: string; home?: string } | undefined;
}

export interface NewSlot extends Slot {
	bundle?: Bundle | undefined;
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
