// Uses that Python's server passes over: `__slots__`, keyword arguments, and fixtures.
import { type Hit, hitsIn } from "../../code/hits.ts";
import type { Language } from "../../code/language.ts";
import { type Source, textOf } from "../../code/source.ts";
import { type CodeSymbol, classAround, extentOf, firstPart } from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import { foreignGaps } from "../foreign-gaps.ts";
import { unresolvedVerdict } from "../unresolved.ts";

const MEMBER_LISTS = ["__slots__", "__match_args__"];
/** These take an object's fields as keyword arguments, with no type to say so. */
const COPIERS = ["replace", "_replace", "evolve", "cls", "__class__"];

const HOLDS_MODULES = /\b(?:import_module|__import__|sys\.modules)\b/;
const hasKeys = (owner: CodeSymbol) => /(?:TypedDict|Enum|Flag|__getitem__)\b/.test(textOf(extentOf(owner)));

/** The name of what is called, if the hit is a keyword argument. */
const calleeOf = ({ source, role, isQuoted, call }: Hit) =>
	role === "key" && !isQuoted && call?.name ? textOf({ source, ...call.name }) : "";

function isFixture(symbol: CodeSymbol): boolean {
	const { start, name } = firstPart(symbol);
	return /@(?:\w+\.)?fixture\b/.test(symbol.source.text.slice(start, name.start));
}

async function verdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	const { view, link, home, family, isLocal, isMember } = search;
	const { symbol } = search.target;
	const { source, assignedTo } = hit;
	if (isMember && hit.isQuoted && assignedTo && MEMBER_LISTS.includes(textOf({ source, ...assignedTo }))) {
		const owner = await classAround(view, hit);
		if (owner && family?.classes.includes(owner)) return "use";
	}
	if (symbol && isFixture(symbol)) {
		// Which fixture a parameter gets is decided at run time.
		const taker = await functionTaking(view, hit);
		if (taker && (taker.name.startsWith("test") || isFixture(taker)))
			return { gap: "a parameter that asks for the fixture by name" };
	}
	const callee = calleeOf(hit);
	if (isLocal && (await calleesTaking(search)).includes(callee)) {
		if (callee === "cls") return (await classAround(view, hit)) === (await classAround(view, home)) ? "use" : "other";
		const { places, unreadable } = await link.definitions(hit);
		return places.length + unreadable.length > 0 ? "other" : { gap: "a keyword argument of a call with no known type" };
	}
	if (!search.unresolved.has(hit)) return undefined;
	const isField = isMember && symbol && symbol.kind !== "method" && !home.hasOwnReceiver;
	if (isField && [symbol.container.at(-1), ...COPIERS].includes(callee))
		return { gap: `a keyword argument of ${callee}() that may set this field` };
	return unresolvedVerdict(hit, search, HOLDS_MODULES);
}

/** The names by which the function that takes the target is called. */
async function calleesTaking({ view, home }: Search): Promise<string[]> {
	const taker = await functionTaking(view, home);
	const built = taker?.name === "__init__" && (await classAround(view, home));
	return taker ? [taker.name, ...(built ? [built.name, "cls"] : [])] : [];
}

async function keywordsFor(search: Search): Promise<Hit[]> {
	const { view, link, target, mentions } = search;
	const callees = await calleesTaking(search);
	// `cls` counts only in the class's own file, which has its name too.
	const mayCall = ({ text }: Source) => callees.some((name) => name !== "cls" && text.includes(name));
	const callers = mentions.sources.filter((source) => link.reads(source) && mayCall(source));
	return (await hitsIn(view, callers, target.name)).filter((hit) => callees.includes(calleeOf(hit)));
}

export const uses: Language = {
	verdict,
	keywordsFor,
	foreignGaps,
	mayBeMember: ({ role, isQuoted }, { family }) =>
		role !== "plain" && role !== "import" && (!isQuoted || Boolean(family?.classes.some(hasKeys))),
};
