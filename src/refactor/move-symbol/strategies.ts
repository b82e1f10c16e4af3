// Ways of moving a declaration to another module are tried, plainest first, until one loads.

import type { Statement } from "../../../fallback/modules/facts.ts";
import type { Draft } from "../../changes/draft.ts";
import { Refusal } from "../../refusal.ts";
import { scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { assemble, type Place } from "./assemble.ts";
import { isOwnHelper, namesDeclaredBy, statementsOf, withNeeds } from "./dependencies.ts";
import { addedLoadFailure, describeFailure } from "./load-order.ts";
import { type Move, type MoveContext, Obstacle, type Strategy } from "./move.ts";
import type { SymbolMove } from "./move-symbol.ts";

// Beyond this, access things along is no longer the move that was asked for.
const MOST_TAKEN_ALONG = 8;
const MOST_PLACES_TRIED = 4;

/** `base` holds the steps that come before the move. */
export async function firstThatLoads(
	context: MoveContext,
	base: Draft,
	{ symbol: { name }, position, force }: SymbolMove,
) {
	const { view, graph, source, target } = context;
	let [reason, fallback] = ["", undefined as { move: Move; draft: Draft } | undefined];
	// Any module that the target loads closes a cycle by importing it.
	const cyclic = new Set([target.source.path]);
	for (const path of cyclic) {
		const module = graph.modules.get(path);
		for (const loaded of module ? graph.dependencies(module, true) : []) cyclic.add(loaded);
	}
	cyclic.delete(target.source.path);
	cyclic.add(source.source.path);
	for (const strategy of strategies(context, name, cyclic)) {
		try {
			const { failure, ...result } = await placed(context, strategy, base, position);
			if (!failure) return result;
			for (const module of failure.chain) if (module.source.path !== target.source.path) cyclic.add(module.source.path);
			reason ||= `${describeFailure(view, failure)}. Move what it depends on first, or choose another file or position`;
			fallback ??= result;
		} catch (error) {
			if (!(error instanceof Obstacle)) throw error;
			reason ||= error.message;
		}
	}
	if (!force || !fallback)
		throw new Refusal(
			`Nothing was written: \`${name}\` cannot move to ${view.display(target.source.path)}: ${reason}.`,
		);
	fallback.move.notes.add(`Forced, though ${reason}.`);
	return fallback;
}

/** `cyclic` also grows with the modules that earlier strategies failed in. */
function* strategies(context: MoveContext, name: string, cyclic: Set<string>): Generator<Strategy> {
	const { rules, source, target } = context;
	const withHelpers = (moved: Statement[]) =>
		withNeeds(source, moved, ({ name }, all) => !scopeOf(target).declared.has(name) && isOwnHelper(context, name, all));
	const plain = withHelpers(statementsOf(source, [name]));
	const larger = [
		withHelpers(withNeeds(source, plain, ({ isEager }) => isEager)),
		withNeeds(source, plain, ({ isType }) => !isType),
		withNeeds(source, plain, () => true),
	];
	const isModest = (moved: Statement[]) =>
		namesDeclaredBy(moved).size - namesDeclaredBy(plain).size <= MOST_TAKEN_ALONG;
	const selections = [
		...new Map(
			[plain, ...larger.filter(isModest)].map((moved) => [moved.map(({ start }) => start).join(), moved]),
		).values(),
	];
	for (const moved of selections) {
		yield { moved };
		if (!rules.delaysImports) continue;
		for (const manner of ["inside", "below"] as const) {
			yield { moved, delay: { manner, paths: new Set([source.source.path]) } };
			if (cyclic.size > 1) yield { moved, delay: { manner, paths: cyclic } };
		}
	}
}

/** With no position given, the code goes up until it stands above whatever needs it while the target loads. */
async function placed(context: MoveContext, strategy: Strategy, base: Draft, position: Place) {
	const ends = [context.source, context.target].map(({ source }) => source.path);
	let place: Place = position;
	for (let tries = 1; ; tries++) {
		const { move, draft, at } = await assemble(context, strategy, place, base.fork());
		const failure = await addedLoadFailure(context.graph, draft.view, ends);
		const isInTarget = (module: Module | undefined) => module?.source.path === ends[1];
		const isTooLow =
			failure &&
			isInTarget(failure.chain.at(-1)) &&
			isInTarget(failure.need.module) &&
			move.names.has(failure.need.name) &&
			failure.statement.start < at;
		if (!isTooLow || position || tries === MOST_PLACES_TRIED) return { move, draft, failure };
		place = failure.statement.commentStart;
	}
}
