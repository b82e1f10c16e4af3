// Edits that something else has written already, as a plan: they can then be checked like our own.
import { differences } from "../../text/differences.ts";
import { Draft } from "../changes/draft.ts";
import type { Plan } from "../changes/plan.ts";
import { createSource } from "../code/source.ts";
import type { View } from "../code/view.ts";

/** `formerTexts` are by path; that of a new file is empty. */
export function planMadeEdits(view: View, formerTexts: ReadonlyMap<string, string>): Plan {
	const edits = [...formerTexts].flatMap(([path, text]) => {
		const now = view.tryRead(path);
		if (!now || now.text === text || view.languageId(now) === undefined) return [];
		return { source: createSource(path, text, now.encoding, true), splices: differences(text, now.text) };
	});
	const draft = new Draft(view.with(edits.map(({ source }) => source))).editAll(edits);
	return { label: "the edit", draft, newErrors: "report" };
}
