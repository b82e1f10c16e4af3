// What grammars and heuristics say about a text. All offsets count UTF-16 units in text without its BOM.
import type { Span } from "../text/lines.ts";

export type Kind =
	"function" | "method" | "class" | "interface" | "type" | "enum" | "variable" | "constant" | "property" | "module";

/** One stretch of source that declares a symbol. The span has modifiers, decorators and a final `;`, but no comments. */
export interface Part extends Span {
	/** Where the comments directly above begin; `start` if there are none. A shebang or licence header is not one. */
	commentStart: number;
	/** After `export`, modifiers, decorators and attributes; at `async`, `function`, `def`, `const` or the like. */
	headStart: number;
	/** The unqualified name as it stands in the text. */
	name: Span;
	/** One line, without the body, at most 160 characters: `total(rate: number): number`. */
	signature: string;
	/** For callables. Leaves out `self`, `cls`, `this` and receivers. */
	parameterCount?: number;
	/** With its braces, if it has them. Absent from an overload signature or an abstract method. */
	body?: Span;
	/** Set where one statement declares several names (`const a = 1, b = 2`): this name's own share of it. */
	declarator?: Span;
	/** Set where it differs from the symbol's: the interface among an interface and a constant of one name. */
	kind?: Kind;
}

/** A symbol. TypeScript overloads, Python `@overload`s, and a type and a value of one name, are one with several parts. */
export interface Declaration {
	name: string;
	/** Names of the enclosing declarations, outermost first; for a Go method or a Rust impl, the type. */
	container: string[];
	kind: Kind;
	/** In source order; never empty. */
	parts: Part[];
	/** For classes and interfaces: the last identifier of each base type, such as `B` in `extends a.B<T>`. */
	bases?: Span[];
	/** Declared inside a function, or in an expression: found by name, but left out of outlines. */
	isLocal?: boolean;
}

/**
 * What one occurrence of a word is doing.
 * - `declaration`: the name being declared, locals and parameters included
 * - `import`: in an import, a re-export or a `require`/`import()` binding (not a module path string)
 * - `member`: after `.`, `?.`, `->` or `::`, or a string index such as `a["name"]`
 * - `key`: an object key, a destructured property, a keyword argument or a JSX attribute
 * - `plain`: any other use in code, also inside a string's interpolation
 */
export type Role = "declaration" | "import" | "member" | "key" | "plain" | "comment" | "string";

export interface Occurrence {
	role: Role;
	/** Called, constructed with `new`, or used as a tag or a decorator. */
	isCall: boolean;
	/** For `import`: the module as written, without quotes (`./a.js`, `..shop.a`). */
	module?: string;
	/** For `member`: the last identifier of the receiver, if it ends in one (`b` in `a.b.name`). */
	receiver?: Span;
	/** The receiver is `this`, `self` or `cls`. */
	hasOwnReceiver?: boolean;
	/** A member that is given a value. */
	isAssigned?: boolean;
	/** One side of `original as alias` in an import or an export, and where the other stands. */
	alias?: { side: "original" | "alias"; other: Span };
	/** `listed`: in `export { a }` or `module.exports = { a }`. `default`: what the module exports without a name. */
	exported?: "listed" | "default";
	/** `{ name }`, in an object or a pattern: a key and a variable at once. */
	isShorthand?: boolean;
	/** A key that reads a property, as in `const { name } = value`. */
	isDestructured?: boolean;
	/** It declares a variable that only its function or block can name. */
	binding?: "parameter" | "local";
	/** The grammar reads it as a keyword here, though it can be a name elsewhere: the `of` of a loop. */
	isKeyword?: boolean;
	/** It is all that a string holds. */
	isQuoted?: boolean;
	/** It is the string in `"name" in owner`. */
	isTestedFor?: boolean;
	/** It is in a string that is compared with the name that a class or a function has at run time. */
	isComparedName?: boolean;
	/** It is an attribute in a format string: `"{0.name}"`. */
	isFormatField?: boolean;
	/** It is in a string that holds a type. */
	isQuotedType?: boolean;
	/** It is a key of the table of the module's own names, or of the attributes of `owner`. */
	namespace?: "module" | "object";
	/** For a string: the last name of the callee that takes it, or a list of which it is an item. */
	listedIn?: string;
	/** For a string that is looked up in an item or in the result of a call: what is indexed or called for that. */
	origin?: { name: Span; isCall: boolean };
	/** For a key: the expression that makes its dictionary. */
	literal?: Span;
	/** For what is called: the expressions that the call unpacks into keywords. */
	splats?: Span[];
	/** It is in the string that names an import's module. */
	isSpecifier?: boolean;
	/** In a string that stands alone, as documentation. */
	isDocstring?: boolean;
	/** In a comment, after `@link` or `@see`. */
	isDocLink?: boolean;
	/** For a key or a string: the variable that is set to it, or to the object or list that it is directly in. */
	assignedTo?: Span;
	/** For a string: the last identifier of what it may be a key of, which is the type it indexes or the first argument. */
	owner?: Span;
	/** For a keyword or a string: the call, or the generic type, that takes it. */
	call?: EnclosingCall;
	/** For a string: a generic type or function takes it as a type. */
	isTypeArgument?: boolean;
}

/** The occurrence of a word in a comment, given the comment's text before it. */
export function inComment(before: string): Occurrence {
	return { role: "comment", isCall: false, isDocLink: /@(link\w*|see)[ \t]+[\w$.#]*$/.test(before) };
}

export interface EnclosingCall {
	/** As written: `mock.patch.object`. */
	callee: string;
	/** The callee's last identifier. */
	name?: Span;
	arguments: Span[];
	/** For a keyword: the identifiers that the arguments end in, as `load` does in `run(files.load, path=path)`. */
	argumentNames?: Span[];
	/** Of the argument that holds the word. */
	index: number;
}

export interface SyntaxProblem extends Span {
	message: string;
}

/** A string that crosses lines. Re-indenting must leave its inside alone, unless it is a docstring. */
export interface MultilineString extends Span {
	isDoc: boolean;
}

/** What has to stay at the head and at the foot of a file. All are line numbers, and take in the comments above. */
export interface Margins {
	/** The last line of the shebang, licence, module docstring and imports; 0 if there are none. */
	headerEnd: number;
	/** Code below it is out of the file's scope, or never runs. */
	footerStart?: number;
	/** Code below it is not yet defined when the file runs. */
	entryPoint?: number;
	/** Where each top-level statement starts, if a tree tells. */
	statements?: number[];
}

export const isFunctionKind = (kind: string | undefined): boolean => kind === "function" || kind === "method";
