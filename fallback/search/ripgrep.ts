// The two ripgrep tiers. Ripgrep narrows the files down; the rules shared with the JavaScript tier have the last word.
import { join, resolve } from "node:path";
import type { Environment } from "../../system/environment.ts";
import { isInside, pathFrom, prefixOf, withSlashes } from "../../system/paths.ts";
import { ignoreTest } from "./ignore-rules.ts";
import { run } from "./run.ts";
import type { Listing, SearchScope } from "./scope.ts";

const FIXED_OPTIONS = [
	"--no-config",
	"--null",
	"--no-require-git",
	"--no-ignore-global",
	"--no-ignore-exclude",
	"--no-ignore-parent",
	"--no-ignore-messages",
];
const PATH_ERROR = /^(?:rg: )?(\.[\\/].*?): (?:IO error for operation on .*: )?[^:]*\(os error (\d+)\)\r?$/gm;
const NOT_FOUND = "2";

/** The scope's files, or those in which a line of `patterns` matches. A string says why this ripgrep cannot run. */
export async function ripgrep(
	program: string,
	environment: Environment,
	scope: SearchScope,
	patterns: string | undefined,
	signal: AbortSignal,
): Promise<Listing | string> {
	// Ripgrep would read ignore files up to the file system's root, so it is handed ours. It anchors those at its
	// working folder, which serves for one folder's files; any from further up are applied afterwards.
	const cwd = scope.above[0]?.folder ?? scope.base;
	const nearest = scope.above.filter(({ folder }) => folder === cwd);
	const args = [
		...FIXED_OPTIONS,
		...nearest.map(({ name }) => `--ignore-file=${name}`).reverse(),
		...scope.closed.map((name) => `--glob=!${name}/`),
		scope.hasHidden ? "--hidden" : "--glob=!.*",
		...(scope.depth === undefined ? [] : [`--max-depth=${scope.depth}`]),
		...(patterns === undefined ? ["--files"] : ["--files-with-matches", "--file=-"]),
		...(scope.readsBinary ? ["--binary"] : []),
		"--",
		`./${pathFrom(cwd, scope.base)}`,
	];
	const { status, records, errors } = await run(program, args, { cwd, environment, signal, input: patterns });
	const failures = [...errors.matchAll(PATH_ERROR)];
	const worked = status === 0 || (status === 1 && !errors) || (status === 2 && failures.length > 0);
	if (!worked && !signal.aborted) return errors.trim().split("\n")[0] || `it ended with status ${status ?? "unknown"}`;

	const isIgnored = nearest.length < scope.above.length ? ignoreTest(scope.base, scope.above) : () => false;
	const isSkipped = skipTest(scope);
	const keeps = (path: string) => !isSkipped(path) && !isIgnored(path);
	const prefix = prefixOf(cwd);
	const absolute = (record: string) => (process.platform === "win32" ? join(cwd, record) : prefix + record.slice(2));
	return {
		files: records.map(absolute).filter(keeps),
		unreadable: failures
			.filter(([, , code]) => code !== NOT_FOUND)
			.map(([, path = ""]) => resolve(cwd, path))
			.filter((path) => path === scope.base || (isInside(scope.base, path) && keeps(path))),
	};
}

/** Ripgrep skips a name everywhere or nowhere. This catches the names that are skipped only in some places. */
function skipTest({ prefix, skips }: SearchScope): (file: string) => boolean {
	const known = new Map<string, boolean>();
	const parentIsSkipped = (inner: string): boolean => {
		const end = inner.lastIndexOf("/");
		if (end < 0) return false;
		const folder = inner.slice(0, end);
		const skipped = known.get(folder) ?? (skips(folder, true) || parentIsSkipped(folder));
		known.set(folder, skipped);
		return skipped;
	};
	return (file) => {
		const inner = withSlashes(file.slice(prefix.length));
		return skips(inner, false) || parentIsSkipped(inner);
	};
}
