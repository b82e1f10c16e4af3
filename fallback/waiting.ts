// What it takes to make a file's functions async and to await its calls, in terms that fit every language with both.
import type { Span } from "../text/lines.ts";
import type { Splice } from "../text/splices.ts";

/** A function, or a signature with no body. */
export interface FunctionHead extends Span {
	/** What its callers call it. Absent from a function that is only an expression. */
	name?: Span | undefined;
	body?: Span | undefined;
	isAsync: boolean;
	/** They make it async, and give it the result type that goes with that. */
	splices: Splice[];
	/** Why it cannot be async. Completes a sentence that begins with "it". */
	obstacle?: string | undefined;
	/** The object literal that it is a member of: one that is given a name, or one that is handed on at once. */
	object?: "named" | "handed on" | undefined;
	/** Where the call ends that runs it on the spot. */
	callEnd?: number | undefined;
	parameterCount: number;
}

export interface CallHead extends Span {
	/** What becomes of its value. One that is `kept` is returned, stored or passed on, and so may be awaited elsewhere. */
	fate: "awaited" | "dropped" | "kept" | "used";
	/** What is written before it to await it, and after it. */
	before: string;
	after: Splice[];
	/** With a parenthesis before it, it would continue the statement above. */
	needsSemicolon?: boolean;
	/** Why it cannot be awaited where it stands. Completes a sentence that begins with "it". */
	obstacle?: string | undefined;
	/** The names that lead to what is called, through any calls on the way: `it.each(rows)(…)` has `it` and `each`. */
	callee: string[];
	/** The last of them, where a method is called. */
	member?: Span | undefined;
	arguments: Span[];
}

export interface WaitingFacts {
	functions: FunctionHead[];
	calls: CallHead[];
}

export const insertion = (at: number, text: string): Splice => ({ start: at, end: at, text });
