// Where a value would get another type once the annotation that it was written for has gone.

import { isCallee } from "../flow/behaviour.ts";
import { type Step, ungrouped } from "../flow/flow.ts";

const COMPARISONS = ["===", "!==", "==", "!="];

/** Whether its type depends on what it is assigned to, as that of `[]` does. */
export function takesTypeFromPlace(value: Step): boolean {
	const { kind, isNew, parts } = value;
	return kind === "make" || kind === "function" || kind === "literal" || (Boolean(isNew) && parts.length === 1);
}

/** Whether the value needs a cast to stand at a read of the annotated variable that held it. */
export function needsCast(value: Step, read: Step): boolean {
	const { parent, index } = read;
	if (!parent || !takesTypeFromPlace(value)) return false;
	const isOwner = parent.kind === "load" && index === 0;
	if (value.kind === "literal") {
		const isCompared = parent.kind === "compute" && COMPARISONS.includes(parent.name ?? "");
		const isTested = parent.parts[index + 1]?.kind === "choice";
		const isSwitched =
			parent.role === "statement" && parent.parts.length > 1 && !isTested && !parent.parts[1]?.variable;
		const hasOtherLiteral = parent.parts.some((part) => part !== read && ungrouped(part).kind === "literal");
		return (isCompared && hasOtherLiteral) || isSwitched || (isOwner && Boolean(value.isNull));
	}
	if (value.kind === "function") return false;
	// An argument or a result gets a type from its new place.
	const isGiven = (parent.kind === "call" && !isCallee(read)) || parent.kind === "jump";
	return !isGiven && (value.parts.length === 0 || Boolean(value.isNew) || (isOwner && parent.name === undefined));
}
