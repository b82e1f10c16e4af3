// The objects that calls are to pass for a new parameter, and which of their keys the parameter can do without.
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { statementsAt } from "../../refactor/effects/resolution.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import type { ObjectValue } from "../../refactor/signature/slots.ts";
import { modules } from "./modules.ts";
import { ask } from "./parser.ts";

export async function objectsIn(
	view: View,
	source: Source,
	parameter: string,
	value: string,
): Promise<ObjectValue | undefined> {
	const literals = await ask(view, "objectLiterals", source.path, value);
	if (literals.length === 0) return undefined;
	const { required, defaults, types } = await ask(view, "keyDemands", source.path, `function probe(${parameter}) {}`);
	return {
		literals,
		required: new Set([...required, ...(await keysRequiredBy(view, source, types))]),
		defaults: new Map(defaults.map(({ key, code }) => [key, code])),
	};
}

/** Follows the named types through the project. A key that any of them requires counts, at whatever depth. */
async function keysRequiredBy(view: View, source: Source, names: string[]): Promise<string[]> {
	if (names.length === 0) return [];
	const graph = await new Graph(view, modules).load([source.path]);
	const seen = new Set<object>();
	const keys: string[] = [];
	const follow = async (module: Module, dotted: string): Promise<void> => {
		const [name = "", ...path] = dotted.split(".");
		const origin = graph.originOf(module, name, path);
		if (!origin) return;
		const home = origin.module.source;
		for (const statement of statementsAt(origin).filter((each) => !seen.has(each))) {
			seen.add(statement);
			const { required, types } = await ask(
				view,
				"keyDemands",
				home.path,
				home.text.slice(statement.start, statement.end),
			);
			keys.push(...required);
			for (const type of types) await follow(origin.module, type);
		}
	};
	const module = graph.modules.get(source.path);
	if (module) for (const name of names) await follow(module, name);
	return keys;
}
