// What may call a function: a node that does so itself, or the receiver of a value.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import type { Family } from "./family.ts";

const INVOKERS = ["call", "apply", "bind"];

/** What the node calls, or asks for the number of its parameters. `hasArguments` if the planner can read them. */
export function useOf(node: TS.Node): { callee: TS.Node; hasArguments: boolean } | undefined {
	if (ts.isCallExpression(node)) return { callee: node.expression, hasArguments: true };
	if (ts.isPropertyAccessExpression(node) && [...INVOKERS, "length"].includes(node.name.text))
		return { callee: node.expression, hasArguments: node.name.text !== "length" };
	if (ts.isElementAccessExpression(node) || ts.isDecorator(node))
		return { callee: node.expression, hasArguments: false };
	if (ts.isTaggedTemplateExpression(node)) return { callee: node.tag, hasArguments: false };
	return ts.isJsxOpeningLikeElement(node) ? { callee: node.tagName, hasArguments: false } : undefined;
}

/** False where the receiver only takes the value apart or looks at it, whatever its type says. */
export function mayCall(value: TS.Node, receiver: TS.Type, { checker, program, mayBe, mayBeOrList }: Family): boolean {
	const { parent } = value;
	// The compiler makes up a type for a pattern, with `any` for each variable.
	if (receiver.pattern && !ts.isExpression(receiver.pattern)) return false;
	if (receiver.flags & ts.TypeFlags.Any && isTakenApart(value)) return false;
	// The callee of `call` is its `this`, and that call is rewritten.
	if (useOf(parent)?.callee === value && mayBe(checker.getTypeAtLocation(value))) return false;
	// As a type argument, `any` only says that each instance will do.
	if (value.kind === ts.SyntaxKind.AnyKeyword && !mayBeOrList(receiver)) return false;
	if (ts.isTypeReferenceNode(parent)) return !isAlias(parent.typeName, checker);
	if (!ts.isCallExpression(parent) || mayBe(checker.getTypeAtLocation(value))) return true;
	// The standard library calls no member of an object that it takes as `any`, as `JSON.stringify` and `Object.keys` do.
	const callee = checker.getResolvedSignature(parent)?.declaration;
	if (!callee || !program.isSourceFileDefaultLibrary(callee.getSourceFile())) return true;
	const result = checker.getTypeAtLocation(parent);
	const givesText =
		((checker.isArrayType(result) && result.getNumberIndexType()) || result).flags & ts.TypeFlags.String;
	return !givesText || receiver.getCallSignatures().length > 0;
}

/** Whether the value is an entry of a literal that goes straight to a pattern with no type. */
function isTakenApart({ parent }: TS.Node): boolean {
	if (ts.isVariableDeclaration(parent)) return !parent.type && !ts.isIdentifier(parent.name);
	const isLiteral =
		ts.isObjectLiteralElement(parent) || ts.isObjectLiteralExpression(parent) || ts.isArrayLiteralExpression(parent);
	return (isLiteral || ts.isNonNullExpression(parent)) && isTakenApart(parent);
}

/** An alias such as `ReturnType` computes a type, and has no code that could call its argument. */
function isAlias(name: TS.Node, checker: TS.TypeChecker): boolean {
	const symbol = checker.getSymbolAtLocation(name);
	const meant = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
	return Boolean(meant && meant.flags & ts.SymbolFlags.TypeAlias);
}
