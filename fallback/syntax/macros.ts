// A macro's arguments are bare tokens to the grammar. Most are plain code all the same, and parse once its name is gone.
//
//     assert_eq!(old(1), 2);   →             (old(1), 2);
import type { Span } from "../../text/lines.ts";
import { holds } from "../../text/spans.ts";
import type { MacroCall } from "./grammar.ts";
import { blankSpans } from "./hidden.ts";
import { parse } from "./parse.ts";
import { problemsOf } from "./problems.ts";

export interface OpenedMacros {
	/** The file with each name of `opened` blanked. */
	text: string;
	opened: MacroCall[];
	/** The tokens of the other calls, which are no code. */
	closed: Span[];
}

/** Undefined if the file calls no macro. */
export async function openMacros(language: string, text: string): Promise<OpenedMacros | undefined> {
	const tree = await parse(language, text);
	const calls = tree.grammar.macroCalls?.(tree) ?? [];
	if (calls.length === 0) return undefined;
	const oldCount = problemsOf(tree).length;
	let opened = calls;
	// Each round but the last leaves out at least one more call.
	for (;;) {
		const names = opened.map(({ name }) => name);
		const blanked = blankSpans(text, names);
		const problems = problemsOf(await parse(language, blanked));
		if (problems.length <= oldCount) {
			const closed = [...new Set(calls).difference(new Set(opened))].map(({ tokens }) => tokens);
			return { text: blanked, opened, closed };
		}
		const isAtProblem = ({ tokens }: MacroCall) =>
			problems.some(({ start, end }) => start <= tokens.end && tokens.start <= end);
		const suspects = opened.filter(isAtProblem);
		const innermost = suspects.filter((call) => !suspects.some(({ name }) => holds(call.tokens, name)));
		opened = innermost.length > 0 ? opened.filter((call) => !innermost.includes(call)) : [];
	}
}
