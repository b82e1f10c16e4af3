// What a word in a component is doing.

import type { Occurrence } from "../../../fallback/declarations.ts";
import type { Span } from "../../../text/lines.ts";
import { holds } from "../../../text/spans.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Markup, markupOf } from "./syntax/markup.ts";

const known = new WeakMap<Source, Markup>();

export function markupIn(source: Source): Markup {
	const markup = known.get(source) ?? markupOf(source.path, source.text);
	known.set(source, markup);
	return markup;
}

export const isWithin = (spans: readonly Span[], { start }: Span): boolean =>
	spans.some((span) => holds(span, { start }));

export const templateNameAt = (source: Source, { start }: Span) =>
	markupIn(source).names.find((name) => name.start <= start && start < (name.ends.at(-1) as number));

export async function occurrences(view: View, source: Source, spans: Span[]): Promise<Occurrence[]> {
	const { scripts, code, language, sources, strings, styles } = markupIn(source);
	const inScripts = spans.filter((span) => isWithin(scripts, span));
	const parsed = await view.workspace.analyzer.occurrences(language, code, inScripts, view.signal);
	const bySpan = new Map(inScripts.map((span, index) => [span, parsed[index]]));
	const inTemplate = (span: Span): Occurrence => {
		const name = templateNameAt(source, span);
		if (name) return { role: name.start === span.start ? "plain" : "member", isCall: source.text[span.end] === "(" };
		if (isWithin(sources, span)) return { role: "string", isCall: false, isSpecifier: true };
		// The page's own text is what the program shows, and so is no comment to be kept up to date.
		return { role: isWithin(strings, span) || isWithin(styles, span) ? "string" : "plain", isCall: false };
	};
	return spans.map((span) => bySpan.get(span) ?? inTemplate(span));
}
