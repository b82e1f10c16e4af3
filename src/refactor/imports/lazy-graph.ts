// Follows a few names through their imports, without reading all that their module loads.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Graph } from "./graph.ts";
import type { Module } from "./module-system.ts";
import { moduleAt } from "./modules.ts";

class LazyGraph extends Graph {
	/** The paths of the modules that were asked for. */
	readonly wanted = new Set<string>();

	override at(from: Module, specifier: string | undefined): Module | undefined {
		const path = from.resolved.get(specifier ?? "");
		if (path) this.wanted.add(path);
		return super.at(from, specifier);
	}
}

/** `ask` runs again until the graph has had each module that it asked for. Undefined if the file is no module. */
export async function followFrom<Answer>(
	view: View,
	source: Source,
	ask: (graph: Graph, module: Module) => Answer,
): Promise<Answer | undefined> {
	const system = view.languageOf(source).modules;
	const home = system && (await moduleAt(view, system, source.path));
	if (!system || !home) return undefined;
	const graph = new LazyGraph(view, system);
	graph.modules.set(source.path, home);
	for (const tried = new Set([source.path]); ; ) {
		const answer = ask(graph, home);
		const missing = [...graph.wanted.difference(tried)];
		if (missing.length === 0) return answer;
		for (const path of missing) tried.add(path);
		for (const module of await Promise.all(missing.map((path) => moduleAt(view, system, path))))
			if (module) graph.modules.set(module.source.path, module);
	}
}
