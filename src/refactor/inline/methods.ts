// The code that a call of one of the project's methods can run, where that can be told.
// It goes by the method's name in all of the project, so no override is missed.
import { wordsOf } from "../../../text/words.ts";
import { type Hit, hitsIn, isForReaders, mentionsOf } from "../../code/hits.ts";
import { serverFor } from "../../code/server-start.ts";
import { sitesAt } from "../../code/sites.ts";
import { keyOf, type Place, type Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Flow, flowOf, overlaps, type Step, stepsAt, stepsIn, ungrouped } from "../flow/flow.ts";
import { classOf } from "./code.ts";
import type { InliningRules } from "./rules.ts";
import { shownTypesOf } from "./shown-types.ts";

export interface Method {
	flow: Flow;
	made: Step;
}

/** The methods that the server says a callee means. Undefined unless each is a query, and the receiver's type is known. */
export async function queriesAt(view: View, source: Source, callee: Step, rules: InliningRules) {
	const { kind, name, end, parts } = callee;
	const link = kind === "load" && name && parts[0] && (await serverFor(view, source));
	if (!link) return undefined;
	const { places } = await link.definitions({ source, start: end - name.length, end });
	if (places.length === 0 || !places.every((place) => view.isOurs(place.source.path))) return undefined;
	const receiver = ungrouped(parts[0] as Step);
	const isKnown = async () => {
		const type = (await shownTypesOf(view, source, [receiver])).get(receiver);
		return type !== undefined && !wordsOf(type).some((word) => rules.unknownTypes.includes(word));
	};
	const queries = await queriesDeclaredAt(view, places);
	return queries && (receiver.variable?.kind === "receiver" || (await isKnown())) ? queries : undefined;
}

/** All that have this name. Undefined if one is no query, or if code does more with the name than call it, as to replace it. */
export async function queriesNamed(view: View, source: Source, name: string): Promise<Method[] | undefined> {
	const { sources, oversized, unreadable, blindSpots, incomplete } = await mentionsOf(view, name);
	if (incomplete || oversized.length + unreadable.length + blindSpots.length > 0) return undefined;
	const system = view.languageOf(source).modules;
	const modules = sources.filter(({ path }) => system?.isModulePath(path));
	const isHarmless = (hit: Hit) => isForReaders(view, hit) || (hit.role === "member" && hit.isCall);
	const others = (await hitsIn(view, modules, name)).filter((hit) => !isHarmless(hit));
	return others.every(({ role }) => role === "declaration") ? queriesDeclaredAt(view, others) : undefined;
}

function queriesDeclaredAt(view: View, places: readonly Place[]): Promise<Method[] | undefined> {
	const lookUp = (place: Place) => view.memo(`query ${keyOf(place)}`, () => queryDeclaredAt(view, place));
	return Promise.all(places.map(lookUp)).then((all) => (all.every((each) => each !== undefined) ? all : undefined));
}

/** A query is a plain method of a class that gives a value. One that gives none may be a hook, for other projects to override. */
async function queryDeclaredAt(view: View, place: Place): Promise<Method | undefined> {
	const flow = await flowOf(view, place.source);
	const made = flow && stepsAt(flow, place).findLast(({ kind }) => kind === "function");
	const name = place.source.text.slice(place.start, place.end);
	if (!flow || made?.function?.form !== "method" || made.name !== name) return undefined;
	if (classOf(made)?.owner !== made.owner || flow.unread.some((span) => overlaps(span, made))) return undefined;
	const givesValue = stepsIn(made.parts, false).some(({ jump, value }) => jump === "return" && value);
	const [site] = await sitesAt(view, [place]);
	return givesValue && site?.signature?.decorators.length === 0 ? { flow, made } : undefined;
}
