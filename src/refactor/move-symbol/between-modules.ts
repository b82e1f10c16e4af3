// Moves a top-level declaration to another module. Ways of doing it are tried, plainest first, until one loads.
import type { Statement } from "../../../fallback/modules/facts.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { Graph, scopeOf } from "../imports/graph.ts";
import type { Module, ModuleSystem } from "../imports/module-system.ts";
import { moduleOf, possibleImporters } from "../imports/modules.ts";
import type { Position } from "../layout/placement.ts";
import { assemble, importTest, type Place } from "./assemble.ts";
import { isOwnHelper, namesDeclaredBy, statementsOf, withNeeds } from "./dependencies.ts";
import type { Draft } from "./draft.ts";
import { addedLoadFailure, describeFailure, textOfFailure } from "./load-order.ts";
import type { LoadFailure } from "./loading.ts";
import { type Move, type MoveContext, Obstacle, type Strategy } from "./move.ts";

// Beyond this, access things along is no longer the move that was asked for.
const MOST_TAKEN_ALONG = 8;
const MOST_PLACES_TRIED = 4;

export interface ModuleMove {
	view: View;
	/** The view that the edits are made against, if `view` already has a step in it. */
	original: View;
	system: ModuleSystem;
	source: Source;
	target: Source;
	name: string;
	position: Position | undefined;
	/** Files that the server knows to use the symbol. */
	users: Source[];
	force: boolean;
}

export async function moveBetweenModules(request: ModuleMove): Promise<{ move: Move; draft: Draft }> {
	const { view, system, name, force } = request;
	const [source, target] = await Promise.all([
		moduleOf(view, system, request.source),
		moduleOf(view, system, request.target),
	]);
	const ends = [source.source.path, target.source.path];
	const found = await possibleImporters(view, system, request.target.isUnsaved ? ends.slice(0, 1) : ends);
	const known = await Promise.all(request.users.map((user) => moduleOf(view, system, view.read(user.path))));
	const others = [...new Set([...found, ...known])].filter((module) => !ends.includes(module.source.path));
	view.call.progress("Reading imports");
	const graph = await new Graph(view, system).load([...ends, ...known.map((module) => module.source.path)]);
	const context: MoveContext = { view, system, graph, source, target, others };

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
			const { failure, ...result } = await placed(context, strategy, request);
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
	const { view, system, source, target } = context;
	const isImported = importTest(context);
	const staysPut = (helper: string) =>
		scopeOf(target).declared.has(helper) ||
		(system.exportsEverything && !helper.startsWith("_") && system.isEntryPoint(view, source.source.path));
	const withHelpers = (moved: Statement[]) =>
		withNeeds(
			source,
			moved,
			(use, all) => !staysPut(use.name) && isOwnHelper(system, source, use.name, all, isImported),
		);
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
		if (!system.exportsEverything) continue;
		for (const manner of ["inside", "below"] as const) {
			yield { moved, delay: { manner, paths: new Set([source.source.path]) } };
			if (cyclic.size > 1) yield { moved, delay: { manner, paths: cyclic } };
		}
	}
}

/** With no position given, the code goes up until it stands above whatever needs it while the target loads. */
async function placed(context: MoveContext, strategy: Strategy, { position, original }: ModuleMove) {
	const ends = [context.source, context.target].map(({ source }) => source.path);
	let place: Place = position;
	for (let tries = 1; ; tries++) {
		const { move, draft } = await assemble(context, strategy, place, original);
		const failure: LoadFailure | undefined = await addedLoadFailure(context.graph, draft.view, ends);
		const isInTarget = (module: Module | undefined) => module?.source.path === ends[1];
		const isTooLow =
			failure &&
			isInTarget(failure.chain.at(-1)) &&
			isInTarget(failure.need.module) &&
			move.names.has(failure.need.name);
		if (!isTooLow || position || tries === MOST_PLACES_TRIED) return { move, draft, failure };
		place = { above: textOfFailure(failure) };
	}
}
