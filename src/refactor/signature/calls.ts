// One call: its arguments are bound to the old parameters, and then laid out for the new.
import type { Argument, Item } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import { applySplices } from "../../../text/splices.ts";
import type { Entry } from "./lists.ts";
import { type Change, isMarker, readBy, textIn } from "./model.ts";
import type { NewSlot, Slot } from "./slots.ts";

type Given = Argument & Item;

/** Why a call cannot be written with the same meaning. */
export class Unwritable extends Error {}

export interface CallText {
	textOf(span: Span): string;
	/** The old parameter that a keyword sets; an override may have another name for it. */
	slotNamed(keyword: string): Slot | undefined;
	/** What the keyword for a new parameter is in the declaration that had this one. */
	keywordFor(slot: NewSlot, old: string | undefined): string;
}

interface BoundArguments {
	given: Map<Slot, Given>;
	/** The positional arguments from the first spread on, or those past the last parameter. */
	tail: Given[];
	/** The parameters that the tail may set. */
	covered: Slot[];
	/** Keywords that no parameter is named by, and spreads of keywords. */
	others: Given[];
}

interface Passed extends Entry {
	/** The old arguments that it evaluates, in order. */
	reads: Given[];
	keyword?: string;
}

function bind({ old }: Change, all: readonly Given[], call: CallText): BoundArguments {
	const open = old.filter(({ byPosition }) => byPosition);
	const binding: BoundArguments = { given: new Map(), tail: [], covered: open, others: [] };
	for (const argument of all) {
		const slot = argument.keyword && call.slotNamed(call.textOf(argument.keyword));
		if (slot) binding.given.set(slot, argument);
		else if (argument.keyword || argument.kind === "keywords") binding.others.push(argument);
		else if (argument.kind === "spread" || binding.tail.length > 0 || open.length === 0) binding.tail.push(argument);
		else binding.given.set(open.shift() as Slot, argument);
	}
	binding.covered = binding.tail.length > 0 ? open.filter((slot) => !binding.given.has(slot)) : [];
	return binding;
}

/** `caution` says how the rewritten call may differ from the old. */
export function rewriteCall(change: Change, all: readonly Given[], call: CallText) {
	const { rules, old, fresh } = change;
	const { given, tail, covered, others } = bind(change, all, call);
	const isOpen = others.some(({ kind }) => kind === "keywords");
	const mayBeSet = (slot: Slot) => !given.has(slot) && (covered.includes(slot) || (isOpen && slot.byName));
	const isAsBefore = (slot: NewSlot | undefined, was: Slot) =>
		slot !== undefined && readBy(change, slot).length === 0 && (!slot.value || was.isOptional === slot.isOptional);
	const positional = fresh.filter(({ byPosition }) => byPosition);
	const tailAt = covered[0] ? positional.findIndex(({ was }) => was === covered[0]) : positional.length;
	for (const [index, was] of covered.entries()) {
		const slot = positional[tailAt + index];
		if (slot?.was !== was || !isAsBefore(slot, was))
			throw new Unwritable(`a spread may set \`${was.label}\`, which moves or goes`);
	}
	for (const was of isOpen ? old.filter((each) => mayBeSet(each) && each.byName) : []) {
		const slot = fresh.find((each) => each.was === was);
		if (!isAsBefore(slot, was) || !slot?.byName || slot.label !== was.label)
			throw new Unwritable(`a spread of keywords may set \`${was.label}\`, which changes or goes`);
	}
	const goes = (kind: Slot["kind"]) => old.some((slot) => slot.kind === kind && !fresh.some(({ was }) => was === slot));
	const rest = old.find(({ kind }) => kind === "rest");
	const keptTail = goes("rest") && covered.length === 0 ? [] : tail;
	if (keptTail.length > 0 && rest && tailAt + covered.length < positional.length)
		throw new Unwritable("a spread would reach the new parameter");

	const plain = (argument: Given, isAtom = false) => {
		const text = call.textOf(argument.value);
		return argument.isBare || (isAtom && !argument.value.isAtom) ? `(${text})` : text;
	};
	const oldDefault = (slot: Slot) => (slot.default?.isLiteral ? textIn(slot, slot.default) : undefined);
	const valueFor = (slot: NewSlot): Passed | undefined => {
		const { was, value } = slot;
		const argument = was && given.get(was);
		const read = readBy(change, slot);
		if (was && mayBeSet(was)) return undefined;
		if (argument && read.length === 0) return { text: plain(argument), item: argument, reads: [argument] };
		if (value !== undefined) {
			const reads: Given[] = [];
			const textFor = ({ name, start, end }: NewSlot["references"][number]) => {
				const each = read.find(({ label }) => label === name);
				if (!each) return value.slice(start, end);
				const passed = each.kind === "rest" ? tail : [given.get(each) ?? []].flat();
				reads.push(...passed);
				const isAlone = /(^|[,([{:=])\s*$/.test(value.slice(0, start)) && /^\s*($|[,)\]}])/.test(value.slice(end));
				if (passed.length > 0 || each.kind === "rest") return passed.map((one) => plain(one, !isAlone)).join(", ");
				const fallback = mayBeSet(each) ? undefined : (oldDefault(each) ?? (each.default ? undefined : rules.omitted));
				if (fallback === undefined) throw new Unwritable(`it does not spell out the \`${name}\` that the value needs`);
				return fallback;
			};
			const splices = slot.references.map((reference) => ({ ...reference, text: textFor(reference) }));
			return { text: applySplices(value, splices), reads };
		}
		if (slot.isOptional || (was && !was.isOptional)) return undefined;
		const text = was && (oldDefault(was) ?? (was.default ? undefined : rules.omitted));
		if (text === undefined)
			throw new Unwritable(
				`it has no argument for \`${slot.label || textIn(slot, slot)}\`: give that a \`value\` or a default`,
			);
		return { text, reads: [] };
	};

	const values = new Map(
		fresh.filter((slot) => slot.kind === "plain" && !isMarker(slot)).map((slot) => [slot, valueFor(slot)]),
	);
	const newRest = fresh.find(({ kind, value }) => kind === "rest" && value !== undefined);
	const ending: Passed[] = newRest
		? [valueFor(newRest) ?? []].flat()
		: keptTail.map((item) => ({ text: call.textOf(item), item, reads: [item] }));
	const ahead = ending.length > 0 ? positional.slice(0, tailAt) : positional;
	const lastForced =
		ending.length > 0 ? ahead.length - 1 : ahead.findLastIndex((slot) => !slot.byName && values.get(slot));
	const byPosition: Passed[] = [];
	for (const [index, slot] of ahead.entries()) {
		const value = values.get(slot);
		const argument = slot.was && given.get(slot.was);
		const prefersName = !value || (argument ? argument.keyword : slot.isOptional);
		if (index > lastForced && prefersName) break;
		const filler = slot.was && mayBeSet(slot.was) ? undefined : (rules.omitted ?? oldDefault(slot));
		if (!value && filler === undefined)
			throw new Unwritable(`it leaves out \`${slot.label}\`, which later arguments need in its place`);
		byPosition.push(value ?? { text: filler as string, reads: [] });
		values.delete(slot);
	}
	const byName = [...values].flatMap(([slot, value]): Passed[] => {
		if (!value) return [];
		if (!slot.byName) throw new Unwritable(`\`${slot.label}\` would have to follow a spread of unknown length`);
		const { keyword, value: old } = (slot.was && given.get(slot.was)) ?? {};
		const mark = keyword && old ? call.textOf({ start: keyword.end, end: old.start }) : rules.keywordMark;
		return [{ ...value, text: call.keywordFor(slot, keyword && call.textOf(keyword)) + mark + value.text }];
	});
	const isTaken = ({ keyword }: Given) =>
		keyword && fresh.some((slot) => slot.byName && slot.label === call.textOf(keyword));
	// A keyword that went to the catch-all now sets the parameter of its name, in place of the new value.
	const taken = others.filter(isTaken).map(({ keyword }) => call.textOf(keyword as Span) + rules.keywordMark);
	if (fresh.some((slot) => !values.has(slot) && taken.includes(slot.label + rules.keywordMark)))
		throw new Unwritable("it already has a keyword with a new parameter's name");
	const keptOthers = others.filter((each) => !goes("keywords") || each.kind === "keywords" || isTaken(each));
	const firstSpread = others.find(({ kind }) => kind === "keywords")?.start ?? Number.MAX_SAFE_INTEGER;
	const orderOf = ({ reads }: Passed) => reads[0]?.start ?? firstSpread - 1;
	const named = [
		...byName.filter(({ text }) => !taken.some((keyword) => text.startsWith(keyword))),
		...keptOthers.map((item) => ({ text: call.textOf(item), item, reads: [item] })),
	].sort((a, b) => orderOf(a) - orderOf(b));

	const entries = [...byPosition, ...ending, ...named];
	const [only] = entries;
	if (entries.length === 1 && only?.reads[0]?.isBare && only.text === plain(only.reads[0]))
		only.text = only.text.slice(1, -1);
	return {
		entries,
		caution: effectOn(
			all,
			entries.flatMap(({ reads }) => reads),
			call,
		),
	};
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
	const [old, fresh] = [change.old, change.fresh].map((all) => all.filter((slot) => !isMarker(slot))) as [
		Slot[],
		NewSlot[],
	];
	const kept = old.slice(0, count);
	return (
		fresh.every((slot, index) => {
			const was = kept[index];
			if (!was)
				return slot.kind !== "plain" || (slot.isOptional && !slot.value && !(slot.was && kept.includes(slot.was)));
			if (count === undefined && was.byName && !(slot.byName && slot.label === was.label)) return false;
			return (
				slot.was === was && !slot.value && slot.byPosition === was.byPosition && (slot.isOptional || !was.isOptional)
			);
		}) &&
		(fresh.length >= kept.length || Boolean(change.rules.mayTakeFewer))
	);
}
