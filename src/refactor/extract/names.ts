// The new function's name must hide nothing, and nothing may hide it.
import { writtenSpans } from "../../../text/splices.ts";
import { wordOffsets } from "../../../text/words.ts";
import type { Draft } from "../../changes/draft.ts";
import { targetOf } from "../../code/locate.ts";
import { referenceServerFor } from "../../code/server-start.ts";
import type { Place } from "../../code/source.ts";
import { symbolNamedAt } from "../../code/symbols.ts";
import { usesOf } from "../../code/uses.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { contains, type Flow, type Step, stepsIn, variablesNamed } from "../flow/flow.ts";
import type { Region } from "../flow/region.ts";
import { possibleImporters } from "../imports/modules.ts";
import type { Destination } from "./destination.ts";
import { placeOf, topLevelOf } from "./selection.ts";

const taken = (name: string, place: string) =>
	new WriteRefusal(`\`${name}\` is already used at ${place}. Choose another name.`);

export function refuseTakenName(view: View, flow: Flow, region: Region, destination: Destination, name: string): void {
	const { holder, nesting } = destination;
	const isMember = (step: Step) => step.name === name && step.kind !== "read" && step.owner === holder?.owner;
	const reach = nesting?.statement.owner ?? flow.root;
	const isHidden = (step: Step) =>
		step.kind === "read" && step.name === name && !(step.variable && contains(reach, step.variable.scope));
	const clash = holder
		? stepsIn([holder]).find(isMember)
		: (variablesNamed(flow, name, region.start)[0]?.declaration ?? stepsIn([reach]).find(isHidden));
	if (clash) throw taken(name, placeOf(view, flow.source, clash));
}

/** A new method may override another, be overridden, or take the place of an attribute. `own` is its name in the draft. */
export async function refuseRelatedMember(draft: Draft, own: Place): Promise<void> {
	const { view } = draft;
	const link = await referenceServerFor(view, own.source);
	const symbol = await symbolNamedAt(view, own);
	if (!link || !symbol) return;
	const written = writtenSpans(draft.changeOf(own.source.path)?.splices ?? []);
	const isNew = (place: Place) => place.source === own.source && written.some((span) => contains(span, place));
	const { claims } = await usesOf(view, link, targetOf(symbol));
	const other = claims.all().find((place) => !isNew(place));
	if (other) throw taken(symbol.name, placeOf(view, other.source, other));
}

/** A name for a temporary that no code around the region has. */
export function temporaryName({ source }: Flow, region: Region, avoided: string): string {
	const topLevel = topLevelOf(region.roots[0] as Step);
	const code = region.owner.kind === "function" ? source.text.slice(topLevel.start, topLevel.end) : source.text;
	const isFree = (name: string) => name !== avoided && wordOffsets(code, name).length === 0;
	for (let number = 1; ; number++) {
		const free = ["result", "outcome"].map((name) => (number > 1 ? `${name}${number}` : name)).find(isFree);
		if (free) return free;
	}
}

/** Of the top-level names that top-level code writes, those that other files may take from it. */
export async function publishedNames(view: View, { source }: Flow, region: Region): Promise<Set<string>> {
	const { modules, names } = view.languageOf(source);
	const written = region.written.flatMap(({ name, isTopLevel }) => (isTopLevel ? name : []));
	if (!modules || names.hasExportLists || written.length === 0) return new Set();
	const importers = await possibleImporters(view, modules, [source.path]);
	const { publicNames = [] } = await modules.facts(view, source);
	const isMentioned = (name: string) =>
		importers.some((other) => other.source !== source && wordOffsets(other.source.text, name).length > 0);
	// A constant or a definition is there for others, whether or not any is seen to take it.
	const isOffered = (name: string) =>
		name === name.toUpperCase() ||
		name.startsWith("__") ||
		region.written.some((each) => each.name === name && each.kind !== "variable");
	return new Set(written.filter((name) => publicNames.includes(name) || isOffered(name) || isMentioned(name)));
}
