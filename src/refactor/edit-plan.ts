import type { Span } from "../../text/lines.ts";
import type { Splice } from "../../text/splices.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import type { Source } from "../code/source.ts";
import type { BackEnd } from "../code/symbols.ts";
import type { View } from "../code/view.ts";

/** An edit to one block of one file. The middle of a refactoring may be broken, so its errors are only reported. */
export interface EditPlan extends Plan {
	name: string;
	path: string;
	/** In the old text: what the reply shows once it is changed. */
	block: Span;
}

export function editPlan(
	view: View,
	source: Source,
	splices: Splice[],
	about: { label: string; name: string; block: Span; backEnd: BackEnd },
): EditPlan {
	const edits = [{ source, splices }];
	if (about.backEnd === "heuristic")
		view.call.notes.add("Its bounds were found by heuristics, with no grammar: look at the result.");
	const draft = new Draft(view).editAll(edits);
	return { ...about, path: source.path, draft, newErrors: "report" };
}
