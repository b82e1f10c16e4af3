// The groups of modules that load one another, by Tarjan's algorithm.
import type { Graph } from "./graph.ts";
import type { Module } from "./module-system.ts";

/** Gives a module the one that stands for its group. Groups are found when first asked for. */
export function cycleFinder(graph: Graph): (module: Module) => Module {
	const roots = new Map<Module, Module>();
	const depths = new Map<Module, number>();
	const stack: Module[] = [];
	const visit = (module: Module): number => {
		const depth = stack.push(module) - 1;
		depths.set(module, depth);
		let lowest = depth;
		for (const other of graph.dependencies(module, true).flatMap((path) => graph.modules.get(path) ?? []))
			if (!roots.has(other)) lowest = Math.min(lowest, depths.get(other) ?? visit(other));
		if (lowest === depth) for (const member of stack.splice(depth)) roots.set(member, module);
		return lowest;
	};
	return (module) => {
		if (!roots.has(module)) visit(module);
		return roots.get(module) as Module;
	};
}
