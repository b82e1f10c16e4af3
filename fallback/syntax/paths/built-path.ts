// A path that code puts together, as far as its text tells.
import type { Span } from "../../../text/lines.ts";

/** Stands for a part that is known only at run time, within one step of the path. */
export const UNKNOWN = "\0";
/** Stands for any number of whole steps, each with its slash. */
export const ANY_FOLDERS = "\u0001";

/**
 * What is done with it. A `specifier` and a `dotted name` load a module, and may leave out its extension. A `root` joins
 * the import path. A `listing` finds the files that fit at run time, and a `bundle` builds them in under their names.
 * `text` is any other string with a gap in it, which need not be a path at all.
 */
export type PathUse = "path" | "listing" | "bundle" | "specifier" | "dotted name" | "root" | "text";

export interface BuiltPath extends Span {
	use: PathUse;
	/** The folder that it counts from: that of its own file, one that is not known, or the working folder. */
	base: "own" | "unknown" | "working";
	/** With `/` between its steps. */
	pattern: string;
	/** The literals that give its last steps, and what is written between two of them: nothing where there can be only one. */
	tail?: Span & { steps: string[]; separator: string };
}
