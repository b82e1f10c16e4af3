// What placing, replacing and removing code must know of a language. Each trait is off unless the language has it.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";

export interface Layout {
	/** Blocks go by indentation. */
	isIndented?: boolean;
	/** The statement for a body that may not be left empty. */
	emptyBody?: string;
	/** Blank lines between declarations, and around a top-level function or class, where the file has no example. */
	gap?: number;
	topLevelGap?: number;
	/** The file is one object, whose members commas set apart. */
	isOneObject?: boolean;
	/** In a body that holds both entries and other declarations: whether this code is an entry. */
	isEntry?(code: string): boolean;
	/** What follows the last entry where other declarations come after it. */
	entriesEnd?: ";" | ",";
	/** A name must be declared above the code that needs it while the file loads, or above any use at all. */
	declaredAbove?: "load" | "use";
	/** What has no place at the top level: anything but a type, or a function outside a module that `end` closes. */
	staysInside?: "types" | "modules";
	/** A function's clauses share the attributes above the first. */
	hasClauses?: boolean;
	/** A keyword that also says whether the function is private or static. */
	modifyingKeyword?: RegExp;
	/** Decorators that say which part of a set a function is, and those that make it only a signature. */
	partDecorator?: RegExp;
	signatureDecorator?: RegExp;
	/** The head of a function that is declared as a variable, and the modifiers under which one cannot stand. */
	variable?: { head: RegExp; defaultExport: RegExp };
	/** `content` as it must be written to replace the method that has `head` before its name. */
	asMethod?(content: string, head: string, name: string): string;
}

export const layoutOf = (view: View, source: Source): Layout => view.languageOf(source).layout ?? {};
