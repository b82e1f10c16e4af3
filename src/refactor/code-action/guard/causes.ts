// Names the cause, once two versions of a file could not be shown to do the same.
import { listedInline } from "../../../../text/lists.ts";
import { wordOffsets } from "../../../../text/words.ts";
import { whyShared } from "../../extract/sharing.ts";
import { behaviourOf, hasEffect, isCallee, type Judge } from "../../flow/behaviour.ts";
import { ancestorsOf, contains, type Step, stepsAt, stepsIn, ungrouped, type Variable } from "../../flow/flow.ts";
import { Region } from "../../flow/region.ts";
import { soleAssignmentOf, whyNotSubstitutable } from "../../flow/substitution.ts";
import { calleeNameOf, type Version } from "../meaning/version.ts";

/** Code that is lifted may leave a test behind, and a member of what that test excluded cannot be read. */
const whenLifted = (judge: Judge): Judge => ({ ...judge, mayFail: ({ kind }) => kind === "call" || kind === "load" });

const squeezed = (text: string) => text.replace(/\s+/g, "");
const readsOf = ({ mentions }: Variable) => mentions.filter(({ kind }) => kind === "read");

/** The functions that the edit adds, and calls. */
export const extractedFunctions = (after: Version): Step[] =>
	after.steps.filter(
		(made) => made.kind === "function" && after.isOnlyHere(made) && after.callsOf(made.name ?? "").length > 0,
	);

export function causeOfChange(before: Version, after: Version): string | undefined {
	const extracted = extractedFunctions(after);
	if (extracted.length > 0) return extracted.map((made) => whyNotMovable(made, after)).find(Boolean);
	const lifted = replacedVariables(after).flatMap(({ value }) => stepsIn([value]).map(calleeNameOf));
	const inlinesFunction = before.steps.some((step) => before.expansionOf(step) && !lifted.includes(calleeNameOf(step)));
	return (
		whyNotInlined(before) ??
		strayReturn(before, after) ??
		(inlinesFunction ? undefined : (whyNotLifted(after) ?? droppedCode(before, after)))
	);
}

/** The variables in whose place the other version has their value. */
export function replacedVariables(version: Version) {
	const countIn = (side: Version, { kind }: Step, code: string) =>
		side.steps.filter((step) => step.kind === kind && step.role && squeezed(side.textOf(step)) === code).length;
	return version.flow.variables.flatMap((variable) => {
		if (!variable.mentions.some(version.isEdited)) return [];
		const isGone = version.hasMoreOf(variable);
		const reads = isGone ? readsOf(variable) : readsOf(variable).filter(version.isEdited);
		const assigned = reads.length > 0 && soleAssignmentOf(version.flow, variable)?.value;
		if (!assigned) return [];
		const value = ungrouped(assigned);
		const code = squeezed(version.textOf(value));
		// Without its parentheses, a value may be no expression of its own.
		const isInText = isGone && squeezed(version.other.flow.source.text).includes(code);
		const isSpelt = isInText || countIn(version.other, value, code) > countIn(version, value, code);
		return isSpelt ? { variable, value, reads, isGone } : [];
	});
}

function whyNotInlined(before: Version): string | undefined {
	const { flow, judge } = before;
	for (const { variable, value, reads, isGone } of replacedVariables(before)) {
		// A function that is inlined takes its variables along.
		if (before.isOnlyHere(value.owner)) continue;
		const type = stepsAt(flow, value).find((step) => step.convertsTo && contains(value, step))?.convertsTo;
		if (type) return `the value of \`${variable.name}\` has the type \`${type}\` only by its declaration`;
		const isRepeated = !isGone && hasEffect(behaviourOf([value], judge));
		const hazard = isRepeated
			? { step: reads[0] as Step, reason: "its value may have an effect, which would be repeated" }
			: whyNotSubstitutable(flow, variable, { reads, judge });
		if (!hazard) continue;
		const line = flow.source.lines.lineAt(hazard.step.start);
		return `\`${variable.name}\` cannot be replaced on line ${line}: ${hazard.reason}`;
	}
	return undefined;
}

/** A body that is written at a call may keep its `return` only if the call's value was returned. */
function strayReturn(before: Version, after: Version): string | undefined {
	const isReturn = ({ jump, isImplicit }: Step) => jump === "return" && !isImplicit;
	const countIn = ({ steps }: Version, { name }: Step) =>
		steps.filter((step) => isReturn(step) && step.owner.name === name).length;
	for (const call of before.steps.filter((step) => step.kind === "call" && before.isEdited(step))) {
		const { owner } = call;
		const around = ancestorsOf(call).filter((step) => step.owner === owner && step !== owner);
		const isMidway = around.some(({ role }) => role === "statement") && !around.some(isReturn);
		if (!isMidway || !owner.name || !before.expansionOf(call) || countIn(after, owner) <= countIn(before, owner))
			continue;
		return `what returns early from \`${calleeNameOf(call)}\` would return from \`${owner.name}\``;
	}
	return undefined;
}

function whyNotLifted(after: Version): string | undefined {
	for (const { variable, value } of replacedVariables(after)) {
		const hazard = whyNotSubstitutable(after.flow, variable, { judge: whenLifted(after.judge) });
		if (!hazard) continue;
		const code = after.textOf(value).replace(/\s+/g, " ").slice(0, 80);
		return `\`${code}\` would be worked out once, ahead of its place. Where it stands, ${inPresentTense(hazard.reason)}`;
	}
	return undefined;
}

/** A hazard says what would be so if the value stood at its use, which here is where it stands. */
const inPresentTense = (reason: string) =>
	reason
		.replace("would not always be", "is not always")
		.replace("would be", "is")
		.replace("would come after code that it now precedes", "comes after code that it would then precede")
		.replace("would handle", "handles");

function whyNotMovable(made: Step, after: Version): string | undefined {
	const calls = after.callsOf(made.name ?? "");
	const isCalledBare = calls.some(({ parts }) => parts[0]?.kind === "read");
	const isLost = ({ variable }: Step) =>
		variable?.scope.start === made.start &&
		(variable.kind === "implicit" || (variable.kind === "receiver" && isCalledBare));
	const lost = stepsIn([made]).find(isLost);
	if (lost) return `the code uses \`${lost.name}\`, which would mean something else in the new function`;
	const deferred = stepsIn(made.parts, false).find(({ kind }) => kind === "defer");
	if (deferred)
		return `the code's \`${deferred.name}\` would take effect when the new function ends, which is too early`;
	const region = originOf(made, after);
	// A variable that the code only assigns is no parameter, and the function declares its own.
	const copied = stepsIn(made.parts, false).flatMap(({ declares, name }) => (declares ? name : []));
	for (const variable of region?.variables.filter(({ name }) => copied.includes(name)) ?? []) {
		const why = region && whyShared(region, variable, { declaresVariables: true });
		if (why) return `the new function would get a copy of \`${variable.name}\`, which ${why}`;
	}
	return undefined;
}

/** The old code that a new function's body was made of. */
function originOf(made: Step, after: Version): Region | undefined {
	const before = after.other;
	const body = squeezed(after.textOf({ ...made, ...made.function?.body }));
	const isMoved = (step: Step) => step.role !== undefined && body.includes(squeezed(before.textOf(step)));
	const sizeOf = ({ start, end }: Step) => end - start;
	const [largest] = before.steps
		.filter((step) => before.isEdited(step) && isMoved(step))
		.sort((a, b) => sizeOf(b) - sizeOf(a));
	if (largest?.role !== "statement") return largest && new Region([largest]);
	const neighbours = largest.parent?.parts ?? [];
	const first = neighbours.findLastIndex((step) => step.index < largest.index && !isMoved(step)) + 1;
	const end = neighbours.findIndex((step) => step.index > largest.index && !isMoved(step));
	return new Region(neighbours.slice(first, end < 0 ? undefined : end));
}

/** An edit that takes members or calls away, and puts nothing in their place. */
function droppedCode(before: Version, after: Version): string | undefined {
	const isOperation = (step: Step) =>
		["load", "store", "call", "loop", "literal", "opaque"].includes(step.kind) || isCallee(step);
	const countsOf = (version: Version) =>
		Map.groupBy(version.steps.filter(isOperation), (step) =>
			step.kind === "literal" ? version.textOf(step) : step.name,
		);
	const old = countsOf(before);
	const fresh = countsOf(after);
	const gains = [...fresh].some(([name, steps]) => steps.length > (old.get(name)?.length ?? 0));
	if (gains || after.flow.variables.some((variable) => after.hasMoreOf(variable))) return undefined;
	const isMember = (steps: Step[]) => steps.some(({ kind }) => kind !== "literal");
	const isDropped = ([name, steps]: [string | undefined, Step[]]) =>
		name !== undefined && isMember(steps) && isLeftOut(steps, fresh.get(name) ?? [], after);
	const dropped = [...old].filter(isDropped).map(([name]) => `\`${name}\``);
	return dropped.length > 0 ? `it drops the code that uses ${listedInline(dropped, 3)}` : undefined;
}

/** Whether a name is used less, and not at all in the statements that the edit leaves. */
function isLeftOut(old: readonly Step[], fresh: readonly Step[], after: Version): boolean {
	const statementOf = (step: Step) => ancestorsOf(step).find(({ role }) => role === "statement") ?? step;
	// What stands among a macro's tokens has no steps.
	const hasName = (step: Step) => wordOffsets(after.textOf(step), old[0]?.name ?? "").length > 0;
	const isInTokens = after.steps.some((step) => step.kind === "opaque" && after.isEdited(step) && hasName(step));
	return !isInTokens && fresh.length < old.length && !fresh.map(statementOf).some(after.isEdited);
}
