// Moves a top-level declaration to another module. Ways of doing it are tried, plainest first, until one loads.
import type { Statement } from "../../../fallback/modules/facts.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import { Graph, scopeOf } from "../imports/graph.ts";
import { moduleOf, possibleImporters } from "../imports/modules.ts";
import type { Module, Speller } from "../imports/speller.ts";
import type { Position } from "../layout/placement.ts";
import { assemble, importTest, type Place } from "./assemble.ts";
import { cargoOf, isOwnHelper, namesDeclaredBy, withNeeds } from "./cargo.ts";
import type { Draft } from "./draft.ts";
import { addedLoadFailure, describeFailure, textOfFailure } from "./load-order.ts";
import type { LoadFailure } from "./loading.ts";
import { type Approach, type Move, Obstacle, type Setting } from "./move.ts";

// Beyond this, taking things along is no longer the move that was asked for.
const MOST_TAKEN_ALONG = 8;
const MOST_PLACES_TRIED = 4;

export interface ModuleMove {
	view: View;
	/** The view that the edits are made against, if `view` already has a step in it. */
	original: View;
	speller: Speller;
	source: Source;
	target: Source;
	name: string;
	position: Position | undefined;
	/** Files that the server knows to use the symbol. */
	users: Source[];
	force: boolean;
}

export async function moveBetweenModules(request: ModuleMove): Promise<{ move: Move; draft: Draft }> {
	const { view, speller, name, force } = request;
	const [source, target] = await Promise.all([
		moduleOf(view, speller, request.source),
		moduleOf(view, speller, request.target),
	]);
	const ends = [source.source.path, target.source.path];
	const found = await possibleImporters(view, speller, request.target.isUnsaved ? ends.slice(0, 1) : ends);
	const known = await Promise.all(request.users.map((user) => moduleOf(view, speller, view.read(user.path))));
	const others = [...new Set([...found, ...known])].filter((module) => !ends.includes(module.source.path));
	view.call.progress("Reading imports");
	const graph = await new Graph(view, speller).load([...ends, ...known.map((module) => module.source.path)]);
	const setting: Setting = { view, speller, graph, source, target, others };

	let [reason, fallback] = ["", undefined as { move: Move; draft: Draft } | undefined];
	// Any module that the target loads closes a cycle by importing it.
	const cyclic = new Set([target.source.path]);
	for (const path of cyclic) {
		const module = graph.modules.get(path);
		for (const loaded of module ? graph.dependencies(module, true) : []) cyclic.add(loaded);
	}
	cyclic.delete(target.source.path);
	cyclic.add(source.source.path);
	for (const approach of approaches(setting, name, cyclic)) {
		try {
			const { failure, ...result } = await placed(setting, approach, request);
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

/** `cyclic` also grows with the modules that earlier approaches failed in. */
function* approaches(setting: Setting, name: string, cyclic: Set<string>): Generator<Approach> {
	const { view, speller, source, target } = setting;
	const isImported = importTest(setting);
	const staysPut = (helper: string) =>
		scopeOf(target).declared.has(helper) ||
		(speller.exportsEverything && !helper.startsWith("_") && speller.isEntryPoint(view, source.source.path));
	const withHelpers = (cargo: Statement[]) =>
		withNeeds(
			source,
			cargo,
			(use, all) => !staysPut(use.name) && isOwnHelper(speller, source, use.name, all, isImported),
		);
	const plain = withHelpers(cargoOf(source, [name]));
	const larger = [
		withHelpers(withNeeds(source, plain, ({ isEager }) => isEager)),
		withNeeds(source, plain, ({ isType }) => !isType),
		withNeeds(source, plain, () => true),
	];
	const isModest = (cargo: Statement[]) =>
		namesDeclaredBy(cargo).size - namesDeclaredBy(plain).size <= MOST_TAKEN_ALONG;
	const cargoes = [
		...new Map(
			[plain, ...larger.filter(isModest)].map((cargo) => [cargo.map(({ start }) => start).join(), cargo]),
		).values(),
	];
	for (const cargo of cargoes) {
		yield { cargo };
		if (!speller.exportsEverything) continue;
		for (const manner of ["inside", "below"] as const) {
			yield { cargo, delay: { manner, paths: new Set([source.source.path]) } };
			if (cyclic.size > 1) yield { cargo, delay: { manner, paths: cyclic } };
		}
	}
}

/** With no position given, the code goes up until it stands above whatever needs it while the target loads. */
async function placed(setting: Setting, approach: Approach, { position, original }: ModuleMove) {
	const ends = [setting.source, setting.target].map(({ source }) => source.path);
	let place: Place = position;
	for (let tries = 1; ; tries++) {
		const { move, draft } = await assemble(setting, approach, place, original);
		const failure: LoadFailure | undefined = await addedLoadFailure(setting.graph, draft.view, ends);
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
