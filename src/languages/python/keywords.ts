// Keywords that reach a parameter or a field unseen by the server: by `cls(...)`, `**kwargs`, a dictionary or `partial`.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { type Hit, hitAt, hitsIn, mentionsOf } from "../../code/hits.ts";
import { type Place, textOf } from "../../code/source.ts";
import {
	type CodeSymbol,
	classAround,
	firstPart,
	namesOf,
	symbolIn,
	symbolNamedAt,
	symbolsAround,
} from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import { namesakesAmong } from "../../code/uses/resolution.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import { resolvedDecoratorsOf } from "../../refactor/effects/decorators.ts";
import { isTypedDictKey } from "./lookups.ts";
import { calleeOf, isKeyword } from "./receivers.ts";

interface Routes {
	/** The function with the parameter, and the classes that it builds. For a field, the classes that have it. */
	takers: Set<CodeSymbol>;
	/** The functions and classes that pass their own `**kwargs` on to one. */
	forwarders: Set<CodeSymbol>;
	/**
	 * What calls of either unpack with `**`. `isDirect`: the callee is known to be a taker. `isForwarded`: it is the
	 * caller's own `**kwargs`. `callee` is the name that is called.
	 */
	splats: (Place & { isDirect: boolean; isForwarded: boolean; callee: Place })[];
}

async function definedAs({ view, link }: Search, place: Place): Promise<(CodeSymbol | undefined)[]> {
	return Promise.all((await link.definitions(place)).places.map((each) => symbolNamedAt(view, each)));
}

/** The classes whose constructor is made from their fields, and so takes the target as a keyword. */
async function classesTakingField(search: Search): Promise<CodeSymbol[]> {
	const { view, link, home, target, family } = search;
	const isField = target.symbol && target.symbol.kind !== "method" && !home.hasOwnReceiver;
	if (!isField || (await isTypedDictKey(search))) return [];
	const takers: CodeSymbol[] = [];
	for (const owner of family?.classes ?? []) {
		const supertypes = [...(await supertypesOf(view, link, owner))].filter(({ source }) => view.isOurs(source.path));
		const isDecorated = firstPart(owner).start < firstPart(owner).headStart;
		// A decorator writes a constructor in place of one that is inherited.
		const constructors = (isDecorated ? [owner] : supertypes).map(({ source, qualifiedName }) =>
			symbolIn(view, source, `${qualifiedName}.__init__`),
		);
		const mayBeMade = isDecorated || Boolean(owner.bases?.length);
		if (mayBeMade && !(await Promise.all(constructors)).some(Boolean)) takers.push(owner);
	}
	return takers;
}

/** The calls such as `cls(**row)` in the methods of a class. */
async function callsOfOwnClass({ view }: Search, type: CodeSymbol): Promise<Hit[]> {
	if (type.kind !== "class") return [];
	const calls = (await hitsIn(view, [type.source], "cls")).filter(({ splats }) => splats?.length);
	const owners = await Promise.all(calls.map((hit) => classAround(view, hit)));
	return calls.filter((_, index) => owners[index] === type);
}

export function routesTo(search: Search): Promise<Routes> {
	const { view, link, home } = search;
	return view.memo(`routes ${home.start} ${home.source.path}`, async () => {
		const taker = await functionTaking(view, home);
		const routes: Routes = {
			takers: new Set(taker ? [taker] : await classesTakingField(search)),
			forwarders: new Set(),
			splats: [],
		};
		const all = new Set(routes.takers);
		for (const callee of all) {
			const group = routes.takers.has(callee) ? routes.takers : routes.forwarders;
			const add = (symbol: CodeSymbol, to = group) => !all.has(symbol) && all.add(symbol) && to.add(symbol);
			const built = callee.name === "__init__" && (await classAround(view, namesOf(callee)[0] as Place));
			if (built) add(built);
			// A constructor is called by its own name only in a subclass, whose file has the name of the class.
			const { sources } = await mentionsOf(view, built ? built.name : callee.name);
			const wanted = sources.filter(
				(source) => link.reads(source) && (callee.kind === "class" || source.text.includes("**")),
			);
			const ownCalls = await callsOfOwnClass(search, callee);
			for (const hit of [...(await hitsIn(view, wanted, callee.name)), ...ownCalls]) {
				const around = await symbolsAround(view, hit);
				const subtype = around.findLast(({ bases }) => bases?.some(({ start }) => start === hit.start));
				if (!subtype && !hit.splats?.length) continue;
				const meant = ownCalls.includes(hit) ? [callee] : await definedAs(search, hit);
				if (meant.length > 0 && !meant.includes(callee)) continue;
				if (subtype && !(await symbolIn(view, subtype.source, `${subtype.qualifiedName}.__init__`))) add(subtype);
				for (const span of hit.splats ?? []) {
					const splat = { source: hit.source, ...span };
					const isOwn = ({ kind, parts }: CodeSymbol) =>
						isFunctionKind(kind) &&
						parts.some(({ name, body }) => hit.source.text.slice(name.end, body?.start).includes(`**${textOf(splat)}`));
					const forwarder = around.findLast(isOwn);
					const isDirect = group === routes.takers && meant.length > 0;
					routes.splats.push({ ...splat, isDirect, isForwarded: forwarder !== undefined, callee: hit });
					if (forwarder) add(forwarder, routes.forwarders);
				}
			}
		}
		return routes;
	});
}

export async function keywordsFor(search: Search): Promise<Hit[]> {
	const { view, link, target, mentions } = search;
	const { takers, forwarders, splats } = await routesTo(search);
	const clues = [
		...[...takers, ...forwarders].map(({ name }) => name).filter((name) => name !== "__init__"),
		...splats.map(textOf),
	];
	const callers = mentions.sources.filter(
		(source) => link.reads(source) && clues.some((clue) => source.text.includes(clue)),
	);
	return (await hitsIn(view, callers, target.name)).filter((hit) => hit.role === "key" || hit.isQuoted);
}

/** The server links no keyword to a parameter behind a decorator, though one such as `contextmanager` passes them all on. */
async function isBehindForwarders({ view }: Search, taker: CodeSymbol): Promise<boolean> {
	const decorators = await resolvedDecoratorsOf(view, taker);
	return decorators.length > 0 && !decorators.some((each) => each.dependsOnParameters());
}

export async function keywordVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	if ((!search.isLocal && !search.isMember) || (hit.role !== "key" && !hit.isQuoted)) return undefined;
	const { view, link, home } = search;
	const { source, call, owner } = hit;
	const { takers, forwarders, splats } = await routesTo(search);
	if (search.isMember && takers.size === 0) return undefined;
	const callee = calleeOf(hit);
	const forwarded = { gap: `it may reach the ${search.isMember ? "field" : "parameter"} through **kwargs` };
	const isAmong = async (group: Set<CodeSymbol>, place: Place) =>
		[...group].some(({ name }) => name === textOf(place)) &&
		(await definedAs(search, place)).some((each) => each && group.has(each));

	if (isKeyword(hit) && call?.name && callee !== "dict") {
		const built = callee === "cls" && (await classAround(view, hit));
		if (built) return takers.has(built) ? "use" : forwarders.has(built) ? forwarded : "other";
		const isPartial = /^partial(method)?$/.test(callee) && owner?.end === call.arguments[0]?.end;
		if (isPartial && owner && (await isAmong(takers, { source, ...owner }))) return "use";
		if (namesakesAmong((await link.definitions(hit)).places, hit).length > 0) return "other";
		const name = { source, ...call.name };
		if (await isAmong(forwarders, name)) return forwarded;
		if ([...takers].some((taker) => taker.name === callee)) {
			const meant = await definedAs(search, name);
			const taker = meant.find((each) => each && takers.has(each));
			if (taker && meant.length === 1 && (await isBehindForwarders(search, taker))) return "use";
			return meant.length === 0 || taker ? { gap: "a keyword argument of a call with no known type" } : "other";
		}
		for (const argument of call.argumentNames ?? [])
			if (await isAmong(takers, { source, ...argument })) return { gap: `${callee}() may pass it on to the function` };
	}
	const isEntry = hit.role === "key" && (hit.isQuoted || callee === "dict");
	const around = isEntry
		? splats.find((splat) => splat.source === source && splat.start === hit.literal?.start)
		: undefined;
	if (around?.isDirect) return "use";
	const holder =
		hit.assignedTo ?? hit.receiver ?? (call?.name && (await hitAt(view, { source, ...call.name })).receiver);
	const name = holder && textOf({ source, ...holder });
	const isUnpacked = (splat: Place) =>
		textOf(splat).split(".").at(-1) === name &&
		(splat.source === source || (isEntry && source !== home.source) || name === name?.toUpperCase());
	return around || (name && splats.some(isUnpacked))
		? { gap: "a key of a dictionary that is unpacked into a call of the function" }
		: undefined;
}
