// Looks for a member in a type and in all that the type is made of.
import type TS from "typescript";
import { ts } from "../compiler.ts";

/** A generic type can expand for ever. The compiler, too, stops where one is nested in itself a few times. */
const MOST_NESTED = 3;
const MOST_DEPTH = 100;

const isObject = (type: TS.Type): type is TS.ObjectType => (type.flags & ts.TypeFlags.Object) !== 0;
const isConditional = (type: TS.Type): type is TS.ConditionalType => (type.flags & ts.TypeFlags.Conditional) !== 0;
export const isReference = (type: TS.Type): type is TS.TypeReference =>
	isObject(type) && (type.objectFlags & ts.ObjectFlags.Reference) !== 0;

export const isNamedType = ({ symbol }: TS.Type): boolean =>
	Boolean(symbol && symbol.flags & (ts.SymbolFlags.Class | ts.SymbolFlags.Interface));

export const partsOfIntersection = (type: TS.Type): TS.Type[] => (type.isIntersection() ? type.types : [type]);

export function isTooDeep(path: readonly TS.Type[], type: TS.Type): boolean {
	if (path.length > MOST_DEPTH) return true;
	// A type that was made before the one around it is written out in the code, as in `Row[][][]`, and so is finite.
	const idOf = (each: TS.Type) => (each as TS.Type & { id: number }).id;
	const expansions = path.filter((outer) => outer.symbol && outer.symbol === type.symbol && idOf(outer) < idOf(type));
	return expansions.length >= MOST_NESTED;
}

/** Without the type of `this`, which the compiler passes as a last argument. */
export function argumentsOf(type: TS.TypeReference, checker: TS.TypeChecker): readonly TS.Type[] {
	return checker.getTypeArguments(type).slice(0, type.target.typeParameters?.length ?? 0);
}

export function constraintOf(type: TS.Type, checker: TS.TypeChecker): TS.Type {
	const isGeneric = (type.flags & ts.TypeFlags.Instantiable) !== 0;
	return (isGeneric && checker.getBaseConstraintOfType(type)) || type;
}

/** The compiler's record of the arguments that an instance has, which its declarations leave out. */
interface Mapper {
	target?: TS.Type;
	targets?: (TS.Type | (() => TS.Type))[];
	mapper1?: Mapper;
	mapper2?: Mapper;
}

function targetsOf(mapper: Mapper | undefined): TS.Type[] {
	if (!mapper) return [];
	const own = (mapper.targets ?? []).map((each) => (typeof each === "function" ? each() : each));
	return [...own.concat(mapper.target ?? []), ...targetsOf(mapper.mapper1), ...targetsOf(mapper.mapper2)];
}

/** What a type is made of that shows its members only once it has its arguments. */
function computedParts(type: TS.Type, checker: TS.TypeChecker): TS.Type[] {
	const written = (...nodes: (TS.TypeNode | undefined)[]) => [
		...(type.aliasTypeArguments ?? []),
		...nodes.flatMap((node) => (node ? checker.getTypeFromTypeNode(node) : [])),
	];
	if (type.flags & ts.TypeFlags.IndexedAccess) return [(type as TS.IndexedAccessType).objectType];
	if (isConditional(type)) {
		const { root, checkType } = type;
		const given = targetsOf((type as TS.ConditionalType & { mapper?: Mapper }).mapper);
		return [checkType, ...given, ...written(root.node.trueType, root.node.falseType)];
	}
	const declaration = type.symbol?.declarations?.[0];
	const isOpen = declaration && ts.isMappedTypeNode(declaration) && type.getProperties().length === 0;
	return isOpen ? written(declaration.type) : [];
}

export function isInLibrary(declaration: TS.Node, program: TS.Program): boolean {
	const file = declaration.getSourceFile();
	return program.isSourceFileDefaultLibrary(file) || file.fileName.includes("/node_modules/");
}

export class TypeSearch {
	readonly #program: TS.Program;
	readonly #checker: TS.TypeChecker;
	readonly #hasMember: (type: TS.Type) => boolean;
	readonly #isClosed: (member: TS.Symbol) => boolean;
	readonly #isOpaque: (type: TS.Type) => boolean;
	readonly #known = new Map<TS.Type, boolean>();

	/** The search does not go through a member of a class or an interface that `isClosed`, nor into a type that `isOpaque`. */
	constructor(
		program: TS.Program,
		hasMember: (type: TS.Type) => boolean,
		isClosed = (_member: TS.Symbol) => false,
		isOpaque = (_type: TS.Type) => false,
	) {
		this.#isOpaque = isOpaque;
		this.#isClosed = isClosed;
		this.#program = program;
		this.#checker = program.getTypeChecker();
		this.#hasMember = hasMember;
	}

	/** Whether such a member is anywhere in the type. */
	holds(type: TS.Type): boolean {
		const seen = new Set<TS.Type>();
		const search = (each: TS.Type, path: TS.Type[]): boolean => {
			const known = this.#known.get(each);
			if (known !== undefined) return known;
			if (seen.has(each) || isTooDeep(path, each)) return false;
			if (this.#isGenericLibraryFunction(each) && path.some(this.#isGenericLibraryFunction))
				return (each.aliasTypeArguments ?? []).some((argument) => search(argument, [...path, each]));
			seen.add(each);
			const inner = [...path, each];
			const holds =
				(isObject(each) && this.#hasMember(each)) || this.#partsOf(each).some((part) => search(part, inner));
			if (holds) this.#known.set(each, true);
			return holds;
		};
		if (search(type, [])) return true;
		for (const each of seen) this.#known.set(each, false);
		return false;
	}

	/**
	 * Each instance of one has type parameters of its own, so a chain such as `test.extend(a).extend(b)` leads to ever more types.
	 * Past the first in a chain, only the arguments of its alias are searched.
	 */
	readonly #isGenericLibraryFunction = (type: TS.Type): boolean =>
		Boolean(type.symbol?.declarations?.every(this.#isInLibrary)) &&
		!isNamedType(type) &&
		type.getCallSignatures().some(({ typeParameters }) => typeParameters);

	*#partsOf(type: TS.Type): Generator<TS.Type> {
		const checker = this.#checker;
		if (type.isUnionOrIntersection()) return yield* type.types;
		yield* computedParts(type, checker);
		// Its constraint is made of its branches and its arguments too, and working that out can make thousands of types.
		if (isConditional(type)) return;
		const constraint = constraintOf(type, checker);
		if (constraint !== type) return yield constraint;
		if (!isObject(type) || this.#isOpaque(type)) return;
		if (isReference(type)) yield* argumentsOf(type, checker);
		// `Box<Row>` holds what `Row` and `Box<T>` do. Its own members would lead to ever more instances of generic types.
		if (isReference(type) && type.target !== type && isNamedType(type)) return yield type.target;
		// A library's class or interface can hold the project's types only as its arguments, or in what the project adds to it.
		const declarations = (isNamedType(type) && type.symbol.declarations) || [];
		const isLibrarys = declarations.some(this.#isInLibrary);
		if (checker.isTupleType(type) || (isLibrarys && declarations.every(this.#isInLibrary))) return;
		for (const member of type.getProperties()) {
			if (isLibrarys && member.declarations?.every(this.#isInLibrary)) continue;
			if (!isNamedType(type) || !this.#isClosed(member)) yield checker.getTypeOfSymbol(member);
		}
		for (const index of checker.getIndexInfosOfType(type)) yield index.type;
		for (const signature of [...type.getCallSignatures(), ...type.getConstructSignatures()]) {
			for (const parameter of signature.parameters) yield checker.getTypeOfSymbol(parameter);
			yield signature.getReturnType();
		}
	}

	/** A union, an intersection or a library's generic type, which holds the project's types only as its parts or arguments. */
	isWrapper = (type: TS.Type): boolean => type.isUnionOrIntersection() || (isReference(type) && !this.isOwn(type));

	/** The types that it wraps, at any depth. */
	libraryArgumentsIn(type: TS.Type): TS.Type[] {
		const found = new Set<TS.Type>();
		const collect = (outer: TS.Type, path: TS.Type[]): void => {
			if (!this.isWrapper(outer) || isTooDeep(path, outer)) return;
			const parts = isReference(outer)
				? argumentsOf(outer, this.#checker)
				: (outer as TS.UnionOrIntersectionType).types;
			for (const part of parts.filter((each) => !found.has(each))) {
				found.add(part);
				collect(part, [...path, outer]);
			}
		};
		collect(type, []);
		return [...found];
	}

	/** Whether the project declares some of it. */
	isOwn = (type: TS.Type): boolean =>
		partsOfIntersection(type).some(({ symbol }) => symbol?.declarations?.every(this.#isInLibrary) === false);

	readonly #isInLibrary = (declaration: TS.Node): boolean => isInLibrary(declaration, this.#program);
}
