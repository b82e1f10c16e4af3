// Templates, such as Jinja's or Handlebars', take members from values whose types nothing states.
//     <p>{{ item.net_price }}</p>     {% if item.title %}     <%= user.name %>
import type { Place } from "../code/source.ts";
import type { Verdict } from "../code/uses/search.ts";

const OPENERS = ["{{", "{%", "<%", "${"];
const CLOSERS = ["}", "%>"];
const LONGEST_TAG = 400;

export const IN_TEMPLATE = { gap: "a template may read it here", isUntyped: true } satisfies Verdict;

export const followsDot = ({ source, start }: Place): boolean => source.text[start - 1] === ".";

/** Whether the word is in a template's code, and not in the text around that. */
export function isInTemplateTag({ source, start }: Place): boolean {
	const before = source.text.slice(Math.max(0, start - LONGEST_TAG), start);
	const lastOf = (marks: string[]) => Math.max(...marks.map((mark) => before.lastIndexOf(mark)));
	return lastOf(OPENERS) > lastOf(CLOSERS);
}
