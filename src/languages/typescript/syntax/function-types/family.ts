// The signatures that change together: the type's own, and those of the functions that are written for it or handed to it.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { argumentsOf, constraintOf, isInLibrary, isReference, TypeSearch } from "../member-links/type-search.ts";
import { isFunctionLiteral, membersOfUnion, restOf } from "./nodes.ts";

/** The compiler's declarations leave this out. */
type Checker = TS.TypeChecker & { getContextualTypeForObjectLiteralElement(node: TS.Node): TS.Type | undefined };

/** The class itself has the same symbol, and no class or reference among its flags. */
export const isInstance = (type: TS.Type): boolean =>
	Boolean(
		type.symbol?.flags & ts.SymbolFlags.Class &&
			(type as TS.ObjectType).objectFlags & (ts.ObjectFlags.Class | ts.ObjectFlags.Reference),
	);

/** A family does not grow, as its searches keep their answers. A larger one takes its place. */
export class Family {
	readonly program: TS.Program;
	readonly checker: TS.TypeChecker;
	readonly members: ReadonlySet<TS.Node>;
	/** It finds a function of the family anywhere in a type. */
	readonly search: TypeSearch;
	/** The same, but not inside the instances of classes, through which nearly every type can be reached. */
	readonly shallowSearch: TypeSearch;

	constructor(program: TS.Program, members: ReadonlySet<TS.Node>) {
		this.program = program;
		this.checker = program.getTypeChecker();
		this.members = members;
		this.search = new TypeSearch(program, this.has);
		const isBox = (type: TS.Type) =>
			isInstance(type) && isReference(type) && argumentsOf(type, this.checker).some(this.mayBeOrList);
		this.shallowSearch = new TypeSearch(program, (type) => this.has(type) || isBox(type), undefined, isInstance);
	}

	hasSignature = (signature: TS.Signature | undefined): boolean =>
		signature?.declaration !== undefined && this.members.has(signature.declaration);

	has = (type: TS.Type): boolean => !type.isUnion() && type.getCallSignatures().some(this.hasSignature);

	/** The types that a value of this one can have. */
	choicesOf(type: TS.Type | undefined): TS.Type[] {
		const choices = type ? membersOfUnion(type) : [];
		return choices.flatMap((each) => membersOfUnion(constraintOf(each, this.checker)));
	}

	mayBe = (type: TS.Type | undefined): boolean => this.choicesOf(type).some(this.has);

	/** Whether it may be a function of the family, or a list or the like of those. */
	mayBeOrList = (type: TS.Type): boolean => [type, ...this.search.libraryArgumentsIn(type)].some(this.mayBe);

	/** Whether the node is a function that gets its parameters' types from another signature of the family. */
	isContextFor(node: TS.Node): node is TS.SignatureDeclaration {
		const checker = this.checker as Checker;
		const isOther = (signature: TS.Signature) => signature.declaration !== node && this.hasSignature(signature);
		const gives = (context: TS.Type | undefined) =>
			this.choicesOf(context).some((type) => type.getCallSignatures().some(isOther));
		if (isFunctionLiteral(node)) return gives(checker.getContextualType(node));
		const isMethodOfObject = ts.isMethodDeclaration(node) && ts.isObjectLiteralExpression(node.parent);
		return isMethodOfObject && gives(checker.getContextualTypeForObjectLiteralElement(node));
	}

	/** The project's function that has the type, if its parameters can be rewritten as those of an override are. */
	candidateWith(type: TS.Type): TS.SignatureDeclaration | undefined {
		const [signature, ...overloads] = type.getCallSignatures();
		const declaration = signature?.declaration as TS.FunctionLikeDeclaration | undefined;
		if (!declaration?.body || overloads.length > 0 || restOf(declaration)) return undefined;
		return isInLibrary(declaration, this.program) ? undefined : declaration;
	}
}
