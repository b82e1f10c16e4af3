// A file as a tree of steps in the order that they run, in terms that fit every language.
//
//     if (a) b = f();   →   sequence[ read a, choice[ sequence[ call[ read f ], write b ], sequence[] ] ]
//
// A step does what its kind says after its parts have run.
import type { Span } from "../../../text/lines.ts";

export type StepKind =
	/** Its parts run in order. */
	| "sequence"
	/** The same, and it has the value of its first part: parentheses or a cast. */
	| "group"
	/** One of its parts runs. */
	| "choice"
	/** Its parts run in order, again and again, until a jump leaves it. */
	| "loop"
	/** Its parts are the guarded code, the handlers, and what runs if none of them does. */
	| "catch"
	/** Its second part runs however the first ends. */
	| "finally"
	| "jump"
	| "literal"
	/** Of a variable. */
	| "read"
	| "write"
	/** Of a member or an item. The first part gives its owner. */
	| "load"
	| "store"
	/** The first part gives what is called. */
	| "call"
	/** An operator, or a string with values in it. It may throw. */
	| "compute"
	/** It gives a new object each time. */
	| "make"
	| "await"
	| "yield"
	/** It makes a function. Its parts run only when that is called. */
	| "function"
	/** Its parts run at once, in a scope of their own. */
	| "class"
	/** It has something run when its function or block ends. */
	| "defer"
	/** It depends on where it stands in a way that the other kinds cannot say. */
	| "opaque";

export type Jump = "return" | "break" | "continue" | "throw";

export type Test = "truthy" | "falsy" | "nullish";

export interface StepFacts extends Span {
	kind: StepKind;
	/** What the code in its span is, if it is one whole piece of the source. */
	role?: "statement" | "expression";
	/** Its statements stand in a list, so that more can be put between them. */
	isBlock?: boolean;
	/** Of the variable, the member, the function or the class. For an opaque step, the word that makes it so. */
	name?: string | undefined;
	/** The source does not spell it: the end of a loop, or the receiver that `super` stands for. */
	isImplicit?: boolean;
	/** For a load that takes the next items of something: the expression that gave that. */
	iterates?: Span | undefined;
	/** It is a name in a type. */
	isType?: boolean;
	/** The name is also a key, as in `{ name }`. */
	isShorthand?: boolean;
	/** A literal that stands for no value. */
	isNull?: boolean;
	/** A write that leaves its variable without a value. */
	isEmpty?: boolean;
	/** A write in the declaration of its variable. */
	declares?: boolean;
	/** What a jump returns, or what a write assigns as a whole. */
	value?: Span | undefined;
	/** For a store: the member or the item as it is written, without the value. */
	assigned?: Span;
	jump?: Jump;
	/** A choice whose first part runs if the value before it is of this kind. Otherwise its second part runs. */
	test?: Test;
	/** For a string: the fixed text before, between and after its parts. */
	pieces?: string[];
	/** For a string: those of its values whose code it prints too. */
	printed?: Span[];
	/** It makes a row of values that is no object, such as the results of a function. */
	isTuple?: boolean;
	/** A write that takes this item of such a row. */
	item?: number;
	/** It gives the place of its part, through which that can be changed. */
	isAddress?: boolean;
	/** A load or a store of what such a place holds. */
	isIndirect?: boolean;
	/** For a number that takes its type from the code around it: the type that it has where that asks for none. */
	defaultType?: string | undefined;
	/** It gives its part a type that the source names. */
	isConversion?: boolean;
	/** It gives its part this type, which only a declaration asks for. */
	convertsTo?: string | undefined;
	/** A read of a name that other code may assign, if the file does not declare it. */
	mayBeShared?: boolean;
	/** It means the same only inside its class, as a private name or `super` does. */
	needsClass?: boolean;
	/** A load or a call that is a link in a chain which `?.` may cut short. */
	isOptional?: boolean;
	/** A call that makes an object of a class. */
	isNew?: boolean;
	/** A catch that lets no exception pass. */
	catchesAll?: boolean;
	/** A catch that code elsewhere decides on, as a context manager does. Most let the exception pass. */
	isTentative?: boolean;
	/** A statement that means something else inside a function: an export, an import or a directive. */
	staysInPlace?: boolean;
	function?: FunctionFacts;
	element?: ElementFacts;
	/** For a class: the members that only its own code may use. */
	privateMembers?: string[];
}

/** Of an element in markup. */
export interface ElementFacts {
	/** It is a fragment or one of the platform's tags, and no component. */
	isBuiltIn: boolean;
	/** The attribute that tells it from its siblings, with the blank before it. */
	key?: Span | undefined;
}

export interface FunctionFacts {
	/** An `arrow` shares the receiver around it. A `field` is an initialiser. A `generator` is an expression that runs lazily. */
	form: "function" | "arrow" | "method" | "constructor" | "accessor" | "field" | "generator";
	isAsync?: boolean;
	isGenerator?: boolean;
	/** Its receiver is the class, or it has none. */
	isStatic?: boolean;
	/** Where its name stands, if it has one. */
	name?: Span | undefined;
	body: Span;
	/** Its body is one expression, whose value it returns. */
	isExpression?: boolean;
	/** The type of its result, as written. */
	returns?: Span | undefined;
}

export interface VariableFacts {
	name: string;
	kind:
		| "variable"
		| "constant"
		| "parameter"
		| "function"
		| "class"
		| "import"
		| "type"
		| "type parameter"
		/** `this` or `self`. */
		| "receiver"
		/** Each function has its own without declaring it, as with `arguments`. */
		| "implicit";
	/** Its name where it is first declared. For a type parameter, all of its declaration. */
	declaration: Span;
	/** The block, function, class or file in which it is visible. */
	scope: Span;
	/** Other files may be able to see it. */
	isTopLevel?: boolean;
	/** It has its value before its declaration runs. */
	isHoisted?: boolean;
	/** Code in other files may assign it. */
	isShared?: boolean;
	/** It may hold a record itself, and not a reference to one, so that an assignment copies the fields. */
	holdsValue?: boolean;
	/** It belongs to the whole function, whichever block declares it. */
	leavesBlocks?: boolean;
	/** A parameter that collects the other arguments. */
	isRest?: boolean;
	/** Its type, as written. */
	annotation?: Span | undefined;
}

/** A step as it leaves the parser's process. */
export interface PlainStep extends StepFacts {
	parts: PlainStep[];
	/** An index into the variables. Absent for a name that the file does not declare. */
	variable?: number;
	/** A jump goes to the end of the step whose `label` is its `target`. */
	label?: number;
	target?: number | undefined;
}

export interface PlainFlow {
	root: PlainStep;
	variables: VariableFacts[];
	comments: Span[];
	/** What the grammar could not read. */
	unread: Span[];
}
