// Which members override each other, for a server that does not say: base classes by grammar, resolved by the server.

import { isFunctionKind } from "../../../fallback/declarations.ts";
import { classify, type Hit, hitAt, hitsIn, isCode, mentionsOf, wordsIn } from "../hits.ts";
import type { ServerLink } from "../server-link.ts";
import { type Place, textOf } from "../source.ts";
import {
	type CodeSymbol,
	classAround,
	namesOf,
	outlineOf,
	symbolIn,
	symbolNamedAt,
	symbolsAround,
} from "../symbols.ts";
import type { View } from "../view.ts";
import { fits } from "./protocols.ts";
import type { Family, Search } from "./search.ts";
import { classKey, supertypesOf } from "./supertypes.ts";

/** The class whose member is declared at a place: in its body, or by assignment in a method. */
async function ownerOf(view: View, hit: Hit): Promise<CodeSymbol | undefined> {
	if (hit.hasOwnReceiver) return classAround(view, hit);
	const around = await symbolsAround(view, hit);
	const isOwnName = ({ parts }: CodeSymbol) => parts.some(({ name }) => name.start === hit.start);
	const parent = around.findLast((symbol) => !isOwnName(symbol));
	const isOwner = parent?.kind === "class" || (around.some(isOwnName) && parent?.bases !== undefined);
	return isOwner ? parent : undefined;
}

/** The classes that share a subclass with this one. There, a member of one overrides that of another. */
export function mixedWith(view: View, link: ServerLink, base: CodeSymbol): Promise<Set<CodeSymbol>> {
	return view.memo(`mixed with ${classKey(base)}`, async () => {
		const mixed = new Set<CodeSymbol>();
		const descendants = new Set([base]);
		for (const { name } of descendants) {
			for (const source of (await mentionsOf(view, name)).sources.filter((each) => link.reads(each))) {
				for (const symbol of (await outlineOf(view, source)).symbols) {
					if (!symbol.bases?.some((span) => textOf({ source, ...span }) === name)) continue;
					const supertypes = await supertypesOf(view, link, symbol);
					if (!supertypes.has(base)) continue;
					descendants.add(symbol);
					for (const ancestor of supertypes) mixed.add(ancestor);
				}
			}
		}
		return mixed;
	});
}

/** `hits` are the unclaimed places where the member's name stands in code. */
export async function overridesOf(view: View, link: ServerLink, member: Hit, hits: readonly Hit[]): Promise<Family> {
	const home = await ownerOf(view, member);
	if (!home) return { places: [], classes: [] };
	const { hasUnlinkedOverrides } = view.languageOf(member.source).references;
	const mayOverride = (other: CodeSymbol | undefined) =>
		!hasUnlinkedOverrides || (other && hasUnlinkedOverrides(other));
	const declaring = hits.filter(({ role, isAssigned }) => role === "declaration" || isAssigned);
	const owners = await Promise.all(
		declaring.map(async (hit) => (mayOverride(await symbolNamedAt(view, hit)) ? ownerOf(view, hit) : undefined)),
	);
	const others = Map.groupBy(declaring, (_, index) => owners[index]);
	const supertypes = (symbol: CodeSymbol) => supertypesOf(view, link, symbol);
	const fitsByShape = (candidate: CodeSymbol, shape: CodeSymbol) => fits(view, link, candidate, shape);
	const family: Family = { places: others.get(home) ?? [], classes: [home] };
	for (const known of family.classes) {
		const ancestors = await supertypes(known);
		for (const [owner, places] of others) {
			if (!owner || family.classes.includes(owner)) continue;
			const isRelated = ancestors.has(owner) || (await supertypes(owner)).has(known);
			const isMixed = isRelated || (await mixedWith(view, link, known)).has(owner);
			if (!isMixed && !(await fitsByShape(owner, known)) && !(await fitsByShape(known, owner))) continue;
			family.classes.push(owner);
			family.places.push(...places);
		}
		for (const ancestor of ancestors.values()) {
			if (view.isOurs(ancestor.source.path)) continue;
			const inherited = await symbolIn(view, ancestor.source, `${ancestor.qualifiedName}.${textOf(member)}`);
			if (inherited && mayOverride(inherited)) family.inheritedFrom ??= ancestor;
		}
	}
	return family;
}

const isInSignature = ({ parts }: CodeSymbol, { start }: Place) =>
	parts.some(({ name, body }) => body && name.end <= start && start < body.start);

export async function functionTaking(view: View, hit: Hit): Promise<CodeSymbol | undefined> {
	const around = hit.binding === "parameter" ? await symbolsAround(view, hit) : [];
	return around.findLast((symbol) => isFunctionKind(symbol.kind) && isInSignature(symbol, hit));
}

/** Where callers can pass a parameter by name, the methods that override each other share that name. */
export async function overridingParameters({ view, link, home, target: { name } }: Search): Promise<Hit[]> {
	const { keywordsFor } = view.languageOf(home.source).references;
	const { isConstructor, isReceiver } = view.languageOf(home.source).names;
	const method = keywordsFor && (await functionTaking(view, home));
	if (method?.kind !== "method" || isConstructor?.(method.name) || isReceiver?.(name)) return [];
	const sources = (await mentionsOf(view, method.name)).sources.filter((source) => link.reads(source));
	const hits = await hitsIn(view, sources, method.name);
	const family = await overridesOf(view, link, await hitAt(view, namesOf(method)[0] as Place), hits.filter(isCode));
	const overrides = await Promise.all(family.places.map((place) => symbolNamedAt(view, place)));
	const words = overrides.flatMap((override) =>
		override ? wordsIn(view, override.source, name).filter((word) => isInSignature(override, word)) : [],
	);
	return (await classify(view, words)).filter(({ binding }) => binding === "parameter");
}
