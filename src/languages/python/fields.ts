import type { Span } from "../../../text/lines.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { type Hit, hitsIn, mentionsOf, wordsIn } from "../../code/hits.ts";
import { sitesAt } from "../../code/sites.ts";
import { type Place, type Source, textOf } from "../../code/source.ts";
import { classAround, extentOf, namesOf, symbolNamedAt } from "../../code/symbols.ts";
import { functionTaking } from "../../code/uses/overrides.ts";
import type { Search, Verdict } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { routesTo } from "./keywords.ts";
import { byClasses } from "./lookups.ts";
import { ask } from "./parser.ts";
import { calleeOf, isKeyword, receiverAt } from "./receivers.ts";
import type { CallFacts, Dictionary, KeyFacts } from "./syntax/dictionaries.ts";

/** Functions by their full names, which work on their first argument, and methods, which work on their receiver. */
const COPIERS = ["dataclasses.replace", "copy.replace", "attr.evolve", "attrs.evolve", "._replace", ".model_construct"];
const DUMPERS = ["dataclasses.asdict", "attr.asdict", "attrs.asdict", "._asdict", ".model_dump", ".dict"];
/** Methods that take fields in a dictionary, each with the keyword that passes it. */
const LOADERS: Record<string, string> = {
	".model_copy": "update",
	".copy": "update",
	".model_validate": "",
	".parse_obj": "",
};
/** Decorators in a model whose plain arguments name its fields. */
const FIELD_DECORATORS = ["field_validator", "field_serializer", "validator"];
const OWN_CLASS = ["cls", "type(self)", "self.__class__"];

const MAY_BE_FIELD = { gap: "it may name this field, on a value with no known type" };
const SHARED_KEY = { gap: "a key of a dictionary that holds this class's fields, and may have other uses" };

interface Call extends CallFacts {
	source: Source;
}

/** `dataclasses.replace` for an imported function, under any alias. `.name` for a method. */
async function fullNameOf({ source, callee, name }: Call, view: View): Promise<string> {
	const [root = "", ...rest] = callee.split(".");
	const imported = (await hitsIn(view, [source], root)).find(({ role }) => role === "import");
	const last = name ? textOf({ source, ...name }) : "";
	if (rest.length === 0) {
		const original = imported?.alias?.side === "alias" ? textOf({ source, ...imported.alias.other }) : root;
		return imported ? `${imported.module}.${original}` : root;
	}
	const inModule = `${imported?.module}.${last}`;
	return rest.length === 1 && [...COPIERS, ...DUMPERS].includes(inModule) ? inModule : `.${last}`;
}

/** Whether the object that a library's function or method works on has the field. */
async function subjectVerdict(call: Call, fullName: string, search: Search): Promise<Verdict> {
	const subject = fullName.startsWith(".") ? call.receiver : call.first;
	const { classes } = await receiverAt(search.view, search.link, call.source, subject);
	return classes.length > 0 ? byClasses(classes, search) : MAY_BE_FIELD;
}

/** For a call's keywords. Undefined if it neither builds nor copies an object. */
async function keywordsVerdict(call: Call, search: Search): Promise<Verdict | undefined> {
	const { view, link } = search;
	const { source, callee, name } = call;
	const fullName = await fullNameOf(call, view);
	if (COPIERS.includes(fullName)) return subjectVerdict(call, fullName, search);
	const { takers } = await routesTo(search);
	const at = (span: Span): Place => ({ source, ...span });
	if (OWN_CLASS.includes(callee)) {
		const own = await classAround(view, at(call.span));
		return own && (takers.has(own) ? "use" : "other");
	}
	const { places } = name ? await link.definitions(at(name)) : { places: [] };
	const meant = await Promise.all(places.map((place) => symbolNamedAt(view, place)));
	return meant.some((symbol) => symbol && takers.has(symbol)) ? "use" : undefined;
}

async function takerVerdict(call: Call & { by: string }, search: Search): Promise<Verdict | undefined> {
	if (call.by === "**") return keywordsVerdict(call, search);
	const fullName = await fullNameOf(call, search.view);
	return LOADERS[fullName] === call.by ? subjectVerdict(call, fullName, search) : undefined;
}

/** For the keys of a dictionary that is made from an object. Undefined for any other. */
async function originVerdict({ origin }: Dictionary, source: Source, search: Search): Promise<Verdict | undefined> {
	if (!origin || origin === "literal") return undefined;
	const call = { ...origin, source };
	const fullName = await fullNameOf(call, search.view);
	return DUMPERS.includes(fullName) ? subjectVerdict(call, fullName, search) : undefined;
}

async function keyVerdict(dictionary: Dictionary, source: Source, search: Search): Promise<Verdict | undefined> {
	const { origin, takers, escapes, global } = dictionary;
	const byOrigin = await originVerdict(dictionary, source, search);
	if (byOrigin && byOrigin !== "other") return byOrigin;
	const verdicts = await Promise.all(takers.map((taker) => takerVerdict({ ...taker, source }, search)));
	if (verdicts.includes("use")) {
		const isImported = global !== undefined && (await codeMentioning(global, search)).length > 1;
		const isOnlyForFields = origin === "literal" && !escapes && !isImported && verdicts.every((each) => each === "use");
		return isOnlyForFields ? "use" : SHARED_KEY;
	}
	const doubt = verdicts.find((verdict) => typeof verdict === "object");
	if (doubt || byOrigin || origin === "literal") return doubt;
	return (await isHandedOnAsDictionary(search))
		? { gap: "a key of a dictionary that may be made from this class" }
		: undefined;
}

export async function codeMentioning(name: string, { view, link }: Search): Promise<Source[]> {
	const { sources } = await mentionsOf(view, name);
	return sources.filter((source) => link.reads(source) && wordsIn(view, source, name).length > 0);
}

async function dictionariesAt(places: readonly Place[], view: View): Promise<[Place, Dictionary][]> {
	const inFiles = [...Map.groupBy(places, ({ source }) => source)].map(async ([source, inFile]) => {
		const spans = inFile.map(({ start, end }) => ({ start, end }));
		const found = await ask(view, "dictionaries", source.text, spans);
		return inFile.map((place, index): [Place, Dictionary] => [place, found[index] as Dictionary]);
	});
	return (await Promise.all(inFiles)).flat();
}

/** The calls that may turn an object into a dictionary, each with what becomes of that. */
function dumpsIn(search: Search): Promise<[Place, Dictionary][]> {
	const { view, home } = search;
	return view.memo(`dumps ${home.start} ${home.source.path}`, async () => {
		const dumps: [Place, Dictionary][] = [];
		for (const name of new Set(DUMPERS.map((each) => each.split(".")[1] as string))) {
			const hits = await hitsIn(view, await codeMentioning(name, search), name);
			const calls = hits.filter(({ isCall, role }) => isCall && (role === "member" || !DUMPERS.includes(`.${name}`)));
			dumps.push(...(await dictionariesAt(calls, view)));
		}
		return dumps;
	});
}

/** Whether some code turns an object of the class into a dictionary, and lets that out of sight. */
function isHandedOnAsDictionary(search: Search): Promise<boolean> {
	const { view, home } = search;
	return view.memo(`dumped ${home.start} ${home.source.path}`, async () => {
		for (const [{ source }, dictionary] of await dumpsIn(search)) {
			const isHandedOn = dictionary.escapes || dictionary.takers.some(({ by }) => by !== "**");
			if (isHandedOn && (await originVerdict(dictionary, source, search)) === "use") return true;
		}
		return false;
	});
}

/** An object's fields are passed as keywords to something that is not renamed with them: `show(**asdict(point))`. */
async function spreadFieldGaps(search: Search): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const [{ source }, dictionary] of await dumpsIn(search)) {
		const calls = dictionary.takers.filter(({ by }) => by === "**");
		if (calls.length === 0 || (await originVerdict(dictionary, source, search)) !== "use") continue;
		for (const call of calls)
			if ((await keywordsVerdict({ ...call, source }, search)) !== "use")
				gaps.push(
					gapAt({ source, ...call.span }, "this call is given the field as a keyword, which takes the new name"),
				);
	}
	return gaps;
}

async function keyFactsOf({ source, start }: Hit, { view, target }: Search): Promise<KeyFacts> {
	const all = await view.memo(`field keys ${target.name} ${source.path}`, async () => {
		const words = wordsIn(view, source, target.name).map((word) => ({ start: word.start, end: word.end }));
		const facts = await ask(view, "keyFacts", source.text, words);
		return new Map(words.map((word, index) => [word.start, facts[index]]));
	});
	return all.get(start) ?? {};
}

export const isField = async (search: Search) => search.isMember && (await routesTo(search)).takers.size > 0;

export async function fieldVerdict(hit: Hit, search: Search): Promise<Verdict | undefined> {
	if ((!hit.isQuoted && !isKeyword(hit)) || !(await isField(search))) return undefined;
	const { source } = hit;
	const isDecorated = hit.isQuoted && hit.call?.index !== undefined && FIELD_DECORATORS.includes(calleeOf(hit));
	const model = isDecorated && (await classAround(search.view, hit));
	if (model) return byClasses([model], search);
	const { call, dictionary } = await keyFactsOf(hit, search);
	const verdict = call
		? await keywordsVerdict({ ...call, source }, search)
		: dictionary && (await keyVerdict(dictionary, source, search));
	const { symbol } = search.target;
	const hasAlias = symbol && /alias\s*=/.test(textOf(extentOf(symbol)));
	return verdict === "use" && hasAlias ? { gap: "the field has an alias, which this may name instead" } : verdict;
}

/** The keys of a dictionary that is written out, or made from the class, are judged one by one. */
export const hasKnownKeys = async (dictionary: Dictionary, source: Source, search: Search) =>
	dictionary.origin === "literal" || (await originVerdict(dictionary, source, search)) === "use";

/** Whether the call spells out the target's argument, so that no dictionary can hold it too. */
async function isGivenAlready(callee: Place, { view, home, target }: Search): Promise<boolean> {
	const taker = await functionTaking(view, home);
	const [site] = await sitesAt(view, [callee]);
	const given = site?.call?.items ?? [];
	if (given.some(({ keyword }) => keyword && textOf({ source: callee.source, ...keyword }) === target.name))
		return true;
	const [declaration] = taker ? await sitesAt(view, namesOf(taker)) : [];
	const parameters = declaration?.signature?.parameters.items.filter(({ kind }) => kind !== "receiver") ?? [];
	const position = parameters.findIndex(({ name }) => name?.start === home.start);
	// `Base.__init__(self, …)` is given its receiver too.
	const skipped = Number(textOf(callee) === "__init__");
	return position >= 0 && position + skipped < given.filter(({ kind, keyword }) => kind === "plain" && !keyword).length;
}

/** A constructor or a function is given a dictionary whose keys are not in the code, such as one that is read from a file. */
export async function unpackingGaps(search: Search): Promise<Gap[]> {
	const { view, isMember } = search;
	const { takers, splats } = await routesTo(search);
	if (takers.size === 0) return [];
	const direct: Place[] = [];
	for (const splat of splats.filter(({ isDirect, isForwarded }) => isDirect && !isForwarded))
		if (!(await isGivenAlready(splat.callee, search))) direct.push(splat);
	const reason = `the keys of this dictionary have to be the names of the ${isMember ? "fields" : "parameters"}`;
	const gaps: Gap[] = [];
	for (const [splat, dictionary] of await dictionariesAt(direct, view))
		if (!(await hasKnownKeys(dictionary, splat.source, search))) gaps.push(gapAt(splat, reason));
	return isMember ? [...gaps, ...(await spreadFieldGaps(search))] : gaps;
}
