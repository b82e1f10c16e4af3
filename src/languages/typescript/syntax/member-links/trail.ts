// The way that a match has taken into two types, which decides whether it goes on.
//
// A library's type is taken apart only to find the project's types among its arguments, as when an array goes to an `Iterable`
// by way of its iterator. The methods of a schema or a query builder would lead to ever more of the library's types, so only a
// few are taken apart in a row. The row starts again at each argument, since there is an end to those.
import type TS from "typescript";
import { isNamedType, isReference, isTooDeep, partsOfIntersection, type TypeSearch } from "./type-search.ts";

const MOST_LIBRARY_TYPES_IN_A_ROW = 2;

export interface Trail {
	/** The receiving types, from the outermost. */
	path: readonly TS.Type[];
	row?: LibraryRow | undefined;
	/** It has skipped from two library types to their arguments, between which no value need pass. */
	isGuess: boolean;
}

/** The library types that have been taken apart since the last type of the project's. */
interface LibraryRow {
	/** How many, since the last argument. */
	length: number;
	/** The arguments that it may still come to, at any depth. */
	awaited: ReadonlySet<TS.Type>;
	/** How long the path was before it. */
	depth: number;
}

export const START: Trail = { path: [], isGuess: false };

export const libraryTypesOn = (trail: Trail): number => trail.row?.length ?? 0;
export const isTooLong = (trail: Trail): boolean => libraryTypesOn(trail) > MOST_LIBRARY_TYPES_IN_A_ROW;

/** The trail once the pair is on it. Undefined where a generic type expands for ever. */
export function extended(before: Trail, given: TS.Type, wanted: TS.Type, search: TypeSearch): Trail | undefined {
	const trail = restartedAtArgument(before, [given, wanted], search);
	if (isTooDeep(trail.path, wanted)) return undefined;
	const path = [...trail.path, wanted];
	if (search.isOwn(given) || search.isOwn(wanted)) return { ...trail, path, row: undefined };
	if (!isMatchedByMembers(given, wanted)) return { ...trail, path };
	const row = trail.row ?? { length: 0, awaited: argumentsIn([given, wanted], search), depth: trail.path.length };
	return { ...trail, path, row: { ...row, length: row.length + 1 } };
}

function restartedAtArgument(trail: Trail, pair: readonly TS.Type[], search: TypeSearch): Trail {
	const { row, path } = trail;
	const reached = pair.filter((type) => row?.awaited.has(type));
	if (!row || reached.length === 0) return trail;
	// An alias such as `type Deep<T> = Box<T, Deep<T[]>>` has ever more arguments, so none is added.
	const awaited = argumentsIn(reached, search).intersection(row.awaited);
	// The iterators between one list and the next would look like a type that expands for ever.
	return { ...trail, path: path.slice(0, row.depth), row: { ...row, length: 0, awaited } };
}

const argumentsIn = (types: readonly TS.Type[], search: TypeSearch) =>
	new Set(types.flatMap((type) => search.libraryArgumentsIn(type)));

function isMatchedByMembers(given: TS.Type, wanted: TS.Type): boolean {
	const areInstancesOfOne = isReference(given) && isReference(wanted) && given.target === wanted.target;
	return partsOfIntersection(wanted).some(isNamedType) && !given.isUnion() && !areInstancesOfOne;
}
