// Takes apart the type of a value and the type that receives it, one level at a time.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { argumentsOf, constraintOf, isReference, type TypeSearch } from "./type-search.ts";

export const isOptional = (member: TS.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0;

export class TypePairs {
	readonly #checker: TS.TypeChecker;
	readonly #search: TypeSearch;

	/** `search` tells which members of a union are of interest. */
	constructor(checker: TS.TypeChecker, search: TypeSearch) {
		this.#checker = checker;
		this.#search = search;
	}

	/** The parts of the two types that flow into each other. */
	*of(
		given: TS.Type,
		wanted: TS.Type,
		onMembers?: (given: TS.Symbol, wanted: TS.Symbol) => void,
	): Generator<[TS.Type, TS.Type]> {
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
			onMembers?.(own, member);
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

	/** The arguments of two library types between which a value could pass. A callback passes it the other way. */
	*ofArguments(given: TS.Type, wanted: TS.Type, counts = (_argument: TS.Type) => true): Generator<[TS.Type, TS.Type]> {
		const search = this.#search;
		const innermostOf = (type: TS.Type) =>
			search.libraryArgumentsIn(type).filter((each) => !search.isWrapper(each) && counts(each));
		const wantedArguments = innermostOf(wanted);
		for (const one of innermostOf(given))
			for (const other of wantedArguments) {
				if (this.#checker.isTypeAssignableTo(one, other)) yield [one, other];
				if (this.#checker.isTypeAssignableTo(other, one)) yield [other, one];
			}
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
		const choices = types.map((each) => constraintOf(each, this.#checker)).filter((each) => this.#search.holds(each));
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
			// A cast may narrow one that has been widened to `string`.
			const overlaps = (value: TS.Type) =>
				checker.isTypeAssignableTo(value, type) || checker.isTypeAssignableTo(type, value);
			return this.#search.holds(type) || values.some(overlaps);
		};
		return choices.length === 1 ? choices : choices.filter((each) => each.getProperties().every(isMet));
	}
}
