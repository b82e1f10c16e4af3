// Lays the type of a value over the type that receives it, and finds where their members of one name meet.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import {
	argumentsOf,
	constraintOf,
	isNamedType,
	isReference,
	isTooDeep,
	partsOfIntersection,
	TypeSearch,
} from "./type-search.ts";

export type OnMatch = (given: TS.Symbol, wanted: TS.Symbol) => void;

export const isOptional = (member: TS.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0;

/**
 * A library's type is taken apart only to find the project's types among its arguments, as when an array goes to an `Iterable`
 * by way of its iterator. The methods of a schema or a query builder would lead to ever more of the library's types.
 */
const MOST_LIBRARY_TYPES_IN_A_ROW = 2;

export class Matcher {
	readonly #checker: TS.TypeChecker;
	readonly #name: string;
	readonly #search: TypeSearch;
	/** For each pair, the fewest library types in a row that have led to it. */
	readonly #matched = new Map<TS.Type, Map<TS.Type, number>>();

	constructor(program: TS.Program, name: string) {
		this.#checker = program.getTypeChecker();
		this.#name = name;
		this.#search = new TypeSearch(program, (type) => type.getProperty(name) !== undefined);
	}

	/** No other type needs matching. */
	holdsName(type: TS.Type): boolean {
		return this.#search.holds(type);
	}

	match(value: TS.Type, receiver: TS.Type, onMatch: OnMatch, path: TS.Type[] = [], libraryTypes = 0): void {
		const given = constraintOf(value, this.#checker);
		const wanted = constraintOf(receiver, this.#checker);
		if (given === wanted || !this.holdsName(wanted) || !this.holdsName(given) || isTooDeep(path, wanted)) return;
		const inARow = this.#libraryTypesWith(given, wanted, libraryTypes);
		const matched = this.#matched.get(given) ?? new Map<TS.Type, number>();
		if (inARow >= (matched.get(wanted) ?? MOST_LIBRARY_TYPES_IN_A_ROW + 1)) return;
		this.#matched.set(given, matched.set(wanted, inARow));

		const inner = [...path, wanted];
		for (const [from, to] of this.#pairsIn(given, wanted, onMatch)) this.match(from, to, onMatch, inner, inARow);
	}

	/** How many library types in a row are taken apart member by member, once this pair is. */
	#libraryTypesWith(given: TS.Type, wanted: TS.Type, before: number): number {
		if ([given, wanted].some(this.#search.isOwn)) return 0;
		const areInstancesOfOne = isReference(given) && isReference(wanted) && given.target === wanted.target;
		const hasMembers = partsOfIntersection(wanted).some(isNamedType);
		return before + Number(hasMembers && !given.isUnion() && !areInstancesOfOne);
	}

	/** The parts of the two types that flow into each other. */
	*#pairsIn(given: TS.Type, wanted: TS.Type, onMatch: OnMatch): Generator<[TS.Type, TS.Type]> {
		const checker = this.#checker;
		if (given.isUnion()) return yield* given.types.map((each): [TS.Type, TS.Type] => [each, wanted]);
		if (wanted.isUnion()) return yield* this.#fitting(given, wanted).map((each): [TS.Type, TS.Type] => [given, each]);
		if (isReference(given) && isReference(wanted) && given.target === wanted.target) {
			const wantedArguments = argumentsOf(wanted, this.#checker);
			for (const [index, each] of argumentsOf(given, this.#checker).entries())
				yield [each, wantedArguments[index] ?? each];
			return;
		}
		const givenMembers = new Map(given.getProperties().map((member) => [member.escapedName, member]));
		const areLists = checker.isArrayLikeType(given) && checker.isArrayType(wanted);
		for (const member of areLists ? [] : wanted.getProperties()) {
			const own = givenMembers.get(member.escapedName);
			if (!own) continue;
			if (member.name === this.#name) onMatch(own, member);
			yield [checker.getTypeOfSymbol(own), checker.getTypeOfSymbol(member)];
		}
		for (const { keyType, type } of checker.getIndexInfosOfType(wanted)) {
			for (const index of checker.getIndexInfosOfType(given)) yield [index.type, type];
			if (keyType.flags & ts.TypeFlags.Number && checker.isArrayLikeType(given)) continue;
			for (const own of givenMembers.values()) yield [checker.getTypeOfSymbol(own), type];
		}
		for (const kind of [ts.SignatureKind.Call, ts.SignatureKind.Construct])
			yield* this.#signaturePairs(checker.getSignaturesOfType(given, kind), checker.getSignaturesOfType(wanted, kind));
	}

	*#signaturePairs(given: readonly TS.Signature[], wanted: readonly TS.Signature[]): Generator<[TS.Type, TS.Type]> {
		for (const [position, signature] of wanted.entries()) {
			// Of overloads that do not pair off, the compiler infers from the last.
			const own = given.length === wanted.length ? given[position] : given.at(-1);
			if (!own) return;
			yield [own.getReturnType(), signature.getReturnType()];
			// Arguments flow the other way.
			for (const index of own.parameters.keys())
				yield [signature.getTypeParameterAtPosition(index), own.getTypeParameterAtPosition(index)];
		}
	}

	/** The members of the union that a value of the type can be. */
	#fitting(given: TS.Type, { types }: TS.UnionType): TS.Type[] {
		const checker = this.#checker;
		if (types.includes(given)) return [];
		const choices = types.map((each) => constraintOf(each, this.#checker)).filter((each) => this.holdsName(each));
		const assignable = types.filter((each) => checker.isTypeAssignableTo(given, constraintOf(each, this.#checker)));
		if (assignable.length > 0) return assignable;
		// The compiler rejects a literal for a key too many, and a generic type until its arguments are inferred.
		const isMet = (member: TS.Symbol) => {
			const own = given.getProperties().find(({ escapedName }) => escapedName === member.escapedName);
			if (!own) return isOptional(member);
			const type = checker.getTypeOfSymbol(member);
			const ownType = checker.getTypeOfSymbol(own);
			// A discriminant that may have several values makes it any of several members.
			const values = ownType.isUnion() ? ownType.types : [ownType];
			return this.holdsName(type) || values.some((value) => checker.isTypeAssignableTo(value, type));
		};
		return choices.length === 1 ? choices : choices.filter((each) => each.getProperties().every(isMet));
	}
}
