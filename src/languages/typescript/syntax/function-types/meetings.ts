// Lays the type of a value over the type that receives it, and finds where a function of the family meets something else.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { TypePairs } from "../member-links/pairs.ts";
import { extended, isTooLong, START, type Trail } from "../member-links/trail.ts";
import { constraintOf } from "../member-links/type-search.ts";
import { type Family, isInstance } from "./family.ts";

export interface Meeting {
	direction: "in" | "out";
	/** Another function type, or one that says nothing of its values. */
	other: TS.Type;
}

const UNTYPED = ts.TypeFlags.Any | ts.TypeFlags.Unknown | ts.TypeFlags.NonPrimitive;
const ANY_FUNCTION = ["Function", "CallableFunction", "Object"];

const isCallable = (type: TS.Type) => !type.isUnion() && type.getCallSignatures().length > 0;
const isUntyped = (type: TS.Type) => (type.flags & UNTYPED) !== 0 || ANY_FUNCTION.includes(type.symbol?.name);

/** Whether it is `{}`, which takes any function. */
function isEmpty(type: TS.Type, checker: TS.TypeChecker): boolean {
	if (!(type.flags & ts.TypeFlags.Object)) return false;
	const parts = [type.getProperties(), type.getCallSignatures(), type.getConstructSignatures()];
	return [...parts, checker.getIndexInfosOfType(type)].every(({ length }) => length === 0);
}

class PairMap<Value> {
	readonly #values = new Map<TS.Type, Map<TS.Type, Value>>();

	get(given: TS.Type, wanted: TS.Type): Value | undefined {
		return this.#values.get(given)?.get(wanted);
	}

	set(given: TS.Type, wanted: TS.Type, value: Value): void {
		this.#values.set(given, (this.#values.get(given) ?? new Map<TS.Type, Value>()).set(wanted, value));
	}
}

export class Meetings {
	readonly #family: Family;
	readonly #pairs: TypePairs;
	readonly #known = new PairMap<Meeting[]>();

	constructor(family: Family) {
		this.#family = family;
		this.#pairs = new TypePairs(family.checker, family.search);
	}

	between(value: TS.Type, receiver: TS.Type): Meeting[] {
		const known = this.#known.get(value, receiver);
		if (known) return known;
		const meetings = [...this.#within(value, receiver, START, new PairMap())];
		this.#known.set(value, receiver, meetings);
		return meetings;
	}

	*#within(value: TS.Type, receiver: TS.Type, before: Trail, seen: PairMap<true>): Generator<Meeting> {
		const { checker, search, has } = this.#family;
		const given = constraintOf(value, checker);
		const wanted = constraintOf(receiver, checker);
		if (given === wanted || seen.get(given, wanted) || this.#known.get(given, wanted)?.length === 0) return;
		if (!search.holds(given) && !search.holds(wanted)) return;
		seen.set(given, wanted, true);

		if (isUntyped(wanted) || isEmpty(wanted, checker)) {
			if (this.#isExposed(given, before)) yield { direction: "out", other: wanted };
			return;
		}
		if (isUntyped(given)) {
			if (this.#isExposed(wanted, before)) yield { direction: "in", other: given };
			return;
		}
		if (isCallable(given) && isCallable(wanted) && has(given) !== has(wanted))
			yield has(given) ? { direction: "out", other: wanted } : { direction: "in", other: given };

		const trail = extended(before, given, wanted, search);
		if (!trail) return;
		const pairs = isTooLong(trail) ? this.#pairs.ofArguments(given, wanted) : this.#pairs.of(given, wanted);
		const next = isTooLong(trail) ? { path: trail.path, isGuess: true } : trail;
		for (const [from, to] of pairs) yield* this.#within(from, to, next, seen);
	}

	/** What lies deep in an instance of a class has to be reached through a member's name, and is caught there. */
	#isExposed(type: TS.Type, { path }: Trail): boolean {
		const family = this.#family;
		return path.some(isInstance) ? family.mayBeOrList(type) : family.shallowSearch.holds(type);
	}
}
