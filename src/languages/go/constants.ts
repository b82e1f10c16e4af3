// Go works out untyped constants exactly, and by the widest kind among them. A variable's value has to stay out of that.
//     n := 7; n / 2.0   is 3,   and   7 / 2.0   is 3.5
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import type { View } from "../../code/view.ts";
import type { MovedValue, StatedType } from "../../refactor/code-action/bare-numbers.ts";
import { type Step, ungrouped } from "../../refactor/flow/flow.ts";

/** What gopls shows for a name that has one of the built-in number types, and for an untyped constant. */
const SHOWN_NUMBER = /^(?:var|const) \S+ (u?int\d*|float\d+|byte|rune)(?!\S)/;
const SHOWN_UNTYPED = /^const \S+ untyped /;
/** No `int` overflows below this, on any platform. */
const SAFE_SIZE = 2 ** 31;

const isOperation = ({ kind, isConversion, isAddress }: Step) =>
	kind === "group" || (kind === "compute" && !isConversion && !isAddress);

/** The count of a shift has no say in the type of the result. */
const typingOperandsOf = ({ name, parts }: Step) => (name === "<<" || name === ">>" ? parts.slice(0, 1) : parts);

async function shownAt(view: View, { flow: { source } }: MovedValue, end: number): Promise<string> {
	const link = await serverFor(view, source);
	return link ? shownCodeAt(view, link, { source, start: end - 1, end }) : "";
}

/** Whether an expression is an untyped constant once the variable is replaced by one. */
async function isUntyped(view: View, moved: MovedValue, step: Step): Promise<boolean> {
	if (step.kind === "literal") return step.defaultType !== undefined;
	if (step.kind === "read" && step.variable === moved.variable) return true;
	if (step.kind === "read" || step.kind === "load") return SHOWN_UNTYPED.test(await shownAt(view, moved, step.end));
	if (!isOperation(step)) return false;
	for (const operand of typingOperandsOf(step)) if (!(await isUntyped(view, moved, operand))) return false;
	return true;
}

/** A bound on each value that an expression of whole numbers takes on its way. It is NaN for any other expression. */
function sizeOf(moved: MovedValue, step: Step): number {
	const code = moved.flow.source.text.slice(step.start, step.end);
	if (step.defaultType === "int") return Math.max(1, Number(code.replaceAll("_", "")));
	if (step.kind === "read" && step.variable === moved.variable) return sizeOf(moved, moved.value);
	if (!isOperation(step)) return Number.NaN;
	const sizes = step.parts.map((part) => sizeOf(moved, part));
	const [left = 0, right = 0] = sizes;
	if (step.name === "*") return left * right;
	return step.name === "<<" ? left * 2 ** right : sizes.reduce((sum, size) => sum + size, 0);
}

/** Whether the value would join other untyped constants at a read, and they are not all small whole numbers. */
async function mayComputeOtherwise(view: View, moved: MovedValue, read: Step): Promise<boolean> {
	let whole = read;
	while (whole.parent && isOperation(whole.parent) && (await isUntyped(view, moved, whole.parent)))
		whole = whole.parent;
	return ungrouped(whole) !== read && !(sizeOf(moved, whole) < SAFE_SIZE);
}

/** gopls converts the arguments and the results of a function by itself, so only a variable's value is at risk. */
export async function statedTypes(view: View, moved: MovedValue): Promise<StatedType[]> {
	const { flow, value, variable } = moved;
	if (!variable || !(await isUntyped(view, moved, value))) return [];
	const type = SHOWN_NUMBER.exec(await shownAt(view, moved, variable.declaration.end))?.[1];
	if (!type) return [];
	// Other files may read a package's constant too.
	let isNeeded = variable.isTopLevel || value.parent?.isConversion;
	for (const read of variable.mentions.filter(({ kind }) => kind === "read"))
		isNeeded ||= await mayComputeOtherwise(view, moved, read);
	const { start, end } = value;
	return isNeeded ? [{ start, end, type, text: `${type}(${flow.source.text.slice(start, end)})` }] : [];
}
