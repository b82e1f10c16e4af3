// The argument that one call passes for one new parameter: an old one, a default, or the requested `value`.
//
//     With the value `{ width: $width }`:   pad("a", 2)   →   pad("a", { width: 2 })

import { holds } from "../../../text/spans.ts";
import { applySplices } from "../../../text/splices.ts";
import type { BoundCall, Given } from "./binding.ts";
import { Unwritable } from "./binding.ts";
import { bundleFor } from "./bundles/argument.ts";
import type { Entry } from "./lists.ts";
import { readBy } from "./model.ts";
import { inShorthand, leftOutEntries } from "./objects.ts";
import type { NewSlot, Reference, Slot } from "./slots.ts";
import { textIn } from "./slots.ts";

export interface Passed extends Entry {
	/** The old arguments that it evaluates, in order. */
	reads: Given[];
	keyword?: string;
}

/** Undefined where the call passes nothing for it. */
export function valueFor(call: BoundCall, slot: NewSlot): Passed | undefined {
	const { was, value } = slot;
	if (was && call.mayBeSet(was)) return undefined;
	const argument = was && call.given.get(was);
	if (argument && readBy(call.change, slot).length === 0)
		return { text: argumentText(call, argument), item: argument, reads: [argument] };
	if (value !== undefined) return filledValue(call, slot, value);
	if (slot.bundle) return bundleFor(call, slot, slot.bundle, (each) => argumentText(call, each));
	if (slot.isOptional || (was && !was.isOptional)) return undefined;
	const text = was && impliedArgument(call, was);
	if (text === undefined)
		throw new Unwritable(
			`it has no argument for \`${slot.label || textIn(slot, slot)}\`: give that a \`value\` or a default`,
		);
	return { text, reads: [] };
}

/** Puts the call's old arguments in the place of each `$name`. */
function filledValue(call: BoundCall, slot: NewSlot, value: string): Passed {
	const readable = readBy(call.change, slot);
	const reads: Given[] = [];
	const textFor = ({ name, start, end }: Reference) => {
		const old = readable.find(({ label }) => label === name);
		if (!old) return value.slice(start, end);
		const passed = old.kind === "rest" ? call.tail : [call.given.get(old) ?? []].flat();
		reads.push(...passed);
		const isAlone = /(^|[,([{:=])\s*$/.test(value.slice(0, start)) && /^\s*($|[,)\]}])/.test(value.slice(end));
		if (passed.length > 0 || old.kind === "rest")
			return passed.map((argument) => argumentText(call, argument, !isAlone)).join(", ");
		const implied = call.mayBeSet(old) ? undefined : impliedArgument(call, old);
		if (implied === undefined) throw new Unwritable(`it does not spell out the \`${name}\` that the value needs`);
		return implied;
	};
	const removals = leftOutEntries(call, slot);
	const substitutions = slot.references
		.filter((reference) => !removals.some((removal) => holds(removal, reference)))
		.map((reference) => inShorthand(slot, { ...reference, text: textFor(reference) }));
	return { text: applySplices(value, [...removals, ...substitutions]), reads };
}

export function argumentText(call: BoundCall, argument: Given, needsAtom = false): string {
	const text = call.text.textOf(argument.value);
	return argument.isBare || (needsAtom && !argument.value.isAtom) ? `(${text})` : text;
}

/** Only a literal means the same at the call as in the declaration. */
export const literalDefault = (slot: Slot): string | undefined =>
	slot.default?.isLiteral ? textIn(slot, slot.default) : undefined;

/** What a call that leaves a parameter out gives it. */
const impliedArgument = ({ change }: BoundCall, slot: Slot) =>
	slot.default ? literalDefault(slot) : change.rules.omitted;
