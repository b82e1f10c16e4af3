// The functions and classes of a file that a check can pass over. What holds for files holds for these: their errors follow
// from their own text, from the types of the names in it, and from the class that they are in.
import type { InterfaceDefinition } from "../../../fallback/syntax/modules/interface.ts";
import type { Span } from "../../../text/lines.ts";
import { wordsOf } from "../../../text/words.ts";
import type { Source } from "../../code/source.ts";
import { knownInterfaceOf } from "./interfaces.ts";

/**
 * The offsets of the names of those that share no line with the spans, and that neither mention one of the changed names nor
 * are members of one. Without the names, any type in the file may have changed.
 */
export function unaffectedDefinitions(
	source: Source,
	spans: readonly Span[],
	changedNames: ReadonlySet<string> | undefined,
): number[] {
	const { text, lines } = source;
	if (!changedNames) return [];
	const touchedLines = spans.map(({ start, end }) => ({ first: lines.lineAt(start), last: lines.lineAt(end) }));
	const isTouched = ({ start, end }: Span) =>
		touchedLines.some(({ first, last }) => first <= lines.lineAt(end) && lines.lineAt(start) <= last);
	const readsChange = ({ start, end }: Span) =>
		changedNames.size > 0 && wordsOf(text.slice(start, end)).some((word) => changedNames.has(word));
	const unaffectedIn = (definition: InterfaceDefinition): number[] => {
		const { name, members } = definition;
		if (!isTouched(definition) && !readsChange(definition)) return [name.start];
		return changedNames.has(text.slice(name.start, name.end)) ? [] : members.flatMap(unaffectedIn);
	};
	return knownInterfaceOf(source)?.definitions?.flatMap(unaffectedIn) ?? [];
}
