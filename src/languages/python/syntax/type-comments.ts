// A function's types may stand in a comment, which lists them in the order of the parameters.
//
//     def pad(text, width):  # type: (str, int) -> str
import type { Tree } from "../../../../fallback/syntax/grammar.ts";
import { field, findAll, innermost, namedChildren, spanOf } from "../../../../fallback/syntax/node.ts";
import { parse } from "../../../../fallback/syntax/parse.ts";
import type { Span } from "../../../../text/lines.ts";

const MARK = "type:";

export interface TypeComment {
	/** With its parentheses. */
	list: Span;
	types: string[];
}

/** `name` is that of the function. A comment that leaves the parameters open with `(...)` lists nothing. */
export async function typeCommentOf(tree: Tree, name: Span): Promise<TypeComment | undefined> {
	const definition = innermost(tree.root, spanOf(name)).parent;
	const parameters = field(definition, "parameters");
	const [first] = namedChildren(field(definition, "body"));
	if (!parameters || !first) return undefined;
	const comment = tree.comments.find(({ start }) => parameters.end <= start && start < first.start);
	const text = tree.textOf(comment);
	const arrow = text.lastIndexOf("->");
	if (!comment || arrow < 0 || !text.slice(1).trimStart().startsWith(MARK)) return undefined;

	// The list is written as the arguments of a call are, stars included.
	const written = text.slice(text.indexOf(MARK) + MARK.length, arrow).trim();
	const call = await parse("python", `f${written}`);
	const [list] = findAll(call.root, ({ type }) => type === "argument_list");
	const items = namedChildren(list);
	if (!list || items.some(({ type }) => type === "ellipsis")) return undefined;
	const start = comment.start + text.indexOf(written, text.indexOf(MARK));
	return { list: { start, end: start + written.length }, types: items.map((item) => call.textOf(item)) };
}
