// Which places of one name declare something of the workspace's own, and whether all the others mean one of those.

import { wordOffsets } from "../../../text/words.ts";
import { classify, type Hit, isCode, isDeclaration, isForReaders } from "../../code/hits.ts";
import { type Target, targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { serverFor } from "../../code/server-start.ts";
import { keyOf, type Place, textOf } from "../../code/source.ts";
import { classAround, extentOf, symbolIn, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import { boundDefinitions } from "../../code/uses/quirks.ts";
import { namesakesAmong } from "../../code/uses/resolution.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import type { Uses } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import type { Concept } from "./occurrences.ts";

export interface Declared {
	hit: Hit;
	target: Target;
}

export interface Survey {
	/** Locals come last, since another symbol may take one along, as a fixture does the parameter that asks for it. */
	declared: Declared[];
	/** Every place of the name in code means one of those, and no string or unread file has it. */
	isClosed: boolean;
	/** Somewhere in code, the name is known to mean what keeps its name. */
	hasRival: boolean;
	/** The keys and members that are renamed only if a value flows between them and a member that is. */
	loose: Hit[];
}

interface Resolved {
	hit: Hit;
	definitions: Place[];
	/** Those of the definitions that have its name, and are not itself. */
	namesakes: Place[];
	isLibrarys: boolean;
}

/** `hits` are all places of the name in the files that one server reads. */
export async function survey(view: View, concept: Concept, hits: readonly Hit[], newName: string): Promise<Survey> {
	const resolved = await Promise.all(hits.filter(isCode).map((hit) => resolve(view, hit)));
	const readers = new Map<string, Hit[]>();
	for (const { hit, namesakes } of resolved.filter(({ isLibrarys }) => !isLibrarys))
		for (const key of namesakes.map(keyOf))
			readers
				.set(key, readers.get(key) ?? [])
				.get(key)
				?.push(hit);

	const declared: Declared[] = [];
	const going = new Set<string>();
	for (const each of resolved.filter(({ hit }) => concept.covers(hit.source.path))) {
		const { hit } = each;
		const targets = await targetsAt(view, each, readers.get(keyOf(hit)) ?? [], newName);
		const chosen = targets.filter(({ symbol }) => !symbol || !concept.except.has(symbol.qualifiedName));
		declared.push(...chosen.map((target) => ({ hit, target })));
		if (chosen.length > 0) going.add(keyOf(hit));
	}

	const goes = async (each: Resolved) => {
		const { hit, namesakes, isLibrarys } = each;
		// An import only passes on what it names, which has to go itself.
		const origins = (await classify(view, namesakes)).filter(
			(place) => place.role !== "import" || going.has(keyOf(place)),
		);
		if (isLibrarys || !origins.every((place) => going.has(keyOf(place)))) return false;
		if (hit.isShorthand && !hit.exported && hit.role !== "import")
			return hasOwnKey(view, each, readers.get(keyOf(hit)) ?? []);
		return origins.length > 0 || going.has(keyOf(hit));
	};
	const isInString = hits.some((hit) => !isCode(hit) && !hit.isSpecifier && !isForReaders(view, hit));
	const staysDeclared = ({ hit }: Resolved) => isDeclaration(hit) && !going.has(keyOf(hit));
	const verdicts = await Promise.all(resolved.map(goes));
	const mayDeclareMember = (hit: Hit) =>
		!hit.isDestructured &&
		(hit.role === "key" || hit.isShorthand || hit.isAssigned || (isDeclaration(hit) && !hit.binding));
	const others = resolved.filter((_, index) => !verdicts[index]).map(({ hit }) => hit);
	return {
		loose: others.filter(mayDeclareMember),
		declared: declared.sort((a, b) => Number(Boolean(a.hit.binding)) - Number(Boolean(b.hit.binding))),
		isClosed: !isInString && others.length === 0,
		hasRival: resolved.some((each) => each.isLibrarys || staysDeclared(each)),
	};
}

async function resolve(view: View, hit: Hit): Promise<Resolved> {
	const isPlainLocal = hit.binding && hit.role === "declaration" && !hit.isShorthand;
	if (isPlainLocal) return { hit, definitions: [hit], namesakes: [], isLibrarys: false };
	const link = (await serverFor(view, hit.source)) as ServerLink;
	const { places, unreadable } = await boundDefinitions(link, hit);
	const namesakes = namesakesAmong(places, hit);
	// A call also leads to the function that it runs, which may be a library's whatever holds it.
	const meant = places.filter((place) => textOf(place) === textOf(hit));
	const isForeign = ({ source }: Place) => !view.isOurs(source.path);
	const isLibrarys = meant.length > 0 ? meant.some(isForeign) : unreadable.length > 0 || places.some(isForeign);
	return { hit, definitions: places, namesakes, isLibrarys };
}

const readsMember = (hit: Hit) => hit.role === "member" || Boolean(hit.isDestructured);

/** The symbols that the place declares. A shorthand may declare a member, a variable or both. */
async function targetsAt(view: View, resolved: Resolved, readers: readonly Hit[], newName: string): Promise<Target[]> {
	const { hit, definitions, namesakes, isLibrarys } = resolved;
	const language = view.languageOf(hit.source);
	const own = { name: textOf(hit), places: [hit] };
	// What a pattern takes from a loaded module is an import, though it is local.
	if ((hit.binding && hit.role !== "import") || hit.alias?.side === "alias") return [own];
	// A server may give a keyword as its own definition, as it does the `function` of one that has no name.
	if (isLibrarys || hit.isKeyword) return [];
	if (hit.role === "import") {
		// The importer chooses what it calls a whole module, or a default export.
		const isChosen = language.names.hasExportLists && !hit.alias && definitions.length > 0 && namesakes.length === 0;
		return isChosen ? [own] : [];
	}
	if (hit.isShorthand) {
		// From the shorthand itself, a server would rename the variable.
		const reader = readers.find((each) => readsMember(each) && !each.isShorthand);
		if (reader) return [{ ...own, places: [reader] }];
		const patterns = readers.filter(readsMember);
		if (patterns.length > 0) return [{ ...own, known: [hit, ...patterns], isKey: true }];
		if (!isDeclaration(hit)) return [];
	}
	// A key that no code reads by its name is data, and may be written out or looked up by a string.
	const isOwnDefinition = hit.role !== "key" && definitions.some((place) => keyOf(place) === keyOf(hit));
	// In a list of objects, the keys of the later ones lead to the first one's without reading it.
	const isRead = readers.some((each) => hit.role !== "key" || each.role !== "key" || each.isDestructured);
	if (!isDeclaration(hit) && !isOwnDefinition && !isRead) return [];
	// A module is renamed with its file, and a package with its folder.
	const { renamedFile, isPackageName } = language.renames;
	if ((await renamedFile?.(view, hit, newName)) || (await isPackageName?.(view, hit))) return [];
	const symbol = await symbolNamedAt(view, hit);
	// A method that no code reads keeps its name if its object has none, as in the mock of a library.
	const isUnnamed = !isRead && !hit.isShorthand && (!symbol || symbol.isLocal);
	if (isUnnamed && (await language.references.memberFlows?.isObjectEntry(view, hit))) return [];
	if (symbol?.name === own.name) return [targetOf(symbol)];
	return [own];
}

/** Whether the key of a shorthand is a member of the workspace's own, and not only its variable's name. */
async function hasOwnKey(view: View, { hit, namesakes }: Resolved, readers: readonly Hit[]): Promise<boolean> {
	if (hit.isDestructured) return namesakes.length > 0;
	if (readers.some(readsMember)) return true;
	const symbols = await Promise.all(namesakes.map((place) => symbolNamedAt(view, place)));
	return symbols.some((symbol) => symbol?.kind === "property" || symbol?.kind === "method");
}

/** Whether a library's type may have a member of one of these names that the declaration is, or would be, one with. */
export async function mayMeetLibrary(
	view: View,
	{ hit, target }: Declared,
	names: readonly string[],
): Promise<boolean> {
	if (hit.binding && target.symbol?.kind !== "property") return false;
	const link = (await serverFor(view, hit.source)) as ServerLink;
	const owner = (await symbolsAround(view, hit)).findLast((outer) => outer !== target.symbol && outer.bases?.length);
	const supertypes = owner ? [...(await supertypesOf(view, link, owner))] : [];
	// Outlines do not say what an alias of a type stands for.
	return supertypes.some(
		({ kind, source }) =>
			kind === "type" || (!view.isOurs(source.path) && names.some((name) => source.text.includes(name))),
	);
}

/** Whether it is a parameter that a library may pass by name, as its method overrides one that has it. */
export async function isLibrarysKeyword({ view, link, home, target }: Uses): Promise<boolean> {
	const { references, names } = view.languageOf(home.source);
	const method = references.keywordsFor && (await functionTaking(view, home));
	const owner = method?.kind === "method" && !names.isConstructor?.(method.name) && (await classAround(view, home));
	if (!method || !owner) return false;
	for (const { source, qualifiedName } of await supertypesOf(view, link, owner)) {
		const overridden = !view.isOurs(source.path) && (await symbolIn(view, source, `${qualifiedName}.${method.name}`));
		if (overridden && wordOffsets(textOf(extentOf(overridden)), target.name).length > 0) return true;
	}
	return false;
}
