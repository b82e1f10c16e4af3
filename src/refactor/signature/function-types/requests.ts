// A caller that names a function speaks of that function's parameters, while it is its type's that change.
//
//     For `const padded: Format = (t, w) => …`:   [w, t]   →   [width, text]
import { applySplices } from "../../../../text/splices.ts";
import type { Source } from "../../../code/source.ts";
import type { View } from "../../../code/view.ts";
import { withName } from "../declarations.ts";
import { type ParameterRequest, parsed, referencesIn } from "../model.ts";
import type { SignatureRules } from "../rules.ts";
import { type Slot, textIn } from "../slots.ts";

interface Parameters {
	source: Source;
	/** The function's, and the type's. They pair off by position. */
	own: Slot[];
	ofType: Slot[];
}

const spellingOf = (slot: Slot) => slot.label || textIn(slot, slot);

export async function inTermsOfType(
	view: View,
	rules: SignatureRules,
	{ source, own, ofType }: Parameters,
	requests: readonly ParameterRequest[],
): Promise<ParameterRequest[]> {
	const counterpartOf = (name: string | number | undefined) =>
		ofType[own.findIndex((slot) => [spellingOf(slot), textIn(slot, slot)].includes(`${name}`))];
	const translated = (name: string) => counterpartOf(name)?.label || name;

	const translatedCode = async ({ code, was, fields }: ParameterRequest) => {
		const isOther = (slot: Slot | undefined) => was !== undefined && slot !== (counterpartOf(was) ?? ofType[+was - 1]);
		const same = counterpartOf(code.trim());
		if (fields?.length) return code;
		if (same) return isOther(same) ? code : spellingOf(same);
		const written = await parsed(view, source, rules, code.trim());
		const retyped = counterpartOf(textIn(written, written.name));
		return retyped && !isOther(retyped) ? withName(written, retyped.label) : code;
	};
	const translatedValue = async (value: string) => {
		const references = await referencesIn(view, source, value);
		return applySplices(
			value,
			references.map((reference) => ({ ...reference, text: `$${translated(reference.name)}` })),
		);
	};

	const all: ParameterRequest[] = [];
	for (const request of requests) {
		const { was, value, fields } = request;
		all.push({
			code: await translatedCode(request),
			was: typeof was === "string" ? translated(was) : was,
			value: value && (await translatedValue(value)),
			fields: fields?.map(translated),
		});
	}
	return all;
}
