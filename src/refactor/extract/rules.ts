// What a language adds to the extraction of a function: how it writes one, and what its types are.
import type { FunctionFacts } from "../../../fallback/syntax/flow/steps.ts";
import type { Source } from "../../code/source.ts";
import type { Flow, Step, Variable } from "../flow/flow.ts";

export interface ExtractionRules {
	/** A variable is declared once, by a keyword. Otherwise any assignment declares it, for the whole function. */
	declaresVariables?: boolean;
	/** A function can be called above its declaration. */
	hoistsFunctions?: boolean;
	/** A method that is taken from its object before the call does not get that object. */
	losesReceiver?: boolean;
	/** The receiver is a parameter like any other, so a function can be given it. */
	passesReceiver?: boolean;
	/** An async generator can hand its work to another. */
	delegatesAsync?: boolean;
	/** Whether a type, as a server shows it, is one that an async function waits for before it returns it. */
	isAwaitedOnReturn?(shown: string): boolean;
	/** Why a function runs where its module is not. Completes a sentence that begins with "the function around it". */
	whyRunsElsewhere?(made: Step, flow: Flow): string | undefined;
	/** Where markup can call a function as an element. */
	components?: {
		isName(name: string): boolean;
		/** These are not passed on to a component. */
		reservedProperties: string[];
	};
	writerFor(flow: Flow): Writer;
	/** Undefined for a file in which types are not written. */
	typesFor(source: Source): TypeRules | undefined;
}

export interface Typed {
	name: string;
	/** Undefined if it is not known, or not to be written. */
	type?: string | undefined;
}

export interface Entry extends Typed {
	code: string;
	/** The code that keeps its type where the function's result is only inferred, if that is other code. */
	inferredCode?: string | undefined;
}

/** What one way out of the new function returns: nothing, one value as it is, or a record of values. */
export interface Returned {
	entries: Entry[];
	isRecord?: boolean;
}

/** A variable that a statement gives a value. */
export interface Target extends Typed {
	/** How the statement declares it, if it does. */
	declaration?: "constant" | "variable" | "hoisted" | undefined;
}

export interface NewFunction {
	name: string;
	/** A `closure` stands in the scope of the old code, and shares its receiver. */
	form: "function" | "closure" | "method" | "static method";
	/** What the old code calls the object or the class of a method. */
	receiver: string | undefined;
	/** A method is private otherwise, where the language can say so. */
	isPublic?: boolean;
	isAsync: boolean;
	isGenerator: boolean;
	/** As they are declared. */
	typeParameters: string[];
	/** The same by name, where the arguments do not tell them. */
	typeArguments: string[];
	parameters: Typed[];
	resultType: string | undefined;
	/** Its parameters are properties, and it is called by an element with this `key` attribute. */
	component?: { key: string | undefined };
}

/** Code in the style of one file. Lines are joined by LF. */
export interface Writer {
	/** What a function returns if it returns nothing. */
	absent: string;
	truth(value: boolean, isTag: boolean): Entry;
	/** `body` is indented already, and `indent` is that of the head. */
	definition(made: NewFunction, body: string, indent: string): string;
	/** With its `await` or its `yield`. */
	call(made: NewFunction): string;
	/** The call as it must be written in the place of an expression, where that is a place of a special kind. */
	inPlaceOf?(expression: Step, call: string): string | undefined;
	/** A literal, written so that it gets the type that it would have where a value of `type` is expected. */
	inContextOf?(literal: string, type: string): string;
	statement(code: string): string;
	/** What keeps a statement that starts with a bracket from continuing the line above it. */
	beforeBracket?: string;
	/** The lines of an `if`. */
	branch(test: string, statements: string[], unit: string): string[];
	isAbsent(code: string, wanted: boolean): string;
	isTrue(code: string): string;
	not(call: string): string;
	record(entries: readonly Entry[]): string;
	entryOf(record: string, name: string, index: number): string;
	/** What stands before the value in a declaration, with the type. */
	declarator?(target: Target): string;
	/** Without a value, it only declares. */
	assignment(target: Target, value?: string): string;
	/** Takes a record apart, but for its first `skipped` entries. The targets are declared alike. */
	unpacking(targets: readonly Target[], record: string, skipped: number): string;
	/** The statements that let a function assign variables around it. */
	sharing?(variables: readonly Variable[]): string[];
	/** Several statements as the body of an `if` or a loop that has no block. */
	block?(statements: string[], unit: string): string[];
}

/** What is known of a variable's type at one place. */
export interface TypeClues {
	variable: Variable;
	/** As its declaration writes it. */
	annotation: string | undefined;
	/** As the server shows it at the declaration, and at the place. */
	declared: string | undefined;
	narrowed: string | undefined;
}

/** What a function's type says of the code after a call: that it never runs, or that it may rely on a test. */
export type CallOutcome = "never returns" | "asserts";

export interface TypeRules {
	/** Every parameter needs a type, so those that are only inferred are written too. */
	writesInferred?: boolean;
	/** The type in the code that a server shows for a name. Undefined if it is not all there. */
	typeIn(shown: string, name: string): string | undefined;
	/** The type in the code that a server shows for a member. */
	memberTypeIn?(shown: string): string | undefined;
	mayBeAbsent?(type: string): boolean;
	/** What follows an expression to say that it has a narrower type. Without that type, it says only that it is not absent. */
	assertion?(declared: string | undefined, narrowed: string | undefined): { text: string; isPostfix: boolean };
	/** The type of the result in the code that a server shows for a function. */
	resultIn?(shown: string): string | undefined;
	/** What a checker learns from a call, by the code that a server shows for its callee. */
	outcomeIn(shown: string): CallOutcome | undefined;
	/** Whether a checker takes the code after the new function's call to run, though that function never returns. */
	overlooksEnd(call: { isAwaited: boolean; isBeforeFinally: boolean; isAnnotated: boolean }): boolean;
	choose(clues: TypeClues): string | undefined;
	/** The type of what the `return` statements of a function give, from the type that it declares. */
	returnedBy(annotation: string, facts: FunctionFacts): string | undefined;
	/** The type as the new function can write it, above the top-level statement. Undefined if it cannot. */
	fitted?(type: string, flow: Flow, topLevel: Step, isMethod: boolean): string | undefined;
	/** The result type by which a function says that its parameter has a narrower type, once it `returns` or its answer `is true`. */
	guarding?(name: string, type: string, when: "returns" | "is true"): string;
	/** The name by which the library is imported that has a file. */
	libraryAt?(path: string): string | undefined;
	/** A type parameter as a function declares it. */
	typeParameter(declaration: string): string;
	/** The new function's result. With no ways out, it never returns. Undefined if a type is missing. */
	resultOf(ways: readonly Returned[], made: Pick<NewFunction, "isAsync" | "isGenerator">): string | undefined;
	/** By each type that `resultOf` may write of its own accord, the library that it is imported from. */
	ownTypes?: ReadonlyMap<string, string>;
}
