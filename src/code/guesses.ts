// The heuristics. They run in the parser's process where there is one, so that a long text does not block the host.
import type { Declaration, Occurrence } from "../../fallback/declarations.ts";
import { guessDeclarations, guessOccurrences, isProse } from "../../fallback/heuristics/heuristics.ts";
import { AnalyzerUnavailable } from "../../fallback/process/analyzer.ts";
import type { Span } from "../../text/lines.ts";
import type { Source } from "./source.ts";
import type { View } from "./view.ts";

// Guessing at this much takes a few milliseconds.
const SHORT_TEXT = 16_000;

async function aside<Result>(text: string, inChild: () => Promise<Result>, here: () => Result): Promise<Result> {
	try {
		if (text.length > SHORT_TEXT) return await inChild();
	} catch (error) {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
	}
	await new Promise(setImmediate);
	return here();
}

export async function guessedDeclarations({ workspace, signal }: View, { path, text }: Source): Promise<Declaration[]> {
	if (isProse(path)) return [];
	return aside(
		text,
		() => workspace.analyzer.request("guessDeclarations", [path, text], { signal }),
		() => guessDeclarations(path, text),
	);
}

export function guessedOccurrences(
	{ workspace, signal }: View,
	{ path, text }: Source,
	spans: Span[],
): Promise<Occurrence[]> {
	return aside(
		text,
		() => workspace.analyzer.request("guessOccurrences", [path, text, spans], { signal }),
		() => guessOccurrences(path, text, spans),
	);
}
