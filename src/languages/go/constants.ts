// Go works out untyped constants exactly, and by the widest kind among them. An inlined value has to stay out of that.
//     n := 7; n / 2.0   is 3,   and   7 / 2.0   is 3.5
import { shownCodeAt } from "../../code/inspection.ts";
import { serverFor } from "../../code/server-start.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { MovedValue, StatedType, StepInFile } from "../../refactor/code-action/bare-numbers.ts";
import { ancestorsOf, contains, type Step, stepsIn } from "../../refactor/flow/flow.ts";
import { WriteRefusal } from "../../refusal.ts";

/** What gopls shows for a name that has or returns one of the built-in number types, and for an untyped constant. */
const SHOWN_NUMBER = /^(?:(?:var|const) \S+|func .*\)) (u?int\d*|float\d+|byte|rune)(?!\S)/;
const SHOWN_UNTYPED = /^const \S+ untyped /;
/** No `int` overflows below this, on any platform. */
const SAFE_SIZE = 2 ** 31;
/** The operators that give the same low bits whether or not their operands have overflowed. */
const WRAPPING = ["+", "-", "*", "<<", "&", "|", "^", "&^"];

const isOperation = ({ kind, isConversion, isAddress }: Step) =>
	kind === "group" || (kind === "compute" && !isConversion && !isAddress);

/** The count of a shift has no say in the type of the result. */
const typingOperandsOf = ({ name, parts }: Step) => (name === "<<" || name === ">>" ? parts.slice(0, 1) : parts);

const codeOf = ({ flow, step }: StepInFile) => flow.source.text.slice(step.start, step.end);

/** What the server shows for the name that ends there. */
async function shownAt(view: View, source: Source, end: number): Promise<string> {
	const link = await serverFor(view, source);
	return link ? shownCodeAt(view, link, { source, start: end - 1, end }) : "";
}

/** Expressions as they will be once some values stand at their uses. */
class Inlined {
	readonly #view: View;
	readonly #values: readonly MovedValue[];

	constructor(view: View, values: readonly MovedValue[]) {
		this.#view = view;
		this.#values = values;
	}

	#valueAt(use: Step): MovedValue | undefined {
		return this.#values.find(({ uses }) => uses.some(({ step }) => step === use));
	}

	async isUntyped({ flow, step }: StepInFile): Promise<boolean> {
		const value = this.#valueAt(step);
		if (value) return new Inlined(this.#view, this.#without(value)).isUntyped(value);
		if (step.kind === "literal") return step.defaultType !== undefined;
		if (step.kind === "read" || step.kind === "load")
			return SHOWN_UNTYPED.test(await shownAt(this.#view, flow.source, step.end));
		if (!isOperation(step)) return false;
		for (const operand of typingOperandsOf(step)) if (!(await this.isUntyped({ flow, step: operand }))) return false;
		return true;
	}

	/** A value is not expanded inside itself, as it would be without end in a function that calls itself. */
	#without(value: MovedValue): MovedValue[] {
		return this.#values.filter((each) => each !== value);
	}

	/** A bound on each value that an expression of whole numbers takes on its way. It is NaN for any other expression. */
	sizeOf({ flow, step }: StepInFile): number {
		const value = this.#valueAt(step);
		if (value) return new Inlined(this.#view, this.#without(value)).sizeOf(value);
		if (step.defaultType === "int") return Math.max(1, Number(codeOf({ flow, step }).replaceAll("_", "")));
		if (!isOperation(step)) return Number.NaN;
		const sizes = step.parts.map((part) => this.sizeOf({ flow, step: part }));
		const [left = 0, right = 0] = sizes;
		if (step.name === "*") return left * right;
		return step.name === "<<" ? left * 2 ** right : sizes.reduce((sum, size) => sum + size, 0);
	}

	/** The untyped operations that an expression becomes a part of, from the inside out, and on from a result to its call. */
	async operationsAround({ flow, step }: StepInFile): Promise<StepInFile[]> {
		const result = this.#values.find((value) => value.step === step && !value.variable);
		const outer = result?.uses[0] ?? (step.parent && isOperation(step.parent) && { flow, step: step.parent });
		if (!outer || !(await this.isUntyped(outer))) return [];
		return [...(outer.step.kind === "compute" ? [outer] : []), ...(await this.operationsAround(outer))];
	}

	/** Whether a value would join other untyped constants at a use, and they are not all small numbers of type `int`. */
	async mayComputeOtherwise(use: StepInFile, type: string): Promise<boolean> {
		const whole = (await this.operationsAround(use)).at(-1);
		return whole !== undefined && !(type === "int" && this.sizeOf(whole) < SAFE_SIZE);
	}

	/**
	 * Whether a read counts the shift of an untyped constant, and the bits that the shift loses would then be used. With a
	 * constant count, of whatever type, it loses none: `1 << n >> 68` is 0 only while `n` is a variable that holds 70.
	 */
	async countsLossyShift({ flow, step: read }: StepInFile): Promise<boolean> {
		const isCountedBy = ({ name, parts: [, count] }: Step) => name === "<<" && count && contains(count, read);
		const shift = ancestorsOf(read).find(isCountedBy);
		const around = shift ? await this.operationsAround({ flow, step: shift }) : [];
		return around.some(({ step }) => !WRAPPING.includes(step.name ?? ""));
	}
}

/** No conversion helps there, so the value cannot be inlined. */
async function refuseLossyShift(inlined: Inlined, { uses }: MovedValue): Promise<void> {
	for (const use of uses) {
		if (!(await inlined.countsLossyShift(use))) continue;
		const line = use.flow.source.lines.lineAt(use.step.start);
		throw new WriteRefusal(
			`\`${codeOf(use)}\` cannot be inlined: the shift on line ${line} would become a constant, which does not overflow. Give the shifted number a type first.`,
		);
	}
}

export async function statedTypes(view: View, values: readonly MovedValue[]): Promise<StatedType[]> {
	const asWritten = new Inlined(view, []);
	const inlined = new Inlined(view, values);
	const stated: StatedType[] = [];
	for (const value of values) {
		const { flow, step, variable, holder, uses } = value;
		const isBare = await asWritten.isUntyped(value);
		const isConstant = isBare || stepsIn([step]).every(({ kind }) => ["literal", "compute", "group"].includes(kind));
		if (isConstant && variable?.kind !== "constant") await refuseLossyShift(inlined, value);
		const type = isBare && SHOWN_NUMBER.exec(await shownAt(view, holder.source, holder.end))?.[1];
		if (!type) continue;
		// Other files may read a package's constant too.
		let isNeeded = variable?.isTopLevel || (step.parent?.isConversion && step.parent.start === step.start);
		for (const use of uses) isNeeded ||= await inlined.mayComputeOtherwise(use, type);
		const { start, end } = step;
		if (isNeeded) stated.push({ source: flow.source, start, end, type, text: `${type}(${codeOf(value)})` });
	}
	return stated;
}
