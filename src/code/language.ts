import type { Occurrence } from "../../fallback/declarations.ts";
import { stemOf } from "../../system/paths.ts";
import type { View } from "./view.ts";

/** What finding and renaming must know about a family of languages, whichever server reads it. */
export interface Language {
	/** `$` is part of a name. */
	dollarJoins?: boolean;
	/** Files that can import this language, and that its server does not read. */
	isForeignFile?(path: string): boolean;
	/** What an import calls a file, where that may be other than its stem: one can stand for its folder. */
	moduleName?(path: string): string;
	/** A member is reached only through a receiver, and a top-level name only through an import or a module. */
	hasModules?: boolean;
	/** Code that may get hold of a module in a way that has no type. */
	untypedModuleAccess?: RegExp;
	/** Members that the runtime calls by name, where no reference shows it. */
	calledByRuntime?: RegExp;
	/** What stands before the name of a function whose result a framework passes to parameters of that name. */
	injectedByName?: RegExp;
	/** The member that a call of its class runs, where the server does not connect the two. */
	constructorName?: RegExp;
	/** Where `value["name"]` is not a member as a rule: what shows that a class's members can be read that way. */
	readsMembersByKey?: RegExp;
	/** Functions that take an object's fields as keyword arguments, with no type to say so. */
	copiesWithFields?: RegExp;
	/** The name of what is called, if the word is a keyword argument. */
	calleeOfKeyword?(text: string, start: number, end: number): string | undefined;
	/** If a quoted word names a member: the class around it, or where the name of the member's type stands. */
	ownerOfQuoted?(text: string, start: number, end: number): "enclosing" | { start: number; end: number } | undefined;
	/** Why a name cannot be used, if it cannot. */
	invalidName?(name: string, isMember: boolean): string | undefined;
	/**
	 * What a word is doing where a glance at its line leaves no doubt, which spares a parse.
	 * `isBound` says that a server has already called it a use of a top-level name.
	 */
	glance?(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined;
}

export const moduleNameOf = (view: View, path: string): string =>
	view.languageOf({ path }).moduleName?.(path) ?? stemOf(path);

const LONGEST_GLANCE = 400;

/** The line's text before an offset; undefined if it is too long to take in at a glance. */
export function lineBefore(text: string, offset: number): string | undefined {
	const near = text.slice(Math.max(0, offset - LONGEST_GLANCE), offset);
	const start = Math.max(near.lastIndexOf("\n"), near.lastIndexOf("\r")) + 1;
	return start > 0 || offset <= LONGEST_GLANCE ? near.slice(start) : undefined;
}
