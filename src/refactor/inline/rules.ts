// What a language adds to inlining: how it writes a few statements, and what its operators and libraries do.
import type { Tidied } from "../../../fallback/syntax/groups.ts";
import type { Span } from "../../../text/lines.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { EffectTable } from "../effects/table.ts";
import type { Step } from "../flow/flow.ts";
import type { Module } from "../imports/module-system.ts";

export interface InliningRules {
	/** `groups` are parentheses that were put around code. Gives the edits that take out the needless ones. */
	tidy(view: View, source: Source, groups: Span[]): Promise<Tidied>;
	writerFor(source: Source): Writer;
	/**
	 * Its `pure` calls and its `readers` give an equal plain value for equal arguments, and call nothing that they are given.
	 * So they may be repeated, which a clock or a parser of streams may not.
	 */
	repeatable: EffectTable;
	/** The same for calls that give a new object each time. */
	making: EffectTable;
	/** Its `pure` calls give a plain value, whatever they are given. */
	converting: EffectTable;
	/** Its `pure` calls may throw or give another value each time, but change nothing. */
	stateless: EffectTable;
	/** Its `pure` names are values of libraries that stay the same. */
	constants: EffectTable;
	collections: CollectionRules;
	iteration: IterationRules;
	builtInTypes: readonly BuiltInType[];
	/** Absent where to read an item runs no code. */
	items?: ItemRules;
	/** The functions and methods that call a function which they are given, and do not keep it. */
	callbackTakers: readonly string[];
	/** Whether one of them calls its argument of this keyword or position, from 1. Any other is data, which it may hand back. */
	takesCallbackAt(taker: string, place: string | number): boolean;
	/** Its `readers` do nothing but call a function with each item of their receiver, and give no new object. */
	searching?: EffectTable;
	/** The same for those that give a new collection. */
	collecting?: EffectTable;
	/** Where an object ends with its last reference: its `pure` calls give one that then takes a file or the like with it. */
	resources?: EffectTable;
	/** The methods through which a class runs code of its own as an object is made and given its fields. */
	constructionHooks?: readonly string[];
	/** The places in `users` that replace a name in a module, given as an object. */
	patchesOn?(view: View, home: Module, users: readonly Module[], name: string): Promise<Place[]>;
	/** Types whose values cannot change and are never absent. */
	plainTypes: readonly string[];
	/** Whether a type, as it is written, holds only values of those types or none. */
	isImmutableType(type: string): boolean;
	/** What a server shows for a value that may be anything. */
	unknownTypes: readonly string[];
	/** Whether an operator gives a plain value, whatever its operands are. */
	givesPlain(step: Step): boolean;
	/** Whether an operator, or a test, may look into an object that it is given. */
	looksInside(step: Step): boolean;
	/** Whether a literal that is made anew each time has no state, so that copies cannot be told apart. */
	isStatelessLiteral?(code: string): boolean;
	/** Whether an operator or a load may give a new object, as joining or slicing lists does. */
	mayMake?(step: Step, operation: Operation): boolean;
	/** Whether programs count on an operator or a load to throw, as where an item is missing. */
	mayFail?(step: Step, operation: Operation): boolean;
	/** The names that each module has a value of its own for. */
	moduleNames: readonly string[];
	/** Decorators that only say what a method's receiver is. */
	receiverDecorators?: readonly string[];

	/** A default is worked out once, where the function is declared. Otherwise at each call that passes no value. */
	sharesDefaults?: boolean;
	/** A variable belongs to its whole function, so all turns of a loop share it. */
	hasFunctionScope?: boolean;
	/** A function that is taken from an object gets it as receiver only if it is called at once. */
	bindsAtCall?: boolean;
	/** Whether a module's imports show the values that their own modules assign later. Otherwise they are copies. */
	hasLiveImports?(module: Module): boolean;
	/** The declaration of a function is an expression too. */
	hasFunctionExpressions?: boolean;
	/** The member that gives a function's name, where an unnamed one takes that from its variable. */
	functionNameMember?: string;
	/** An async function that returns a promise waits for it. */
	awaitsResult?: boolean;
}

/** What is known of the language's own lists, sets and maps. */
export interface CollectionRules {
	/** Whether the code of a literal makes one, and not an object with methods of its own. */
	isLiteral(code: string): boolean;
	/** Its `pure` calls make one. */
	constructors: EffectTable;
	/** Its `pure` calls neither keep nor change the collection that is their first argument. */
	scanners: EffectTable;
	/** Its `pure` calls look at nothing but the size of a collection. */
	counters: EffectTable;
	/** The members that only look into one. */
	inspectors: readonly string[];
	/** Those of them that give its size. */
	sizes: readonly string[];
	/** The methods that give a view of one, through which later changes show. */
	views: readonly string[];
	/** The methods that add or drop an item, run no other code, and give at most the collection itself. */
	mutators: readonly string[];
	/** Whether an operator asks if its operands are the same object. */
	testsIdentity(step: Step): boolean;
}

/** What can be iterated over with no effect. */
export interface IterationRules {
	/** Whether a type, as it is written or shown, is one of the language's own collections. */
	isCollectionType(type: string): boolean;
	/** Its `pure` calls and its `readers` give a collection, whatever they are given. */
	collecting: EffectTable;
	/** Its `pure` calls give a new iterator over their arguments, and its `readers` one over their receiver. */
	wrapping: EffectTable;
	/** Its `pure` calls, and the `readers` of a plain value, go through the items of their one argument and keep no iterator. */
	consuming?: EffectTable;
	/** The methods of a collection that only look into it, and give no new object. */
	inspectors: readonly string[];
	/** Those that give a new view of it, or a copy. */
	views: readonly string[];
}

/** One of the language's own types, with the methods that have names too common to be judged by those alone. */
export interface BuiltInType {
	isShownAs(type: string): boolean;
	/** Whether the code of a literal gives one whose methods do as is listed. */
	isLiteral?(code: string): boolean;
	/** They are `readers` if their argument at this position, from 1, is plain. A function there would be called. */
	replacers?: { names: readonly string[]; position: number };
	/** They change nothing, call nothing that they are given, and give no new object. */
	readers: readonly string[];
	/** They may throw or have code run later, but change nothing before they return. */
	stateless: readonly string[];
}

/** How a read of an item may come to change something. */
export interface ItemRules {
	/** The methods through which a class runs code of its own for such a read. */
	hooks: readonly string[];
	/** The mappings of libraries that add a key which is missing. */
	growingTypes: readonly string[];
	/** The types as which any mapping may be declared. */
	mappingTypes: readonly string[];
	/** The classes that a value of a type may have, without those of its items. */
	classesIn(type: string): string[];
}

export interface Operation {
	/** The text that follows the step's first part, without its other parts. */
	operator: string;
	/** For each part, whether it is known to be of one of the `plainTypes`. */
	arePlain: boolean[];
	/** The code of those parts that are literals. */
	literals: string[];
}

export interface TypeWriter {
	annotated(name: string, type: string): string;
	cast(value: string, type: string): string;
	/** The type of a variable. */
	of(name: string): string;
	/** The type arguments in what a server shows for the name in a call. */
	argumentsIn(shown: string): string[] | undefined;
	/** A type as it can stand inside any other. */
	operand(type: string): string;
}

/** Writes code in the style of one file. Lines are joined by LF. */
export interface Writer {
	/** What a function gives that returns no value. */
	nothing: string;
	/** Keeps a statement that opens with a bracket from continuing the line above, in a file that needs that. */
	separator?: string | undefined;
	statement(code: string): string;
	/** Undefined if a variable without a value needs no declaration. */
	declaration(target: string, value: string | undefined, isReassigned: boolean): string | undefined;
	conditional(test: string, consequence: string, alternative: string): string;
	/** The operator that turns a test round. */
	not: string;
	/** Where an operator passes over only absent values: the test of whether a variable holds one. */
	isAbsent?(name: string): string;
	/** A test that always holds. */
	always: string;
	/** A statement that runs `body` once, and the jump that leaves it. */
	exit: { around(label: string, body: string): string; jump(label: string): string; passesLoops: boolean };
	lambda(parameters: string[], body: string): string;
	/** An `if` statement. */
	when(test: string, body: string): string;
	/** Where a later test is no statement of its own: the clauses from it on, as an `else` that holds one. */
	nestedElse?(clauses: string): string | undefined;
	/** Adds a last branch to an `if` statement. `isChained` says that the branch is one `if` statement itself. */
	withElse(statement: string, body: string, isChained: boolean): string;
	/** Leaves a loop and skips its `else`, where loops can have one. */
	leaveLoop?: string;
	/** What a rest parameter holds. */
	rest(items: string[]): string;
	/** What a parameter holds that takes the other keywords. */
	keywords?(entries: [name: string, value: string][]): string;
	/** Statements where only one may stand. */
	block?(body: string): string;
	/** Absent in a file that has no types, or whose checker infers nothing from them that matters here. */
	types?: TypeWriter | undefined;
	/** Where passing no value asks for the default: an expression that repeats `value`, and a declaration that does not. */
	defaults?: {
		expression(value: string, fallback: string): string;
		declaration(target: string, value: string, fallback: string): [target: string, value: string];
	};
}
