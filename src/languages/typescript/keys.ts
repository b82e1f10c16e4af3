// Keys that the compiler links to nothing. Types fit by shape, so such a key may be the member all the same.

import type { Span } from "../../../text/lines.ts";
import { classify, type Hit, hitAt, wordsIn } from "../../code/hits.ts";
import { keyOf, type Place, type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, namesOf, symbolIn, symbolNamedAt } from "../../code/symbols.ts";
import { namesakesAmong } from "../../code/uses/resolution.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { View } from "../../code/view.ts";
import { importsOf, moduleOf } from "../../refactor/imports/modules.ts";
import { modules } from "./modules.ts";
import { ask } from "./parser.ts";
import type { KeyFacts } from "./syntax/keys.ts";

/** A file is parsed once for all the places of a name. */
export async function keyFactsAt(view: View, place: Place): Promise<KeyFacts> {
	const { source } = place;
	const name = textOf(place);
	const all = await view.memo(`keys ${name} ${source.path}`, async () => {
		const offsets = wordsIn(view, source, name).map(({ start }) => start);
		const facts = await ask(view, "keyFacts", source.path, source.text, offsets);
		return new Map(offsets.map((offset, index) => [offset, facts[index]]));
	});
	return all.get(place.start) ?? { siblings: [] };
}

export async function keyVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, home } = search;
	const { source, role, isShorthand, binding } = hit;
	if (hit.isTestedFor && hit.isQuoted) return testVerdict(hit, search);
	if (role !== "key" && !isShorthand && (role !== "declaration" || binding)) return undefined;
	if (!modules.isModulePath(source.path) || !modules.isModulePath(home.source.path)) return undefined;
	const key = await keyFactsAt(view, hit);
	if ((key.holder !== "object" && key.holder !== "pattern") || key.flow === "kept") return undefined;
	if (await isLinked(hit, search)) return undefined;
	if (key.holder === "pattern") return { gap: "taken from a value with no known type" };
	const member = await keyFactsAt(view, home);
	if (!member.holder) return undefined;
	if (key.castTo && member.owner) {
		const { places } = await link.definitions({ source, ...key.castTo });
		if (places.some((place) => place.source === home.source && place.start === member.owner?.start)) return "use";
	}
	return (await mayFit(hit, key, member, search)) ? { gap: "a key that the compiler links to no type" } : undefined;
}

/** No server follows `"name" in pet`. It means our member if `pet.name` does, or if a type of `pet` has it. */
async function testVerdict({ source, owner }: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, claims } = search;
	const declarationOf = async (name: Span | undefined) =>
		name && (await link.definitions({ source, start: name.start, end: name.end })).places.map(keyOf).join();
	const tested = await declarationOf(owner);
	for (const place of tested ? claims.all().filter((each) => each.source.path === source.path) : [])
		if ((await declarationOf((await hitAt(view, place)).receiver)) === tested) return "use";
	if (owner && (await hasOnlyOurMember({ source, start: owner.start, end: owner.end }, search))) return "use";
	return (await isNear(source, search))
		? { gap: "tested for by name, on a value that may be of this type" }
		: undefined;
}

/** Whether the variable's types have a member of that name, and none but ours. */
async function hasOnlyOurMember(variable: Place, { view, link, claims, target }: Search): Promise<boolean> {
	const { places } = await link.typeDefinitions(variable);
	const members: CodeSymbol[] = [];
	for (const type of await Promise.all(places.map((place) => symbolNamedAt(view, place)))) {
		// Outlines do not say what an alias of a type stands for.
		if (!type || type.kind === "type") return false;
		for (const { source, qualifiedName } of await supertypesOf(view, link, type)) {
			const member = await symbolIn(view, source, `${qualifiedName}.${target.name}`);
			if (member) members.push(member);
		}
	}
	return members.length > 0 && members.every((member) => namesOf(member).some((name) => claims.has(name)));
}

export async function isNear(source: Source, { view, home, claims }: Search): Promise<boolean> {
	if (claims.touches(source.path)) return true;
	return (
		modules.isModulePath(source.path) && importsOf(await moduleOf(view, modules, source), home.source.path).length > 0
	);
}

/** Whether the server knows a member that it stands for. A shorthand also leads to its variable. */
export async function isLinked(hit: Hit, { view, link }: Search): Promise<boolean> {
	const { places, unreadable } = await link.definitions(hit);
	if (unreadable.length > 0) return true;
	// A pattern may also read through an index signature.
	if (hit.isDestructured) return places.some(({ source, start }) => source !== hit.source || start !== hit.start);
	for (const place of namesakesAmong(places, hit)) {
		// The objects in a list that is handed to a call may take their type from the first of them.
		if (place.source === hit.source && (await keyFactsAt(view, place)).flow === "argument") continue;
		if (!hit.isShorthand) return true;
		const { binding, role } = await hitAt(view, place);
		if (!binding && role !== "import" && (await symbolNamedAt(view, place))?.container.length !== 0) return true;
	}
	return false;
}

/** A member to which no linked code gives a value gets one through a cast, where no compiler would miss it. */
async function isFilled({ view, home, claims }: Search): Promise<boolean> {
	const fills = (hit: Hit) =>
		!hit.isDestructured && (hit.role === "key" || hit.role === "declaration" || hit.isShorthand || hit.isAssigned);
	return view.memo(`is filled ${keyOf(home)}`, async () => {
		const others = claims.all().filter((place) => keyOf(place) !== keyOf(home));
		return (await classify(view, others)).some(fills);
	});
}

async function mayFit({ source }: Hit, key: KeyFacts, member: KeyFacts, search: Search) {
	const shared = key.siblings.filter((name) => member.siblings.includes(name)).length;
	const foreign = key.siblings.length - shared;
	// An object that is handed to a call may be a schema, which says by itself what is optional.
	const isOptional =
		member.isOptional || member.flow === "argument" || (member.holder === "type" && !(await isFilled(search)));
	if (shared > 0) return isOptional || shared >= foreign;
	// Where the value keeps its type, the compiler misses a required member.
	const isUnchecked = key.flow !== "passed" || /\.[cm]?jsx?$/.test(source.path);
	if (foreign === 0) return isOptional || isUnchecked;
	if (!isOptional && key.flow !== "cast") return false;
	return isNear(source, search);
}
