// An inverted comparison means the same only where no operand can be NaN, and only the server knows their types.
import { shownCodeAt } from "../../../code/inspection.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { View } from "../../../code/view.ts";
import type { Step } from "../../flow/flow.ts";
import type { Version } from "../meaning/version.ts";

const COMPARISONS = ["<", "<=", ">", ">="];

/** The steps whose last character is that of a name with the operand's type. A literal has the type of the other operand. */
function namesOf(operand: Step): Step[] {
	const { kind, name, parts } = operand;
	if (kind === "read" || (kind === "load" && name !== undefined)) return [operand];
	return (kind === "call" || kind === "load" ? parts.slice(0, 1) : parts).flatMap(namesOf);
}

export async function comparesInTotalOrder(
	view: View,
	{ flow: { source }, steps, isEdited }: Version,
): Promise<boolean> {
	const { isTotallyOrdered } = view.languageOf(source).functions ?? {};
	const comparisons = steps.filter(
		(step) => step.kind === "compute" && COMPARISONS.includes(step.name ?? "") && isEdited(step),
	);
	const link = isTotallyOrdered && comparisons.length > 0 ? await serverFor(view, source) : undefined;
	if (!link || !isTotallyOrdered) return false;
	const shown = comparisons.flatMap(namesOf).map(({ end }) => shownCodeAt(view, link, { source, start: end - 1, end }));
	return (await Promise.all(shown)).every(isTotallyOrdered);
}
