// Parameter lists and calls as parsed values, in terms that fit every language that has them.
import type { Span } from "../text/lines.ts";

/** One entry between commas. */
export interface Item extends Span {
	/** Where the comments before it begin; `start` if there are none. */
	commentStart: number;
	/** The comment that ends its line, after its comma. */
	remark?: Span;
}

/** With its brackets, unless it `isBare`: the `x` of `x => x`, or the nothing after `new A`. */
export interface List<Entry> extends Span {
	items: (Entry & Item)[];
	isBare?: boolean;
	endsInComma?: boolean;
}

export interface Parameter extends Span {
	/** `rest` takes the other positions and `keywords` the other names. The markers are Python's `*` and `/`. */
	kind: "plain" | "receiver" | "rest" | "keywords" | "keyword marker" | "position marker";
	/** Absent from a pattern. */
	name?: Span;
	/** The variables that a pattern declares. */
	binds?: Span[];
	type?: Span;
	/** Its type stands after a later parameter: the `a` of `a, b int`. */
	sharesType?: boolean;
	default?: Expression;
	isOptional?: boolean;
	/** It also declares a member of its class. */
	isField?: boolean;
}

/** A parameter with the text that its spans count in. */
export type Written = Parameter & { text: string };

export interface Signature {
	parameters: List<Parameter>;
	/** The type alone. */
	returns?: Span;
	body?: Span;
	/** The last word of each. */
	decorators: string[];
}

export interface Expression extends Span {
	/** What evaluating it depends on or does: nothing, state that a call could change, or anything at all. */
	effect: "none" | "reads" | "acts";
	/** It means the same wherever it is written. */
	isLiteral?: boolean;
	/** It binds tighter than any operator. */
	isAtom?: boolean;
}

export interface Argument extends Span {
	kind: "plain" | "spread" | "keywords";
	keyword?: Span;
	value: Expression;
	/** A generator that borrows the call's parentheses. */
	isBare?: boolean;
}

export interface ObjectLiteral extends Span {
	entries: ObjectEntry[];
}

export interface ObjectEntry extends Span {
	/** Absent from a spread and a computed key. */
	key: string | undefined;
	value?: Span;
	/** Where its value is a variable named as its key, that name alone means the same. */
	hasShorthand?: boolean;
}

/** What a name stands for where it is written. With no signature, call or decoration, it is handed on as a value. */
export interface Site {
	/** The name with its qualifiers. */
	whole: Span;
	signature?: Signature;
	call?: List<Argument>;
	/** Those that the call writes. */
	typeArguments?: Span[] | undefined;
	/** The member that is taken from it, and the call of that. */
	member?: { name: string; call?: List<Argument> };
	/** The last word of the callee that it is an argument of. */
	passedTo?: string;
	/** It is called with one argument that no list shows, as a decorator or a component is. */
	isApplied?: boolean;
	/** It is in a macro, whose text is not parsed. */
	isInMacro?: boolean;
	/** Only a type checker reads it. */
	isType?: boolean;
	/** It is only compared with, as in `instanceof` and `except`. */
	isTested?: boolean;
	/** It is an argument, and the next is a string or a keyword, as where a member is looked up by name. */
	isBesideName?: boolean;
	/** It is the class that the code is in, reached through its receiver. */
	isOwnClass?: boolean;
	/** The variable or member that takes its type from this. A constant can hold nothing else, and is reached only by its name. */
	holder?: { name: Span; isConstant: boolean } | undefined;
}
