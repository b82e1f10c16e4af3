// What code from a call declares, found by reading it in its place.

import type { Span } from "../../text/lines.ts";
import { holds } from "../../text/spans.ts";
import { applySplices, type Splice } from "../../text/splices.ts";
import { type CodeError, grammarErrors } from "../code/errors.ts";
import { classify } from "../code/hits.ts";
import { createSource, type Source } from "../code/source.ts";
import { type CodeSymbol, outlineOf } from "../code/symbols.ts";
import type { View } from "../code/view.ts";

export interface NewCode {
	/** The file with the code in it. */
	source: Source;
	span: Span;
	/** Its outermost declarations, with only the parts that lie in it. */
	symbols: CodeSymbol[];
	/** Whether anything but comments stands beside those. */
	hasMore(): Promise<boolean>;
	/** The first syntax error that it brings, with its line in the code itself. */
	syntaxError(): Promise<string | undefined>;
}

export async function readInPlace(view: View, old: Source, splice: Splice): Promise<NewCode> {
	const source = createSource(old.path, applySplices(old.text, [splice]), old.encoding, true);
	const after = view.with([source]);
	const span = { start: splice.start, end: splice.start + splice.text.length };
	const inside = (await outlineOf(after, source)).symbols
		.map((symbol) => ({
			...symbol,
			parts: symbol.parts.filter(({ name }) => holds(span, name)),
		}))
		.filter(({ parts }) => parts.length > 0);
	const encloses = (outer: CodeSymbol, inner: CodeSymbol) =>
		outer.parts.some(({ start, end }) => inner.parts.every((part) => start < part.start && part.name.start < end));
	const symbols = inside.filter((symbol, index) => !inside.slice(0, index).some((outer) => encloses(outer, symbol)));
	return {
		source,
		span,
		symbols,
		async hasMore() {
			const parts = symbols.flatMap((symbol) => symbol.parts);
			const words = [...splice.text.matchAll(/\w+/g)].map(({ index, 0: word }) => ({
				source,
				start: span.start + index,
				end: span.start + index + word.length,
			}));
			const outside = words.filter(
				({ start }) => !parts.some((part) => part.commentStart <= start && start < part.end),
			);
			return (await classify(after, outside)).some(({ role }) => role !== "comment");
		},
		async syntaxError() {
			const [errors = [], before = []] = [await grammarErrors(after, source), await grammarErrors(view, old)];
			if (errors.length <= before.length) return undefined;
			const { start, message } = errors.find(({ end }) => end >= span.start) ?? (errors[0] as CodeError);
			const line = source.lines.lineAt(Math.min(Math.max(start, span.start), span.end));
			return `a syntax error at its line ${line - source.lines.lineAt(span.start) + 1}: ${message}`;
		},
	};
}
