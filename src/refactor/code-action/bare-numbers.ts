// A bare number may have its type only from the variable, the parameter or the result that takes it, and loses that when
// it is written at a use. The language says which values are at risk, and how they can state their types.
//     n := 7; n / 2.0   is not   7 / 2.0,   but it is   int(7) / 2.0
import type { Splice } from "../../../text/splices.ts";
import { Draft } from "../../changes/draft.ts";
import type { Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Flow, flowOf, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import { argumentsOf } from "./meaning/version.ts";
import { callAt } from "./substitution.ts";

/** A value that is to be written somewhere else. */
export interface MovedValue {
	flow: Flow;
	value: Step;
	/** The variable that holds it. An argument or a result has none. */
	variable?: Variable;
}

/** An edit that keeps the meaning of a value, and makes it state the type that it has. */
export interface StatedType extends Splice {
	type: string;
}

export async function statedTypesOf(view: View, moved: MovedValue): Promise<StatedType[]> {
	return (await view.languageOf(moved.flow.source).functions?.statedTypes?.(view, moved)) ?? [];
}

/** What a function gives back, by a jump or as the value of its body. */
export function resultsOf(made: Step): Step[] {
	const returns = stepsIn(made.parts, false).filter(({ jump }) => jump === "return");
	const body = made.function?.isExpression ? made.parts.slice(-1) : [];
	return [...returns.flatMap(({ parts }) => parts), ...body];
}

async function valuesDeclaredAt(view: View, { source, start }: Place): Promise<MovedValue[]> {
	const flow = await flowOf(view, source);
	if (!flow) return [];
	const made = stepsIn([flow.root]).find((step) => step.function?.name?.start === start);
	if (made) return resultsOf(made).map((value) => ({ flow, value }));
	const variable = flow.variables.find(({ declaration }) => declaration.start === start);
	const value = variable && soleAssignmentOf(flow, variable)?.value;
	return variable && value ? [{ flow, value, variable }] : [];
}

async function argumentsAt(view: View, use: Place): Promise<MovedValue[]> {
	const flow = await flowOf(view, use.source);
	const call = flow && callAt(flow, use);
	return flow && call ? argumentsOf(call).map((value) => ({ flow, value })) : [];
}

/** A draft in which the values that inlining a declaration would move state their types. */
export async function withStatedTypes(view: View, declaration: Place, calls: readonly Place[]): Promise<Draft> {
	const values = await valuesDeclaredAt(view, declaration);
	for (const call of calls) values.push(...(await argumentsAt(view, call)));
	const draft = new Draft(view);
	for (const [source, inFile] of Map.groupBy(values, ({ flow }) => flow.source)) {
		const splices: Splice[] = [];
		for (const moved of inFile) splices.push(...(await statedTypesOf(view, moved)));
		if (splices.length > 0) draft.edit(source.path, splices);
	}
	return draft;
}
