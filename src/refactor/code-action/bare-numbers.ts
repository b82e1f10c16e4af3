// A bare number may have its type only from the variable, the parameter or the result that takes it, and loses that when
// it is written at a use. The language says which values are at risk, and how they can state their types.
//     n := 7; n / 2.0   is not   7 / 2.0,   but it is   int(7) / 2.0
import type { Span } from "../../../text/lines.ts";
import { Draft } from "../../changes/draft.ts";
import { distinctPlaces, type Place } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { type Flow, flowOf, type Step, stepsIn, type Variable } from "../flow/flow.ts";
import { soleAssignmentOf } from "../flow/substitution.ts";
import { editsOf, type Replacement } from "../server-edits.ts";
import { argumentsOf, parametersOf } from "./meaning/version.ts";
import { callAt } from "./substitution.ts";

export interface StepInFile {
	flow: Flow;
	step: Step;
}

/** A value that inlining writes somewhere else. */
export interface MovedValue extends StepInFile {
	/** The variable or the parameter that holds it. A result has none. */
	variable?: Variable;
	/** The name of that, or of the function, where it is declared. */
	holder: Place;
	/** The reads that it replaces, or the call. */
	uses: StepInFile[];
}

/** An edit that keeps the meaning of a value, and makes it state the type that it has. */
export interface StatedType extends Replacement {
	type: string;
}

/** `values` are those of one variable, or of one call. */
export async function statedTypesOf(view: View, values: readonly MovedValue[]): Promise<StatedType[]> {
	const functions = values[0] && view.languageOf(values[0].flow.source).functions;
	return (await functions?.statedTypes?.(view, values)) ?? [];
}

const placeIn = ({ source }: Flow, { start, end }: Span): Place => ({ source, start, end });

/** `home` declares the variable. */
export function heldValue(value: StepInFile, variable: Variable, home = value.flow): MovedValue {
	const reads = variable.mentions.filter(({ kind }) => kind === "read");
	const uses = reads.map((step) => ({ flow: home, step }));
	return { ...value, variable, holder: placeIn(home, variable.declaration), uses };
}

/** The arguments of a call, and what its function gives back by a jump or as the value of its body. */
export function valuesOfCall(call: StepInFile, { flow, step: made }: StepInFile): MovedValue[] {
	const parameters = parametersOf(made);
	const passed = argumentsOf(call.step).flatMap((step, index) => {
		const parameter = parameters[index];
		return parameter ? heldValue({ flow: call.flow, step }, parameter, flow) : [];
	});
	const returns = stepsIn(made.parts, false).filter(({ jump }) => jump === "return");
	const results = [
		...returns.flatMap(({ parts }) => parts),
		...(made.function?.isExpression ? made.parts.slice(-1) : []),
	];
	const holder = placeIn(flow, made.function?.name ?? made);
	return [...passed, ...results.map((step) => ({ flow, step, holder, uses: [call] }))];
}

async function statedTypesFor(view: View, { source, start }: Place, uses: readonly Place[]): Promise<StatedType[]> {
	const flow = await flowOf(view, source);
	if (!flow) return [];
	const made = stepsIn([flow.root]).find((step) => step.function?.name?.start === start);
	if (!made) {
		const variable = flow.variables.find(({ declaration }) => declaration.start === start);
		const step = variable && soleAssignmentOf(flow, variable)?.value;
		return variable && step ? statedTypesOf(view, [heldValue({ flow, step }, variable)]) : [];
	}
	const stated: StatedType[] = [];
	for (const use of uses) {
		const caller = await flowOf(view, use.source);
		const call = caller && callAt(caller, use);
		if (!caller || !call) continue;
		stated.push(...(await statedTypesOf(view, valuesOfCall({ flow: caller, step: call }, { flow, step: made }))));
	}
	return stated;
}

/** A draft in which the values that inlining a declaration would move state their types. */
export async function withStatedTypes(view: View, declaration: Place, uses: readonly Place[]): Promise<Draft> {
	return new Draft(view).editAll(editsOf(distinctPlaces(await statedTypesFor(view, declaration, uses))));
}
