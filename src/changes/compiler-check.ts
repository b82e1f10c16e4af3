// Asks the servers which errors a draft adds, in the files that it changes and in those that use them.
import { ServerFailure } from "../../servers/failure.ts";
import type { Span } from "../../text/lines.ts";
import { listedInline } from "../../text/lists.ts";
import { type CodeError, compilerErrors } from "../code/errors.ts";
import { hasServer } from "../code/server-choice.ts";
import { type ServerLink, serverFor, whyUnseen } from "../code/server-link.ts";
import type { Source } from "../code/source.ts";
import { addedCompilerErrors, givesCode, isInNewText } from "./added-errors.ts";
import { type Focus, formerSpans, mayBeAdded, spansInFocus } from "./focus.ts";
import type { Plan } from "./plan.ts";

// Errors that are only reported are not worth an open-ended wait.
const MOST_FILES_TO_REPORT_ON = 400;

interface Compiled {
	/** The files that a server checked. */
	paths: Set<string>;
	/** Those whose server tells syntax errors from others. */
	knowsSyntax: Set<string>;
	added: CodeError[];
	/** Some file that a server should have checked was not. */
	isPartial: boolean;
}

interface Linked {
	source: Source;
	link: ServerLink;
}

/** Undefined for all of the file. */
type SpansIn = (source: Source) => Span[] | undefined;

export async function compile(plan: Plan): Promise<Compiled> {
	const { draft } = plan;
	const { notes, progress } = draft.base.call;
	const compiled: Compiled = { paths: new Set(), knowsSyntax: new Set(), added: [], isPartial: false };
	const leaveOut = (why: string): [] => {
		notes.add(why);
		compiled.isPartial = true;
		return [];
	};
	const errorsIn = async (files: readonly Linked[], isAfter: boolean, spansIn: SpansIn) => {
		for (const [link, own] of Map.groupBy(files, (file) => file.link))
			link.prepareCheck(own.map(({ source }) => source));
		const unanswered: Linked[] = [];
		const answers = files.map(async ({ source, link }) => {
			const { checksParts } = link.profile;
			const spans = checksParts && spansIn(source);
			const errors = await compilerErrors(link, source, spans);
			if (!errors) {
				unanswered.push({ source, link });
				return [];
			}
			if (isAfter) compiled.paths.add(source.path);
			if (isAfter && link.profile.isSyntaxError) compiled.knowsSyntax.add(source.path);
			// An old error that is not really there would excuse a new one.
			return spans && !isAfter ? errors.filter(({ code }) => !checksParts.unsure.test(String(code))) : errors;
		});
		const errors = (await Promise.all(answers)).flat();
		for (const [{ profile }, own] of Map.groupBy(unanswered, (file) => file.link)) {
			const names = own.map(({ source }) => draft.base.display(source.path)).sort();
			leaveOut(`The check did not finish: ${profile.name} reported nothing on ${listedInline(names, 5)}.`);
		}
		return errors;
	};
	const addedIn = async (files: readonly Linked[], focus?: Focus): Promise<CodeError[]> => {
		const after = mayBeAdded(draft, focus, await errorsIn(files, true, (file) => spansInFocus(draft, focus, file)));
		if (after.length === 0) return [];
		const byPath = Map.groupBy(after, ({ source }) => source.path);
		const former = await formerFiles(plan, files, after);
		const lessOld = async (spansIn: SpansIn) =>
			addedCompilerErrors(draft, await errorsIn(former, false, spansIn), after);
		const added = await lessOld((file) => formerSpans(draft, file, byPath.get(draft.pathAfter(file.path)) ?? []));
		if (added.length === 0 || !files.some(({ link }) => link.profile.checksParts)) return added;
		// A check of parts can clear a draft and no more. In the new text, an import looks unused to it when the part that
		// uses it is left out. In the old, it misses an error that is found from another part, as between overloads.
		const left = await lessOld(() => undefined);
		return focus && left.length > 0 ? addedIn(files) : left;
	};
	const linked = async (source: Source): Promise<Linked[]> => {
		const why = await whyUnseen(draft.view, source);
		const link = why ? undefined : await serverFor(draft.view, source);
		if (link?.profile.reportsNoErrors) return [];
		return link
			? [{ source, link }]
			: why
				? leaveOut(`Not checked by the compiler: ${why}. check_files can do it afterwards.`)
				: [];
	};
	try {
		const files = (await Promise.all((await filesToCompile(plan)).map(linked))).flat();
		if (files.length === 0) return compiled;
		progress(`Checking ${files.length} ${files.length === 1 ? "file" : "files"}`);
		compiled.added = await addedIn(files, await plan.focus?.());
		for (const { link } of files) if (link.profile.checkNote) notes.add(link.profile.checkNote);
		const link = files.find(({ source }) => source === compiled.added[0]?.source)?.link;
		const note = link?.profile.compilerNote?.(link.root);
		if (note) notes.add(note);
		return compiled;
	} catch (error) {
		if (!(error instanceof ServerFailure) || plan.newErrors === "refuse") throw error;
		notes.add(`The compiler check did not finish. ${error.message}.`);
		return { paths: new Set(), knowsSyntax: new Set(), added: [], isPartial: true };
	}
}

async function filesToCompile({ draft, affected, newErrors }: Plan): Promise<Source[]> {
	const { view, files } = draft;
	const isServed = (source: Source | undefined): source is Source => hasServer(view, source && view.languageId(source));
	if (!files.some(({ before, after }) => isServed(after ?? before))) return [];
	const users = ((await affected?.()) ?? []).map(({ path }) => view.tryRead(draft.pathAfter(path)));
	const all = [...files.map(({ after }) => after), ...users].filter(isServed);
	const sources = [...new Map(all.map((source) => [source.path, source])).values()];
	if (newErrors === "refuse" || sources.length <= MOST_FILES_TO_REPORT_ON) return sources;
	view.call.notes.add(
		`The compiler checked only ${MOST_FILES_TO_REPORT_ON} of the ${sources.length} files that may be affected; check_files does others.`,
	);
	return sources.slice(0, MOST_FILES_TO_REPORT_ON);
}

/** Old errors matter only where there are errors now, and where the code that has one may be from. The same servers are asked. */
async function formerFiles(
	{ draft }: Plan,
	checked: readonly Linked[],
	errors: readonly CodeError[],
): Promise<Linked[]> {
	const takenFrom = errors.some((error) => isInNewText(draft, error)) ? draft.files.filter(givesCode) : [];
	const failing = errors.map(({ source: { path } }) => (draft.changeTo(path) ?? { from: path }).from);
	const paths = new Set([...failing, ...takenFrom.map(({ from }) => from)]);
	const profiles = [...new Set(checked.map(({ link }) => link))];
	const former = [...paths].map(async (path) => {
		const source = path === undefined ? undefined : draft.base.tryRead(path);
		const profile = source && profiles.find((link) => link.reads(source))?.profile;
		const link = source && profile && (await serverFor(draft.base, source, profile));
		return source && link ? [{ source, link }] : [];
	});
	return (await Promise.all(former)).flat();
}
