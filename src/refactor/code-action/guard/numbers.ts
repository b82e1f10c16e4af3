// Two versions that are equal on symbolic values still differ if a bare number has another type in each.
import { textOf } from "../../../code/source.ts";
import { heldValue, type MovedValue, statedTypesOf, valuesOfCall } from "../bare-numbers.ts";
import type { Version } from "../meaning/version.ts";
import { replacedVariables } from "./causes.ts";
import type { Side } from "./copies.ts";
import type { Reason } from "./finding.ts";

/** The values of each variable and each call that the edit inlines. */
function inlinedValues(version: Version): MovedValue[][] {
	const { flow } = version;
	// A function that is inlined takes its variables along.
	const replaced = replacedVariables(version).filter(({ value }) => !version.isOnlyHere(value.owner));
	const inlined = replaced.map(({ variable, value }) => [heldValue({ flow, step: value }, variable)]);
	for (const call of version.steps.filter(version.isEdited)) {
		const made = version.expansionOf(call);
		if (!made) continue;
		const home = version.related.find(({ steps }) => steps.includes(made)) ?? version;
		inlined.push(valuesOfCall({ flow, step: call }, { flow: home.flow, step: made }));
	}
	return inlined;
}

/** A value that the edit takes out of the variable, the parameter or the result that gives it its type. */
export async function lostType({ view, version }: Side): Promise<Reason | undefined> {
	for (const values of inlinedValues(version)) {
		const [stated] = await statedTypesOf(view, values);
		if (!stated) continue;
		const code = textOf(stated).slice(0, 80);
		const reason = `\`${code}\` has the type \`${stated.type}\` only where it stands (inline_symbol keeps that type)`;
		return { reason, isCause: true };
	}
	return undefined;
}
