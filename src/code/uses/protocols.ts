// Which classes stand for a protocol, a type that is fitted by shape and not by inheritance.
import type { Parameter } from "../../../fallback/calls.ts";
import { hitsIn, mentionsOf, wordsIn } from "../hits.ts";
import type { ServerLink } from "../server-link.ts";
import { sitesAt } from "../sites.ts";
import { type CodeSymbol, namesOf, outlineOf, symbolsAround } from "../symbols.ts";
import type { View } from "../view.ts";
import { supertypesOf } from "./supertypes.ts";

/** Whether a class has all the members of a protocol, and some file brings the two together. */
export async function fits(view: View, link: ServerLink, candidate: CodeSymbol, shape: CodeSymbol): Promise<boolean> {
	const { isStructural, isConstructor } = view.languageOf(shape.source).names;
	if (!isStructural?.(shape)) return false;
	const [has, needs] = await Promise.all([membersOf(view, link, candidate), membersOf(view, link, shape)]);
	for (const [name, needed] of needs) {
		if (isConstructor?.(name)) continue;
		const own = has.get(name);
		if (!own || !(await takesCallsOf(view, own, needed))) return false;
	}
	return meet(view, link, candidate, shape);
}

/** By name, with those that it inherits from the project's classes. */
async function membersOf(view: View, link: ServerLink, type: CodeSymbol): Promise<Map<string, CodeSymbol>> {
	const members = [...(await supertypesOf(view, link, type))].map(async ({ source, qualifiedName }) => {
		const symbols = view.isOurs(source.path) ? (await outlineOf(view, source)).symbols : [];
		return symbols.filter(({ container }) => container.join(".") === qualifiedName);
	});
	const farthestFirst = (await Promise.all(members)).flat().reverse();
	return new Map(farthestFirst.map((member) => [member.name, member]));
}

/** False if the counts of their parameters show that no call of the protocol's method suits the class's. */
async function takesCallsOf(view: View, own: CodeSymbol, needed: CodeSymbol): Promise<boolean> {
	const [takes, gets] = await Promise.all([arityOf(view, own), arityOf(view, needed)]);
	return !takes || !gets || (takes.least <= gets.most && gets.least <= takes.most);
}

/** Undefined for what is no plain method: a decorator or an overload may give it other parameters. */
async function arityOf(view: View, member: CodeSymbol): Promise<{ least: number; most: number } | undefined> {
	const [site, overload] = await sitesAt(view, namesOf(member));
	if (!site?.signature || overload || site.signature.decorators.length > 0) return undefined;
	const { items } = site.signature.parameters;
	const plain = items.filter(({ kind }) => kind === "plain");
	const isOpen = ({ kind }: Parameter) => kind === "rest" || kind === "keywords";
	return {
		least: plain.filter((each) => !each.default && !each.isOptional).length,
		most: items.some(isOpen) ? Number.POSITIVE_INFINITY : plain.length,
	};
}

/** What names the protocol, such as a function that takes one, is how other files come to meet it. */
async function meet(view: View, link: ServerLink, candidate: CodeSymbol, shape: CodeSymbol): Promise<boolean> {
	const hitsOf = async ({ name }: CodeSymbol) => {
		const sources = (await mentionsOf(view, name)).sources.filter((source) => link.reads(source));
		return hitsIn(view, sources, name);
	};
	const takers = await Promise.all(
		(await hitsOf(shape)).map(async (hit) => (await symbolsAround(view, hit)).slice(0, 1)),
	);
	const names = [...new Set([shape, ...takers.flat()].map(({ name }) => name))];
	const uses = (await hitsOf(candidate)).filter(({ role }) => role === "plain" || role === "member");
	const users = [...new Set(uses.map(({ source }) => source))];
	return users.some((source) => names.some((name) => wordsIn(view, source, name).length > 0));
}
