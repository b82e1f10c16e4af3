// The function type that a name stands for, or that a function is declared with.
import type TS from "typescript";
import type { FunctionType } from "../../../../refactor/signature/function-types/rules.ts";
import { ts } from "../compiler.ts";
import { bare } from "../keys.ts";
import { nodesIn } from "../member-links/gates.ts";
import { programOf } from "../member-links/program.ts";
import { isInLibrary } from "../member-links/type-search.ts";
import type { Overlay } from "../resolution.ts";
import { anchorExtentOf, arityOf, type Extent, isFunctionLiteral, isTypeSignature } from "./nodes.ts";

interface Candidate {
	/** It has the type. */
	typed: TS.Node;
	literal?: TS.SignatureDeclaration;
}

function candidateAt(file: TS.SourceFile, { start }: Extent): Candidate | undefined {
	const node = nodesIn(file).find((each) => (each as TS.NamedDeclaration).name?.getStart(file) === start);
	if (!node) return undefined;
	if (ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node)) return { typed: node.name };
	if (!(ts.isVariableDeclaration(node) || ts.isPropertyDeclaration(node)) || !node.initializer) return undefined;
	const { type, initializer } = node;
	const literal = bare(initializer);
	const typed =
		type ??
		(ts.isAssertionExpression(initializer) || ts.isSatisfiesExpression(initializer) ? initializer.type : undefined);
	// A member whose type is written out is changed as a method is, with its overrides.
	const isLikeMethod = ts.isPropertyDeclaration(node) && typed && ts.isFunctionTypeNode(typed);
	return typed && !isLikeMethod && isFunctionLiteral(literal) ? { typed, literal } : undefined;
}

/** Spares the checker every function that has no declared type. */
export function mayHaveFunctionType(text: string, name: Extent): boolean {
	return candidateAt(ts.createSourceFile(name.path, text, ts.ScriptTarget.Latest), name) !== undefined;
}

export function declaredFunctionType(
	name: Extent,
	globals: string[],
	overlay: Overlay,
): FunctionType<Extent> | undefined {
	const program = programOf([...new Set([name.path, ...globals])], overlay);
	const checker = program.getTypeChecker();
	const file = program.getSourceFile(name.path);
	const candidate = file && candidateAt(file, name);
	if (!candidate) return undefined;
	const { typed, literal } = candidate;
	const type = checker.getTypeAtLocation(typed).getNonNullableType();
	const [signature, ...overloads] = type.isUnion() ? [] : type.getCallSignatures();
	const declaration = signature?.declaration;
	if (!signature || !declaration || ts.isJSDocSignature(declaration)) return undefined;
	const isLibrarys = isInLibrary(declaration, program);
	if (!isLibrarys && (overloads.length > 0 || !isTypeSignature(declaration))) return undefined;
	return {
		name: checker.typeToString(type),
		declaration: isLibrarys ? undefined : anchorExtentOf(declaration),
		arity: overloads.length > 0 ? undefined : arityOf(signature),
		named: literal && anchorExtentOf(literal),
		isAnonymous: literal !== undefined && declaration === typed,
		marksUnused: Boolean(program.getCompilerOptions().noUnusedParameters),
	};
}
