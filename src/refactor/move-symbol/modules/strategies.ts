// Ways of moving declarations to another module are tried, plainest first, until one loads.

import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../../changes/draft.ts";
import { gapAt } from "../../../code/gaps.ts";
import { WriteRefusal } from "../../../refusal.ts";
import type { Module } from "../../imports/module-system.ts";
import { moduleOf } from "../../imports/modules.ts";
import type { Attempt, Findings, Outcome, WaySearch } from "../driver.ts";
import { describeFailure, judgeLoading } from "../load-order.ts";
import type { LoadFailure } from "../loading.ts";
import type { SymbolMove } from "../request.ts";
import { withReadAnnotations } from "./delayed-imports.ts";
import { namesDeclaredBy } from "./dependencies.ts";
import { codeOf } from "./merged-source.ts";
import { type ModuleMove, type MoveContext, Obstacle, type Strategy } from "./move.ts";
import { selections, withUsers } from "./selections.ts";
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
		const result = await searchWays(context, goal, attemptWay).catch((refusal) => {
			if (!(refusal instanceof WriteRefusal) || !mayDropExports(context)) throw refusal;
			return searchWays({ ...context, dropsExports: true }, goal, attemptWay).catch((other) => {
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

/** Why a move is refused, and what the caller can do about it. */
interface Objection {
	reason: string;
	advice?: string | undefined;
}

/** One search, and what it has learnt from the strategies that failed. */
interface Search {
	context: MoveContext;
	goal: Goal;
	attemptWay: Attempt;
	/** The modules that are known to close a cycle by importing the target. */
	cyclic: Set<string>;
	/** That of the first strategy that failed. */
	objection?: Objection;
	/** The first result that does not load, which `force` takes. */
	unloadable?: Result;
}

async function searchWays(context: MoveContext, goal: Goal, attemptWay: Attempt): Promise<Result> {
	const { rules, source, merge } = context;
	const search: Search = { context, goal, attemptWay, cyclic: loadedByTarget(context) };
	const [plain = [], ...larger] = merge ? [codeOf(source, rules)] : selections(context, goal.names);
	const { modest = [], wide = [] } = Object.groupBy(larger, (moved) =>
		namesDeclaredBy(moved).size - namesDeclaredBy(plain).size <= MOST_TAKEN_ALONG ? "modest" : "wide",
	);

	const result = await bestResult(search, [plain, ...modest]);
	if (result && (goal.force || !publishesMore(result.move))) return withRemoteGap(result);
	const { reason, advice } = result ? objectionToExports(result.move) : (search.objection as Objection);
	if (goal.force && search.unloadable) {
		search.unloadable.move.notes.add(`Forced, though ${reason}.`);
		return search.unloadable;
	}
	const widerAdvice = merge ? undefined : await adviceToWiden(search, [...wide, ...withUsers(context, plain)]);
	throw refusalOf(search, { reason, advice: widerAdvice ?? advice });
}

/** The first result that loads and makes no entry point export more, or else the first that loads. */
async function bestResult(search: Search, choices: Statement[][]): Promise<Result | undefined> {
	let publishing: Result | undefined;
	for await (const result of resultsOf(search, choices)) {
		if (result && !publishesMore(result.move)) return result;
		publishing ??= result;
	}
	return publishing;
}

/** Code that reads annotations at run time cannot resolve a quoted one, so quoting comes last. */
async function* resultsOf(search: Search, choices: Statement[][]): AsyncGenerator<Result | undefined> {
	for (const moved of choices) yield (await tryStrategy(search, { moved })) ?? leastDelayed(search, moved, false);
	for (const moved of choices) yield leastDelayed(search, moved, true);
}

/** Undefined if the strategy meets an obstacle, or its result does not load. */
async function tryStrategy(search: Search, strategy: Strategy): Promise<Result | undefined> {
	const { context, goal, attemptWay, cyclic } = search;
	try {
		const { failure, ...result } = await placed(context, strategy, goal, attemptWay);
		if (!failure) return result;
		for (const { source } of failure.chain) if (source.path !== context.target.source.path) cyclic.add(source.path);
		search.objection ??= {
			reason: describeFailure(context.view, failure),
			advice: "Move what it depends on first, or choose another file or position",
		};
		search.unloadable ??= result;
	} catch (error) {
		if (!(error instanceof Obstacle)) throw error;
		search.objection ??= { reason: error.message };
	}
	return undefined;
}

function objectionToExports(move: ModuleMove): Objection {
	const gained = [...move.newlyExported.source].join(", ");
	return {
		reason: `${move.display(move.source)} is its package's entry point, and would have to export ${gained}`,
		advice: "Move that first, or pass `force`",
	};
}

/** Names the first of the larger selections that could move. */
async function adviceToWiden(search: Search, choices: Statement[][]): Promise<string | undefined> {
	const result = await bestResult(search, choices);
	if (!result || publishesMore(result.move)) return undefined;
	return `It can move together with others: give \`symbol\` as "${[...result.move.names].join(", ")}"`;
}

function refusalOf({ context, goal }: Search, { reason, advice }: Objection): WriteRefusal {
	const { view, source, target, merge } = context;
	const what = merge
		? `${view.display(source.source.path)} cannot merge into`
		: `\`${goal.names.join(", ")}\` cannot move to`;
	return new WriteRefusal(`${what} ${view.display(target.source.path)}: ${reason}.${advice ? ` ${advice}.` : ""}`);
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

/** Delays imports on the users' side, on the moved code's, or on both, and keeps only those that the cycle needs. */
async function leastDelayed(search: Search, moved: Statement[], quotes: boolean) {
	const { context, cyclic } = search;
	if (!context.rules.delaysImports) return undefined;
	const none = new Set<string>();
	const own = new Set([context.source.source.path]);
	const everything = new Set(context.graph.modules.keys());
	for (const manner of ["inside", "below"] as const) {
		const tryWith = async (paths: ReadonlySet<string>, needs: ReadonlySet<string>) => {
			const result = await tryStrategy(search, { moved, delay: { manner, quotes, paths, needs } });
			return result && withoutNeedlessDelays(search, result);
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

async function withoutNeedlessDelays(search: Search, first: Result): Promise<Result> {
	const { moved, delay } = first.move.strategy;
	const all = (["needs", "paths"] as const).flatMap((side) =>
		[...first.move.delayed[side]].map((path) => ({ side, path })),
	);
	let best = first;
	for (const { side, path } of delay ? all.slice(0, MOST_DELAYS_QUESTIONED) : []) {
		const { paths, needs } = best.move.delayed;
		const fewer = new Set([...best.move.delayed[side]].filter((each) => each !== path));
		best =
			(await tryStrategy(search, { moved, delay: { manner: "inside", ...delay, paths, needs, [side]: fewer } })) ??
			best;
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
