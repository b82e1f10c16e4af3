// A function type changes with every function that is written for it, and every call of a value that has it.
//
//     type Format = (text: string, width: number) => string;       type Format = (width: number, text: string) => string;
//     const padded: Format = (t, w) => t.padEnd(w);            →   const padded: Format = (w, t) => t.padEnd(w);
//     formats[0]("a", 2);                                          formats[0](2, "a");
import type { Signature } from "../../../../fallback/calls.ts";
import { type Gap, gapAt } from "../../../code/gaps.ts";
import type { ServerLink } from "../../../code/server-link.ts";
import { sitesAt } from "../../../code/sites.ts";
import { keyOf, type Place } from "../../../code/source.ts";
import { type CodeSymbol, namesOf, symbolNamedAt } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import { WriteRefusal } from "../../../refusal.ts";
import { listPlaces, refuseForeignFile } from "../../refusals.ts";
import { type Callers, callersOf } from "../callers.ts";
import { type Declared, declared } from "../declarations.ts";
import { withFreeNames } from "../free-names.ts";
import { type Change, changeOf, type ParameterRequest, slotsOf } from "../model.ts";
import type { SignatureRules } from "../rules.ts";
import { type Context, type FunctionUse, useAt } from "../sites.ts";
import { textIn } from "../slots.ts";
import { expressionSites, judgeCrossings, keptCount } from "./crossings.ts";
import { inTermsOfType } from "./requests.ts";
import type { FunctionType, FunctionTypeRules, Implementation } from "./rules.ts";

type Signed = Place & { signature: Signature };

export async function targetsOfType(
	view: View,
	{ link, rules, symbol }: { link: ServerLink; rules: SignatureRules; symbol: CodeSymbol },
	type: FunctionType,
	declaration: Place,
	request: { parameters?: ParameterRequest[] },
) {
	const { named } = type;
	refuseForeignFile(view, declaration.source);
	const home = await withSignatureAt(view, declaration);
	const change = await changeOfType(
		view,
		rules,
		home,
		named && (await withSignatureAt(view, named)),
		request.parameters,
	);
	const byName = type.isAnonymous && named ? await flowsByName(view, link, rules, symbol, named) : undefined;
	const flows =
		byName ?? (await (rules.functionTypes as FunctionTypeRules).flowsOf(view, declaration, keptCount(change)));
	const functions = await Promise.all(flows.implementations.map((each) => declaredFor(view, change, each, type)));
	const declarations = [declared(change, home), ...functions];
	const context: Context = { view, link, change, declarations, isMember: false, isConstructor: false };

	const calls = await callsAt(context, flows.callees);
	const crossings = await judgeCrossings(context, flows);
	const callers: Callers = {
		sites: [],
		named: [],
		gaps: [...calls.gaps, ...crossings.gaps],
		unseen: async () =>
			byName ? [] : [...flows.gaps, ...(await gapsByName(context, flows.implementations, calls.lists))],
	};
	return { context, callers, uses: [...calls.uses, ...crossings.uses] };
}

/**
 * The only value of an anonymous type is the function that it is written at. Where that is only called, imported and
 * exported, its references tell all, and the compiler need not follow it through the project. Undefined otherwise.
 */
async function flowsByName(view: View, link: ServerLink, rules: SignatureRules, symbol: CodeSymbol, at: Place) {
	const [name] = namesOf(symbol);
	if (!name || symbol.container.length > 0) return undefined;
	const callers = await callersOf(view, link, symbol, rules, { force: true });
	const uses = callers.sites.filter((site) => keyOf(site) !== keyOf(name));
	const staysPut = uses.every(({ call, role, exported }) => call || role === "import" || exported !== undefined);
	if (!staysPut || [...callers.gaps, ...callers.named, ...(await callers.unseen())].length > 0) return undefined;
	const callees = uses.filter(({ call }) => call).map(({ source, whole }) => ({ source, ...whole }));
	return {
		implementations: [{ at, name, isContextual: true }],
		callees,
		crossings: [],
		comparesValues: false,
		gaps: [],
	};
}

async function withSignatureAt(view: View, place: Place): Promise<Signed> {
	const [site] = await sitesAt(view, [place]);
	if (!site?.signature) throw new WriteRefusal(`these parameters could not be read:\n${listPlaces(view, [place])}`);
	return { ...place, signature: site.signature };
}

/** A parameter that the named function leaves out stays, unless the request places it: the caller may not know of it. */
async function changeOfType(
	view: View,
	rules: SignatureRules,
	home: Signed,
	named: Signed | undefined,
	requests: readonly ParameterRequest[] | undefined,
): Promise<Change> {
	const changeFor = (some = requests) => changeOf(view, home.source, home.signature, rules, some);
	if (!named || !requests) return changeFor();
	const own = slotsOf(named.source, named.signature, rules);
	const ofType = slotsOf(home.source, home.signature, rules);
	const translated = await inTermsOfType(view, rules, { source: home.source, own, ofType }, requests);
	const { old, fresh } = await changeFor(translated);
	const placed = fresh.flatMap(({ was, bundle }) => bundle?.fields.map(({ slot }) => slot) ?? was ?? []);
	const unplaced = old.slice(own.length).filter((slot) => !placed.includes(slot));
	const afterKept = fresh.findLastIndex(({ was, bundle }) => was ?? bundle) + 1;
	return changeFor(translated.toSpliced(afterKept, 0, ...unplaced.map((slot) => ({ code: textIn(slot, slot) }))));
}

async function declaredFor(view: View, change: Change, each: Implementation, { named, marksUnused }: FunctionType) {
	const { at, name, isContextual } = each;
	const isNamed = named !== undefined && keyOf(named) === keyOf(at);
	const { signature } = await withSignatureAt(view, at);
	// The function that the caller named takes a new name even for a parameter that it called otherwise than the type did.
	const renamed = isNamed ? change.fresh.filter(({ was, label }) => was && label && was.label !== label) : [];
	const declaration: Declared = {
		...declared(change, { ...(name ?? at), signature }),
		names: new Map(renamed.map((slot) => [slot, slot.label])),
		isContextual,
		mayStayShort: isContextual && !isNamed,
	};
	return withFreeNames(view, change, declaration, { isBystander: !isNamed, marksUnused });
}

/** `lists` has the key of each list of arguments that is accounted for. */
async function callsAt(context: Context, callees: readonly Place[]) {
	const uses: FunctionUse[] = [];
	const gaps: Gap[] = [];
	const lists = new Set<string>();
	for (const site of await expressionSites(context.view, callees)) {
		if (site.call) lists.add(keyOf({ ...site, ...site.call }));
		if (site.call || site.member) uses.push(...[(await useAt(context, site)) ?? []].flat());
		else gaps.push(gapAt(site, "the arguments of this call could not be read"));
	}
	return { uses, gaps, lists };
}

/** A search by name also reaches code that has no types, such as a mock, a template or a script outside the project. */
async function gapsByName({ view, link, change }: Context, functions: readonly Implementation[], lists: Set<string>) {
	const gaps: Gap[] = [];
	for (const { name } of functions) {
		const symbol = name && (await symbolNamedAt(view, name));
		if (!symbol || symbol.container.length > 0) continue;
		const callers = await callersOf(view, link, symbol, change.rules, { force: true });
		const missed = callers.sites.filter((site) => site.call && !lists.has(keyOf({ ...site, ...site.call })));
		const unseen = [...callers.named, ...missed].map((place) =>
			gapAt(place, `\`${symbol.name}\` is used here without its type, and may be called with the old parameters`),
		);
		gaps.push(...callers.gaps, ...unseen, ...(await callers.unseen()));
	}
	return gaps;
}
