// find_replace with a replacement: every match becomes a splice.

import type { Match } from "../../fallback/regex/matcher.ts";
import type { Pattern } from "../../fallback/regex/pattern.ts";
import { expand, inStyleOf, usesCaptures } from "../../fallback/regex/replacement.ts";
import { MAX_NAMED_BYTES } from "../../fallback/search/finder.ts";
import { attempt } from "../../system/attempt.ts";
import type { Splice } from "../../text/splices.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { type FileChoice, type Searched, search } from "../code/search.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";
import { refuseIncompleteSearch, refuseUnmatched } from "./refusals.ts";

export interface ReplacePlan extends Plan {
	searched: Searched;
}

export async function planReplace(
	view: View,
	pattern: Pattern,
	files: FileChoice,
	template: string,
	preserveCase: boolean,
): Promise<ReplacePlan> {
	const searched = await search(view, pattern, files, usesCaptures(template));
	refuseUnmatched(searched);
	refuseIncompleteSearch(searched.incomplete);
	const edits = searched.files.map(({ source, matches }) => ({
		source,
		splices: splicesOf(view, source, matches, template, preserveCase),
	}));
	const label = `replacing /${pattern.source.slice(0, 60)}/`;
	const draft = new Draft(view).editAll(edits);
	return {
		label,
		draft,
		searched,
		newErrors: "report",
	};
}

export function splicesOf(
	view: View,
	source: Source,
	matches: readonly Match[],
	template: string,
	preserveCase = false,
): Splice[] {
	let size = source.text.length;
	return matches.map((match) => {
		// It throws if the text is longer than any string can be.
		const splice = attempt(() => spliceOf(source, match, template, preserveCase));
		size += (splice?.text.length ?? 0) - (match.end - match.start);
		if (splice && size <= MAX_NAMED_BYTES) return splice;
		throw new WriteRefusal(`the replacement would take ${view.display(source.path)} over the limit of 16 MB.`);
	});
}

function spliceOf({ text, lines }: Source, match: Match, template: string, preserveCase = false): Splice {
	const expanded = expand(
		template,
		text,
		match,
		/[\r\n]/.test(template) ? lines.breakOf(lines.lineAt(match.start)) : "\n",
	);
	return { start: match.start, end: match.end, text: preserveCase ? inStyleOf(expanded, text, match) : expanded };
}
