// The object that one call passes for a parameter with fields. Its entries run in the order that the arguments did.
//
//     url(port=1, host="g")   →   url(server=Server(port=1, host="g"))

import { type BoundCall, type Given, Unwritable } from "../binding.ts";
import { type Bundle, type Field, type NewSlot, textIn } from "../slots.ts";

interface Entry {
	key: string;
	text: string;
	argument?: Given;
}

/** Undefined where the parameter's own default says the same. */
export function bundleFor(call: BoundCall, slot: NewSlot, bundle: Bundle, textOf: (argument: Given) => string) {
	const { rules, type, fields, order } = bundle;
	const rankOf = ({ key, argument }: Entry) => order?.indexOf(key) ?? argument?.start ?? Number.MAX_SAFE_INTEGER;
	const entries = fields.flatMap((field) => entryFor(call, field, textOf) ?? []).sort((a, b) => rankOf(a) - rankOf(b));
	const text = rules.make(rules.qualified?.(type, call.text.qualifier ?? "") ?? type, entries) as string;
	if (entries.length === 0 && text === textIn(slot, slot.default)) return undefined;
	return { text, reads: entries.flatMap(({ argument }) => argument ?? []) };
}

function entryFor(call: BoundCall, field: Field, textOf: (argument: Given) => string): Entry | undefined {
	const { key, slot, isRequired, defaultsInBody } = field;
	const { omitted } = call.change.rules;
	if (call.mayBeSet(slot)) throw new Unwritable(`a spread may set \`${slot.label}\`, which becomes a field`);
	const argument = call.given.get(slot);
	const asksForDefault = slot.default && argument && textOf(argument) === omitted;
	if (argument && !asksForDefault) return { key, text: textOf(argument), argument };
	const oldDefault = textIn(slot, slot.default);
	const holdsAnyway = !slot.default || defaultsInBody || field.default === oldDefault;
	if (holdsAnyway && !isRequired) return undefined;
	const text = slot.default?.isLiteral ? oldDefault : holdsAnyway ? omitted : undefined;
	if (text === undefined)
		throw new Unwritable(`it leaves out \`${slot.label}\`, whose default the new parameter's type does not have`);
	return { key, text };
}
