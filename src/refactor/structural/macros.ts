// Matches among a macro's arguments are rewritten in a copy of the file in which those are plain code.
import type { Shape } from "../../../fallback/shapes/ast-grep.ts";
import { holds } from "../../../text/spans.ts";
import { sortSplices } from "../../../text/splices.ts";
import { askGrammar, isInMacro, withText } from "../../code/shapes.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { Replacement } from "./replacement.ts";
import { rewriteFile } from "./rewrite-file.ts";

export async function rewriteWithMacros(
	view: View,
	source: Source,
	shapes: readonly Shape[],
	replacement: Replacement,
) {
	const macros = view.languageOf(source).syntax.hasTokenMacros && (await askGrammar(view, source, "macros"));
	if (!macros) return rewriteFile(view, source, shapes, replacement);
	const { inner = [], plain = [] } = Object.groupBy(shapes, (shape) => (isInMacro(macros, shape) ? "inner" : "plain"));
	const { splices, left } = await rewriteFile(view, source, plain, replacement);
	for (const shape of inner) {
		if (plain.some((outer) => holds(outer, shape)))
			left.set(shape, "it is in a macro's call inside another match, so it needs a second call");
		// The copy lacks that macro's name.
		else if (macros.opened.some(({ name }) => holds(shape, { start: name.end - 1, end: name.end })))
			left.set(shape, "it holds a macro's call, and stands in another");
	}
	const rest = inner.filter((shape) => !left.has(shape));
	if (rest.length === 0) return { splices, left };
	const inMacros = await rewriteFile(view, withText(source, macros.text), rest, replacement);
	return { splices: sortSplices([...splices, ...inMacros.splices]), left: new Map([...left, ...inMacros.left]) };
}
