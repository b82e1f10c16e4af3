// A class that nothing names may still be found through a base of the project, as a plugin is.
import type { Statement } from "../../../fallback/syntax/modules/facts.ts";
import { mentionsOf, wordsIn } from "../../code/hits.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { Effects } from "../../refactor/effects/effects.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { declaring } from "../../refactor/imports/modules.ts";
import { modules } from "./modules.ts";

/** The answer completes a sentence that begins with the class's name. */
export async function foundThroughBase(view: View, symbol: CodeSymbol): Promise<string | undefined> {
	const { source, name, kind, container, bases } = symbol;
	if (kind !== "class" || container.length > 0 || !bases?.length) return undefined;
	const graph = await view.memo(`import graph ${source.path}`, () => new Graph(view, modules).load([source.path]));
	const module = graph.modules.get(source.path);
	if (!module) return undefined;
	const own = declaring(module, name).map((statement): [Module, Statement] => [module, statement]);
	const effects = new Effects(graph, () => false);
	const baseUses = own.flatMap(([, { uses }]) => uses.filter(({ runs, isEager }) => isEager && runs === "base"));
	const ancestors = baseUses.flatMap((use) => effects.ancestorsOf(module, use));
	const namesOf = ([, { declares }]: [Module, Statement]) => declares.map((each) => each.name);

	const watcher = ancestors.find(([, { watchesSubclasses }]) => watchesSubclasses);
	if (watcher) return `may be registered by \`${namesOf(watcher)[0]}.__init_subclass__\``;
	for (const [home, { uses }] of [...own, ...ancestors]) {
		const metaclass = uses.find((use) => use.runs === "metaclass" && graph.originOf(home, use.name, use.path));
		if (metaclass) return `may be registered by its metaclass \`${metaclass.name}\``;
	}
	// The base may reach that call as an argument, so it is enough that the file names it.
	const listing = ancestors.length > 0 ? (await mentionsOf(view, "__subclasses__")).sources : [];
	const listed = ancestors
		.flatMap(namesOf)
		.find((base) => listing.some((file) => wordsIn(view, file, base).length > 0));
	return listed && `may be found by \`${listed}.__subclasses__()\``;
}
