// One declaration of the function: the target, an overload, an override or a stub. Each keeps its own names.
import type { Item, Signature, Written } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import { applySplices } from "../../../text/splices.ts";
import type { Place } from "../../code/source.ts";
import { Unwritable } from "./binding.ts";
import type { Entry } from "./lists.ts";
import { type Change, isMarker, slotsOf } from "./model.ts";
import type { NewSlot, Slot } from "./slots.ts";
import { textIn } from "./slots.ts";

export interface Declared extends Place {
	signature: Signature;
	/** Its own parameter for each of the target's. */
	own: Map<Slot, Slot>;
	/** Those that the target does not have. */
	extra: Slot[];
	/** It takes some of the target's parameters in a catch-all, and so may pass them on unseen. */
	isOpen: boolean;
	/** Its names for new parameters, where those follow from neither its old names nor the target's. */
	names: ReadonlyMap<NewSlot, string>;
	/** It is written where its type is known, so its parameters need no types of their own. */
	isContextual?: boolean;
	/** It is only called through a type, so it needs no new parameter if it takes fewer. */
	mayStayShort?: boolean | undefined;
}

export function declared({ old, rules }: Change, place: Place & { signature: Signature }): Declared {
	const slots = slotsOf(place.source, place.signature, rules);
	const positional = slots.filter(({ byPosition }) => byPosition);
	const own = new Map<Slot, Slot>();
	for (const slot of old) {
		const isLike = ({ kind, label }: Slot) => kind === slot.kind && (kind !== "plain" || label === slot.label);
		const match = (slot.byPosition && positional.shift()) || slots.find(isLike);
		if (match && ![...own.values()].includes(match)) own.set(slot, match);
	}
	const extra = slots.filter((slot) => ![...own.values()].includes(slot));
	const isOpen = extra.some(({ kind }) => kind === "rest" || kind === "keywords");
	return { ...place, signature: place.signature, own, extra, isOpen, names: new Map() };
}

/** The parameters and the body. */
export const scopeOf = ({ signature: { parameters, body } }: Declared): Span => ({
	start: parameters.start,
	end: (body ?? parameters).end,
});

/** What the declaration calls a new parameter. */
export function nameIn({ own, names }: Declared, slot: NewSlot): string {
	const { was, label } = slot;
	const mine = was && own.get(was);
	return names.get(slot) ?? (mine && mine.label !== was?.label ? mine.label : label);
}

export function withName(slot: Written, name: string): string {
	const { start, end, text } = slot;
	const swap = slot.name && name ? [{ start: slot.name.start - start, end: slot.name.end - start, text: name }] : [];
	return applySplices(text.slice(start, end), swap);
}

/** A default that the target did not show is not the caller's to drop. */
function repeated(slot: NewSlot, declaration: Declared, all: readonly Declared[]): string {
	const mine = slot.was && declaration.own.get(slot.was);
	const text = withName(slot, nameIn(declaration, slot));
	const tail = slot.default ? slot.end - slot.default.start : 0;
	const head = slot.default ? text.slice(0, text.lastIndexOf("=", text.length - tail - 1)).trimEnd() : text;
	if (slot.default) return declaration.signature.body && all.some(({ signature }) => !signature.body) ? head : text;
	return mine?.default && !slot.was?.default ? `${head} = ${textIn(mine, mine.default)}` : head;
}

function untyped(slot: NewSlot, declaration: Declared): string {
	const mine = slot.was && declaration.own.get(slot.was);
	if (mine && !mine.name) return textIn(mine, mine);
	const before = (part: Span | undefined) => textIn(slot, { start: slot.start, end: part?.start ?? slot.end });
	const head = slot.name
		? before(slot.name) + nameIn(declaration, slot)
		: before(slot.type ?? slot.default).replace(/[\s?:=]+$/, "");
	return slot.default ? `${head} = ${textIn(slot, slot.default)}` : head;
}

const takesFewer = ({ old }: Change, { own }: Declared) => old.some((slot) => slot.kind === "plain" && !own.has(slot));

/** The new parameters that it has to write. One that took fewer than the target stops after the last that it needs. */
export function spelledBy(change: Change, declaration: Declared): NewSlot[] {
	const { fresh, rules } = change;
	const { own, isOpen } = declaration;
	// A parameter that goes may live on in a new one, as a field or in a pattern.
	const staysShort = declaration.mayStayShort && [...own.keys()].every((old) => fresh.some(({ was }) => was === old));
	if (!takesFewer(change, declaration) || !(isOpen || rules.mayTakeFewer)) return fresh;
	const isPassed = (slot: NewSlot) => !slot.isOptional || slot.value !== undefined || Boolean(slot.bundle);
	const isNeeded = (slot: NewSlot) => (slot.was ? own.has(slot.was) : !isOpen && !staysShort && isPassed(slot));
	return fresh.slice(0, fresh.findLastIndex(isNeeded) + 1);
}

export function parametersFor(change: Change, declaration: Declared, all: readonly Declared[]): Entry[] {
	const { old, rules } = change;
	const { own, extra, source, signature } = declaration;
	const isShort = takesFewer(change, declaration);
	const wanted = spelledBy(change, declaration);
	const itemOf = (slot: Slot | undefined) =>
		signature.parameters.items.find(({ start }) => start === slot?.start) as Item;

	const entryFor = (slot: NewSlot, index: number): Entry[] => {
		const { was } = slot;
		const mine = was && own.get(was);
		if (isShort && was && !mine && !slot.byPosition) return [];
		const isSame = (part: "type" | "default") =>
			textIn(slot.was ?? slot, was?.[part]) === textIn(mine ?? slot, mine?.[part]);
		// An overload's own type, or an override's own default, is not the caller's to replace.
		const takesItsType = declaration.isContextual && !mine?.type;
		const keepsOwn = mine && (slot.isKept || !(takesItsType || isSame("type")) || !isSame("default"));
		const model = keepsOwn ? mine : slot;
		let text = withName(model, model.name ? nameIn(declaration, slot) : "");
		if (!keepsOwn && text === textIn(slot, slot)) text = rules.adapt?.(slot, signature, source) ?? text;
		if (takesItsType && !keepsOwn) text = untyped(slot, declaration);
		if (rules.repeatsTypes && !slot.isKept) text = repeated(slot, declaration, all);
		const next = wanted[index + 1];
		const isStillShared = next?.isKept && next.was && own.get(next.was)?.type?.start === model.type?.start;
		if (model.sharesType && !isStillShared) text += ` ${textIn(model, model.type)}`;
		return [{ text, item: itemOf(mine) }];
	};
	const entries = wanted.map(entryFor);
	const asItIs = (slot: Slot): Entry => ({ text: textIn(slot, slot), item: itemOf(slot) });
	const firstOther = wanted.findIndex((slot) => !slot.byPosition && slot.kind !== "position marker");
	const at = firstOther < 0 ? wanted.length : firstOther;
	if (
		extra.some(({ byPosition }) => byPosition) &&
		at !== old.filter(({ byPosition }) => byPosition).length &&
		!rules.keywordMark
	)
		if (wanted.slice(0, at).some((slot) => slot.isOptional && !slot.was && !slot.value))
			throw new Unwritable("it has parameters of its own where the new one goes");
	const hasMarker = wanted.some(({ kind }) => kind === "keyword marker" || kind === "rest");
	const more = extra.filter((slot) => !(isMarker(slot) && hasMarker));
	const isEarly = ({ byPosition, kind }: Slot) => byPosition || kind === "rest" || kind === "position marker";
	const last = wanted.at(-1)?.kind === "keywords" ? wanted.length - 1 : wanted.length;
	const endsInRest = more.some(({ kind }) => kind === "rest");
	const receivers = signature.parameters.items.filter(({ kind }) => kind === "receiver");
	return [
		...receivers.map((item) => ({ text: textIn(source, item), item })),
		...entries.slice(0, at).flat(),
		...more.filter(isEarly).map(asItIs),
		...entries.slice(at + Number(endsInRest && wanted[at]?.kind === "keyword marker"), last).flat(),
		...more.filter((slot) => !isEarly(slot)).map(asItIs),
		...entries.slice(Math.max(at, last)).flat(),
	];
}
