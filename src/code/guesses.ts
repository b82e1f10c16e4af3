// The heuristics. They run in the parser's process where there is one, so that a long text does not block the host.
import { AnalyzerUnavailable } from "../../fallback/process/analyzer.ts";
import { type Inputs, type Result, requests } from "../../fallback/process/requests.ts";
import type { View } from "./view.ts";

// Guessing at this much takes a few milliseconds.
const SHORT_TEXT = 16_000;

type Guess = "guessDeclarations" | "guessOccurrences";

export async function guess<Kind extends Guess>(
	view: View,
	kind: Kind,
	...inputs: Inputs<Kind>
): Promise<Result<Kind>> {
	try {
		if (inputs[1].length > SHORT_TEXT)
			return await view.workspace.analyzer.request(kind, inputs, { signal: view.signal });
	} catch (error) {
		if (!(error instanceof AnalyzerUnavailable)) throw error;
	}
	await new Promise(setImmediate);
	return Reflect.apply(requests[kind], undefined, inputs);
}
