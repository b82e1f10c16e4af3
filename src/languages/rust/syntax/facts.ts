// What a Rust file declares, imports and names.
import type { Span } from "../../../../text/lines.ts";

export interface Word extends Span {
	text: string;
}

export type Namespace = "type" | "value" | "macro";

/** The file itself, an inline module, or a block that holds items. */
export interface Scope extends Span {
	parent?: number;
	isBlock: boolean;
}

export interface Member extends Span {
	/** A field of a tuple is named by its number. */
	name: Word;
	/** Empty, where the keyword would go, if it is private. Absent if it takes its owner's. */
	visibility?: Word;
}

/** The span takes in its attributes. */
export interface Statement extends Span {
	commentStart: number;
	scope: number;
	visibility: Word;
	/** Each without its brackets: `cfg(test)`. */
	attributes: string[];
}

export interface Item extends Statement {
	/** The keyword; `macro` for `macro_rules!`, `call` for a macro's call, and `extern` for a block. */
	kind: string;
	name?: Word;
	/** Where what its users see of it ends: at the body of a function, a struct or an impl. */
	headEnd: number;
	members: Member[];
	/** It stands among the tokens of a macro's call, or in an `extern` block. */
	isNested?: boolean;
	isTuple?: boolean;
	/** For an impl: where its type's path and its trait's path end. */
	typeEnd?: number;
	traitEnd?: number;
	/** For an inline module. */
	inner?: number;
	/** For a module: what `#[path]` holds. For an `extern crate`: the crate. */
	origin?: Word;
}

/** `a::b`, `a::b as c`, `a::*` or `a::{...}`. A leading `::` is an empty segment. */
export interface UseTree extends Span {
	segments: Word[];
	alias?: Word;
	isGlob?: boolean;
	list?: Span & { trees: UseTree[] };
}

export interface UseDeclaration extends Statement {
	tree: UseTree;
}

export interface Path extends Span {
	segments: Word[];
	scope: number;
	/** Of its last segment; unknown among a macro's tokens. */
	namespace?: Namespace;
	/** It begins with a variable or a type parameter. */
	isLocal?: boolean;
	/** It can be no longer than it is: `{name}` in a format string, or a field's shorthand. */
	isFixed?: boolean;
	/** `A { ..base }` needs all the fields. */
	takesAllFields?: boolean;
}

/** A field or a method, which only types can resolve. */
export interface Access extends Word {
	scope: number;
	/** The name is not written here, so no server can be asked about it. */
	isImplied?: boolean;
}

export interface RustFacts {
	scopes: Scope[];
	items: Item[];
	uses: UseDeclaration[];
	/** In source order. */
	paths: Path[];
	accesses: Access[];
	/** The files that `include!` and its kin read. */
	includes: Word[];
	/** Each `use` among a macro's tokens. */
	tokenUses: Span[];
	comments: Span[];
	/** The `#![...]` of the file, and where the last of them or of its `//!` lines ends. */
	attributes: string[];
	headEnd: number;
}
