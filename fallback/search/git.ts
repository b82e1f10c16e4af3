// What git knows: where a work tree starts, and which files it tracks.

import { homedir } from "node:os";
import { dirname, join, resolve } from "node:path";
import { readIfPresent, realPath, statOf } from "../../system/paths.ts";
import { findOnPath } from "../../system/programs.ts";
import { stampFrom } from "../../system/stamp.ts";
import { run } from "./run.ts";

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

/** Empty if the work tree has no index, and so tracks nothing. */
export function indexStamp(workTree: string): string {
	const marker = join(workTree, ".git");
	const target = statOf(marker)?.isFile() ? /^gitdir: (.+)/.exec(readIfPresent(marker) ?? "")?.[1] : marker;
	return target ? stampFrom(statOf(resolve(workTree, target, "index"))) : "";
}

/** Paths from `folder`, with slashes. None if git is missing or refuses. */
export async function trackedFiles(folder: string, signal: AbortSignal): Promise<string[]> {
	const git = findOnPath("git");
	if (!git) return [];
	// A repository's config can name programs to run: a file monitor, and the transport of a lazy fetch.
	const env = {
		...process.env,
		GIT_ALLOW_PROTOCOL: "none",
		GIT_NO_LAZY_FETCH: "1",
		GIT_DIR: undefined,
		GIT_WORK_TREE: undefined,
		GIT_INDEX_FILE: undefined,
	};
	const args = ["-c", "core.fsmonitor=false", "ls-files", "-z"];
	const { status, records } = await run(git, args, { cwd: folder, signal, env });
	return status === 0 ? records : [];
}
