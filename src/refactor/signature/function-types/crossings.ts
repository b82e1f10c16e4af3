// What becomes of each place where a function passes between the type that changes and another type.
//
//     From (text, width) to (width, text):   show(trim)   →   show((_width, text) => trim(text))
import { type Gap, gapAt } from "../../../code/gaps.ts";
import { type SiteHit, sitesAt } from "../../../code/sites.ts";
import { type Place, textOf } from "../../../code/source.ts";
import type { View } from "../../../code/view.ts";
import { keepsCalls } from "../calls.ts";
import { type Change, readBy } from "../model.ts";
import type { Context, FunctionUse } from "../sites.ts";
import { textIn } from "../slots.ts";
import type { Crossing, FunctionFlows } from "./rules.ts";

const REASONS = {
	in: "a function that may have the old parameters gets the type here",
	out: "a value of the type is handed on here: whatever calls it has the old parameters in mind",
	compared: "it is wrapped in a new function here, and values of the type may be compared",
};

/** The places are whole expressions, so none has the role of a member or a key. */
export async function expressionSites(view: View, places: readonly Place[]): Promise<SiteHit[]> {
	return (await sitesAt(view, places)).map((site) => ({ ...site, role: "plain", isCall: Boolean(site.call) }));
}

/** How many arguments, from the first on, mean what they did. */
export function keptCount(change: Change): number {
	const { old, fresh } = change;
	const changed = old.findIndex((was, index) => {
		const slot = fresh[index];
		if (slot?.was !== was || slot.value !== undefined || slot.isOptional !== was.isOptional) return true;
		return textIn(slot, slot.type) !== textIn(was, was.type);
	});
	if (changed >= 0) return changed;
	return fresh.length === old.length ? Number.MAX_SAFE_INTEGER : old.length;
}

function isHarmless(change: Change, { direction, arity }: Crossing): boolean {
	if (direction === "in") return (arity ?? Number.MAX_SAFE_INTEGER) <= keptCount(change);
	const reachesNewParameter = (arity ?? 0) > change.old.length && change.fresh.length > change.old.length;
	return keepsCalls(change) && !reachesNewParameter;
}

/** A function with the new parameters that calls the named one as before. Undefined if they no longer give its arguments. */
function wrapperFor(change: Change, { at, arity, wrapping }: Crossing): string | undefined {
	const { old, fresh, rules } = change;
	const name = textOf(at);
	const taken = old.slice(0, arity);
	// A function that takes any number of arguments can tell one that is left out from one that has no value.
	const countsArguments = arity === undefined && taken.some(({ isOptional }) => isOptional);
	const passed = taken.flatMap(
		(was) => fresh.find((slot) => slot.was === was && slot.kind === "plain" && readBy(change, slot).length === 0) ?? [],
	);
	const spelled = fresh.slice(0, fresh.findLastIndex((slot) => passed.includes(slot)) + 1);
	const parameters = spelled.map((slot) => (passed.includes(slot) ? slot.label : `_${slot.label}`));
	const areNamesFree = new Set(["", name, ...parameters]).size === parameters.length + 2;
	if (!wrapping || !rules.lambda || countsArguments || passed.length < taken.length || !areNamesFree) return undefined;
	const call = `${name}(${passed.map(({ label }) => label).join(", ")})`;
	return wrapping.before + rules.lambda(parameters, call) + wrapping.after;
}

export async function judgeCrossings({ view, change }: Context, { crossings, comparesValues }: FunctionFlows) {
	const uses: FunctionUse[] = [];
	const gaps: Gap[] = [];
	for (const crossing of crossings.filter((each) => !isHarmless(change, each))) {
		const { at, direction, isName } = crossing;
		const [site] = isName ? await expressionSites(view, [at]) : [];
		const wrapper = wrapperFor(change, crossing);
		const isHandedOn = direction === "out" && (site?.isApplied || change.rules.isCallback?.(site?.passedTo ?? ""));
		if (site && (wrapper || isHandedOn)) uses.push({ site, wrapper });
		else gaps.push(gapAt(at, REASONS[direction]));
		if (wrapper && comparesValues) gaps.push(gapAt(at, REASONS.compared));
	}
	return { uses, gaps };
}
