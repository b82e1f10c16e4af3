import { boolean, list, number, optional, type Schema, string } from "../schema.ts";

export interface Definition {
	description: string;
	/** Its line in the prompt's list of tools. */
	summary: string;
	/** When it beats the usual way. Like the description it names no other tool, since any may be switched off. */
	guideline?: string;
	parameters: Schema;
	result: Schema;
	readOnly?: boolean;
}

export const file = string();
export const symbol = string("a or A.b");
export const line = optional(number("Picks a namesake"));
export const files = list(string(), "Paths or globs");
export const position = optional(string("top, bottom, after:<symbol> or before:<symbol>"));
export const flag = optional(boolean());
export const mentions = optional(boolean("Also in comments and docs"));
export const imports = optional(list(string(), "tax, or join as j from node:path"));
export const keepAlias = optional(boolean("Old name stays importable"));
/** A reply says when these are called for. */
export const force = flag;
export const untyped = flag;
