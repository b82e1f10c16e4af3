// A method of the same name in a class that is not known to be related, and may still stand in for the target's.
import { type Hit, hitsIn, mentionsOf } from "../../code/hits.ts";
import { type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, firstPart, symbolNamedAt, symbolsAround } from "../../code/symbols.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { supertypesOf } from "../../code/uses/supertypes.ts";
import { mayLeadTo } from "../unresolved.ts";
import { isTestFile } from "./fixtures.ts";
import { calleeOf } from "./receivers.ts";

const DOUBLE = /^_?(Fake|Stub|Mock|Dummy|Spy)|(Fake|Stub|Mock|Double|Spy)$/;

export async function lookalikeVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, family, target } = search;
	if (!family || hit.role !== "declaration" || hit.binding || target.name.startsWith("__")) return undefined;
	const member = await symbolNamedAt(view, hit);
	const owner = await classAround(view, hit);
	if (!owner || member?.kind !== "method" || member.container.at(-1) !== owner.name) return undefined;
	for (const ancestor of await supertypesOf(view, link, owner)) {
		if (view.isOurs(ancestor.source.path) && (await hasUnknownBase(ancestor, search)))
			return { gap: `${owner.name} has a base that is not known, so this may override it` };
	}
	return (await standsIn(owner, search))
		? { gap: `${owner.name} may stand in for ${family.classes[0]?.name}` }
		: undefined;
}

async function hasUnknownBase(owner: CodeSymbol, { view, link, home, family }: Search): Promise<boolean> {
	const { source, bases = [] } = owner;
	const { name, body } = firstPart(owner);
	const head = source.text.slice(name.end, body?.start);
	// A base that a call makes is not among the bases.
	if (/\w\(/.test(head) && family?.classes.some((each) => source.text.includes(each.name))) return true;
	for (const base of bases.map((span) => ({ source, ...span }))) {
		const { places } = await link.definitions(base);
		if (places.some((place) => !view.isOurs(place.source.path))) continue;
		const symbols = await Promise.all(places.map((place) => symbolNamedAt(view, place)));
		if (symbols.some((symbol) => symbol?.kind === "class")) continue;
		const [hit] = (await hitsIn(view, [source], textOf(base))).filter(({ start }) => start === base.start);
		const root = textOf({ source, ...(hit?.receiver ?? base) });
		const imported = (await hitsIn(view, [source], root)).find(({ role }) => role === "import")?.module;
		// A library that is not installed is no base of ours.
		if (imported === undefined ? !hit?.receiver || places.length > 0 : mayLeadTo(view, imported, home.source))
			return true;
	}
	return false;
}

/** It is handed to code that uses the member, or it is a test double in a file that names such code. */
async function standsIn(owner: CodeSymbol, { view, link, claims }: Search): Promise<boolean> {
	const around = await Promise.all(claims.all().map((place) => symbolsAround(view, place)));
	const users = new Set(
		around
			.flat()
			.filter((symbol) => !claims.has({ source: symbol.source, ...firstPart(symbol).name }))
			.map(({ name }) => name),
	);
	const sources = (await mentionsOf(view, owner.name)).sources.filter((source) => link.reads(source));
	const namesUser = ({ text }: Source) => [...users].some((name) => text.includes(name));
	const near = sources.filter(namesUser);
	if (near.length > 0 && (DOUBLE.test(owner.name) || (isTestFile(owner.source.path) && !owner.name.includes("Test"))))
		return true;
	const isHandedOver = (hit: Hit) => hit.role === "plain" && users.has(calleeOf(hit));
	for (const hit of (await hitsIn(view, near, owner.name)).filter(({ isCall }) => isCall)) {
		const holders = hit.assignedTo
			? await hitsIn(view, [hit.source], textOf({ source: hit.source, ...hit.assignedTo }))
			: [];
		if ([hit, ...holders].some(isHandedOver)) return true;
	}
	return false;
}
