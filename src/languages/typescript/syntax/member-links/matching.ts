// Lays the type of a value over the type that receives it, and finds where their members of one name meet.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { extended, isTooLong, libraryTypesOn, START, type Trail } from "./trail.ts";
import { argumentsOf, constraintOf, isReference, TypeSearch } from "./type-search.ts";

/** With `isGuess`, the two may meet inside a library's types, which were not followed that far. */
export type OnMatch = (given: TS.Symbol, wanted: TS.Symbol, isGuess: boolean) => void;

/** For each pair of types, the fewest library types in a row that have led to it. */
type Matched = Map<TS.Type, Map<TS.Type, number>>;

export const isOptional = (member: TS.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0;

export class Matcher {
	readonly #checker: TS.TypeChecker;
	readonly #name: string;
	readonly #search: TypeSearch;
	readonly #matched: Matched = new Map();
	readonly #guessed: Matched = new Map();

	constructor(program: TS.Program, name: string) {
		this.#checker = program.getTypeChecker();
		this.#name = name;
		this.#search = new TypeSearch(program, (type) => type.getProperty(name) !== undefined);
	}

	/** No other type needs matching. */
	holdsName(type: TS.Type): boolean {
		return this.#search.holds(type);
	}

	match(value: TS.Type, receiver: TS.Type, onMatch: OnMatch, before = START): void {
		const given = constraintOf(value, this.#checker);
		const wanted = constraintOf(receiver, this.#checker);
		if (given === wanted || !this.holdsName(wanted) || !this.holdsName(given)) return;
		const trail = extended(before, given, wanted, this.#search);
		if (!trail || !this.#recordIfNew(given, wanted, trail)) return;

		if (isTooLong(trail)) {
			const guess = { path: trail.path, isGuess: true };
			for (const [from, to] of this.#fittingArguments(given, wanted)) this.match(from, to, onMatch, guess);
			return;
		}
		const onMembers = (own: TS.Symbol, member: TS.Symbol) => onMatch(own, member, trail.isGuess);
		for (const [from, to] of this.#pairsIn(given, wanted, onMembers)) this.match(from, to, onMatch, trail);
	}

	/** False if an earlier match of the pair has gone at least as far as this one can. */
	#recordIfNew(given: TS.Type, wanted: TS.Type, trail: Trail): boolean {
		const inARow = libraryTypesOn(trail);
		const record = trail.isGuess ? this.#guessed : this.#matched;
		const covers = (matched: Matched) => (matched.get(given)?.get(wanted) ?? Number.POSITIVE_INFINITY) <= inARow;
		if (covers(this.#matched) || covers(record)) return false;
		record.set(given, (record.get(given) ?? new Map<TS.Type, number>()).set(wanted, inARow));
		return true;
	}

	/** The arguments of two library types between which a value could pass. A callback passes it the other way. */
	*#fittingArguments(given: TS.Type, wanted: TS.Type): Generator<[TS.Type, TS.Type]> {
		const search = this.#search;
		const innermostOf = (type: TS.Type) =>
			search.libraryArgumentsIn(type).filter((each) => !search.isWrapper(each) && this.holdsName(each));
		const wantedArguments = innermostOf(wanted);
		for (const one of innermostOf(given))
			for (const other of wantedArguments) {
				if (this.#checker.isTypeAssignableTo(one, other)) yield [one, other];
				if (this.#checker.isTypeAssignableTo(other, one)) yield [other, one];
			}
	}

	/** The parts of the two types that flow into each other. */
	*#pairsIn(
		given: TS.Type,
		wanted: TS.Type,
		onMatch: (given: TS.Symbol, wanted: TS.Symbol) => void,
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
			// A cast may narrow one that has been widened to `string`.
			const overlaps = (value: TS.Type) =>
				checker.isTypeAssignableTo(value, type) || checker.isTypeAssignableTo(type, value);
			return this.holdsName(type) || values.some(overlaps);
		};
		return choices.length === 1 ? choices : choices.filter((each) => each.getProperties().every(isMet));
	}
}
