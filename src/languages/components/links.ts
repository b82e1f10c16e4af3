// The places where a component takes a name from another module.
import type { Access, Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { Place, Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { Graph, type Origin } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { moduleOf } from "../../refactor/imports/modules.ts";
import { modules } from "../typescript/modules.ts";

/** An import's binding, or a member that is taken from it. */
export interface Link extends Place {
	module: Module;
	entry: Import;
	binding: ImportBinding;
	/** The members that lead here from the binding. */
	path: string[];
	access?: Access;
}

/** The components, and a graph of all that they import. */
export async function loadComponents(view: View, sources: readonly Source[]) {
	const components = await Promise.all(sources.map((source) => moduleOf(view, modules, source)));
	const graph = await new Graph(view, modules).load(components.flatMap(({ resolved }) => [...resolved.values()]));
	return { components, graph };
}

export function linksIn(module: Module): Link[] {
	const { source, facts } = module;
	const wordAt = (start: number, word: string) => ({ source, start, end: start + word.length });
	return facts.imports.flatMap((entry) =>
		entry.bindings.flatMap((binding) => {
			const { imported, local, isListed, accesses = [] } = binding;
			const members = accesses.flatMap((access) =>
				access.path.map((word, index) => {
					const start = access.pattern
						? source.text.indexOf(word, access.pattern.entry.start)
						: source.text.lastIndexOf(word, (access.ends[index + 1] ?? entry.end) - word.length);
					return { ...wordAt(start, word), module, entry, binding, access, path: access.path.slice(0, index + 1) };
				}),
			);
			if (imported === "*") return members;
			const word = isListed ? imported : local;
			const start = source.text.indexOf(word, binding.start + (binding.isType ? "type".length : 0));
			return [{ ...wordAt(start, word), module, entry, binding, path: [] }, ...members];
		}),
	);
}

/** The top-level declaration that a link leads to, and the members that it takes from that. */
export function originOf(
	graph: Graph,
	{ module, entry, binding, path }: Link,
): (Origin & { members: string[] }) | undefined {
	for (let depth = 0; depth <= path.length; depth++) {
		const origin = graph.through(module, entry, binding, path.slice(0, depth));
		if (origin) return { ...origin, members: path.slice(depth) };
	}
	return undefined;
}

/** Where the component uses the variable that an import gives it. */
export const variableUses = ({ source, binding }: Link): Place[] =>
	(binding.accesses ?? []).map(({ start, ends }) => ({ source, start, end: ends[0] as number }));
