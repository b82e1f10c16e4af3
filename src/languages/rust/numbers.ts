// A number with no suffix takes its type from where it goes, and has `i32` or `f64` where nothing asks for one.
//     fn flip(x: u8) -> u32 { !x as u32 }   flip(1)   is not   !1 as u32,   but it is   !1u8 as u32
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import type { View } from "../../code/view.ts";
import type { MovedValue, StatedType } from "../../refactor/code-action/bare-numbers.ts";
import type { Step } from "../../refactor/flow/flow.ts";

const NUMBER_TYPE = /^([iu](\d+|size)|f\d+)$/;
/** A variant or a tuple struct, such as `Some`, may take a number of any type. */
const VARIANT = /(^|::)\p{Lu}\w*$/u;

/** The numbers that decide the type of a value, where nothing else in it does. */
function bareNumbersOf(step: Step): Step[] {
	const { kind, name, parts } = step;
	if (kind === "literal") return step.defaultType ? [step] : [];
	if (step.isConversion || step.role === "statement") return [];
	if (kind === "sequence") return parts.slice(-1).flatMap(bareNumbersOf);
	if (kind === "call") return VARIANT.test(parts[0]?.name ?? "") ? parts.slice(1).flatMap(bareNumbersOf) : [];
	const isBinary = kind === "compute" && name !== undefined;
	if (!isBinary) return ["group", "compute", "make", "choice"].includes(kind) ? parts.flatMap(bareNumbersOf) : [];
	// Both operands have one type, but for the count of a shift.
	const [left = [], right = []] = parts.map(bareNumbersOf);
	return right.length > 0 || name === "<<" || name === ">>" ? left : [];
}

/** A variable with no declared type and one read takes its type from that read, as its value will. */
const isTypedByUse = ({ variable, uses }: MovedValue) =>
	variable?.kind === "variable" && !variable.annotation && uses.length === 1;

export async function statedTypes(view: View, values: readonly MovedValue[]): Promise<StatedType[]> {
	const stated: StatedType[] = [];
	for (const { flow, step } of values.filter((value) => !isTypedByUse(value))) {
		const { source } = flow;
		const link = await serverFor(view, source);
		for (const { start, end, defaultType } of bareNumbersOf(step)) {
			const type = link ? await shownCodeAt(view, link, { source, start, end }) : "";
			if (type === defaultType || !NUMBER_TYPE.test(type)) continue;
			// A suffix straight after a point would be read as a field.
			const digits = source.text.slice(start, end);
			stated.push({ source, start, end, type, text: digits + (digits.endsWith(".") ? "0" : "") + type });
		}
	}
	return stated;
}
