// What git knows: where a work tree starts, and which files it tracks.

import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import type { Environment } from "../../system/environment.ts";
import { pathFrom, readIfPresent, realPath, statOf } from "../../system/paths.ts";
import { stampFrom } from "../../system/stamp.ts";
import { type Output, type RunOptions, run } from "./run.ts";

const NEVER = new AbortController().signal;

/** The real path of the git work tree around `cwd`, unless that is the home folder; else of `cwd`. */
export function workspaceRoot(cwd: string): string {
	const real = realPath(resolve(cwd));
	return workTreeAround(real) ?? real;
}

/** `start` is a real path. A repository of dotfiles in the home folder does not count. */
export function workTreeAround(start: string): string | undefined {
	for (let folder = start; ; folder = dirname(folder)) {
		if (statOf(join(folder, ".git"))) return folder === realPath(homedir()) ? undefined : folder;
		if (folder === dirname(folder)) return undefined;
	}
}

/** In a submodule or a linked work tree, `.git` is a file that names it. */
export function gitFolder(workTree: string): string {
	const marker = join(workTree, ".git");
	const named = statOf(marker)?.isFile() && /^gitdir: (.+)/.exec(readIfPresent(marker) ?? "")?.[1];
	return named ? resolve(workTree, named) : marker;
}

/** A second checkout of a repository, made by `git worktree add`. */
export const isLinkedWorkTree = (folder: string): boolean =>
	Boolean(statOf(join(folder, ".git"))?.isFile() && statOf(join(gitFolder(folder), "commondir")));

/** Empty if the work tree has no index, and so tracks nothing. */
export const indexStamp = (workTree: string): string => stampFrom(statOf(join(gitFolder(workTree), "index")));

/** `files` are paths from `folder`, with slashes. None if git is missing or refuses, as it does for another user's. */
export async function readIndex(folder: string, workTree: string, environment: Environment, signal: AbortSignal) {
	const failed = (failure: string) => {
		const isSparse = statOf(join(gitFolder(workTree), "info", "sparse-checkout")) !== undefined;
		return { files: [], state: { absent: [], conflicted: [], failure, isSparse } };
	};
	const { status, records, errors } = await runGit(["ls-files", "-z", "-t"], { cwd: folder, environment, signal });
	if (status !== 0) return failed(errors.trim().split("\n")[0] || "git failed");
	const tagged = (tag: string) => [
		...new Set(records.filter((record) => record.startsWith(tag)).map((record) => join(folder, record.slice(2)))),
	];
	const state = { absent: tagged("S").filter((path) => !statOf(path)), conflicted: tagged("M") };
	return { files: records.map((record) => record.slice(2)), state };
}

/** Those of the paths that git neither tracks nor would add. They need not exist. None if git cannot be asked. */
export async function ignoredByGit(paths: readonly string[], environment: Environment, signal = NEVER) {
	const ignored = new Set<string>();
	for (const [workTree, inside] of Map.groupBy(paths, (path) => workTreeAround(dirname(path)))) {
		if (workTree === undefined) continue;
		// With the leading dot, no name is taken for one of git's patterns that start with a colon.
		const input = inside.map((path) => `./${pathFrom(workTree, path)}\0`).join("");
		const { records } = await runGit(["check-ignore", "-z", "--stdin"], { cwd: workTree, environment, signal, input });
		for (const record of records) ignored.add(join(workTree, record));
	}
	return ignored;
}

export async function isTrackedByGit(path: string, environment: Environment, signal = NEVER): Promise<boolean> {
	const args = ["--literal-pathspecs", "ls-files", "-z", "--", path];
	return (await runGit(args, { cwd: dirname(path), environment, signal })).records.length > 0;
}

async function runGit(args: string[], options: RunOptions): Promise<Output> {
	const git = options.environment.find("git");
	if (!git) return { status: undefined, records: [], errors: "git is not installed" };
	// A repository's config can name programs to run: a file monitor, and the transport of a lazy fetch.
	const variables = {
		GIT_ALLOW_PROTOCOL: "none",
		GIT_NO_LAZY_FETCH: "1",
		GIT_DIR: undefined,
		GIT_WORK_TREE: undefined,
		GIT_INDEX_FILE: undefined,
	};
	return run(git, ["-c", "core.fsmonitor=false", ...args], { ...options, variables });
}
