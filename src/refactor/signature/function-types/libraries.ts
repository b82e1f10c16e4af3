// A function that is declared with a library's type can change only as far as that type allows.
import type { CodeError } from "../../../code/errors.ts";
import { textOf } from "../../../code/source.ts";
import type { CodeSymbol } from "../../../code/symbols.ts";
import { WriteRefusal } from "../../../refusal.ts";
import type { Change } from "../model.ts";
import type { NewSlot } from "../slots.ts";
import type { FunctionType } from "./rules.ts";

export const belongsToLibrary = (symbol: CodeSymbol, type: FunctionType): string =>
	`\`${symbol.name}\` has the type \`${type.name}\`, which belongs to a library`;

const doesNotFit = (symbol: CodeSymbol, type: FunctionType) =>
	`${belongsToLibrary(symbol, type)}, and the new signature does not fit it. Give the function a type of the project's first.`;

/** The library goes on passing its arguments in their order. No compiler objects, as the parameters just take other types. */
export function refuseMovedParameters(symbol: CodeSymbol, type: FunctionType, change: Change): void {
	const isMoved = (slot: NewSlot, index: number) =>
		slot.bundle !== undefined || (slot.was !== undefined && slot.was !== change.old[index]);
	if (change.fresh.some(isMoved)) throw new WriteRefusal(doesNotFit(symbol, type));
}

/** Undefined if the errors have another cause. A compiler reports a function that does not fit its type at the name. */
export function whyUnfit(symbol: CodeSymbol, type: FunctionType, change: Change, errors: readonly CodeError[]) {
	const takesTooMany = type.arity !== undefined && change.fresh.length > type.arity;
	const isAtName = (error: CodeError) => error.source.path === symbol.source.path && textOf(error) === symbol.name;
	return takesTooMany || errors.some(isAtName) ? doesNotFit(symbol, type) : undefined;
}
