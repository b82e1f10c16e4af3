// The interface of a module: all of its text on which a type in another module can depend.
//
// Names here are dotted, as they are written: `tax`, `rates.tax`. Every list may hold too much, and never too little.

import { hash } from "node:crypto";
import type { Span } from "../../../text/lines.ts";

export interface ModuleInterface {
	/** In the order that they take effect. */
	parts: InterfacePart[];
	/** Absent where it is not known how they are used. Any change to an imported module then changes all of this one. */
	imports?: InterfaceImport[];
	/** The names that the file reads anywhere, also outside its interface. */
	mentions: string[];
	/** All that a `star` import can take from it, where it lists that. */
	starNames?: string[] | undefined;
	/**
	 * How often its parts read a variable of its own that has another type there than it has in an importer, as one does that an
	 * assignment has just narrowed. Such a part changes its type when it and the variable come to be in different modules.
	 */
	narrowedReads?: number;
	/** The outermost functions and classes, where the language's checker can be told to pass over some. */
	definitions?: InterfaceDefinition[];
}

/** With its decorators and its body. */
export interface InterfaceDefinition extends Span {
	name: Span;
	/** The methods and classes in a class. */
	members: InterfaceDefinition[];
}

/** A statement, less the function bodies that cannot change a type outside them. */
export interface InterfacePart {
	/** Equal for two parts that have the same text. */
	fingerprint: string;
	/** The names of the module's own scope whose types it decides. */
	declares: string[];
	/** The same, for the names that other modules import. */
	exports: string[];
	/** The names on whose types it depends. */
	mentions: string[];
	/** It can change any type in its module, or any in the project, as a global declaration does. */
	decidesAllOf?: "module" | "project" | undefined;
	/** The same holds only when its own text changes: it may then end the module early. */
	mayEndModule?: boolean | undefined;
	/** It makes a call as the module loads, whose type decides whether the code below it is reached. */
	runsCall?: boolean | undefined;
}

export interface InterfaceImport {
	specifier: string;
	/**
	 * - `name`: takes the one name `imported`
	 * - `module`: takes the module as an object
	 * - `star`: takes each of its names under the same name
	 * - `effect`: takes nothing
	 * - `untracked`: takes anything, in a way that is not followed
	 */
	takes: "name" | "module" | "star" | "effect" | "untracked";
	imported?: string | undefined;
	/** What this module calls it. */
	local?: string | undefined;
	/** What other modules can import it as. */
	exportedAs?: string | undefined;
}

export const fingerprintOf = (text: string): string => hash("sha1", text.toWellFormed(), "base64");

/** For a file of which nothing is known but the text that others can depend on. */
export function undividedInterface(text: string, decidesAllOf: "module" | "project" = "module"): ModuleInterface {
	const part = { fingerprint: fingerprintOf(text), declares: [], exports: [], mentions: [], decidesAllOf };
	return { parts: [part], mentions: [] };
}
