// A string such as `f"{total=}"` prints its own code, so a new name there changes what the program prints.

import { holds } from "../../../text/spans.ts";
import { type Gap, gapAt } from "../../code/gaps.ts";
import type { Place } from "../../code/source.ts";
import type { Uses } from "../../code/uses.ts";
import { flowOf, stepsAt } from "../../refactor/flow/flow.ts";

/** Spares nearly every file the reading of its flow. */
function mayBeInField({ source: { text }, start, end }: Place): boolean {
	const close = text.indexOf("}", end);
	return (
		close >= 0 && text.lastIndexOf("{", start) > text.lastIndexOf("}", start) && text.slice(end, close).includes("=")
	);
}

export async function printedNameGaps({ view, places }: Uses): Promise<Gap[]> {
	const gaps: Gap[] = [];
	for (const place of places.filter(mayBeInField)) {
		const flow = await flowOf(view, place.source);
		const printed = flow ? stepsAt(flow, place).flatMap((step) => step.printed ?? []) : [];
		if (printed.some((span) => holds(span, place))) gaps.push(gapAt(place, "this string now prints the new name"));
	}
	return gaps;
}
