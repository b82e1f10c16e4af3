// Whether a name that Python code puts together is looked up on what has the target.
import { holds } from "../../../text/spans.ts";
import { lookupsFitting, type PlacedLookup } from "../../code/built-names.ts";
import { type CodeSymbol, extentOf } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import { mayBeBoth, mayBeOwn } from "../built-names.ts";
import { isBoundIn, receiverAt } from "./receivers.ts";

/** The standard library's bases that put names together. The server has only their stubs. */
const DISPATCHERS = new Map([
	["Cmd", /^(do|help|complete)_/],
	["BaseHTTPRequestHandler", /^do_/],
	["NodeVisitor", /^visit_/],
]);

export async function mayHaveTarget(lookup: PlacedLookup, search: Search): Promise<boolean | undefined> {
	const { view, link, family, isMember } = search;
	const { source, receiver } = lookup;
	const owners = family?.classes ?? [];
	if (receiver === "own") return isMember && mayBeOwn(lookup, search, owners);
	if (typeof receiver === "string") return !isMember && isBoundIn(search, source);
	const { modules, classes } = await receiverAt(view, link, source, receiver);
	if (modules.length > 0)
		return !isMember && (await Promise.all(modules.map((module) => isBoundIn(search, module)))).includes(true);
	return classes.length > 0 ? mayBeBoth(search, classes, owners) : undefined;
}

export async function hiddenCaller({ view, link, family, target: { name } }: Search): Promise<string | undefined> {
	const supertypeSets = await Promise.all(family?.classes.map((owner) => supertypesOf(view, link, owner)) ?? []);
	const bases = supertypeSets
		.flatMap((supertypes) => [...supertypes])
		.filter(({ source }) => !view.isOurs(source.path));
	const lookups = await lookupsFitting(view, [...new Set(bases.map(({ source }) => source))], name);
	const looksUp = (type: CodeSymbol) =>
		lookups.some((lookup) => lookup.source === type.source && holds(extentOf(type), lookup) && !lookup.replaces);
	const base = bases.find((type) => DISPATCHERS.get(type.name)?.test(name) || looksUp(type));
	return base && `may be called by the library's \`${base.name}\`, which looks methods up by how their names begin`;
}
