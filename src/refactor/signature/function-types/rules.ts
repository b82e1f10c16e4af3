// What a language adds to the change of a function type. No server tells where the values of a type go.
import type { Gap } from "../../../code/gaps.ts";
import type { Place } from "../../../code/source.ts";
import type { CodeSymbol } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";

// `At` is a place, or what stands for one where the parser's process answers.

export interface FunctionType<At = Place> {
	name: string;
	/** Where its signature is read. Undefined if it belongs to a library. */
	declaration: At | undefined;
	/** The most arguments that it takes. Undefined if there is no most. */
	arity: number | undefined;
	/** Where the signature of the named function is read, if a function was named and not the type. */
	named: At | undefined;
	/** It is written out at the named function, so no other declaration can refer to it but through that function. */
	isAnonymous: boolean;
	/** The project takes an unused parameter for an error, unless its name begins with `_`. */
	marksUnused: boolean;
}

/** A function that changes with the type. */
export interface Implementation<At = Place> {
	/** Where its signature is read. */
	at: At;
	name: At | undefined;
	/** It is written where the type is expected, and its parameters get their types from that. */
	isContextual: boolean;
}

/** A place where a value of the type becomes one of another type (`out`), or the reverse (`in`). */
export interface Crossing<At = Place> {
	at: At;
	direction: "in" | "out";
	/** The most arguments that the other type takes. Undefined if there is no most, or it is not known. */
	arity: number | undefined;
	/** The value is a name, and is itself the function that crosses. */
	isName?: boolean;
	/** The name always means the same function, so a wrapper can take its place, with this code around it. */
	wrapping?: { before: string; after: string };
}

export interface FunctionFlows<At = Place> {
	implementations: Implementation<At>[];
	/** The expressions that are called, directly or through one of the language's `invokers`. */
	callees: At[];
	crossings: Crossing<At>[];
	/** Some code may tell one value of the type from another, and so a function from its wrapper. */
	comparesValues: boolean;
}

export interface FunctionTypeRules {
	/** The function type that the symbol is, or that it is declared with. */
	typeOf(view: View, symbol: CodeSymbol): Promise<FunctionType | undefined>;
	/** A function that takes at most `keptCount` arguments fits the new type as it is. The gaps are the files not read. */
	flowsOf(view: View, declaration: Place, keptCount: number): Promise<FunctionFlows & { gaps: Gap[] }>;
}
