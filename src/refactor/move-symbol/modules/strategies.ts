// Ways of moving declarations to another module are tried, plainest first, until one loads.

import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../../changes/draft.ts";
import { gapAt } from "../../../code/gaps.ts";
import { WriteRefusal } from "../../../refusal.ts";
import { scopeOf } from "../../imports/graph.ts";
import type { Module } from "../../imports/module-system.ts";
import { moduleOf } from "../../imports/modules.ts";
import type { Attempt, Findings, Outcome, WaySearch } from "../driver.ts";
import { describeFailure, judgeLoading } from "../load-order.ts";
import type { LoadFailure } from "../loading.ts";
import type { SymbolMove } from "../request.ts";
import { withReadAnnotations } from "./delayed-imports.ts";
import { namesDeclaredBy, statementsOf, withNeeds } from "./dependencies.ts";
import { isLookupByName } from "./effects.ts";
import { codeOf } from "./merged-source.ts";
import { isImported, type ModuleMove, type MoveContext, Obstacle, type Strategy } from "./move.ts";
import { type InsertionPoint, wayFor, workOut } from "./way.ts";

// Beyond this, taking things along is no longer the move that was asked for.
const MOST_TAKEN_ALONG = 8;
const MOST_PLACES_TRIED = 4;
const MOST_DELAYS_QUESTIONED = 16;

interface Result {
	move: ModuleMove;
	outcome: Outcome;
	remoteFailure(): LoadFailure | undefined;
}

/** Undefined if the strategy meets an obstacle, or its result does not load. */
type TryStrategy = (strategy: Strategy) => Promise<Result | undefined>;

/** What stays the same, whichever strategy is tried. */
export interface Goal extends Pick<SymbolMove, "position" | "force"> {
	/** Those that were asked for. In a merge there are none. */
	names: string[];
	/** The edits that come before the move. */
	earlier?: Draft;
	/** Completes the move that is chosen. */
	finish(move: ModuleMove, draft: Draft): Promise<Findings>;
}

export function firstThatLoads(context: MoveContext, goal: Goal): WaySearch {
	return async (attemptWay) => {
		const result = await search(context, goal, attemptWay).catch((refusal) => {
			if (!(refusal instanceof WriteRefusal) || !mayDropExports(context)) throw refusal;
			return search({ ...context, dropsExports: true }, goal, attemptWay).catch((other) => {
				throw other instanceof WriteRefusal ? refusal : other;
			});
		});
		return result.outcome;
	};
}

/** A package inside another passes a moved name on only as a courtesy, which is no reason to refuse the move. */
function mayDropExports({ view, system, source: { source }, merge, forwarding }: MoveContext): boolean {
	const isInner = system.parentsOf(view, source.path).some((parent) => parent !== source.path);
	return !merge && forwarding === undefined && isInner && system.isEntryPoint(view, source.path);
}

async function search(context: MoveContext, goal: Goal, attemptWay: Attempt): Promise<Result> {
	const { view, rules, source, target, merge } = context;
	const { names, force } = goal;
	let reason = "";
	let advice = "";
	let fallback: Result | undefined;
	const cyclic = loadedByTarget(context);
	const attempt: TryStrategy = async (strategy) => {
		try {
			const { failure, ...result } = await placed(context, strategy, goal, attemptWay);
			if (!failure) return result;
			for (const module of failure.chain) if (module.source.path !== target.source.path) cyclic.add(module.source.path);
			if (!reason) advice = ". Move what it depends on first, or choose another file or position";
			reason ||= describeFailure(view, failure);
			fallback ??= result;
		} catch (error) {
			if (!(error instanceof Obstacle)) throw error;
			reason ||= error.message;
		}
		return undefined;
	};
	const delayed = (moved: Statement[], quotes: boolean) =>
		rules.delaysImports ? leastDelayed(context, { moved, quotes }, cyclic, attempt) : undefined;
	// Code that reads annotations at run time cannot resolve a quoted one, so quoting comes last.
	async function* results(choices: Statement[][]): AsyncGenerator<Result | undefined> {
		for (const moved of choices) yield (await attempt({ moved })) ?? delayed(moved, false);
		for (const moved of choices) yield delayed(moved, true);
	}

	const [plain = [], ...larger] = merge ? [codeOf(source, rules)] : selections(context, names);
	const isModest = (moved: Statement[]) =>
		namesDeclaredBy(moved).size - namesDeclaredBy(plain).size <= MOST_TAKEN_ALONG;
	let publishing: Result | undefined;
	for await (const result of results([plain, ...larger.filter(isModest)])) {
		if (result && !publishesMore(result.move)) return withRemoteGap(result);
		publishing ??= result;
	}
	if (publishing && force) return withRemoteGap(publishing);
	if (publishing) {
		const gained = [...publishing.move.newlyExported.source].join(", ");
		reason = `${view.display(source.source.path)} is its package's entry point, and would have to export ${gained}`;
		advice = ". Move that first, or pass `force`";
	} else if (force && fallback) {
		fallback.move.notes.add(`Forced, though ${reason}.`);
		return fallback;
	}
	const wider = merge ? [] : [...larger.filter((each) => !isModest(each)), ...withUsers(context, plain)];
	for await (const result of results(wider)) {
		if (!result || publishesMore(result.move)) continue;
		advice = `. It can move together with others: give \`symbol\` as "${[...result.move.names].join(", ")}"`;
		break;
	}
	const what = merge ? view.display(source.source.path) : `\`${names.join(", ")}\``;
	throw new WriteRefusal(
		`${what} cannot ${merge ? "merge into" : "move to"} ${view.display(target.source.path)}: ${reason}${advice}.`,
	);
}

function withRemoteGap(result: Result): Result {
	const failure = result.remoteFailure();
	const { view, source, moved, gaps } = result.move;
	const place = { source: source.source, start: moved[0]?.start ?? 0, end: moved[0]?.end ?? 0 };
	if (failure) gaps.push(gapAt(place, `if a long chain of calls is taken, ${describeFailure(view, failure)}`));
	return result;
}

const publishesMore = ({ view, system, rules, source, newlyExported }: ModuleMove): boolean =>
	Boolean(rules.addExport) && newlyExported.source.size > 0 && system.isEntryPoint(view, source.source.path);

/** Any module that the target loads closes a cycle by importing it. */
function loadedByTarget({ graph, source, target }: MoveContext): Set<string> {
	const paths = new Set([target.source.path]);
	for (const path of paths) {
		const module = graph.modules.get(path);
		for (const loaded of module ? graph.dependencies(module, true) : []) paths.add(loaded);
	}
	paths.delete(target.source.path);
	return paths.add(source.source.path);
}

const distinct = (all: Statement[][]) => [
	...new Map(all.map((moved) => [moved.map(({ start }) => start).join(), moved])).values(),
];

/** Whether a name is private to the source, and only the moved code uses it. */
function isOwnHelper(context: MoveContext, name: string, moved: readonly Statement[]): boolean {
	const { source, rules } = context;
	const along = statementsOf(source, [name]);
	const names = namesDeclaredBy(along);
	const isPrivate = (each: string) => rules.isPrivate(context, each, along) || isOwnLookup(context, each);
	const staying = source.facts.statements.filter(
		(statement) => !moved.includes(statement) && !along.includes(statement),
	);
	return [...names].every(isPrivate) && !staying.some(({ uses }) => uses.some((use) => names.has(use.name)));
}

/** A logger is public by its spelling, but it is there for the code of its module. */
function isOwnLookup(context: MoveContext, name: string): boolean {
	const { view, system, source } = context;
	const isOffered = system.isEntryPoint(view, source.source.path) || source.facts.publicNames?.includes(name);
	return !isOffered && isLookupByName(context, name) && !isImported(context, name);
}

/** What was asked for with its own helpers, and then with more and more of what it needs. */
function selections(context: MoveContext, names: readonly string[]): Statement[][] {
	const { source, target } = context;
	const withHelpers = (moved: Statement[]) =>
		withNeeds(source, moved, ({ name }, all) => !scopeOf(target).declared.has(name) && isOwnHelper(context, name, all));
	const plain = withHelpers(statementsOf(source, names));
	return distinct([
		plain,
		withHelpers(withNeeds(source, plain, ({ isEager }) => isEager)),
		withNeeds(source, plain, ({ isType }) => !isType),
		withNeeds(source, plain, () => true),
	]);
}

/** With the declarations that need the moved ones while the source loads, and then with all that these need. */
function withUsers({ source }: MoveContext, plain: Statement[]): Statement[][] {
	let moved = plain;
	for (let count = 0; count < moved.length; ) {
		count = moved.length;
		const names = namesDeclaredBy(moved);
		const users = source.facts.statements.filter(({ uses }) =>
			uses.some(({ name, isEager, isWrite }) => (isEager || isWrite) && names.has(name)),
		);
		moved = statementsOf(source, [...names, ...namesDeclaredBy(users)]);
	}
	return moved === plain || moved.length === plain.length
		? []
		: distinct([moved, withNeeds(source, moved, () => true)]);
}

/** Delays imports on the users' side, on the moved code's, or on both, and keeps only those that the cycle needs. */
async function leastDelayed(
	context: MoveContext,
	{ moved, quotes }: { moved: Statement[]; quotes: boolean },
	cyclic: Set<string>,
	attempt: TryStrategy,
) {
	const none = new Set<string>();
	const own = new Set([context.source.source.path]);
	const everything = new Set(context.graph.modules.keys());
	for (const manner of ["inside", "below"] as const) {
		const tryWith = async (paths: ReadonlySet<string>, needs: ReadonlySet<string>) => {
			const result = await attempt({ moved, delay: { manner, quotes, paths, needs } });
			return result && withoutNeedlessDelays(result, attempt);
		};
		const size = cyclic.size;
		let byUsers = await tryWith(cyclic, none);
		// A failure shows more modules of the cycle.
		if (!byUsers && cyclic.size > size) byUsers = await tryWith(cyclic, none);
		if (byUsers && byUsers.move.delayed.count <= 1) return byUsers;
		const byCode = await tryWith(none, everything);
		const [best] = [byUsers ?? [], byCode ?? []].flat().sort((a, b) => a.move.delayed.count - b.move.delayed.count);
		const found = best ?? (await tryWith(own, everything)) ?? (await tryWith(cyclic, everything));
		if (found) return found;
	}
	return undefined;
}

async function withoutNeedlessDelays(first: Result, attempt: TryStrategy): Promise<Result> {
	const { moved, delay } = first.move.strategy;
	const all = (["needs", "paths"] as const).flatMap((side) =>
		[...first.move.delayed[side]].map((path) => ({ side, path })),
	);
	let best = first;
	for (const { side, path } of delay ? all.slice(0, MOST_DELAYS_QUESTIONED) : []) {
		const { paths, needs } = best.move.delayed;
		const fewer = new Set([...best.move.delayed[side]].filter((each) => each !== path));
		best = (await attempt({ moved, delay: { manner: "inside", ...delay, paths, needs, [side]: fewer } })) ?? best;
	}
	return best;
}

/** With no position given, the code goes up until it stands above whatever needs it while the target loads. */
async function placed(context: MoveContext, strategy: Strategy, goal: Goal, attemptWay: Attempt) {
	const { position, earlier, names } = goal;
	const ends = [context.source, context.target].map(({ source }) => source.path);
	let place: InsertionPoint = position;
	for (let tries = 1; ; tries++) {
		const move = await workOut(context, strategy);
		const outcome = await attemptWay({
			...(await wayFor(move, place)),
			earlier,
			along: move.merge ? [] : [...move.names].filter((name) => !names.includes(name)),
			finish: ({ draft }) => goal.finish(move, draft),
		});
		const { draft } = outcome;
		const at = outcome.pasted.start;
		const { failure, remoteFailure } = await judgeLoading(context.graph, draft.view, ends);
		const isInTarget = (module: Module | undefined) => module?.source.path === ends[1];
		const isTooLow =
			failure &&
			isInTarget(failure.chain.at(-1)) &&
			isInTarget(failure.need.module) &&
			move.names.has(failure.need.name) &&
			failure.statement.start < at;
		const above = isTooLow ? failure.statement : await readerAbove(move, draft, at);
		if (above && !position && tries < MOST_PLACES_TRIED) place = above.commentStart;
		else if (failure || !above) return { move, outcome, failure, remoteFailure };
		else {
			const reader = [...namesDeclaredBy([above])].join(", ");
			throw new Obstacle(`the annotations of \`${reader}\` may be read at run time, so it has to stand above that`);
		}
	}
}

/** The first statement of the target that stands above the moved code, and whose annotations need that code as it loads. */
async function readerAbove(move: ModuleMove, draft: Draft, at: number): Promise<Statement | undefined> {
	const { system, target, names } = move;
	const readsMoved = ({ uses }: Statement) => {
		const inStrings = uses.filter(({ name, isType }) => isType && names.has(name));
		return withReadAnnotations(move, target, inStrings).some(({ isEager }) => isEager);
	};
	const readers = namesDeclaredBy(target.facts.statements.filter(readsMoved));
	if (readers.size === 0) return undefined;
	const { facts } = await moduleOf(draft.view, system, draft.read(target.source.path));
	return facts.statements.find(({ start, declares }) => start < at && declares.some(({ name }) => readers.has(name)));
}
