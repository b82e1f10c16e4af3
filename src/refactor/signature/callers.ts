// The places that declare or call a function, or that build a class through its constructor.
import { type Gap, gapAt } from "../../code/gaps.ts";
import { classify, isCode, isForReaders, wordsIn } from "../../code/hits.ts";
import { targetOf } from "../../code/locate.ts";
import type { ServerLink } from "../../code/server-link.ts";
import { type SiteHit, sitesAt } from "../../code/sites.ts";
import { distinctPlaces, keyOf, lineOf, type Place, textOf } from "../../code/source.ts";
import {
	type CodeSymbol,
	classAround,
	extentOf,
	namesOf,
	outlineOf,
	symbolIn,
	symbolNamedAt,
} from "../../code/symbols.ts";
import { textKindOf } from "../../code/text-kinds.ts";
import { declarationOf, type Uses, usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { Refusal, WriteRefusal } from "../../refusal.ts";
import { UNSPELT, unspeltUses } from "../imports/namespaces.ts";
import { refuseHiddenUses, refuseIncompleteSearch, whyOnlyDescribed } from "../refusals.ts";
import { withUsesOfHolders } from "./holders.ts";
import { shapeGaps } from "./lookalikes.ts";
import type { SignatureRules } from "./rules.ts";

export interface Callers {
	sites: SiteHit[];
	/** Strings that name it, as a mock's target does. */
	named: Place[];
	gaps: Gap[];
	/** What may lead to calls that are not among the sites. It matters only if such calls change their meaning. */
	unseen?(): Promise<Gap[]>;
	/** The other functions of its name in its scope. */
	overloads?: CodeSymbol[];
}

export async function constructorOf(
	view: View,
	type: CodeSymbol,
	rules: SignatureRules,
): Promise<CodeSymbol | undefined> {
	const { symbols } = await outlineOf(view, type.source);
	const isOwn = ({ container }: CodeSymbol) => container.join(".") === type.qualifiedName;
	const all = symbols.filter((member) => isOwn(member) && rules.constructors?.isOne(member.name, type.name));
	if (!rules.constructors?.callsOf) return all[0];
	// A class may have a parameter list of its own.
	if ((await sitesAt(view, namesOf(type)))[0]?.signature) return undefined;
	if (all.length < 2) return all[0];
	const lines = all.map((each) => lineOf(extentOf(each))).join(", ");
	throw new Refusal(
		`\`${type.name}\` has constructors at lines ${lines}. Give \`${type.name}.${type.name}\` and a \`line\`.`,
	);
}

export async function callersAt(
	view: View,
	rules: SignatureRules,
	places: readonly Place[],
	gaps: Gap[],
): Promise<Callers> {
	const distinct = distinctPlaces(places);
	const inCode = distinct.filter(({ source }) => textKindOf(view, source) === "code");
	const { read = [], unread = [] } = Object.groupBy(inCode, ({ source }) =>
		view.languageOf(source).signatures === rules ? "read" : "unread",
	);
	const hits = (await classify(view, read)).filter((hit) => !isForReaders(view, hit));
	const inComments = hits.filter(({ role, source, end }) => role === "comment" && source.text[end] === "(");
	return {
		sites: (await sitesAt(view, hits.filter(isCode))) as SiteHit[],
		named: hits.filter((hit) => !isCode(hit) && hit.call && !hit.isSpecifier),
		gaps: [
			...gaps,
			...inComments.map((hit) => gapAt(hit, "calls in a doc test are not rewritten")),
			...unread.map((place) => gapAt(place, "calls in this kind of file are not rewritten")),
		],
	};
}

export async function callersOf(
	view: View,
	link: ServerLink,
	symbol: CodeSymbol,
	rules: SignatureRules,
	{ force = false, untyped = false }: { force?: boolean; untyped?: boolean },
) {
	const uses = await usesOf(view, link, await declarationOf(view, link, targetOf(symbol)), { untyped });
	refuseHiddenUses(uses, "a new signature", force);
	const onlyDescribed = !force && (await whyOnlyDescribed(uses));
	if (onlyDescribed)
		throw new WriteRefusal(`\`${uses.target.name}\` ${onlyDescribed}. Pass \`force\` if that is meant.`);
	const places = uses.places.filter((place) => !rules.hasNoAliases || textOf(place) === symbol.name);
	const isOverloadable = places.some(({ source }) => view.languageOf(source).names.hasOverloads);
	const rivals =
		rules.overloadsCompete && isOverloadable ? uses.namesakes.filter(({ role }) => role === "declaration") : [];
	const overloads = (await Promise.all(rivals.map((hit) => symbolNamedAt(view, hit)))).flatMap((other) =>
		other?.qualifiedName === symbol.qualifiedName ? other : [],
	);
	const callers = await callersWithHolders(view, link, rules, places, uses.gaps);
	const unseen = async () => [
		...(await unspeltGaps(uses)),
		...(await callers.unseen()),
		...(rules.fitsByShape ? await shapeGaps(uses) : []),
	];
	return { ...callers, overloads, unseen };
}

async function callersWithHolders(view: View, link: ServerLink, rules: SignatureRules, own: Place[], gaps: Gap[]) {
	const { places, searches } = await withUsesOfHolders(view, link, rules, own);
	const callers = await callersAt(view, rules, places, [...gaps, ...searches.flatMap((uses) => uses.gaps)]);
	return { ...callers, unseen: async () => (await Promise.all(searches.map(unspeltGaps))).flat() };
}

const unspeltGaps = async (uses: Uses): Promise<Gap[]> =>
	(await unspeltUses(uses)).map((place) => gapAt(place, `${UNSPELT}: a call through that is not rewritten`));

interface ConstructorSearch {
	view: View;
	link: ServerLink;
	rules: SignatureRules;
	/** The constructor, and the class that declares it. */
	member: CodeSymbol;
	type: CodeSymbol;
	/** That class, and the subclasses found so far that inherit its constructor. */
	classes: Set<CodeSymbol>;
	places: Place[];
}

/**
 * A constructor is called under the names of classes, so their uses are searched in place of its own.
 *
 *     new Box(1, 2)     →   new Box(2, 1)
 *     new Crate(1, 2)   →   new Crate(2, 1)   in a subclass that inherits the constructor
 *     super(1, 2)       →   super(2, 1)       in one that has its own
 */
export async function buildersOf(
	view: View,
	link: ServerLink,
	member: CodeSymbol,
	type: CodeSymbol,
	rules: SignatureRules,
) {
	const found = await rules.constructors?.callsOf?.(view, link, member, type);
	if (found) return callersAt(view, rules, found.places, found.gaps);
	const classes = new Set([type]);
	const places = namesOf(member);
	const search: ConstructorSearch = { view, link, rules, member, type, classes, places };
	const gaps: Gap[] = [];
	for (const built of classes) {
		const uses = await usesOf(view, link, targetOf(built));
		refuseIncompleteSearch(uses.incomplete);
		gaps.push(...uses.gaps);
		for (const word of rules.constructors?.own ?? [])
			places.push(...(await callsIn(view, built, word)).filter(({ isOwnClass }) => isOwnClass));
		for (const place of uses.places) await followClassUse(search, built, place);
	}
	const callers = await callersWithHolders(view, link, rules, places, gaps);
	return { ...callers, unseen: async () => [...(await callers.unseen()), ...(await sharerGaps(search))] };
}

/** A use of a class declares it again, as a stub does, or calls it, or names it as a base. */
async function followClassUse(search: ConstructorSearch, built: CodeSymbol, place: Place): Promise<void> {
	const { view, rules, type, classes, places } = search;
	const around = await classAround(view, place);
	const declared = await symbolNamedAt(view, place);
	if (declared?.kind === "class") {
		const stub = declared !== built && (await constructorOf(view, declared, rules));
		if (stub && built === type) places.push(...namesOf(stub));
		return;
	}
	const subclass = around?.bases?.some(({ start }) => start === place.start) ? around : undefined;
	if (!subclass) places.push(place);
	else if (await constructorOf(view, subclass, rules)) await addSuperCalls(search, subclass);
	else classes.add(subclass);
}

async function addSuperCalls(search: ConstructorSearch, subclass: CodeSymbol): Promise<void> {
	const { view, link, rules, member, places } = search;
	const hasSeveralBases = (subclass.bases?.length ?? 0) > 1;
	const isKnown = (place: Place) => places.some((known) => keyOf(known) === keyOf(place));
	for (const call of await callsIn(view, subclass, rules.constructors?.inherited ?? "")) {
		const mayCallAnother = hasSeveralBases && textOf(call) === member.name;
		if (!mayCallAnother || (await link.definitions(call)).places.some(isKnown)) places.push(call);
	}
}

/** The calls of a word in a class, without those in the classes inside it. */
async function callsIn(view: View, type: CodeSymbol, word: string) {
	const { source, start, end } = extentOf(type);
	const words = wordsIn(view, source, word).filter((each) => start <= each.start && each.start < end);
	const owners = await Promise.all(words.map((each) => classAround(view, each)));
	const own = words.filter((_, index) => owners[index] === type);
	return (await sitesAt(view, own)).filter(({ call }) => call);
}

async function sharerGaps({ view, rules, classes }: ConstructorSearch): Promise<Gap[]> {
	const names = rules.constructors?.sharers ?? [];
	const sharers = await Promise.all(
		[...classes].flatMap((built) =>
			names.map((name) => symbolIn(view, built.source, `${built.qualifiedName}.${name}`)),
		),
	);
	return sharers.flatMap((each) => (each ? gapAt(extentOf(each), "it is given the same arguments") : []));
}
