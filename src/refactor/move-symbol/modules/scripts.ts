// A script or a test acts as it loads, and nothing imports it. Code that moves there makes each of its users run it.
import { type Gap, gapAt } from "../../../code/gaps.ts";
import type { View } from "../../../code/view.ts";
import { Effects } from "../../effects/effects.ts";
import type { Module } from "../../imports/module-system.ts";
import { moduleAt, possibleImporters } from "../../imports/modules.ts";
import { isTestFile } from "../../unused/rules.ts";
import { loadedBy, loadedWith } from "./effects.ts";
import type { ModuleMove } from "./move.ts";

export async function newlyRunGaps(move: ModuleMove, after: View): Promise<Gap[]> {
	const { view, system, graph, source, target, others } = move;
	const { path } = target.source;
	const effects = new Effects(graph, ({ module }) => module === target);
	const acting = target.facts.statements.find(
		(statement) => statement.declares.length === 0 && statement.hasEffect && effects.hasEffect(target, statement),
	);
	const loadsTarget = (module: Module) => loadedBy(graph, module).includes(path);
	if (!acting || (await possibleImporters(view, system, [path])).some(loadsTarget)) return [];

	// A module that the script itself loads finds it running already.
	const ownParts = isTestFile(view, target.source) ? undefined : loadedWith(move, target, loadedBy(graph, target));
	const outsiders = [source, ...others]
		.map((module) => module.source.path)
		.filter((each) => !ownParts?.has(each) && !graph.parentsOf(each).includes(path));
	const changed = await Promise.all(outsiders.map((each) => moduleAt(after, system, each)));
	const user = changed.find((module) => module && loadsTarget(module));
	const place = { source: target.source, start: acting.start, end: acting.end };
	return user ? [gapAt(place, `this now runs whenever ${move.display(user)} loads`)] : [];
}
