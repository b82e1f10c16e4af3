import { printParseErrorCode, visit } from "jsonc-parser";
import type { SyntaxProblem } from "../../fallback/declarations.ts";
import type { Source } from "../code/source.ts";

const LENIENT = /(?<!\.json)$|[tj]sconfig[^\\/]*$|\.(vscode|devcontainer)[\\/]|refactor\.json$/;

/** The grammar takes trailing commas and a second value, which most readers of a file without comments do not. */
export function strictProblems({ path, text }: Source): SyntaxProblem[] {
	if (LENIENT.test(path)) return [];
	const messages = new Map<number, string>();
	let comma = 0;
	let hasComments = false;
	visit(text, {
		onSeparator: (_, offset) => (comma = offset),
		onComment: () => (hasComments = true),
		onError(error, offset) {
			if (printParseErrorCode(error) === "EndOfFileExpected") messages.set(offset, "a second value at the top level");
			else if (text.slice(comma, offset).trim() === ",") messages.set(comma, "trailing comma");
		},
	});
	return hasComments ? [] : [...messages].map(([start, message]) => ({ start, end: start + 1, message }));
}
