// Lays the type of a value over the type that receives it, and finds where their members of one name meet.
import type TS from "typescript";
import { ts } from "../compiler.ts";

/** A generic type can expand for ever. The compiler, too, stops where one is nested in itself a few times. */
const MOST_NESTED = 3;
const MOST_DEPTH = 100;

export type OnMatch = (given: TS.Symbol, wanted: TS.Symbol) => void;

const isObject = (type: TS.Type): type is TS.ObjectType => (type.flags & ts.TypeFlags.Object) !== 0;
const isReference = (type: TS.Type): type is TS.TypeReference =>
	isObject(type) && (type.objectFlags & ts.ObjectFlags.Reference) !== 0;
export const isOptional = (member: TS.Symbol): boolean => (member.flags & ts.SymbolFlags.Optional) !== 0;

function isTooDeep(path: readonly TS.Type[], type: TS.Type): boolean {
	if (path.length > MOST_DEPTH) return true;
	// A type that was made before the one around it is written out in the code, as in `Row[][][]`, and so is finite.
	const idOf = (each: TS.Type) => (each as TS.Type & { id: number }).id;
	const expansions = path.filter((outer) => outer.symbol && outer.symbol === type.symbol && idOf(outer) < idOf(type));
	return expansions.length >= MOST_NESTED;
}

export class Matcher {
	readonly #program: TS.Program;
	readonly #checker: TS.TypeChecker;
	readonly #name: string;
	readonly #holds = new Map<TS.Type, boolean>();
	readonly #matched = new Map<TS.Type, Set<TS.Type>>();

	constructor(program: TS.Program, name: string) {
		this.#program = program;
		this.#checker = program.getTypeChecker();
		this.#name = name;
	}

	/** Whether a member of that name is anywhere in the type. No other type needs matching. */
	holdsName(type: TS.Type): boolean {
		const seen = new Set<TS.Type>();
		const search = (each: TS.Type, path: TS.Type[]): boolean => {
			const known = this.#holds.get(each);
			if (known !== undefined) return known;
			if (seen.has(each) || isTooDeep(path, each)) return false;
			seen.add(each);
			const inner = [...path, each];
			const hasName = isObject(each) && this.#checker.getPropertyOfType(each, this.#name) !== undefined;
			const holds = hasName || this.#partsOf(each).some((part) => search(part, inner));
			if (holds) this.#holds.set(each, true);
			return holds;
		};
		if (search(type, [])) return true;
		for (const each of seen) this.#holds.set(each, false);
		return false;
	}

	*#partsOf(type: TS.Type): Generator<TS.Type> {
		const checker = this.#checker;
		if (type.isUnionOrIntersection()) return yield* type.types;
		const constraint = this.#constraintOf(type);
		if (constraint !== type) return yield constraint;
		if (!isObject(type)) return;
		if (isReference(type)) yield* this.#argumentsOf(type);
		// A library's class or interface can hold the project's types only as its arguments.
		if (checker.isTupleType(type) || this.#isLibraryClass(type)) return;
		for (const member of type.getProperties()) yield checker.getTypeOfSymbol(member);
		for (const index of checker.getIndexInfosOfType(type)) yield index.type;
		for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
			for (const parameter of signature.parameters) yield checker.getTypeOfSymbol(parameter);
			yield signature.getReturnType();
		}
	}

	#isLibraryClass({ symbol }: TS.Type): boolean {
		const isInLibrary = (declaration: TS.Node) => {
			const file = declaration.getSourceFile();
			return this.#program.isSourceFileDefaultLibrary(file) || file.fileName.includes("/node_modules/");
		};
		const isNamed = symbol && (symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface)) !== 0;
		return Boolean(isNamed && symbol.declarations?.every(isInLibrary));
	}

	/** Without the type of `this`, which the compiler passes as a last argument. */
	#argumentsOf(type: TS.TypeReference): readonly TS.Type[] {
		return this.#checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0);
	}

	#constraintOf(type: TS.Type): TS.Type {
		const isGeneric = (type.flags & ts.TypeFlags.Instantiable) !== 0;
		return (isGeneric && this.#checker.getBaseConstraintOfType(type)) || type;
	}

	match(value: TS.Type, receiver: TS.Type, onMatch: OnMatch, path: TS.Type[] = []): void {
		const given = this.#constraintOf(value);
		const wanted = this.#constraintOf(receiver);
		if (given === wanted || !this.holdsName(wanted) || !this.holdsName(given) || isTooDeep(path, wanted)) return;
		const matched = this.#matched.get(given) ?? new Set();
		if (matched.has(wanted)) return;
		this.#matched.set(given, matched.add(wanted));

		const inner = [...path, wanted];
		for (const [from, to] of this.#pairsIn(given, wanted, onMatch)) this.match(from, to, onMatch, inner);
	}

	/** The parts of the two types that flow into each other. */
	*#pairsIn(given: TS.Type, wanted: TS.Type, onMatch: OnMatch): Generator<[TS.Type, TS.Type]> {
		const checker = this.#checker;
		if (given.isUnion()) return yield* given.types.map((each): [TS.Type, TS.Type] => [each, wanted]);
		if (wanted.isUnion()) return yield* this.#fitting(given, wanted).map((each): [TS.Type, TS.Type] => [given, each]);
		if (isReference(given) && isReference(wanted) && given.target === wanted.target) {
			const wantedArguments = this.#argumentsOf(wanted);
			for (const [index, each] of this.#argumentsOf(given).entries()) yield [each, wantedArguments[index] ?? each];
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
		const choices = types.map((each) => this.#constraintOf(each)).filter((each) => this.holdsName(each));
		const assignable = types.filter((each) => checker.isTypeAssignableTo(given, this.#constraintOf(each)));
		if (assignable.length > 0) return assignable;
		// The compiler rejects a literal for a key too many, and a generic type until its arguments are inferred.
		const isMet = (member: TS.Symbol) => {
			const own = given.getProperties().find(({ escapedName }) => escapedName === member.escapedName);
			if (!own) return isOptional(member);
			const type = checker.getTypeOfSymbol(member);
			return this.holdsName(type) || checker.isTypeAssignableTo(checker.getTypeOfSymbol(own), type);
		};
		return choices.length === 1 ? choices : choices.filter((each) => each.getProperties().every(isMet));
	}
}
