// The uses of a symbol in components. What their imports do not account for is a gap, if it may be the symbol.

import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, isCode } from "../../code/hits.ts";
import { distinctPlaces, keyOf, type Place, textOf } from "../../code/source.ts";
import { otherExports } from "../../code/uses/aliases.ts";
import { isOutput, type Search } from "../../code/uses/search.ts";
import { type Graph, scopeOf } from "../../refactor/imports/graph.ts";
import type { Module } from "../../refactor/imports/module-system.ts";
import { mayLeadTo } from "../unresolved.ts";
import { type Link, linksIn, loadComponents, originOf, variableUses } from "./links.ts";
import { isWithin, markupIn, templateNameAt } from "./markup.ts";
import { isComponent } from "./syntax/markup.ts";

export async function usesInComponents(search: Search): Promise<{ places: Place[]; gaps: Gap[] }> {
	const { view, link, target, mentions, isMember } = search;
	const exports = await otherExports(search);
	const sources = [...new Set([...mentions.sources, ...exports.flatMap(([, importers]) => importers)])].filter(
		(source) =>
			isComponent(source.path) &&
			!link.reads(source) &&
			!isOutput(search.declarationFiles, { source, start: 0, end: 0 }),
	);
	if (sources.length === 0) return { places: [], gaps: [] };
	const { components, graph } = await loadComponents(view, sources);
	const isTarget = await targetTest(search, graph);
	const names = new Set([
		target.name,
		...exports.map(([hit]) => (hit.exported === "default" ? "default" : textOf(hit))),
	]);
	const places: Place[] = [];
	const gaps: Gap[] = [];
	for (const component of components) {
		const judged = new Set<string>();
		for (const each of linksIn(component)) {
			const isNamed = !isMember && names.has(each.path.at(-1) ?? each.binding.imported);
			const gap = isNamed ? unfollowed(search, graph, each) : undefined;
			if (isTarget(each)) places.push(each, ...(each.access ? [] : variableUses(each)));
			else if (gap) gaps.push(gap);
			else if (isMember && each.access) continue;
			judged.add(keyOf(each));
		}
		const hits = (await hitsIn(view, [component.source], target.name)).filter((hit) => !judged.has(keyOf(hit)));
		const reachesHome = hits.length > 0 && reaches(graph, component, search.home.source.path);
		for (const hit of hits) {
			const reason = isMember
				? doubtAboutMember(hit, reachesHome)
				: doubtAboutName(hit, search, component, reachesHome);
			if (reason) gaps.push(gapAt(hit, reason));
		}
	}
	return { places: distinctPlaces(places), gaps };
}

async function targetTest({ target, home, isMember }: Search, graph: Graph): Promise<(link: Link) => boolean> {
	const { name, symbol } = target;
	const module = (await graph.load([home.source.path])).modules.get(home.source.path);
	// Without a symbol, the target may be the alias that an export gives to one.
	const aliased = module && !symbol && !isMember ? graph.exported(module, name) : undefined;
	const wanted = aliased?.name ?? symbol?.qualifiedName;
	return (link) => {
		const origin = originOf(graph, link);
		if (!origin || origin.module !== (aliased?.module ?? module)) return false;
		return [origin.name, ...origin.members].join(".") === wanted && (!aliased || textOf(link) === name);
	};
}

/** An import of one of the target's names that leads to no declaration in the source. */
function unfollowed({ view, home, target, declarationFiles }: Search, graph: Graph, link: Link): Gap | undefined {
	const { module: written } = link.entry;
	if (link.access && link.binding.imported !== "*") return undefined;
	const path = link.module.resolved.get(written);
	const origin = originOf(graph, link);
	// Under another name, a rename does not break it.
	const imports = textOf(link) === target.name;
	if (origin) {
		const isBuilt = isOutput(declarationFiles, { ...link, source: origin.module.source });
		return isBuilt ? gapAt(link, "it imports build output, and no server reads this file", imports) : undefined;
	}
	if (path !== undefined) {
		const isPassedOn = imports && link.binding.imported !== "default" && graph.modules.has(path);
		return isPassedOn ? gapAt(link, `its declaration cannot be found from ${written}`) : undefined;
	}
	if (!mayLeadTo(view, written, home.source)) return undefined;
	return gapAt(link, `its import of ${written} does not resolve`, imports);
}

function reaches(graph: Graph, component: Module, path: string): boolean {
	const seen = new Set(component.resolved.values());
	for (const each of seen) for (const next of graph.modules.get(each)?.resolved.values() ?? []) seen.add(next);
	return seen.has(path);
}

const UNTYPED = "no server knows the types in this component";

/** Any component can be handed a value. One that imports its type can also have its members as props or keys. */
function doubtAboutMember(hit: Hit, reachesHome: boolean): string | undefined {
	const { source, role, isDestructured } = hit;
	if (role === "member" || isDestructured) return UNTYPED;
	const isInScript = isWithin(markupIn(source).scripts, hit);
	const mayBeKey = isInScript ? role === "key" || hit.isQuoted : templateNameAt(source, hit);
	const isAttribute = !isInScript && isCode(hit) && source.text[hit.end] === "=";
	return reachesHome && (mayBeKey || isAttribute) ? UNTYPED : undefined;
}

function doubtAboutName(hit: Hit, { target }: Search, component: Module, reachesHome: boolean): string | undefined {
	const { source, facts } = component;
	if (hit.role === "member" || hit.isDestructured) {
		const accesses = facts.imports.flatMap(({ bindings }) =>
			bindings.flatMap((each) => (each.imported === "*" && each.accesses) || []),
		);
		const handsModuleOn = accesses.some(({ path }) => path.length === 0);
		return reachesHome && handsModuleOn ? "the receiver has no known type, and may be the module" : undefined;
	}
	const { declared, imported } = scopeOf(component);
	if (hit.role === "import" || declared.has(target.name) || imported.has(target.name)) return undefined;
	// A template also has variables of its own, which are seldom called.
	const isFree = isWithin(markupIn(source).scripts, hit)
		? facts.statements.some(({ uses }) => uses.some(({ start }) => start === hit.start))
		: hit.isCall && !markupIn(source).code.includes(target.name);
	return isFree ? "it is used with no import, as if imported automatically" : undefined;
}
