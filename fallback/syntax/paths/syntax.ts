// How a language puts paths together. A call is told by its callee's text.
import type { PathUse } from "./built-path.ts";

export interface PathSyntax {
	/** Expressions that give the file's own path, or that of its folder. */
	ownFile?: RegExp;
	ownFolder?: RegExp;
	/** Functions that join their arguments, or return the only one. */
	joins: RegExp;
	/** Methods that join their arguments to their receiver. */
	joiningMethods?: RegExp;
	/** Those of both kinds that take any number of steps. */
	takesAnyNumber?: RegExp;
	/** Functions, methods and properties that give the folder around a path. */
	parents: RegExp;
	/** Functions and methods that fill in a template, and what marks a place in one. */
	formats?: { callee: RegExp; placeholder: RegExp };
	/** Calls that do something with their first argument; `glob` lists what fits a pattern, and `tree` bundles a folder. */
	takers: [callee: RegExp, use: PathUse | "glob" | "tree"][];
	/** The list of folders in which imports are sought. */
	importPath?: RegExp;
	/** A comment whose first group lists files, folders and globs that the compiler takes in. */
	embeds?: RegExp;
}

/** What marks a place in the two usual kinds of template. */
export const PERCENT = /%(\(\w+\))?[-+#0-9.]*[a-z]/g;
export const BRACES = /\{[^{}]*\}/g;
