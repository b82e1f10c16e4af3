// Asks the servers which errors a draft adds, in the files that it changes and in those that depend on them.
import { ServerFailure } from "../../servers/failure.ts";
import { count, listedInline } from "../../text/lists.ts";
import { type CodeError, compilerErrors } from "../code/errors.ts";
import { NO_OVERLAY } from "../code/overlay.ts";
import type { CheckedFile, ServerLink } from "../code/server-link.ts";
import { serverFor, whyUnseen } from "../code/server-start.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import { addedCompilerErrors, givesCode, isInNewText, oldOffsetOf, rewritesOf } from "./added-errors.ts";
import { addedBuildErrors } from "./build-check.ts";
import { filesToCheck } from "./dependents/files-to-check.ts";
import { unaffectedDefinitions } from "./dependents/unaffected.ts";
import type { Draft } from "./draft.ts";
import type { Plan } from "./plan.ts";

const MOST_NAMED = 5;

interface Compiled {
	/** The files that a server checked. */
	paths: Set<string>;
	/** Those whose server tells syntax errors from others. */
	knowsSyntax: Set<string>;
	added: CodeError[];
	/** A run of the compiler over the whole project might find more. The call's notes say why. */
	isPartial: boolean;
}

interface Linked extends CheckedFile {
	link: ServerLink;
}

export async function compile(plan: Plan): Promise<Compiled> {
	try {
		return await new CompilerCheck(plan).run();
	} catch (error) {
		if (!(error instanceof ServerFailure) || plan.newErrors === "refuse") throw error;
		plan.draft.base.call.warnings.add(`The compiler check did not finish. ${error.message}.`);
		return { paths: new Set(), knowsSyntax: new Set(), added: [], isPartial: true };
	}
}

class CompilerCheck {
	readonly #plan: Plan;
	readonly #draft: Draft;
	readonly #result: Compiled = { paths: new Set(), knowsSyntax: new Set(), added: [], isPartial: false };

	constructor(plan: Plan) {
		this.#plan = plan;
		this.#draft = plan.draft;
	}

	async run(): Promise<Compiled> {
		const files: Linked[] = [];
		for (const { sources, dependents, omissions } of await filesToCheck(this.#plan)) {
			if (await this.#checkByBuild(sources)) continue;
			for (const omission of omissions) this.#omit(omission);
			const linked = (await Promise.all(sources.map((source) => this.#linked(source)))).flat();
			files.push(...linked.map((file) => this.#narrowedToChange(file, dependents.get(file.source.path))));
		}
		if (files.length === 0) return this.#result;

		this.#draft.base.call.progress(`Checking ${count(files.length, "file")}`);
		const errors = await this.#errorsIn(files);
		for (const { source, link } of files.filter(({ source }) => errors.has(source))) {
			this.#result.paths.add(source.path);
			if (link.profile.isSyntaxError) this.#result.knowsSyntax.add(source.path);
		}
		const suspects = await this.#lessOldErrors([...errors.values()].flat(), files);
		this.#result.added.push(...(await this.#confirmed(suspects, files)));
		this.#noteLimits(files);
		const startsFromDisk = this.#draft.base.overlay === NO_OVERLAY;
		if (startsFromDisk && !this.#result.isPartial)
			for (const link of new Set(files.map((file) => file.link))) link.markCovered();
		return this.#result;
	}

	#narrowedToChange(file: Linked, changedNames: ReadonlySet<string> | undefined): Linked {
		const change = this.#draft.changeTo(file.source.path);
		const written = change ? rewritesOf(change).map((rewrite) => rewrite.written) : [];
		return { ...file, skipped: unaffectedDefinitions(file.source, written, changedNames) };
	}

	/** An old text is needed only where it is rewritten, or where it has an error now. */
	#narrowedToErrors(file: Linked, errors: ReadonlyMap<string, readonly CodeError[]>): Linked {
		const change = this.#draft.changeOf(file.source.path);
		if (change && !change.to) return file;
		const rewrites = change ? rewritesOf(change) : [];
		const failing = (errors.get(change?.to ?? file.source.path) ?? []).map(({ start }) => {
			const old = oldOffsetOf(start, rewrites);
			return { start: old, end: old };
		});
		const spans = [...rewrites.map(({ replaced }) => replaced), ...failing];
		return { ...file, skipped: unaffectedDefinitions(file.source, spans, new Set()) };
	}

	/** False if the server has to do. */
	async #checkByBuild(sources: readonly Source[]): Promise<boolean> {
		const added = await addedBuildErrors(this.#draft, sources);
		if (!added) return false;
		this.#result.added.push(...added);
		for (const { path } of sources) this.#result.paths.add(path);
		return true;
	}

	#omit(why: string): void {
		this.#draft.base.call.notes.add(why);
		this.#result.isPartial = true;
	}

	async #linked(source: Source): Promise<Linked[]> {
		const why = await whyUnseen(this.#draft.view, source);
		if (why) {
			this.#omit(`Not checked by the compiler: ${why}. check_files can do it afterwards.`);
			return [];
		}
		const link = await serverFor(this.#draft.view, source);
		return link && !link.profile.reportsNoErrors ? [{ source, link }] : [];
	}

	/** A file on which its server says nothing has no entry. */
	async #errorsIn(files: readonly Linked[], isAfresh = false): Promise<Map<Source, CodeError[]>> {
		const errors = new Map<Source, CodeError[]>();
		const byServer = [...Map.groupBy(files, ({ link }) => link)].map(async ([link, own]) => {
			const sources = own.map(({ source }) => source);
			link.prepareCheck(own, isAfresh);
			const answers = await Promise.all(own.map((file) => compilerErrors(link, file)));
			for (const [index, answer] of answers.entries()) if (answer) errors.set(sources[index] as Source, answer);
			const silent = sources.filter((source) => !errors.has(source));
			if (silent.length > 0)
				this.#omit(`The check did not finish: ${link.profile.name} reported nothing on ${this.#names(silent)}.`);
		});
		await Promise.all(byServer);
		return errors;
	}

	/** Old errors matter only where there are errors now, and where the code that has one may be from. */
	async #lessOldErrors(errors: readonly CodeError[], files: readonly Linked[]): Promise<CodeError[]> {
		if (errors.length === 0) return [];
		const failing = errors.map(({ source }) => source);
		const byPath = Map.groupBy(errors, ({ source }) => source.path);
		const whole = await this.#formerFiles(failing, files, errors);
		const addedTo = async (former: readonly Linked[]) =>
			addedCompilerErrors(this.#plan, [...(await this.#errorsIn(former)).values()].flat(), errors);
		const narrowed = whole.map((file) => this.#narrowedToErrors(file, byPath));
		const unmatched = await addedTo(narrowed);
		// The check of one definition can report an error in another, as that of an overload does.
		return unmatched.length > 0 && narrowed.some(({ skipped }) => skipped?.length) ? addedTo(whole) : unmatched;
	}

	/**
	 * What some checkers find in a file depends on which others they have open or have looked at first. The new text was
	 * checked among more files than the old, so each is checked once more from a fresh start, among the same files.
	 */
	async #confirmed(suspects: readonly CodeError[], files: readonly Linked[]): Promise<CodeError[]> {
		const draft = this.#draft;
		const unsteady = files.filter(({ link }) => link.profile.dependsOnCompany);
		const unsteadySources = new Set(unsteady.map(({ source }) => source));
		const doubtful = suspects.filter((error) => unsteadySources.has(error.source) && !isInNewText(draft, error));
		if (doubtful.length === 0) return [...suspects];

		const failing = new Set(doubtful.map(({ source }) => source));
		const company = unsteady
			.filter(({ source }) => failing.has(source) || draft.changeTo(source.path))
			.map(({ source, link }) => ({ source, link }));
		const former = await this.#formerFiles(
			company.map(({ source }) => source),
			company,
		);
		const before = [...(await this.#errorsIn(former, true)).values()].flat();
		const after = [...(await this.#errorsIn(company, true)).values()].flat();
		const keyOf = ({ source, start, code }: CodeError) => `${code} ${start} ${source.path}`;
		const confirmed = new Set((await addedCompilerErrors(this.#plan, before, after)).map(keyOf));
		const inDoubt = new Set(doubtful);
		return suspects.filter((error) => !inDoubt.has(error) || confirmed.has(keyOf(error)));
	}

	/** The old texts of the sources, and of the files that new text with an error may be from. The same servers are asked. */
	async #formerFiles(sources: readonly Source[], files: readonly Linked[], errors: readonly CodeError[] = []) {
		const draft = this.#draft;
		const takenFrom = errors.some((error) => isInNewText(draft, error)) ? draft.files.filter(givesCode) : [];
		const origins = sources.map(({ path }) => (draft.changeTo(path) ?? { from: path }).from);
		const links = [...new Set(files.map(({ link }) => link))];
		const former = [...new Set([...origins, ...takenFrom.map(({ from }) => from)])].map(async (path) => {
			const source = path === undefined ? undefined : draft.base.tryRead(path);
			const profile = source && links.find((link) => link.reads(source))?.profile;
			const link = source && profile && (await serverFor(draft.base, source, profile));
			return source && link ? [{ source, link }] : [];
		});
		return (await Promise.all(former)).flat();
	}

	#noteLimits(files: readonly Linked[]): void {
		const { view, base } = this.#draft;
		for (const link of new Set(files.map((file) => file.link)))
			if (link.profile.checkNote) this.#omit(link.profile.checkNote);
		const changed = files.filter(({ source }) => this.#draft.changeTo(source.path));
		for (const [why, own] of Map.groupBy(changed, (file) => whyUnchecked(view, file))) {
			const sources = own.map(({ source }) => source);
			if (why) this.#omit(`Types are not checked in ${this.#names(sources)}: ${why}.`);
			if (why) for (const { path } of sources) this.#result.paths.delete(path);
		}
		const link = files.find(({ source }) => source === this.#result.added[0]?.source)?.link;
		const note = link?.profile.compilerNote?.(link.root);
		if (note) base.call.notes.add(note);
	}

	#names(sources: readonly Source[]): string {
		return listedInline(sources.map(({ path }) => this.#draft.base.display(path)).sort(), MOST_NAMED);
	}
}

const whyUnchecked = (view: View, { source, link }: Linked) =>
	link.profile.whyUnchecked?.(source, link.root, (path) => view.readText(path));
