// An edit that makes a function async leaves its callers with a promise, which no compiler need object to.
//
//     if (!isAllowed(user)) deny();   never denies once `isAllowed` is async

import { writtenSpans } from "../../../../text/splices.ts";
import type { Draft, EditedFile } from "../../../changes/draft.ts";
import type { Plan } from "../../../changes/plan.ts";
import { distinctGaps, type Gap, gapAt } from "../../../code/gaps.ts";
import { referenceServerFor, unlessServerFails } from "../../../code/server-start.ts";
import { type Place, textOf } from "../../../code/source.ts";
import { symbolsAround } from "../../../code/symbols.ts";
import type { View } from "../../../code/view.ts";
import { contains } from "../../flow/flow.ts";
import { notWaitedFor } from "./callbacks.ts";
import type { AsyncRules } from "./rules.ts";
import { factsOf, functionUses, type Project } from "./uses.ts";

/** Adds a gap for each use that does not await a function which the plan makes async. */
export async function withUnawaitedCalls<Planned extends Plan>(plan: Planned): Promise<Planned> {
	const { draft, reach } = plan;
	const unawaited = plan.awaitsCalls ? [] : await unawaitedCalls(draft);
	if (unawaited.length === 0) return plan;
	const others = reach?.gaps.map((gap) => (reach.isAfter ? gap : draft.followLine(gap))) ?? [];
	return { ...plan, reach: { complete: false, gaps: distinctGaps([...others, ...unawaited]), isAfter: true } };
}

/** The gaps are places in the draft's own view. */
export async function unawaitedCalls(draft: Draft): Promise<Gap[]> {
	const { view } = draft;
	const gaps: Gap[] = [];
	for (const file of draft.edits) {
		const { signatures } = view.languageOf(file.after);
		const rules = signatures?.async;
		if (!rules || !file.from || !writesKeyword(file)) continue;
		for (const name of await madeAsync(draft, rules, file)) {
			const found = await unlessServerFails(view, async () => {
				const link = await referenceServerFor(view, name.source);
				return link && usesWithoutAwait(draft, { view, link, signatures, rules }, name);
			});
			gaps.push(...(found ?? [gapAt(name, `\`${textOf(name)}\` became async, and no server could find its callers`)]));
		}
	}
	return distinctGaps(gaps);
}

/** Spares nearly every edit a parse. A splice may hold only a part of the word. */
function writesKeyword({ after, splices }: EditedFile): boolean {
	const reach = "async".length - 1;
	const textAround = ({ start, end }: { start: number; end: number }) =>
		after.text.slice(Math.max(0, start - reach), end + reach);
	return writtenSpans(splices).some((span) => textAround(span).includes("async"));
}

/** The names of the functions that are async in the new text, and gave no promise in the old. */
async function madeAsync({ base, view }: Draft, rules: AsyncRules, { before, after }: EditedFile): Promise<Place[]> {
	const old = Map.groupBy(await namedFunctions(base, rules, before), ({ key }) => key);
	const names: Place[] = [];
	for (const { key, name, isAsync } of await namedFunctions(view, rules, after)) {
		const namesakes = old.get(key) ?? [];
		const [was] = namesakes;
		if (!isAsync || !was || namesakes.some((each) => each.isAsync)) continue;
		const gavePromise = await unlessServerFails(base, async () => {
			const link = await referenceServerFor(base, before);
			return link && rules.returnsPromise?.(base, link, was.name);
		});
		if (!gavePromise) names.push(name);
	}
	return names;
}

async function namedFunctions(view: View, rules: AsyncRules, source: Place["source"]) {
	const { functions } = await factsOf(view, rules, source);
	const named = functions.flatMap(({ name, isAsync }) => (name ? { name: { source, ...name }, isAsync } : []));
	const withKey = async (each: (typeof named)[number]) => {
		const around = (await symbolsAround(view, each.name)).at(-1);
		return { ...each, key: `${around?.qualifiedName} ${textOf(each.name)}` };
	};
	return Promise.all(named.map(withKey));
}

async function usesWithoutAwait(draft: Draft, project: Project, place: Place): Promise<Gap[]> {
	const name = textOf(place);
	const { calls, values, inConfig, gaps } = await functionUses(project, place);
	// Code that the same edit wrote may mean to keep the promise.
	const isNew = (use: Place) => {
		const splices = draft.changeTo(use.source.path)?.splices ?? [];
		return writtenSpans(splices).some((span) => contains(span, use));
	};
	const unawaited = calls.filter((call) => call.fate !== "awaited" && !(call.fate === "kept" && isNew(call)));
	const handovers = values.filter((value) => !isNew(value)).map((value) => ({ place: value }));
	const handedOn = [...(await notWaitedFor(project, handovers)).map((each) => each.place), ...inConfig];
	return [
		...unawaited.map((call) => gapAt(call, `\`${name}\` became async, and this call does not await it`)),
		...handedOn.map((value) => gapAt(value, `\`${name}\` became async, and is handed on here as a value`)),
		...gaps,
	];
}
