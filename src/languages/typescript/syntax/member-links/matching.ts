// Lays the type of a value over the type that receives it, and finds where their members of one name meet.
import type TS from "typescript";
import { TypePairs } from "./pairs.ts";
import { extended, isTooLong, libraryTypesOn, START, type Trail } from "./trail.ts";
import { constraintOf, TypeSearch } from "./type-search.ts";

/** With `isGuess`, the two may meet inside a library's types, which were not followed that far. */
export type OnMatch = (given: TS.Symbol, wanted: TS.Symbol, isGuess: boolean) => void;

/** For each pair of types, the fewest library types in a row that have led to it. */
type Matched = Map<TS.Type, Map<TS.Type, number>>;

export class Matcher {
	readonly #checker: TS.TypeChecker;
	readonly #name: string;
	readonly #search: TypeSearch;
	readonly #pairs: TypePairs;
	readonly #matched: Matched = new Map();
	readonly #guessed: Matched = new Map();

	constructor(program: TS.Program, name: string) {
		this.#checker = program.getTypeChecker();
		this.#name = name;
		this.#search = new TypeSearch(program, (type) => type.getProperty(name) !== undefined);
		this.#pairs = new TypePairs(this.#checker, this.#search);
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
			for (const [from, to] of this.#pairs.ofArguments(given, wanted, (each) => this.holdsName(each)))
				this.match(from, to, onMatch, guess);
			return;
		}
		const onMembers = (own: TS.Symbol, member: TS.Symbol) => {
			if (member.name === this.#name) onMatch(own, member, trail.isGuess);
		};
		for (const [from, to] of this.#pairs.of(given, wanted, onMembers)) this.match(from, to, onMatch, trail);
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
}
