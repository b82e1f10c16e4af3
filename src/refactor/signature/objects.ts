// An object in a new argument is written as a person would write it.
//
//     With the value `{ to: $to, cc: $cc }`:   send(to)   →   send({ to })

import type { ObjectEntry, ObjectLiteral } from "../../../fallback/calls.ts";
import type { Span } from "../../../text/lines.ts";
import type { Splice } from "../../../text/splices.ts";
import { createSource } from "../../code/source.ts";
import { editList } from "../imports/lists.ts";
import type { BoundCall } from "./binding.ts";
import type { NewSlot } from "./slots.ts";
import { textIn } from "./slots.ts";

const isValueOf = ({ value }: ObjectEntry, { start, end }: Span) => value?.start === start && value.end === end;

/** Removes from the slot's value the entries whose argument the call left out. */
export function leftOutEntries(call: BoundCall, slot: NewSlot): Splice[] {
	return (slot.objects?.literals ?? []).flatMap((literal) => {
		const { start, end, entries } = literal;
		const gone = new Set<Span>(entries.filter((entry) => canLeaveOut(call, slot, literal, entry)));
		if (gone.size === 0) return [];
		if (gone.size === entries.length) return { start: start + 1, end: end - 1, text: "" };
		return editList(createSource("", slot.value ?? "", "utf8", true), entries, (entry) => gone.has(entry), [], true);
	});
}

function canLeaveOut(call: BoundCall, slot: NewSlot, literal: ObjectLiteral, entry: ObjectEntry): boolean {
	const { objects, references, value = "" } = slot;
	const { key } = entry;
	const name = references.find((reference) => isValueOf(entry, reference))?.name;
	const old = call.change.old.find(({ label }) => label === name);
	if (old?.kind !== "plain" || call.given.has(old) || call.mayBeSet(old)) return false;
	if (key === undefined || objects?.required.has(key)) return false;
	// The entry may be there to replace what a spread has set.
	const mayReplace = literal.entries.some((other) => other.start < entry.start && (other.key ?? key) === key);
	if (mayReplace) return false;
	if (!old.default) return true;
	// An old default has to hold, so the call goes on passing it unless the new parameter has it too.
	const isWholeValue = value.slice(literal.start, literal.end) === value.trim();
	return isWholeValue && objects?.defaults.get(key) === textIn(old, old.default);
}

/** Widens the splice that fills in an argument to its whole entry, where the argument is the key's own name. */
export function inShorthand({ objects }: NewSlot, filling: Splice): Splice {
	const entry = objects?.literals.flatMap(({ entries }) => entries).find((each) => isValueOf(each, filling));
	return entry?.hasShorthand && entry.key === filling.text ? { ...filling, start: entry.start } : filling;
}
