// Where a variable holds a record itself, a parameter or another variable is a copy, and a change to one misses the other.
//     t.add(); use(t)   is not   twice(t); use(t)
import { serverFor } from "../../../code/server-start.ts";
import type { View } from "../../../code/view.ts";
import { flowOf, type Step, stepsAt, stepsIn, ungrouped, type Variable } from "../../flow/flow.ts";
import { actingAfter, after } from "../../flow/paths.ts";
import { isReadAfter } from "../../flow/region.ts";
import { argumentsOf, isMethodLookup, parametersOf, rootOf, type Version } from "../meaning/version.ts";
import { extractedFunctions, replacedVariables } from "./causes.ts";
import type { Reason } from "./finding.ts";

interface Change {
	step: Step;
	isCertain: boolean;
}

/** One version of a file, and a view that has it. */
export interface Side {
	view: View;
	version: Version;
}

/** Whether a method gets the record itself. Undefined if its declaration cannot be read. */
async function changesReceiver({ view, version }: Side, { end, name = "" }: Step): Promise<boolean | undefined> {
	const { source } = version.flow;
	const link = await serverFor(view, source);
	const [place] = (await link?.definitions({ source, start: end - name.length, end }))?.places ?? [];
	const flow = place && (await flowOf(view, place.source));
	if (!flow) return undefined;
	// An interface declares its methods without a body, and is a reference.
	const method = stepsAt(flow, place).find(({ kind }) => kind === "function");
	const receiver = stepsIn(method?.parts ?? [], false).find(({ variable }) => variable?.kind === "receiver");
	return receiver !== undefined && !receiver.variable?.holdsValue;
}

/** The steps that may change the record in a variable without assigning the variable. */
async function changesOf(side: Side, variable: Variable): Promise<Change[]> {
	if (!variable.holdsValue) return [];
	const changes: Change[] = [];
	for (const step of side.version.steps) {
		if (rootOf(step.parts[0])?.variable !== variable || step.isIndirect) continue;
		const isDirect = step.parts[0]?.kind === "read";
		if (step.kind === "store") changes.push({ step, isCertain: isDirect && step.name !== undefined });
		else if (step.isAddress) changes.push({ step, isCertain: false });
		else if (step.kind === "load" && isMethodLookup(step)) {
			const verdict = await changesReceiver(side, step);
			if (verdict !== false) changes.push({ step, isCertain: isDirect && verdict === true });
		}
	}
	return changes;
}

/** A new function that changes a parameter, where the caller goes on with the variable that it passed. */
export async function changedCopy(side: Side, countsAssignments: boolean): Promise<Reason | undefined> {
	const { version } = side;
	for (const made of extractedFunctions(version)) {
		for (const call of version.callsOf(made.name ?? "")) {
			for (const [index, parameter] of parametersOf(made).entries()) {
				const original = argumentsOf(call)[index]?.variable;
				if (!original) continue;
				const isKept =
					isReadAfter(original, [after(call)]) || original.mentions.some(({ owner }) => owner !== call.owner);
				if (!isKept) continue;
				const isAssigned =
					countsAssignments && parameter.mentions.some(({ kind, declares }) => kind === "write" && !declares);
				const changes = await changesOf(side, parameter);
				const isCause = changes.some(({ isCertain }) => isCertain);
				if (changes.length === 0 && !isAssigned) continue;
				const reason = `the new function ${isCause || isAssigned ? "would" : "may"} change a copy of \`${original.name}\`, and the code after it uses the original`;
				return { reason, isCause: isCause || isAssigned };
			}
		}
	}
	return undefined;
}

/** A variable that only one version has, where it or what its value reads is changed in place while it is in use. */
export async function staleCopy(side: Side): Promise<Reason | undefined> {
	if (extractedFunctions(side.version).length > 0) return undefined;
	for (const { variable, value, reads } of replacedVariables(side.version)) {
		const source = rootOf(value)?.variable;
		const later = actingAfter([after(value)]);
		const isBeforeRead = ({ step }: Change) =>
			later.has(step) && reads.some((read) => actingAfter([after(step.parent ?? step)]).has(read));
		const read = new Set(stepsIn([value]).flatMap((step) => step.variable ?? []));
		const changes = source ? await changesOf(side, variable) : [];
		for (const each of read) {
			const isWhole = ({ step }: Change) => step.isAddress || ungrouped(value).kind === "read";
			changes.push(...(await changesOf(side, each)).filter((change) => isWhole(change) && isBeforeRead(change)));
		}
		if (changes.length === 0) continue;
		const reason = `a variable holds a copy of \`${side.version.textOf(value).slice(0, 80)}\`, and one of the two may change without the other`;
		return { reason, isCause: changes.some(({ isCertain }) => isCertain) };
	}
	return undefined;
}
