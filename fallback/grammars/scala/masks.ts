// Valid Scala that the grammar lacks or misreads.
import { blank, maskOf } from "../../syntax/rewrites.ts";

const LINE_BREAK = String.raw`\r?\n`;
/** It takes a brace on the line after a header for a block of its own. */
const BEFORE_BODY = String.raw`(?=[ \t]*\{)(?<=\b(?:with|extends|class|trait|object) [^{}/"\r\n]{1,300}\r?\n)`;
/** `def clear()`, with neither a type nor a body. */
const AFTER_PROCEDURE = String.raw`(?<=\bdef [^\s(]{1,80}\((?:[^()/\r\n]|\([^()\r\n]{0,80}\)){0,200}\)\r?\n)(?=\s*(?:def |override |protected |/\*\*|@))`;
/** It can take an operator at the end of a line for a postfix one. */
const AFTER_OPERATOR = String.raw`(?<= (?:\+\+?|&&|\|\|)\r?\n)(?<!//.*\r?\n)`;

export const mask = maskOf([
	[/ ⇒/g, "=>"],
	[/ ←/g, "<-"],
	// It can take a self type for a lambda around all the members.
	[/\b(?:self|this|outer)(?<=\{\s{0,40}\w+)(?: ?:[^={}]{1,200})? ?=>/g, blank],
	[new RegExp(`${LINE_BREAK}(?:${BEFORE_BODY}|${AFTER_OPERATOR})`, "g"), (lineBreak) => " ".repeat(lineBreak.length)],
	[new RegExp(LINE_BREAK + AFTER_PROCEDURE, "g"), (lineBreak) => ";".padEnd(lineBreak.length)],
]);
