// Another git work tree of the same repository is a workspace of its own, and a call that names a path in it works there.
import { dirname, join, resolve } from "node:path";
import { gitFolder, workTreeAround } from "../../fallback/search/git.ts";
import { attempt } from "../../system/attempt.ts";
import { readIfPresent, realPath } from "../../system/paths.ts";
import { expandPath } from "../code/typed-paths.ts";
import type { Workspace } from "../code/workspace.ts";

/** The arguments that hold paths, at any depth of a call. */
const PATH_KEYS = ["file", "files", "path", "scope", "from", "to"];

function pathsIn(value: unknown, isPath = false): string[] {
	if (typeof value === "string") return isPath ? [value] : [];
	if (typeof value !== "object" || value === null) return [];
	if (Array.isArray(value)) return value.flatMap((item) => pathsIn(item, isPath));
	return Object.entries(value).flatMap(([key, inner]) =>
		// The arguments of a step may come as JSON.
		pathsIn(
			key === "args" && typeof inner === "string" ? attempt(() => JSON.parse(inner)) : inner,
			PATH_KEYS.includes(key),
		),
	);
}

/** The folder that all work trees of a repository share. */
function repositoryOf(workTree: string): string {
	const own = gitFolder(workTree);
	return realPath(resolve(own, readIfPresent(join(own, "commondir"))?.trim() ?? "."));
}

/** The roots of the other work trees of the workspace's repository in which the call names a path. */
export function otherWorkTreesOf({ root, cwd }: Workspace, args: object): string[] {
	const workTreeOf = (input: string) => {
		const path = attempt(() => realPath(resolve(cwd, expandPath(input, cwd))));
		return path && workTreeAround(dirname(join(path, "file")));
	};
	const isSibling = (other: string) => other !== root && repositoryOf(other) === repositoryOf(root);
	return [...new Set(pathsIn(args).flatMap((input) => workTreeOf(input) ?? []))].filter(isSibling);
}
