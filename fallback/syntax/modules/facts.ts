// What one module declares, imports and needs, in terms that fit TypeScript, JavaScript and Python alike.

import type { Span } from "../../../text/lines.ts";
import { countBefore } from "../../../text/spans.ts";
import { indentBefore } from "../node.ts";

export interface ModuleFacts {
	/** The top-level statements, in order. */
	statements: Statement[];
	/** All that names another module, at any depth, in order. */
	imports: Import[];
	/** Statements that export names of this module: `export { a }`, `module.exports = { a }`. Their `module` is empty. */
	exports: Import[];
	/** Python's `__all__`. */
	publicNames?: string[];
	/** Where a language has several ways to be a module, the one that the code shows. A script shows none. */
	format?: "esm" | "commonjs";
	/** Strings that may name a module or something in one: a dotted name, or what a mock replaces. */
	quotedNames: { start: number; text: string }[];
	/** Strings that are handed to something which may take them for a path or a member's name. */
	quoted?: Quoted[];
	/** The comments at the head of the file that tell a tool how to read all of it. */
	pragmas?: Span[];
	/** The statements, at any depth, that declare several variables and mean the same when split. */
	declaratorLists?: (Span & { declarators: Span[] })[];
}

/** The span leaves out the quotes. */
export interface Quoted extends Span {
	text: string;
	/** The callee as it is written, or the kind of declaration or comment. */
	taker: string;
	/** All of the call, and the top-level statement that is nothing but that call. */
	whole: Span;
	statement?: Span;
	/** It is the fixed start of a template. */
	isPrefix?: boolean;
	/** The name that is passed before it. */
	receiver?: string;
	/** The next argument: what a function returns, or the objects that stand `under` the keys of some options. */
	factory?: {
		entries: (Span & { name: string | undefined; key?: Span; under?: string })[];
		isOptions: boolean;
		/** The function's whole body is the object. */
		isLiteral?: boolean;
	};
}

export interface Statement extends Span {
	/** Where the comments directly above it begin. */
	commentStart: number;
	declares: Declared[];
	/** The names of the module's scope, and the globals, that it mentions. Uses that are alike are given once. */
	uses: NameUse[];
	/** The name to which it only adds a property, as in `f.cache = {}`, or that it only deletes. */
	augments?: string;
	/** It only describes values that something outside the project provides, such as a global. It emits no code. */
	isAmbient?: boolean;
	/** It is run for its effect, as a call is. */
	hasEffect?: boolean;
	/** What its variable holds: an object that may be filled, or a value that is also known by another name. */
	value?: "state" | "alias";
	/** It declares a constant or a plain function: it runs no code, and makes no object that could be filled. */
	isStateless?: boolean;
	/**
	 * The names that a variable's value or a function's body calls, outside the functions in it. Absent if it may run any
	 * other code there, such as a method or what a call gave.
	 */
	callees?: string[] | undefined;
	/** It is a class that runs code whenever another extends it. */
	watchesSubclasses?: boolean;
	/** It is a class of which it is known what making an object runs, apart from what its bases and decorators do. */
	construction?: Construction | undefined;
	/** It is a function that, as a decorator or as the maker of one, passes each call on as it is. */
	forwarding?: { asDecorator: Forwarding | undefined; asFactory: Forwarding | undefined };
	/** The least `depth` at which one of its functions changes an argument. */
	argumentChangeDepth?: number | undefined;
	/** The members, at any depth, that may run code when they are read. */
	getters?: string[];
	/** It holds code for the type checker alone, and means the same with its opener repeated before any of the members. */
	guarded?: { opener: Span; members: Span[] } | undefined;
	/** It runs only when the module is the program. */
	isMainOnly?: boolean;
	/** `"use strict"`: it changes what the code below it means. */
	isDirective?: boolean;
	/** Python: it is a `def` or a `class`. */
	isDefinition?: boolean;
	isClass?: boolean;
	/** Python: those that are kept for run time, at any depth. */
	annotations?: Annotation[];
	/** The name in `exports.name = …`; empty for `module.exports = …`. */
	assignsExport?: string;
}

export interface Construction {
	/** The names of the members that the constructor, and the methods that it comes to, take from any object. */
	mentions: string[];
	/** The methods that it does not come to. */
	idle: string[];
}

/** The functions that the decorated one is handed to, which must pass calls on as well. */
export type Forwarding = Pick<NameUse, "name" | "path">[];

export interface Annotation extends Span {
	/** It is a variable's, and not part of a signature. */
	isField: boolean;
	/** All of it is a string. */
	isQuoted: boolean;
	/** The decorators, bases and metaclass that are given the definition which it belongs to. */
	readers: Pick<NameUse, "name" | "path" | "runs">[];
}

export interface Declared {
	name: string;
	/** It leaves nothing at run time. */
	isType?: boolean;
	/** The name that its own statement exports it by. */
	exportedAs?: string;
	/** It can be used before its statement has run. */
	isHoisted?: boolean;
	/** No code can assign its members. */
	isEnum?: boolean;
	/** It has no name but the one that it is exported by. */
	isAnonymous?: boolean;
	/** Where `export` would go. */
	exportAt?: number;
}

export interface NameUse {
	name: string;
	/** The members taken from it, one after another. */
	path: string[];
	start: number;
	/** Only a type checker reads it. */
	isType: boolean;
	/** It is evaluated when its statement runs, and not later in some function. */
	isEager: boolean;
	/** How many calls, each of the result of the last, it takes to run it. Absent where it is in no function. */
	depth?: number;
	/** It is in a method of a top-level class that making an object of that class does not run. */
	isAfterConstruction?: boolean;
	/** What it names may run where it is used: it is called, extended, or handed to a call. */
	isCalled: boolean;
	/** How code of the named thing itself comes to run here. A decorator is a call. */
	runs?: "call" | "base" | "metaclass";
	/** A top-level class extends it, in a language where that runs none of its code. */
	isBase?: boolean;
	/** It stands in a function that is handed to a call, which may run it at once. */
	isInCallback?: boolean;
	isWrite?: boolean;
	/** The write only unbinds the name. */
	isDeleted?: boolean;
	/** A member or an item of it is assigned to, or a method that adds to it is called. */
	isMutated?: boolean;
	/** The methods that are called on its result or on an item of it. Empty names stand for a call of an item, and an assignment. */
	further?: string[];
	/** Those calls make a whole statement, so they are there for what they do. */
	isDiscarded?: boolean;
	/** A function returns it or gives it another name, by which it may be changed. */
	escapes?: boolean;
	/** The compiler writes it, and does without where the name is not bound. */
	isImplicit?: boolean;
	/** It is what decorates a top-level declaration. */
	isDecorator?: boolean;
	/** Where the annotation that it stands in begins. */
	annotationAt?: number;
	/** It is in the annotation of a function or a field. With this much in quotes, it would not be evaluated. */
	quotable?: Span;
	/** Python: the start of the statement or comment above which the outermost function around it could import it. */
	body?: number;
}

export interface Import extends Span {
	/** `require` and `dynamic` are expressions, except a `require` that is a top-level statement of its own. */
	form: "import" | "export" | "require" | "dynamic" | "commonjs" | "default" | "assignment";
	module: string;
	/** Where `module` stands, without quotes. */
	specifier: Span;
	/** `typing`: under `if TYPE_CHECKING:`. `conditional`: under another `if` or a `try`. `nested`: in a function. */
	level: "top" | "typing" | "conditional" | "nested";
	bindings: ImportBinding[];
	/** Which script it is in, where a file has several. */
	block?: number;
	/** The braces or parentheses around the named bindings. */
	list?: Span;
	isType?: boolean;
	isStar?: boolean;
	/**
	 * What a copy of it has to repeat: its attributes as written, that it is spelt `import a = require(…)`, or the
	 * modifiers that stand before its path, such as `static ` or `pub `.
	 */
	manner?: { attributes?: string; isAssigned?: boolean; prefix?: string };
	/** It loads before any statement runs, and not at all if only types are taken. Others run in place and copy values. */
	isHoisted?: boolean;
	/** Other modules can import what it brings. */
	isReexported?: boolean;
	/** It tells the compiler how to read the file, and stays above all other imports. */
	isDirective?: boolean;
	/** Where a comment begins that silences a tool for this statement alone. */
	suppressionStart?: number;
	/** The comment that silences a type checker for it, if a copy of any of its bindings needs that too. */
	suppression?: string | undefined;
	/** It is an expression, and its span is no statement. */
	isExpression?: boolean;
	/** The `if TYPE_CHECKING:` statement that holds it and nothing but imports. */
	guard?: Span;
	/** Where the variable that it initialises ends, and its value: another can be declared there. */
	declarator?: { end: number; value: Span };
}

export interface ImportBinding extends Span {
	/** Its name in the other module; `*` for that module itself. In `exports`, its name in this one. */
	imported: string;
	/** Its name here, or the name that it is exported by. Empty if it gets none. */
	local: string;
	isType?: boolean;
	/** It is spelt `a as a`, which says that it is passed on. */
	isRestated?: boolean;
	/** It stands in a list with commas. */
	isListed?: boolean;
	/** `import a.b` binds `a`, as other imports may too. */
	isRoot?: boolean;
	/** For what may be a module: each use of it. */
	accesses?: Access[];
}

/** A use of a name with the members taken from it. With no members, the module is handed on whole. */
export interface Access {
	path: string[];
	start: number;
	/** Where the name ends, and then each member. */
	ends: number[];
	/** The last member is assigned to, which sets the variable in the other module. */
	isWrite?: boolean;
	/** For `const { a, b } = name`: this key's entry, all the entries, and where the variable ends. */
	pattern?: { entry: Span; entries: Span[]; end: number | undefined };
}

/** Keeps the first of the uses that are alike. */
export function distinctUses(uses: readonly NameUse[]): NameUse[] {
	const keyOf = ({ start: _, ...use }: NameUse) => JSON.stringify(use);
	return [...new Map(uses.toReversed().map((use) => [keyOf(use), use])).values()].reverse();
}

export const ADDING_METHOD = /^(push|unshift|set|add|append|extend|update|insert|use|on|register)/;

/** Where the comments on the lines directly above `start` begin. A shebang is not one. */
export function commentStartOf(text: string, comments: readonly Span[], start: number): number {
	let at = start;
	for (let index = countBefore(comments, start) - 1; index >= 0; index--) {
		const above = comments[index] as Span;
		const isAttached = /^[ \t]*(\r\n?|\n)?[ \t]*$/.test(text.slice(above.end, at));
		if (!isAttached || indentBefore(text, above.start) === undefined || text.startsWith("#!", above.start)) break;
		at = above.start;
	}
	return at;
}

export function lazyUse(name: string, start: number): NameUse {
	return { name, path: [], start, isType: false, isEager: false, isCalled: false };
}
