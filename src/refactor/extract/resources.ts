// An object that ends with its last reference, as a temporary file may, has to outlive the function that makes it.
import type { View } from "../../code/view.ts";
import { expressionAt, type Flow, type Variable } from "../flow/flow.ts";
import type { Region } from "../flow/region.ts";
import { Graph } from "../imports/graph.ts";
import { moduleOf } from "../imports/modules.ts";
import { FileJudge } from "../inline/judge.ts";

/** The variables to which the region gives such an object. */
export async function resourcesIn(view: View, flow: Flow, region: Region): Promise<Set<Variable>> {
	const { modules, functions } = view.languageOf(flow.source);
	const resources = functions?.inlining?.resources;
	if (!modules || !functions?.inlining || !resources) return new Set();
	const module = await moduleOf(view, modules, flow.source);
	const judge = new FileJudge(flow, new Graph(view, modules), module, functions.inlining);
	const holders = region.running.flatMap(({ kind, value, variable }) => {
		const made = kind === "write" && value && expressionAt(flow, value);
		return variable && made && judge.callsOneOf(resources, made) ? variable : [];
	});
	return new Set(holders);
}
