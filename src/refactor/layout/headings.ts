// Comments that only name the code below them.
import { commentMark } from "../../../fallback/heuristics/snippets.ts";
import type { Source } from "../../code/source.ts";

const RULE = /([-=*#/_~─━═])\1{2,}/u;
/** A few words. A tool's directive, a note and code that is commented out have other marks in them. */
const TITLE = /^[^\p{L}@!]*\p{L}[\p{L}\d'&,/-]*( [\p{L}\d'&,/-]+){0,5}[^\p{L}\d;)]*$/u;
const NO_TITLE = /\b(end\w*|region|todo|fixme|copyright|licen[cs]e\w*|noqa|nosec|pragma)\b|-(ignore|disable|enable)\b/i;

/** Whether a comment is drawn with a line of dashes or the like. */
export const isRuled = (lines: readonly string[]): boolean => lines.some((line) => RULE.test(line));

/** Whether these lines are a comment that holds a title, and nothing else but rules. */
export function isHeading(source: Source, lines: readonly string[]): boolean {
	const [first = ""] = lines;
	const [title = "", ...more] = lines.filter((line) => /\p{L}/u.test(line));
	const isComment = first === first.trimStart() && (commentMark(source).test(first) || first.startsWith("/*"));
	return isComment && more.length === 0 && TITLE.test(title) && !NO_TITLE.test(title);
}
