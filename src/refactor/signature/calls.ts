// One call: its arguments are bound to the old parameters, and then laid out for the new.
//
//     From (text, width) to (width, text):   pad("a", width=2)   →   pad(text="a", width=2)

import type { Span } from "../../../text/lines.ts";
import { type BoundCall, bindCall, type CallText, type Given, spreadsKeywords, Unwritable } from "./binding.ts";
import { type Change, isMarker, readBy } from "./model.ts";
import type { NewSlot, Slot } from "./slots.ts";
import { argumentText, literalDefault, type Passed, valueFor } from "./values.ts";

/** The arguments that are yet to be placed, by their new parameter. */
type Unplaced = Map<NewSlot, Passed | undefined>;

/** `caution` says how the rewritten call may differ from the old. */
export function rewriteCall(change: Change, all: readonly Given[], text: CallText) {
	const call = bindCall(change, all, text);
	checkPositionalSpread(call);
	checkKeywordSpread(call);
	const tail = keptTail(call);

	const plainSlots = change.fresh.filter((slot) => slot.kind === "plain" && !isMarker(slot));
	const unplaced: Unplaced = new Map(plainSlots.map((slot) => [slot, valueFor(call, slot)]));
	const ending = endingArguments(call, tail);
	const byPosition = takePositional(call, unplaced, ending.length > 0);
	const entries = [...byPosition, ...ending, ...keywordArguments(call, unplaced)];
	unwrapSoleArgument(call, entries);

	const evaluated = entries.flatMap(({ reads }) => reads);
	return { entries, caution: effectOn(all, evaluated, text) };
}

const positionalSlots = ({ change }: BoundCall) => change.fresh.filter(({ byPosition }) => byPosition);

/** How many of the new positional parameters come before the call's tail. */
function tailPosition(call: BoundCall): number {
	const positional = positionalSlots(call);
	const [first] = call.covered;
	return first ? positional.findIndex(({ was }) => was === first) : positional.length;
}

function isAsBefore(change: Change, slot: NewSlot, was: Slot): boolean {
	return readBy(change, slot).length === 0 && (!slot.value || was.isOptional === slot.isOptional);
}

function losesKind({ old, fresh }: Change, kind: Slot["kind"]): boolean {
	return old.some((slot) => slot.kind === kind && !fresh.some(({ was }) => was === slot));
}

const unchanged = (call: BoundCall, item: Given): Passed => ({ text: call.text.textOf(item), item, reads: [item] });

function checkPositionalSpread(call: BoundCall): void {
	const positional = positionalSlots(call);
	const first = tailPosition(call);
	for (const [index, was] of call.covered.entries()) {
		const slot = positional[first + index];
		if (slot?.was !== was || !isAsBefore(call.change, slot, was))
			throw new Unwritable(`a spread may set \`${was.label}\`, which moves or goes`);
	}
}

function checkKeywordSpread(call: BoundCall): void {
	if (!spreadsKeywords(call)) return;
	const { change } = call;
	for (const was of change.old.filter((each) => call.mayBeSet(each) && each.byName)) {
		const slot = change.fresh.find((each) => each.was === was);
		if (!slot?.byName || slot.label !== was.label || !isAsBefore(change, slot, was))
			throw new Unwritable(`a spread of keywords may set \`${was.label}\`, which changes or goes`);
	}
}

/** The tail goes with the rest parameter, unless it may also set others. */
function keptTail(call: BoundCall): Given[] {
	const { change, covered } = call;
	const tail = losesKind(change, "rest") && covered.length === 0 ? [] : call.tail;
	const hadRest = change.old.some(({ kind }) => kind === "rest");
	if (tail.length > 0 && hadRest && tailPosition(call) + covered.length < positionalSlots(call).length)
		throw new Unwritable("a spread would reach the new parameter");
	return tail;
}

/** What follows the arguments of the plain positional parameters. */
function endingArguments(call: BoundCall, tail: Given[]): Passed[] {
	const newRest = call.change.fresh.find(({ kind, value }) => kind === "rest" && value !== undefined);
	return newRest ? [valueFor(call, newRest) ?? []].flat() : tail.map((item) => unchanged(call, item));
}

/** Takes from `unplaced` the arguments that must go by position, and then those that went so before. */
function takePositional(call: BoundCall, unplaced: Unplaced, hasEnding: boolean): Passed[] {
	const slots = positionalSlots(call).slice(0, hasEnding ? tailPosition(call) : undefined);
	const lastForced = hasEnding ? slots.length - 1 : slots.findLastIndex((slot) => !slot.byName && unplaced.get(slot));
	const taken: Passed[] = [];
	for (const [index, slot] of slots.entries()) {
		const value = unplaced.get(slot);
		const argument = slot.was ? call.given.get(slot.was) : slot.bundle && value?.reads[0];
		const prefersName = !value || (argument ? argument.keyword : slot.isOptional);
		if (index > lastForced && prefersName) break;
		taken.push(value ?? fillerFor(call, slot));
		unplaced.delete(slot);
	}
	return taken;
}

function fillerFor(call: BoundCall, slot: NewSlot): Passed {
	const text = slot.was && call.mayBeSet(slot.was) ? undefined : (call.change.rules.omitted ?? literalDefault(slot));
	if (text === undefined)
		throw new Unwritable(`it leaves out \`${slot.label}\`, which later arguments need in its place`);
	return { text, reads: [] };
}

/** They keep the order in which the call evaluated them. */
function keywordArguments(call: BoundCall, unplaced: Unplaced): Passed[] {
	const { change, others, text } = call;
	const { rules, fresh } = change;
	const byName = [...unplaced].flatMap(([slot, value]) => (value ? withKeyword(call, slot, value) : []));
	const isTaken = ({ keyword }: Given) =>
		keyword && fresh.some((slot) => slot.byName && slot.label === text.textOf(keyword));
	// A keyword that went to the catch-all sets the new parameter of its name, in place of the new value.
	const taken = others.filter(isTaken).map(({ keyword }) => text.textOf(keyword as Span) + rules.keywordMark);
	if (fresh.some((slot) => !unplaced.has(slot) && taken.includes(slot.label + rules.keywordMark)))
		throw new Unwritable("it already has a keyword with a new parameter's name");
	const keptOthers = others.filter(
		(each) => !losesKind(change, "keywords") || each.kind === "keywords" || isTaken(each),
	);
	const firstSpread = others.find(({ kind }) => kind === "keywords")?.start ?? Number.MAX_SAFE_INTEGER;
	const orderOf = ({ reads }: Passed) => reads[0]?.start ?? firstSpread - 1;
	return [
		...byName.filter((each) => !taken.some((keyword) => each.text.startsWith(keyword))),
		...keptOthers.map((item) => unchanged(call, item)),
	].sort((a, b) => orderOf(a) - orderOf(b));
}

function withKeyword({ change, given, text }: BoundCall, slot: NewSlot, value: Passed): Passed {
	if (!slot.byName) throw new Unwritable(`\`${slot.label}\` would have to follow a spread of unknown length`);
	const { keyword, value: old } = (slot.was && given.get(slot.was)) ?? {};
	const mark = keyword && old ? text.textOf({ start: keyword.end, end: old.start }) : change.rules.keywordMark;
	return { ...value, text: text.keywordFor(slot, keyword && text.textOf(keyword)) + mark + value.text };
}

/** A bare argument, such as a generator expression, needs no parentheses of its own while it stands alone. */
function unwrapSoleArgument(call: BoundCall, entries: Passed[]): void {
	const [only] = entries;
	if (entries.length === 1 && only?.reads[0]?.isBare && only.text === argumentText(call, only.reads[0]))
		only.text = only.text.slice(1, -1);
}

function effectOn(before: readonly Given[], after: readonly Given[], call: CallText): string | undefined {
	const acting = before.filter(({ value }) => value.effect === "acts");
	for (const argument of acting) {
		const code = `\`${call.textOf(argument.value).replace(/\s+/g, " ").slice(0, 60)}\``;
		const times = after.filter((each) => each === argument).length;
		if (times !== 1) return `${code} may have an effect, and ${times === 0 ? "no longer runs" : "now runs twice"}`;
		const isSwapped = (other: Given) =>
			other.value.effect !== "none" && other.start < argument.start !== after.indexOf(other) < after.indexOf(argument);
		if (after.some(isSwapped)) return `${code} may have an effect, and the arguments now run in another order`;
	}
	return undefined;
}

/** Whether a call that we cannot see, still means the same. With `count`, it gives that many arguments, all by position. */
export function keepsCalls(change: Change, count?: number): boolean {
	const old = change.old.filter((slot) => !isMarker(slot));
	const fresh = change.fresh.filter((slot) => !isMarker(slot));
	const kept = old.slice(0, count);
	return (
		fresh.every((slot, index) => {
			const was = kept[index];
			if (!was)
				return (
					slot.kind !== "plain" ||
					(slot.isOptional && !slot.value && !slot.bundle && !(slot.was && kept.includes(slot.was)))
				);
			if (count === undefined && was.byName && !(slot.byName && slot.label === was.label)) return false;
			return (
				slot.was === was && !slot.value && slot.byPosition === was.byPosition && (slot.isOptional || !was.isOptional)
			);
		}) &&
		(fresh.length >= kept.length || Boolean(change.rules.mayTakeFewer))
	);
}
