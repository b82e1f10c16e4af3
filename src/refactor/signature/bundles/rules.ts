// What a language adds to a new parameter that holds old ones.

import type { Written } from "../../../../fallback/calls.ts";
import type { Hit } from "../../../code/hits.ts";
import type { Source } from "../../../code/source.ts";
import type { CodeSymbol } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";

/** What is known of the new parameter's type. */
export interface Holder {
	source: Source;
	parameter: Written;
	/** As the parameter writes it; empty if it has none. */
	type: string;
	/** Absent unless the project declares it. */
	symbol: CodeSymbol | undefined;
	/** The names of the old parameters that it is to hold. */
	names: string[];
}

export interface Member {
	key: string;
	/** An object cannot be made without it. */
	isRequired?: boolean;
	/** The code of what it holds if it is left out. */
	default?: string | undefined;
}

export interface Local {
	name: string;
	key: string;
	isAssigned: boolean;
	default?: string | undefined;
}

export interface BundleRules {
	/** The name in a type under which it is declared, with its qualifiers. Undefined if it has no single one. */
	nameOf(type: string): string | undefined;
	/** The member for each of the names. Without this, each is called as its parameter, and is required. */
	membersOf?(view: View, holder: Holder): Promise<Member[]>;
	/** An expression that makes an object. Undefined if that cannot be written for this type. */
	make(type: string, entries: readonly { key: string; text: string }[]): string | undefined;
	/** `make` names no keys, so its entries have to be in this order. */
	orderOf?(view: View, holder: Holder): Promise<string[]>;
	/** Without it, `owner.key`. */
	read?(owner: string, key: string): string;
	/** The statements that copy members into local variables. */
	locals(owner: string, locals: readonly Local[]): string[];
	/** Such a statement can give a default to a member that is left out. */
	hasLocalDefaults?: boolean;
	/** Running code can look a local up by its name, as `eval` does. */
	canReadScope?: boolean;
	/** Whether a parameter is declared to be assigned. */
	isMutable?(parameter: Written): boolean;
	/** Whether a test of it would no longer hold inside a closure once it is a member. */
	isNarrowed?(parameter: Written): boolean;
	/** Whether only a plain name can stand where this use does. */
	needsPlainName?(use: Hit): boolean;
	/** What stands before and after an expression to make it the result of a block. Absent if each body is a block. */
	returning?: [before: string, after: string];
	/** Where types are reached through their package, and never imported: the type in a call with this qualifier. */
	qualified?(type: string, qualifier: string): string;
}
