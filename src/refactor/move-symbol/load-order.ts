// Whether a change makes any order of imports fail that worked before.
import { diffArrays } from "diff";
import type { ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { View } from "../../code/view.ts";
import { cycleFinder } from "../imports/cycles.ts";
import { Graph } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { exportedNames, moduleAt, usesOfName } from "../imports/modules.ts";
import { type LoadFailure, Loading } from "./loading.ts";

const loadingsOf = (graph: Graph, depth?: number) => ({
	all: new Loading(graph, "all", depth),
	cycle: new Loading(graph, "cycle", depth),
});
type Loadings = ReturnType<typeof loadingsOf>;
const loadings = new WeakMap<Graph, Loadings>();

interface Verdict {
	failure: LoadFailure | undefined;
	/** Where there is no `failure`: one that lies more calls away. */
	remoteFailure(): LoadFailure | undefined;
}

const textOfFailure = ({ chain, statement }: LoadFailure): string =>
	(chain.at(-1) as Module).source.text.slice(statement.start, statement.end);

// A statement keeps its names when it moves, and when the receivers in it are updated.
const keyOf = (failure: LoadFailure) =>
	failure.statement.declares.map(({ name }) => name).join() || textOfFailure(failure);

/**
 * No order of imports avoids such a failure. In code that works it is therefore a false alarm, as for a name that is read in
 * a `try`, and says nothing of whether a module can be imported first.
 */
const isInOneModule = ({ chain, need }: LoadFailure) => chain.at(-1) === need.module;

/** `ends` are the files that code left and came to. Any module of a cycle may be the first that a program imports. */
export async function judgeLoading(
	before: Graph,
	afterView: View,
	ends: readonly string[],
	changed: readonly string[] = [...new Set([...ends, ...afterView.overlay.files.keys()])],
): Promise<Verdict> {
	const after = new Graph(afterView, before.system);
	const roots = [...ends, ...(await goalsOfChangedImports(before, after, changed))];
	await after.load(roots);
	await before.load(roots);
	const old = loadings.get(before) ?? loadingsOf(before);
	const fresh = loadingsOf(after);
	loadings.set(before, old);

	const paths = new Set([...ends, ...changed, ...reorderedModules(before, after, changed, ends)]);
	const added = (old: Loadings, fresh: Loadings) => firstAdded({ before, after, old, fresh }, paths, ends);
	return {
		failure: added(old, fresh),
		remoteFailure: () =>
			fresh.all.isCutShort || fresh.cycle.isCutShort
				? added(loadingsOf(before, Infinity), loadingsOf(after, Infinity))
				: undefined,
	};
}

export const addedLoadFailure = async (...change: Parameters<typeof judgeLoading>) =>
	(await judgeLoading(...change)).failure;

function firstAdded(
	{ before, after, old, fresh }: { before: Graph; after: Graph; old: Loadings; fresh: Loadings },
	paths: Iterable<string>,
	ends: readonly string[],
): LoadFailure | undefined {
	const wasFound = (failure: LoadFailure, counts: (each: LoadFailure) => boolean) =>
		failure.chain
			.flatMap(({ source }) => before.modules.get(source.path) ?? [])
			.flatMap((module) => old.all.failuresFrom(module))
			.some((each) => keyOf(each) === keyOf(failure) && each.need.name === failure.need.name && counts(each));
	// A possible failure is not new if it was already possible when another module of the same chain came first. Nor is one
	// that a module always had by itself.
	const isOld = (failure: LoadFailure) =>
		failure.need.isCertain
			? isInOneModule(failure) && wasFound(failure, (each) => each.need.isCertain && isInOneModule(each))
			: wasFound(failure, () => true);

	let doubtful: LoadFailure | undefined;
	for (const path of paths) {
		const entry = after.modules.get(path);
		// What fails outside a module's own cycle shows when a module of that other cycle comes first.
		if (!entry || (!ends.includes(path) && fresh.cycle.failuresFrom(entry).length === 0)) continue;
		const failures = fresh.all.failuresFrom(entry);
		if (failures.length === 0) continue;
		// A new file is held to the standard of the one that its code came from.
		const former = before.modules.get(path) ?? before.modules.get(ends[0] as string);
		const known = former ? old.all.failuresFrom(former) : [];
		const isBroken = known.some((each) => each.need.isCertain && each.need.module !== former && !isInOneModule(each));
		if (isBroken && !failures.some(isInOneModule)) continue;
		const isKnown = (failure: LoadFailure) =>
			isOld(failure) ||
			known.some((each) => keyOf(each) === keyOf(failure) && (each.need.isCertain || !failure.need.isCertain));
		const added = failures.filter((failure) => !isKnown(failure) && (!isBroken || isInOneModule(failure)));
		const certain = added.find(({ need }) => need.isCertain);
		if (certain) return certain;
		doubtful ??= added[0];
	}
	return doubtful;
}

async function goalsOfChangedImports(before: Graph, after: Graph, changed: readonly string[]): Promise<string[]> {
	const goals = changed.map(async (path) => {
		const [old, fresh] = await Promise.all([before, after].map(({ view, system }) => moduleAt(view, system, path)));
		const goalsOf = (graph: Graph, module?: Module) => (module ? graph.dependencies(module, true) : []);
		return goalsToRead(after, fresh, goalsOf(before, old), goalsOf(after, fresh));
	});
	return (await Promise.all(goals)).flat();
}

/** Whether a new order of a module's specifiers touches a cycle, told without parsing the new text. Adds to the graph. */
export async function reordersCycle(graph: Graph, path: string, old: string[], fresh: string[]): Promise<boolean> {
	const { view, system } = graph;
	const goalsOf = async (order: string[]) => (await system.resolve(view, path, order)).flatMap((goal) => goal ?? []);
	const [was, is] = await Promise.all([goalsOf(old), goalsOf(fresh)]);
	if (was.join() === is.join()) return false;
	return (await graph.load(goalsToRead(graph, await moduleAt(view, system, path), was, is))).modules.has(path);
}

/**
 * An import that comes, goes or changes place is part of a cycle only if its goal leads back. Those that it passes are read
 * as well if they could get at its names through the module, which they may then do too early.
 */
function goalsToRead(graph: Graph, module: Module | undefined, old: string[], fresh: string[]): string[] {
	const parts = diffArrays([...new Set(old)], [...new Set(fresh)]);
	const isChange = ({ added, removed }: (typeof parts)[number]) => added || removed;
	const own = parts.filter(isChange).flatMap(({ value }) => value);
	if (!module || !own.some((goal) => isOpenWhileLoading(graph, module, goal))) return own;
	return parts.slice(parts.findIndex(isChange), parts.findLastIndex(isChange) + 1).flatMap(({ value }) => value);
}

/** Whether others can reach what the module takes from `goal` before its imports are done: passed on, or by a hoisted function. */
function isOpenWhileLoading({ system }: Graph, module: Module, goal: string): boolean {
	const hoisted = module.facts.statements.filter(({ declares }) => declares.some(({ isHoisted }) => isHoisted));
	const isOpen = ({ local }: ImportBinding) =>
		exportedNames(module, local).length + usesOfName(hoisted, local).length > 0;
	return module.facts.imports
		.filter((entry) => system.specifiersOf(entry).some((specifier) => module.resolved.get(specifier) === goal))
		.some(({ isReexported, isHoisted, bindings }) => isReexported || !isHoisted || bindings.some(isOpen));
}

/** The members of each cycle that gains code, or in which an import of another member comes, goes or changes place. */
function reorderedModules(before: Graph, after: Graph, changed: readonly string[], ends: readonly string[]): string[] {
	const oldCycleOf = cycleFinder(before);
	const cycleOf = cycleFinder(after);
	const linksOf = (graph: Graph, groupOf: typeof cycleOf, path: string) => {
		const module = graph.modules.get(path);
		if (!module) return "";
		const isInCycle = (other: Module | undefined) => other && groupOf(other) === groupOf(module);
		return graph
			.dependencies(module, true)
			.filter((to) => isInCycle(graph.modules.get(to)))
			.join();
	};
	const gainsCode = (path: string) => path === ends.at(-1) || (ends[0] !== undefined && !after.view.isFile(ends[0]));
	const touched = new Set(
		changed
			.filter((path) => gainsCode(path) || linksOf(before, oldCycleOf, path) !== linksOf(after, cycleOf, path))
			.flatMap((path) =>
				[before.modules.get(path), after.modules.get(path)].map(
					(module, index) => module && [oldCycleOf, cycleOf][index]?.(module),
				),
			),
	);
	return [...after.modules].flatMap(([path, module]) => {
		const former = before.modules.get(path);
		return touched.has(cycleOf(module)) || (former && touched.has(oldCycleOf(former))) ? path : [];
	});
}

export function describeFailure(view: View, failure: LoadFailure): string {
	const { chain, need } = failure;
	const name = (module: Module) => view.display(module.source.path);
	const user = chain.at(-1) as Module;
	const { lines } = user.source;
	const { start, end } = failure.statement;
	const code = user.source.text.slice(start, Math.min(end, start + 100, lines.endOf(lines.lineAt(start))));
	const uses = `\`${code}\` in ${name(user)} ${need.isCertain ? "needs" : "may need"} \`${need.name}\` while loading`;
	if (need.module === user) return `${uses}, above the place where it is declared`;
	const cycle = [...chain.slice(Math.max(0, chain.indexOf(need.module))), need.module].map(name).join(" → ");
	return `it would make an import cycle that fails at load: ${cycle}. ${uses}, before ${name(need.module)} has declared it`;
}
