// Checks a draft with the project's own build, where a server finds only some errors. The build runs on a copy.
import { mkdirSync, readFileSync, rmSync, writeFileSync } from "node:fs";
import { dirname, join, relative } from "node:path";
import type { Build, Project } from "../../servers/profile.ts";
import { defaultProfile } from "../../servers/profiles/index.ts";
import { attempt } from "../../system/attempt.ts";
import { isInside } from "../../system/paths.ts";
import { encode } from "../../text/encoding.ts";
import type { CodeError } from "../code/errors.ts";
import { rootFor } from "../code/server-choice.ts";
import type { Source } from "../code/source.ts";
import type { View } from "../code/view.ts";
import type { Draft } from "./draft.ts";

const PATIENCE_SECONDS = 180;

/** By the folder of each copy: the files that are in it. A build is quick only if those that are the same stay untouched. */
const copiedFiles = new Map<string, Set<string>>();

/**
 * The errors that the draft adds to the projects of these files, which are in one language.
 * Undefined if no build can tell. If one should have, a note says why it could not.
 */
export async function addedBuildErrors(draft: Draft, sources: readonly Source[]): Promise<CodeError[] | undefined> {
	const { base, view } = draft;
	const { trusted, notes, progress, signal } = base.call;
	const profile = sources[0] && defaultProfile(view.languageId(sources[0]) ?? "");
	const build = profile?.build;
	// A build runs the project's code.
	if (!profile || !build || !trusted) return undefined;
	const changed = sources.filter(({ path }) => draft.changeTo(path));
	const roots = new Set((changed.length > 0 ? changed : sources).map(({ path }) => rootFor(view, profile, path)));
	const timeout = AbortSignal.timeout(PATIENCE_SECONDS * 1000);
	const stop = AbortSignal.any([timeout, ...(signal ? [signal] : [])]);
	try {
		const added: CodeError[] = [];
		for (const root of roots) {
			progress(`Running ${build.name}`);
			const project = view.workspace.pool.project({ profile, root, files: [], trusted });
			const errors = await errorsOf(view, build, project, stop);
			// A compiler stops at the first phase that fails, so old errors may hide new ones.
			if (errors.length > 0 && (await errorsOf(base, build, project, stop)).length > 0)
				throw new Error("the project had errors before");
			added.push(...errors);
		}
		return added;
	} catch (error) {
		signal?.throwIfAborted();
		const why = timeout.aborted ? `it took over ${PATIENCE_SECONDS} s` : (error as Error).message;
		notes.add(`\`${build.name}\` could not judge the change: ${why}.`);
		return undefined;
	}
}

async function errorsOf(view: View, build: Build, project: Project, signal: AbortSignal): Promise<CodeError[]> {
	const { root } = view.workspace;
	const copy = join(project.dataFolder, "copy");
	await updateCopy(view, copy);
	const errors = await build.errors(project, join(copy, relative(root, project.root)), signal);
	return errors.map(({ path, line, code, message }) => {
		const source = isInside(copy, path) ? view.tryRead(join(root, relative(copy, path))) : undefined;
		if (!source) throw new Error(message);
		const start = source.lines.startOf(line);
		return { source, start, end: source.lines.endOf(line), code, message, isSyntax: false };
	});
}

/** All of the workspace is copied, as a project may depend on folders beside its own. */
async function updateCopy(view: View, copy: string): Promise<void> {
	const { root } = view.workspace;
	const paths = new Set(await view.files());
	const inCopy = (path: string) => join(copy, relative(root, path));
	for (const gone of copiedFiles.get(copy)?.difference(paths) ?? []) rmSync(inCopy(gone), { force: true });
	copiedFiles.set(copy, paths);
	for (const path of paths) {
		const unsaved = view.overlay.files.get(path);
		const onDisk = view.overlay.origins.get(path) ?? path;
		const bytes = unsaved ? encode(unsaved.text, unsaved.encoding) : readFileSync(onDisk);
		if (attempt(() => readFileSync(inCopy(path)).equals(bytes))) continue;
		mkdirSync(dirname(inCopy(path)), { recursive: true, mode: 0o700 });
		writeFileSync(inCopy(path), bytes);
	}
}
