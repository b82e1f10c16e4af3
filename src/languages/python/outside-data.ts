// A renamed field is missing from data that comes from outside the program, such as a request or a file.
import { isFunctionKind } from "../../../fallback/declarations.ts";
import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import { hitsIn, isCode, wordsIn } from "../../code/hits.ts";
import type { Place } from "../../code/source.ts";
import { type CodeSymbol, firstPart, symbolsAround } from "../../code/symbols.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import { decoratorMakersOf } from "../../refactor/effects/makers.ts";
import { codeMentioning, hasKnownKeys, isField } from "./fields.ts";
import { routesTo } from "./keywords.ts";
import { isTypedDictKey } from "./lookups.ts";
import { ask } from "./parser.ts";
import { receiverAt } from "./receivers.ts";

/** Methods that fill a model from their first argument, which is a dictionary or its text. */
const READERS = ["model_validate", "model_validate_json", "parse_obj", "parse_raw"];

/** The classes, and those that hold one in a field, at any depth. Data for any of them has the keys of the first. */
async function withHolders(classes: Iterable<CodeSymbol>, search: Search): Promise<Set<CodeSymbol>> {
	const { view } = search;
	const all = new Set(classes);
	for (const { name } of all)
		for (const hit of await hitsIn(view, await codeMentioning(name, search), name)) {
			const holder = (await symbolsAround(view, hit)).findLast(({ kind }) => kind === "class" || isFunctionKind(kind));
			if (holder?.kind === "class" && (isCode(hit) || hit.isQuotedType)) all.add(holder);
		}
	return all;
}

/** A model is filled from data whose keys are not in the code: `Order.model_validate_json(body)`. */
async function validationGaps(search: Search): Promise<Gap[]> {
	const { view, link } = search;
	const readers = await Promise.all(
		READERS.map(async (name) => hitsIn(view, await codeMentioning(name, search), name)),
	);
	const calls = readers.flat().filter(({ role, isCall }) => role === "member" && isCall);
	const models = await withHolders(calls.length > 0 ? (await routesTo(search)).takers : [], search);
	const gaps: Gap[] = [];
	for (const hit of calls) {
		const { source, receiver } = hit;
		if (!(await receiverAt(view, link, source, receiver)).classes.some((each) => models.has(each))) continue;
		const given = await ask(view, "firstArgument", source.text, { start: hit.start, end: hit.end });
		if (!given || !(await hasKnownKeys(given, source, search))) gaps.push(outsideDataGap(hit, search));
	}
	return gaps;
}

/** Parsed data is declared to be a `TypedDict`: `order: Order = response.json()`. */
async function typedDataGaps(search: Search): Promise<Gap[]> {
	const { view, family } = search;
	const gaps: Gap[] = [];
	for (const { name } of await withHolders(family?.classes ?? [], search))
		for (const source of await codeMentioning(name, search)) {
			const words = wordsIn(view, source, name);
			for (const { call, type } of await ask(view, "typesOfData", source.text))
				if (words.some((word) => holds(type, word))) gaps.push(outsideDataGap({ source, ...call }, search));
		}
	return gaps;
}

/** A model is what a handler takes or gives, so its fields are the keys of requests and responses. */
async function handlerGaps(search: Search): Promise<Gap[]> {
	const { view } = search;
	const gaps: Gap[] = [];
	for (const { name } of await withHolders((await routesTo(search)).takers, search)) {
		const sources = (await codeMentioning(name, search)).filter(({ text }) => text.includes("@"));
		for (const hit of (await hitsIn(view, sources, name)).filter(isCode)) {
			const handler = (await symbolsAround(view, hit)).at(-1);
			const isInHead = handler && isFunctionKind(handler.kind) && !holds(firstPart(handler).body, hit);
			const decorators = isInHead ? await decoratorMakersOf(view, handler) : [];
			if (decorators.some((each) => each.has("publishesParameters"))) gaps.push(outsideDataGap(hit, search));
		}
	}
	return gaps;
}

const outsideDataGap = (place: Place, { target }: Search) =>
	gapAt(place, `the data that is read here may still have the key \`${target.name}\``);

export async function outsideDataGaps(_view: View, renamed: readonly Search[]): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const search of renamed.filter(({ isMember }) => isMember)) {
		if (await isTypedDictKey(search)) gaps.push(...(await typedDataGaps(search)));
		else if (await isField(search)) gaps.push(...(await validationGaps(search)), ...(await handlerGaps(search)));
	}
	return gaps;
}
