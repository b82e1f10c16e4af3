// What the new function returns on each way out, and the statements that call it and act on the answer.
//
//     results only             total, count = tally(rows)
//     every way returns        return price(n)
//     a jump, or nothing       if (isDone(row)) break;
//     a jump, or results       const result = sum(rows); if (result === undefined) return "bad"; const { total } = result;
//     a value, or nothing      const result = find(id); if (result !== undefined) return result;
//     anything else            a record whose first entry says whether to jump
import { expressionAt, type Flow, type Step, ungrouped, type Variable } from "../flow/flow.ts";
import { isUpdate } from "../flow/region.ts";
import type { Exits } from "./exits.ts";
import type { Entry, Returned, Target, Writer } from "./rules.ts";

/** Stands in an entry's code for the value that a `return` had. */
export const OLD_VALUE = "\0";

export interface Outcome {
	/** At the end of the code, and at the jumps that skip to it. Undefined if it never gets there. */
	onward: Returned | undefined;
	/** At each of the other jumps. */
	jumping: Returned | undefined;
	/** How a caller can tell from the answer that the code has come to its end. */
	guard?: "returns" | "is true" | undefined;
	/** The lines that take the place of the code. */
	around(call: string): string[];
}

export interface Result extends Target {
	variable: Variable;
	/** Nothing reads its old value after a jump, and its type may be widened to hold no value. */
	isFresh: boolean;
	/** An async function would wait for it. */
	isPending: boolean;
}

export interface Ingredients {
	flow: Flow;
	exits: Exits;
	writer: Writer;
	unit: string;
	results: Result[];
	carried: Result[];
	returnedType: string | undefined;
	/** A returned promise has to be handed over as it is. */
	keepsPromises: boolean;
	/** The function is to tell the checker what its end implies. */
	guards: boolean;
	/** If the function never returns, a `return` before its call has to tell the checker so. */
	returnsCall: boolean;
	/** A name that no code there uses. */
	temporary: string;
}

const NOTHING: Returned = { entries: [] };
const entryFor = ({ name, type }: Target): Entry => ({ name, type, code: name });

export function outcomeOf(given: Ingredients): Outcome {
	const { flow, exits, results, carried } = given;
	const [first] = exits.jumps;
	if (!first) return !exits.goesOn && given.returnsCall ? asReturnedCall(given) : withResults(given);
	const values = exits.jumps.map(({ value }) => value && expressionAt(flow, value));
	const hasValue = exits.jumps.some(({ value }) => value);
	if (!exits.goesOn && !hasValue) return beforeJump(given, first);
	if (exits.isTail && results.length + carried.length === 0 && !given.keepsPromises) return asTailCall(given);
	const isConstant =
		new Set(exits.jumps.map((jump) => textOf(flow, jump))).size === 1 && (!hasValue || values[0]?.kind === "literal");
	if (carried.length > 0) return tagged(given, isConstant);
	if (isConstant) return results.length > 0 ? withResultsOrNothing(given, first) : withFlag(given, first);
	const isPresent = values.every((value) => value && isNeverAbsent(flow, value));
	return isPresent && results.length === 0 && !given.keepsPromises ? withValueOrNothing(given) : tagged(given, false);
}

const textOf = ({ source }: Flow, { start, end }: Step) => source.text.slice(start, end);

/** A value that is made on the spot, or a variable that is given nothing else. */
function isNeverAbsent(flow: Flow, given: Step, seen = new Set<Variable>()): boolean {
	const { kind, isNull, isNew, variable } = ungrouped(given);
	if (kind === "read") return variable !== undefined && holdsValue(flow, variable, seen);
	return ["make", "compute", "function"].includes(kind) || (kind === "literal" && !isNull) || Boolean(isNew);
}

function holdsValue(flow: Flow, variable: Variable, seen = new Set<Variable>()): boolean {
	if (seen.has(variable) || variable.isHoisted || variable.isTopLevel) return false;
	const givesValue = (write: Step) => {
		const value = write.value && expressionAt(flow, write.value);
		return value ? isNeverAbsent(flow, value, new Set([...seen, variable])) : isUpdate(write);
	};
	return variable.mentions.filter(({ kind }) => kind === "write").every(givesValue);
}

const bundled = (results: readonly Result[]): Returned => ({
	entries: results.map(entryFor),
	isRecord: results.length > 1 || results.some(({ isPending }) => isPending),
});

/** The statements that give the results their values from `value`, which is evaluated once. */
function taking(
	{ writer, temporary }: Ingredients,
	results: readonly Result[],
	value: string,
	isRecord = false,
	skipped = 0,
): string[] {
	const [only] = results;
	if (!only) return value === temporary ? [] : [writer.statement(value)];
	if (!isRecord) return [writer.assignment(only, value)];
	const isAlike = results.every(({ declaration }) => declaration === only.declaration);
	if (isAlike && (results.length > 1 || value !== temporary)) return [writer.unpacking(results, value, skipped)];
	const kept = value === temporary ? [] : [keeping(writer, temporary, value)];
	const take = (result: Result, index: number) =>
		writer.assignment(result, writer.entryOf(temporary, result.name, index + skipped));
	return [...kept, ...results.map(take)];
}

const keeping = (writer: Writer, name: string, value: string) =>
	writer.assignment({ name, declaration: "constant" }, value);

function withResults(given: Ingredients): Outcome {
	const returned = bundled(given.results);
	const around = (call: string) => taking(given, given.results, call, returned.isRecord);
	const guard = given.guards && given.results.length === 0 ? "returns" : undefined;
	return { onward: given.exits.goesOn ? returned : undefined, jumping: undefined, around, guard };
}

/** Every way out is the same jump. */
function beforeJump(given: Ingredients, jump: Step): Outcome {
	const returned = bundled(given.carried);
	const around = (call: string) => [...taking(given, given.carried, call, returned.isRecord), textOf(given.flow, jump)];
	return { onward: undefined, jumping: returned, around };
}

const oldValue = ({ returnedType }: Ingredients): Entry => ({ name: "value", code: OLD_VALUE, type: returnedType });

function asTailCall(given: Ingredients): Outcome {
	const around = (call: string) => [given.writer.statement(`return ${call}`)];
	return { onward: undefined, jumping: { entries: [oldValue(given)] }, around };
}

function asReturnedCall(given: Ingredients): Outcome {
	return { ...asTailCall(given), jumping: undefined };
}

function withFlag({ flow, writer, unit, guards }: Ingredients, jump: Step): Outcome {
	return {
		onward: { entries: [writer.truth(guards, false)] },
		jumping: { entries: [writer.truth(!guards, false)] },
		guard: guards ? "is true" : undefined,
		around: (call) => writer.branch(guards ? writer.not(call) : call, [textOf(flow, jump)], unit),
	};
}

function withResultsOrNothing(given: Ingredients, jump: Step): Outcome {
	const { flow, writer, unit, results, temporary } = given;
	const [only] = results as [Result];
	const leaving = (name: string) => writer.branch(writer.isAbsent(name, true), [textOf(flow, jump)], unit);
	if (results.length === 1 && !only.isPending && holdsValue(flow, only.variable)) {
		const around = (call: string) =>
			only.isFresh
				? [writer.assignment({ ...only, type: undefined }, call), ...leaving(only.name)]
				: [keeping(writer, temporary, call), ...leaving(temporary), writer.assignment(only, temporary)];
		return { onward: bundled(results), jumping: NOTHING, around };
	}
	return {
		onward: { entries: results.map(entryFor), isRecord: true },
		jumping: NOTHING,
		around: (call) => [
			keeping(writer, temporary, call),
			...leaving(temporary),
			...taking(given, results, temporary, true),
		],
	};
}

function withValueOrNothing(given: Ingredients): Outcome {
	const { writer, unit, temporary } = given;
	const leaving = writer.branch(writer.isAbsent(temporary, false), [writer.statement(`return ${temporary}`)], unit);
	return {
		onward: NOTHING,
		jumping: { entries: [oldValue(given)] },
		around: (call) => [keeping(writer, temporary, call), ...leaving],
	};
}

function tagged(given: Ingredients, isConstant: boolean): Outcome {
	const { flow, exits, writer, unit, results, carried, temporary } = given;
	const first = exits.jumps[0] as Step;
	const taken = new Set([...results, ...carried].map(({ name }) => name));
	const freeName = (name: string): string => (taken.has(name) ? freeName(`${name}_`) : name);
	const tag = (value: boolean) => ({ ...writer.truth(value, true), name: freeName("isDone") });
	const value = isConstant || first.jump !== "return" ? [] : [{ ...oldValue(given), name: freeName("value") }];
	const jump = value[0]
		? writer.statement(`return ${writer.entryOf(temporary, value[0].name, 1)}`)
		: textOf(flow, first);
	const leaving = [...taking(given, carried, temporary, true, 1 + value.length), jump];
	const test = writer.isTrue(writer.entryOf(temporary, tag(true).name, 0));
	const branches = exits.goesOn
		? [...writer.branch(test, leaving, unit), ...taking(given, results, temporary, true, 1)]
		: leaving;
	return {
		onward: exits.goesOn ? { entries: [tag(false), ...results.map(entryFor)], isRecord: true } : undefined,
		jumping: { entries: [tag(true), ...value, ...carried.map(entryFor)], isRecord: true },
		around: (call) => [keeping(writer, temporary, call), ...branches],
	};
}
