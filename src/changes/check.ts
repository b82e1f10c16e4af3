// Checks a plan on unsaved text. Only what comes out of here can be committed.

import { listedInline } from "../../text/lists.ts";
import { type CodeError, type ErrorEntry, errorEntry, grammarErrors, listErrors } from "../code/errors.ts";
import { comparePlaces } from "../code/source.ts";
import { textKindOf } from "../code/text-kinds.ts";
import type { View } from "../code/view.ts";
import { WriteRefusal } from "../refusal.ts";
import { addedGrammarErrors } from "./added-errors.ts";
import { compile } from "./compiler-check.ts";
import type { EditedFile } from "./draft.ts";
import { checkEncodings } from "./encoding-check.ts";
import { noteWhatGitMisses } from "./git-notes.ts";
import type { Plan } from "./plan.ts";
import { editsUnreadableCode } from "./unchecked-edits.ts";

export type Checked = "compiler" | "syntax" | "none";

export interface CheckedPlan<Planned extends Plan = Plan> {
	plan: Planned;
	checked: Checked;
	/** How many files a compiler checked. */
	compiledFiles: number;
	newErrors: ErrorEntry[];
}

export async function checkPlan<Planned extends Plan>(plan: Planned, force: boolean): Promise<CheckedPlan<Planned>> {
	const { base: view, view: after, edits } = plan.draft;
	checkEncodings(plan.draft);

	const compiled = await compile(plan);
	const added = [...compiled.added];
	let anyChecked = compiled.paths.size > 0;
	let allCompiled = !compiled.isPartial;
	const unread: string[] = [];
	const misread: string[] = [];
	const parse = async (file: EditedFile) => {
		const { path } = file.after;
		// A server that reports syntax errors knows them better than a grammar does, and overrules it.
		if (compiled.paths.has(path) && compiled.knowsSyntax.has(path)) return;
		const errors = await grammarErrors(after, file.after);
		if (!errors && !compiled.paths.has(path) && textKindOf(after, file.after) === "code")
			unread.push(view.display(path));
		if (!errors) return;
		anyChecked = true;
		// No compiler would look at config either.
		if (textKindOf(after, file.after) === "code") allCompiled &&= compiled.paths.has(path);
		if (errors.length === 0) return;
		const fresh = addedGrammarErrors(file, (await grammarErrors(view, file.before)) ?? [], errors);
		added.push(...fresh);
		if (!compiled.paths.has(path) && editsUnreadableCode(file, errors, fresh)) misread.push(view.display(path));
	};
	await Promise.all(edits.map(parse));

	added.sort(comparePlaces);
	const entries = (errors: CodeError[]) => errors.map((error) => errorEntry(view, error));
	const isUnjudged = !anyChecked || (compiled.paths.size === 0 && misread.length === edits.length);
	const checked = isUnjudged ? "none" : allCompiled && compiled.paths.size > 0 ? "compiler" : "syntax";
	const syntax = added.filter(({ isSyntax }) => isSyntax);
	if (!force && syntax.length > 0) {
		const advice = "Fix the new code, or pass `force` if it is valid or meant to be broken for now.";
		throw new WriteRefusal(`this would add a syntax error.\n${showErrors(view, syntax)}\n${advice}`, {
			checked,
			newErrors: entries(syntax),
		});
	}
	if (!force && added.length > 0 && plan.newErrors === "refuse") {
		const count = added.length === 1 ? "a compiler error" : `${added.length} compiler errors`;
		throw new WriteRefusal(
			plan.causeOf?.(added) ??
				`${plan.label} would add ${count}.\n${listErrors(entries(added))}\nRemove the cause first, join the fix to this call in \`apply_steps\`, or pass \`force\` and fix them afterwards.`,
			{ checked, newErrors: entries(added) },
		);
	}
	if (anyChecked && unread.length > 0) view.call.notes.add(`Not checked: ${listedInline(unread.sort(), 5)}.`);
	if (misread.length > 0) {
		const names = listedInline(misread.sort(), 5);
		view.call.notes.add(`Not checked: the edited code in ${names}, which the grammar could not read before either.`);
	}
	noteWhatGitMisses(plan.draft);
	return { plan, checked, compiledFiles: compiled.paths.size, newErrors: entries(added) };
}

/** With the line's text, since the line is not on disk to be read. */
function showErrors(view: View, errors: readonly CodeError[]): string {
	const shown = errors.map((error) => {
		const entry = errorEntry(view, error);
		return { ...entry, message: `${entry.message}: ${error.source.lines.textOf(entry.line).trim().slice(0, 120)}` };
	});
	return listErrors(shown, 5);
}
