// Whether a name that a script puts together is looked up on what has the target.
import { holds } from "../../../text/spans.ts";
import type { PlacedLookup } from "../../code/built-names.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, extentOf, namesOf, symbolIn, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { Graph } from "../../refactor/imports/graph.ts";
import { mayBeBoth, mayBeOwn } from "../built-names.ts";
import { modules } from "./modules.ts";

const MODULE_SYNTAX = /^\s*(?:import|export)\b|\bexports\b|\brequire\(/m;

export async function mayHaveTarget(lookup: PlacedLookup, search: Search): Promise<boolean | undefined> {
	const { view, link, home, target, isMember } = search;
	const { source, receiver } = lookup;
	const owners = (await symbolsAround(view, home)).filter((symbol) => symbol !== target.symbol).slice(-1);
	const isInOwner = (place: Place) =>
		owners.some((owner) => owner.source === place.source && holds(extentOf(owner), { start: place.start }));
	if (receiver === undefined) return undefined;
	if (receiver === "own") return isInOwner(lookup) || mayBeOwn(lookup, search, owners);
	if (receiver === "module" || receiver === "scope") return source === home.source;
	if (receiver === "global") return !isMember && !MODULE_SYNTAX.test(home.source.text);

	const name = { source, ...receiver };
	const { places, unreadable } = await link.typeDefinitions(name);
	const declarations = (await link.definitions(name)).places;
	const isOwner = (place: Place) => owners.flatMap(namesOf).some((each) => isAt(each, place));
	if (declarations.some(isOwner)) return true;
	if (places.length + unreadable.length === 0) return undefined;
	let isOpen = false;
	for (const place of places) {
		const type = await symbolNamedAt(view, place);
		if (type && ((await declaresTarget(type, search)) || (await mayBeBoth(search, [type], owners)))) return true;
		if (type || !view.isOurs(place.source.path)) continue;
		if (isInOwner(place) || (place.start === 0 && (await offersTarget(place.source, search)))) return true;
		// A name that is no symbol is a type parameter, which any class may fill.
		isOpen ||= /^\w+$/.test(textOf(place));
	}
	return isOpen ? undefined : false;
}

const isAt = (a: Place, b: Place) => a.source === b.source && a.start === b.start;

async function declaresTarget(type: CodeSymbol, { view, target, claims }: Search): Promise<boolean> {
	const member = await symbolIn(view, type.source, `${type.qualifiedName}.${target.name}`);
	return member !== undefined && namesOf(member).some((place) => claims.has(place));
}

async function offersTarget(source: Source, { view, home, target, isMember }: Search): Promise<boolean> {
	if (source === home.source) return !isMember || /\bexports\b/.test(source.text);
	if (isMember || !modules.isModulePath(source.path)) return false;
	const graph = await new Graph(view, modules).load([source.path]);
	const module = graph.modules.get(source.path);
	return module !== undefined && graph.exported(module, target.name)?.module.source.path === home.source.path;
}
