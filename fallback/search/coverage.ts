// The files that one call covers, from the first tier that can run.

import { isInside } from "../../system/paths.ts";
import { Budget } from "./budget.ts";
import { workTreeAround } from "./git.ts";
import { ripgrep } from "./ripgrep.ts";
import { ripgrepPaths } from "./ripgrep-path.ts";
import { type Listing, type Reach, reachOf, type SearchScope, scopeOf } from "./scope.ts";
import { exclusionTest, type PathTest, parseTarget, type SearchTarget } from "./selection.ts";
import { isInNodeModules, isPlainFile, narrow, type TrackedCache } from "./tracked.ts";
import { type GitState, SearchFailure, type SearchSettings, type Selection } from "./types.ts";
import { walk } from "./walk.ts";

export interface Call {
	settings: SearchSettings;
	selection: Selection;
	budget: Budget;
	cache: TrackedCache;
}

export interface Coverage {
	files: Set<string>;
	/** The files that the call names one by one. */
	named: Set<string>;
	unreadable: Set<string>;
	unmatched: string[];
	git: GitState | undefined;
}

interface Group {
	base: string;
	reach: Reach;
	targets: SearchTarget[];
}

const UNAVAILABLE = {
	bundled: "the bundled ripgrep is not installed for this platform",
	system: "no ripgrep was found at PI_FIND_REPLACE_RG, in the agent folder's bin or on PATH",
};

/** With `patterns`, files that none of them matches may be left out. */
export async function cover(call: Call, patterns: string | undefined): Promise<Coverage> {
	const { include, root, cwd } = call.selection;
	const targets = (include ?? [root]).map((entry) => parseTarget(entry, cwd));
	const isExcluded = exclusionTest(call.selection);
	const matched = new Set(targets.filter(({ kind }) => kind === "file"));
	const named = new Set([...matched].map(({ base }) => base).filter((path) => !isExcluded(path)));
	const files = new Set(named);
	const unreadable = new Set<string>();
	let git: GitState | undefined;

	for (const group of groupsOf(targets)) {
		const listing = await listGroup(call, group, patterns, isExcluded);
		for (const path of listing.files) files.add(path);
		for (const path of listing.unreadable) unreadable.add(path);
		git ??= listing.git;
		if (!include) continue;

		// An entry without files may only have lost them to the patterns or to `exclude`.
		const isEmpty = ({ matches }: SearchTarget) => !listing.files.some(matches);
		const doubtful = { ...group, targets: group.targets.filter(isEmpty) };
		const wasNarrowed = patterns !== undefined || Boolean(call.selection.exclude?.length);
		const rest = wasNarrowed && doubtful.targets.length > 0 ? await listAll(call, doubtful) : listing;
		for (const target of group.targets) {
			const isUnknown = call.budget.reached !== undefined || rest === undefined;
			if (isUnknown || !isEmpty(target) || rest.files.some(target.matches)) matched.add(target);
		}
	}
	const unmatched = include ? targets.filter((target) => !matched.has(target)).map(({ entry }) => entry) : [];
	return { files, named, unreadable, git, unmatched: [...new Set(unmatched)] };
}

/** The group's files before exclusion, or nothing if they are too many to tell. They use up no limit but time. */
async function listAll(call: Call, group: Group): Promise<Listing | undefined> {
	const budget = new Budget(call.settings.timeoutSeconds, call.budget.signal);
	try {
		const listing = await listGroup({ ...call, budget }, group, undefined, () => false);
		return budget.reached === undefined ? listing : undefined;
	} finally {
		budget.end();
	}
}

function groupsOf(targets: SearchTarget[]): Group[] {
	const folders = targets.filter(({ kind }) => kind === "folder");
	const groups = Map.groupBy(folders, ({ base, glob }) => JSON.stringify([base, reachOf(glob)]));
	return [...groups.values()].map((all) => ({
		base: all[0]?.base as string,
		reach: reachOf(all[0]?.glob),
		targets: all,
	}));
}

async function listGroup(
	call: Call,
	group: Group,
	patterns: string | undefined,
	isExcluded: PathTest,
): Promise<Listing> {
	const { selection, budget } = call;
	const { base, reach, targets } = group;
	const workTree = workTreeAround(base);
	const top = workTree ?? (isInside(selection.root, base) ? selection.root : base);
	const tracked = workTree
		? await call.cache.below(base, workTree, call.settings.environment, budget.signal)
		: undefined;
	const opened = (tracked?.buildFolders ?? []).filter((inner) => !(selection.trackedHidden && isInNodeModules(inner)));
	const scope = { ...scopeOf(base, top, reach, opened), readsBinary: selection.trackedHidden };
	const matches = (path: string) => targets.some((target) => target.matches(path));
	const covers = (path: string) => matches(path) && !isExcluded(path);

	// Once per state of the index, a plain listing shows which tracked files have to be read apart from the walk.
	const wantsTracked = selection.trackedHidden ? tracked : undefined;
	const [fast, plain] = await Promise.all([
		firstRipgrep(call, scope, patterns),
		wantsTracked?.isNarrowed === false && firstRipgrep(call, scopeOf(base, top, { named: [] }, opened), undefined),
	]);
	if (wantsTracked && plain && !budget.signal.aborted) narrow(wantsTracked, plain.files);
	const listing = fast ?? (await walk(scope, matches, isExcluded, budget));

	const files = new Set(listing.files.filter(covers));
	for (const path of wantsTracked?.files ?? []) {
		if (files.has(path) || !covers(path) || !isPlainFile(path)) continue;
		if (!(await budget.proceed()) || !(fast || budget.admitFile(path))) break;
		files.add(path);
	}
	const unreadable = listing.unreadable.filter((path) => (isPlainFile(path) ? covers(path) : !isExcluded(path)));
	return { files: [...files], unreadable, git: wantsTracked?.state };
}

/** Undefined when it is the JavaScript tier's turn. */
async function firstRipgrep({ settings, budget }: Call, scope: SearchScope, patterns: string | undefined) {
	let failure: string | undefined;
	for (const program of ripgrepPaths(settings)) {
		const result = await ripgrep(program, settings.environment, scope, patterns, budget.signal);
		if (typeof result !== "string") return result;
		failure ??= `${program} failed: ${result}`;
	}
	const { tier } = settings;
	if (tier === "auto" || tier === "javascript") return undefined;
	throw new SearchFailure(`search.tier is "${tier}", but ${failure ?? UNAVAILABLE[tier]}. Set it to "auto".`);
}
