// Two versions that are equal on symbolic values still differ if a bare number has another type in each.
import { type MovedValue, resultsOf, statedTypesOf } from "../bare-numbers.ts";
import { argumentsOf, type Version } from "../meaning/version.ts";
import { replacedVariables } from "./causes.ts";
import type { Side } from "./copies.ts";
import type { Reason } from "./finding.ts";

function valuesOfInlinedCalls(version: Version): MovedValue[] {
	return version.steps.flatMap((call) => {
		const made = version.isEdited(call) && version.expansionOf(call);
		if (!made) return [];
		const home = version.related.find(({ steps }) => steps.includes(made)) ?? version;
		return [
			...argumentsOf(call).map((value) => ({ flow: version.flow, value })),
			...resultsOf(made).map((value) => ({ flow: home.flow, value })),
		];
	});
}

/** A value that the edit takes out of the variable, the parameter or the result that gives it its type. */
export async function lostType({ view, version }: Side): Promise<Reason | undefined> {
	const { flow } = version;
	// A function that is inlined takes its variables along.
	const replaced = replacedVariables(version).filter(({ value }) => !version.isOnlyHere(value.owner));
	const ofVariables = replaced.map(({ variable, value }) => ({ flow, value, variable }));
	for (const moved of [...ofVariables, ...valuesOfInlinedCalls(version)]) {
		const [stated] = await statedTypesOf(view, moved);
		if (!stated) continue;
		const code = moved.flow.source.text.slice(stated.start, stated.end).slice(0, 80);
		const reason = `\`${code}\` has the type \`${stated.type}\` only where it stands (inline_symbol keeps that type)`;
		return { reason, isCause: true };
	}
	return undefined;
}
