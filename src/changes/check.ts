// Checks a plan on unsaved text. Only what comes out of here can be committed.

import { ServerFailure } from "../../servers/failure.ts";
import { firstUnencodable } from "../../text/encoding.ts";
import {
	type CodeError,
	compilerErrors,
	type ErrorEntry,
	errorEntry,
	grammarErrors,
	listErrors,
} from "../code/errors.ts";
import { hasServer } from "../code/server-choice.ts";
import { serverFor } from "../code/server-link.ts";
import { comparePlaces, type Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { Refusal } from "../refusal.ts";
import { addedCompilerErrors, addedGrammarErrors } from "./added-errors.ts";
import { type EditedFile, type Plan, Result } from "./plan.ts";

export type Checked = "compiler" | "syntax" | "none";

export interface CheckedPlan<Planned extends Plan = Plan> {
	plan: Planned;
	result: Result;
	checked: Checked;
	newErrors: ErrorEntry[];
}

// Errors that are only reported are not worth an open-ended wait.
const MOST_FILES_TO_REPORT_ON = 400;

export async function checkPlan<Planned extends Plan>(
	view: View,
	plan: Planned,
	force: boolean,
): Promise<CheckedPlan<Planned>> {
	const result = new Result(view, plan);
	for (const file of result.files) checkEncoding(view, file);
	if (!force) await plan.verify?.(result);

	const compiled = await compile(view, plan, result);
	const added = [...compiled.added];
	let [anyChecked, allCompiled] = [compiled.paths.size > 0, true];
	const parse = async (file: EditedFile) => {
		const { path } = file.after;
		// A server knows its language better than a grammar does, and overrules it.
		if (compiled.paths.has(path) && compiled.knowsSyntax.has(path)) return;
		const after = await grammarErrors(result.view, file.after);
		if (!after) return;
		anyChecked = true;
		allCompiled &&= compiled.paths.has(path);
		if (after.length === 0) return;
		const isCleared = compiled.paths.has(path) && !compiled.added.some(({ source }) => source.path === path);
		if (!isCleared) added.push(...addedGrammarErrors(file, (await grammarErrors(view, file.source)) ?? [], after));
	};
	await Promise.all(result.files.map(parse));

	added.sort(comparePlaces);
	const entries = (errors: CodeError[]) => errors.map((error) => errorEntry(view, error));
	const checked = !anyChecked ? "none" : allCompiled && compiled.paths.size > 0 ? "compiler" : "syntax";
	const syntax = added.filter(({ isSyntax }) => isSyntax);
	if (!force && syntax.length > 0) {
		const advice = "Mend the new code, or pass `force` if it is valid or meant to be broken for now.";
		throw new Refusal(`Nothing was written: this would add a syntax error.\n${showErrors(view, syntax)}\n${advice}`, {
			checked,
			newErrors: entries(syntax),
		});
	}
	if (!force && added.length > 0 && plan.newErrors === "refuse") {
		const count = added.length === 1 ? "a compiler error" : `${added.length} compiler errors`;
		throw new Refusal(
			`Nothing was written: ${plan.label} would add ${count}.\n${listErrors(entries(added))}\nRemove the cause first, or pass \`force\` and mend them afterwards.`,
			{ checked, newErrors: entries(added) },
		);
	}
	return { plan, result, checked, newErrors: entries(added) };
}

/** With the line's text, since the line is not on disk to be read. */
function showErrors(view: View, errors: readonly CodeError[]): string {
	const shown = errors.map((error) => {
		const entry = errorEntry(view, error);
		return { ...entry, message: `${entry.message}: ${error.source.lines.textOf(entry.line).trim().slice(0, 120)}` };
	});
	return listErrors(shown, 5);
}

function checkEncoding(view: View, { source, splices }: EditedFile): void {
	const character = firstUnencodable(splices.map(({ text }) => text).join(" "), source.encoding);
	if (character === undefined) return;
	const code = `U+${character.codePointAt(0)?.toString(16).toUpperCase().padStart(4, "0")}`;
	const encoding = source.encoding === "latin1" ? "a single-byte encoding" : source.encoding;
	throw new Refusal(
		`Nothing was written: ${view.display(source.path)} is text in ${encoding}, which cannot hold ${JSON.stringify(character)} (${code}). Use an escape, or convert the file first.`,
	);
}

interface Compiled {
	/** The files that a server checked. */
	paths: Set<string>;
	/** Those whose server tells syntax errors from others. */
	knowsSyntax: Set<string>;
	added: CodeError[];
}

async function withoutPremature({ isPremature }: Plan, after: View, errors: CodeError[]): Promise<CodeError[]> {
	const verdicts = await Promise.all(errors.map((error) => isPremature?.(after, error)));
	const first = errors[verdicts.indexOf(true)];
	const profile = first && (await serverFor(after, first.source))?.profile;
	return errors.filter(({ code }, index) => !verdicts[index] && !profile?.isKnockOn?.(code));
}

async function filesToCompile(view: View, plan: Plan, result: Result): Promise<Source[]> {
	const edited = [...result.files, ...result.moved]
		.map(({ after }) => after)
		.filter((source) => hasServer(view, view.languageOf(source)));
	const affected = edited.length > 0 ? ((await plan.affected?.()) ?? []) : [];
	return [...edited, ...new Set(affected.filter(({ path }) => !result.editOf(path)))];
}

async function compile(view: View, plan: Plan, result: Result): Promise<Compiled> {
	const compiled: Compiled = { paths: new Set(), knowsSyntax: new Set(), added: [] };
	if (result.files.length + result.moved.length === 0) return compiled;
	const errorsIn = async (inView: View, files: readonly Source[]) => {
		const linked = await Promise.all(files.map(async (source) => ({ source, link: await serverFor(inView, source) })));
		for (const { source, link } of linked) link?.prepareCheck(source);
		const answers = linked.map(async ({ source, link }) => {
			const errors = link && (await compilerErrors(link, source));
			if (link && !errors) view.call.notes.add(`The check did not finish: ${link.profile.name} reported nothing.`);
			if (!link || !errors) return [];
			compiled.paths.add(source.path);
			if (link.profile.isSyntaxError) compiled.knowsSyntax.add(source.path);
			return errors;
		});
		return (await Promise.all(answers)).flat();
	};
	try {
		let sources = await filesToCompile(view, plan, result);
		if (plan.newErrors === "report" && sources.length > MOST_FILES_TO_REPORT_ON) {
			view.call.notes.add(
				`The compiler checked only ${MOST_FILES_TO_REPORT_ON} of the ${sources.length} files that may be affected; check_files does others.`,
			);
			sources = sources.slice(0, MOST_FILES_TO_REPORT_ON);
		}
		view.call.progress(`Checking ${sources.length} ${sources.length === 1 ? "file" : "files"}`);
		const after = await errorsIn(result.view, sources);
		if (after.length === 0) return compiled;
		// Old errors matter only where there are errors now, and where code was taken from.
		const takenFrom = result.files.filter(({ splices }) =>
			splices.some(({ start, end, text }) => text.length < end - start),
		);
		const paths = new Set(
			[...after, ...takenFrom].map(({ source: { path } }) => result.editOf(path)?.source.path ?? path),
		);
		const before = await errorsIn(
			view,
			[...paths].flatMap((path) => view.tryRead(path) ?? []),
		);
		compiled.added = await withoutPremature(plan, result.view, addedCompilerErrors(result, before, after));
		const link = compiled.added[0] && (await serverFor(view, compiled.added[0].source));
		const note = link?.profile.compilerNote?.(link.root);
		if (note) view.call.notes.add(note);
		return compiled;
	} catch (error) {
		if (!(error instanceof ServerFailure) || plan.newErrors === "refuse") throw error;
		view.call.notes.add(`The compiler check did not finish. ${error.message}.`);
		return { paths: new Set(), knowsSyntax: new Set(), added: [] };
	}
}
