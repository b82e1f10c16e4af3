// Asks the servers which errors a plan adds, in the files that it edits and in those that use them.
import { ServerFailure } from "../../servers/failure.ts";
import { type CodeError, compilerErrors } from "../code/errors.ts";
import { hasServer } from "../code/server-choice.ts";
import { serverFor } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { addedCompilerErrors } from "./added-errors.ts";
import type { Plan, Result } from "./plan.ts";

// Errors that are only reported are not worth an open-ended wait.
const MOST_FILES_TO_REPORT_ON = 400;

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
		.filter((source) => hasServer(view, view.languageId(source)));
	const affected = edited.length > 0 ? ((await plan.affected?.()) ?? []) : [];
	return [...edited, ...new Set(affected.filter(({ path }) => !result.editOf(path)))];
}

export async function compile(view: View, plan: Plan, result: Result): Promise<Compiled> {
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
