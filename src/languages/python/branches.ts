// The server resolves nothing in a branch for another platform or version. There, our own reading of imports decides.

import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import { type Hit, hitsIn, isCode } from "../../code/hits.ts";
import { classAround, symbolNamedAt } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { flowOf } from "../../refactor/flow/flow.ts";
import { Graph, type Origin } from "../../refactor/imports/graph.ts";
import { moduleOf } from "../../refactor/imports/modules.ts";
import { modules } from "./modules.ts";

/** The scopes of a function tell its locals apart. */
export async function branchLocalVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home, isLocal, unresolved } = search;
	if (!isLocal || hit.source !== home.source || !unresolved.has(hit)) return undefined;
	const { variables = [] } = (await flowOf(view, home.source)) ?? {};
	const variableAt = (place: Hit) =>
		variables.find(({ mentions }) => mentions.some(({ start, end }) => start === place.start && end === place.end));
	const meant = variableAt(hit);
	const target = variableAt(home);
	if (!meant || !target) return undefined;
	return meant === target ? "use" : "other";
}

/** A method's own receiver is an object of its class. */
export async function branchMemberVerdict(
	hit: Hit,
	{ view, family, unresolved }: Search,
): Promise<Verdict | undefined> {
	if (!hit.hasOwnReceiver || !unresolved.has(hit)) return undefined;
	const owner = await classAround(view, hit);
	return owner && family?.classes.includes(owner) ? "use" : undefined;
}

export async function branchVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, home, target, unresolved } = search;
	const { source, start, role } = hit;
	if (target.symbol?.container.length !== 0 || !isCode(hit) || hit.isQuoted) return undefined;
	if (source.path === home.source.path && role === "declaration")
		return (await symbolNamedAt(view, hit))?.qualifiedName === target.name ? "use" : undefined;
	if (!unresolved.has(hit) && role !== "import") return undefined;

	const module = await moduleOf(view, modules, source);
	const { imports, statements } = module.facts;
	if (!unresolved.has(hit) && !imports.some(({ level }) => level === "conditional")) return undefined;
	const loaded = [source.path, ...module.resolved.values()];
	const graph = await view.memo(`graph from all of ${source.path}`, () => new Graph(view, modules).load(loaded));
	const isTarget = (origin?: Origin) => origin?.module.source.path === home.source.path && origin.name === target.name;
	const leadsThere = ({ entry, binding }: { entry: Import; binding: ImportBinding }, path: string[] = []) =>
		isTarget(graph.through(module, entry, binding, path));
	const bound = imports.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));

	const own = bound.find(({ binding }) => binding.start === start && binding.imported === target.name);
	if (own) {
		if (leadsThere(own)) return unresolved.has(hit) ? "use" : undefined;
		const rivals = bound.filter(({ entry, binding }) => entry.level === "conditional" && binding.local === target.name);
		const isRival = rivals.includes(own) && rivals.some((other) => leadsThere(other));
		return isRival ? { gap: "this branch imports another one by the same name", imports: true } : undefined;
	}
	if (!unresolved.has(hit)) return undefined;
	const reached = bound.flatMap((each) =>
		(each.binding.accesses ?? []).flatMap(({ ends, path }) => {
			const depth = ends.indexOf(hit.end);
			return depth < 0
				? []
				: (depth > 0 || each.binding.imported === target.name) && leadsThere(each, path.slice(0, depth));
		}),
	);
	if (reached.length > 0) return reached.every(Boolean) ? "use" : undefined;

	// A statement lists the module's names that it uses, but not each place: so it must bind none of that spelling.
	const statement = statements.find((each) => holds(each, { start }));
	if (role !== "plain" || !statement?.uses.some(({ name }) => name === target.name)) return undefined;
	const isShadowed = (await hitsIn(view, [source], target.name)).some(
		(other) => holds(statement, other) && other.binding,
	);
	return !isShadowed && isTarget(graph.originOf(module, target.name)) ? "use" : undefined;
}
