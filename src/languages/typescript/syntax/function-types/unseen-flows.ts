// The ways for a function to reach other code that no assignment of one type to another shows.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { nodesIn } from "../member-links/gates.ts";
import type { Flow } from "../member-links/receivers.ts";
import type { Family } from "./family.ts";
import { restOf } from "./nodes.ts";

export interface TypedFlow extends Flow {
	/** The type that flows, where that is not the value's own. */
	given?: TS.Type | undefined;
}

/** The flows for which the compiler gives an expression no context. */
export function* contextlessFlowsAt(node: TS.Node, checker: TS.TypeChecker): Generator<TypedFlow> {
	if (ts.isThrowStatement(node)) yield { value: node.expression, receiver: checker.getAnyType() };
	// A cast to `never` fits anywhere, as one to `any` does.
	if (ts.isAssertionExpression(node) && node.type.kind === ts.SyntaxKind.NeverKeyword) {
		const receiver = checker.getContextualType(node) ?? checker.getAnyType();
		yield { value: node.expression, receiver };
	}
	if (ts.isTypePredicateNode(node) && node.type && ts.isIdentifier(node.parameterName))
		yield { value: node.parameterName, receiver: checker.getTypeFromTypeNode(node.type) };
	if (ts.isForOfStatement(node) && ts.isExpression(node.initializer)) {
		const list = checker.getTypeAtLocation(node.expression);
		const given = list.getNumberIndexType() ?? (list as TS.TypeReference).typeArguments?.[0];
		yield { value: node.expression, given, receiver: checker.getTypeAtLocation(node.initializer) };
	}
	if (ts.isCallExpression(node) && ts.isPropertyAccessExpression(node.expression)) {
		const own = checker.getResolvedSignature(node)?.thisParameter;
		if (own) yield { value: node.expression.expression, receiver: checker.getTypeOfSymbol(own) };
	}
	if (isOverloadable(node) && !node.body) yield* overloadFlows(node, checker);
	if (isAmbientValue(node))
		yield { value: node, given: checker.getAnyType(), receiver: checker.getTypeAtLocation(node) };
}

/** Its code is elsewhere, and has no types. */
function isAmbientValue(node: TS.Node): boolean {
	if (!ts.isVariableDeclaration(node) && !ts.isFunctionDeclaration(node) && !ts.isClassElement(node)) return false;
	const isDeclared = (each: TS.Node) =>
		(ts.getCombinedModifierFlags(each as TS.Declaration) & ts.ModifierFlags.Ambient) !== 0;
	return node.getSourceFile().isDeclarationFile || ts.findAncestor(node, isDeclared) !== undefined;
}

type Overloadable = TS.FunctionDeclaration | TS.MethodDeclaration | TS.ConstructorDeclaration;

const isOverloadable = (node: TS.Node): node is Overloadable =>
	ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node);

/** Calls see only the overload, while its implementation may give the same values other types. */
function* overloadFlows(overload: Overloadable, checker: TS.TypeChecker): Generator<TypedFlow> {
	const isImplementation = (node: Overloadable) => node.body && node.name?.getText() === overload.name?.getText();
	const implementation = ts.forEachChild(overload.parent, (node) =>
		isOverloadable(node) && isImplementation(node) ? node : undefined,
	);
	if (!implementation) return;
	for (const [index, value] of overload.parameters.entries()) {
		const parameter = implementation.parameters[index] ?? restOf(implementation);
		const receiver = parameter && checker.getTypeAtLocation(parameter);
		if (receiver) yield { value, receiver: (parameter.dotDotDotToken && receiver.getNumberIndexType()) || receiver };
	}
	const given = checker.getSignatureFromDeclaration(implementation)?.getReturnType();
	if (overload.type) yield { value: overload.type, given, receiver: checker.getTypeFromTypeNode(overload.type) };
}

/** The names of the members through which code without types could get at a function of the family. */
export function leadingMemberNames(nodes: readonly TS.Node[], family: Family): Set<string> {
	const names = new Set<string>();
	for (const node of nodes) {
		const isOfClass = ts.isClassElement(node) || ts.isParameterPropertyDeclaration(node, node.parent);
		const name = (isOfClass || ts.isTypeElement(node)) && node.name;
		if (!name || !ts.isMemberName(name)) continue;
		const type = family.checker.getTypeAtLocation(name);
		if (isOfClass ? family.shallowSearch.holds(type) : family.mayBeOrList(type)) names.add(name.text);
	}
	return names;
}

/** Whether the node takes one of those members from a value that has no type. */
export function isUntypedAccess(node: TS.Node, names: ReadonlySet<string>, checker: TS.TypeChecker): boolean {
	if (!(ts.isIdentifier(node) || ts.isStringLiteralLike(node)) || !names.has(node.text)) return false;
	const { parent } = node;
	const isAccess =
		(ts.isPropertyAccessExpression(parent) && parent.name === node) || ts.isElementAccessExpression(parent);
	const owner = isAccess ? parent.expression : ts.isBindingElement(parent) ? parent.parent : undefined;
	return owner !== undefined && (checker.getTypeAtLocation(owner).flags & ts.TypeFlags.Any) !== 0;
}

/** The reads of a rest parameter that holds some of the type's arguments, other than to pass all of them on to the family. */
export function readsOfRest(declaration: TS.SignatureDeclaration, type: TS.SignatureDeclaration, family: Family) {
	const { checker } = family;
	const rest = restOf(declaration);
	if (!rest || (restOf(type) && declaration.parameters.length === type.parameters.length)) return [];
	if (!ts.isIdentifier(rest.name)) return [rest.name];
	const { text } = rest.name;
	const isPassedOn = ({ parent }: TS.Node) => {
		const call = parent.parent;
		const isSole = ts.isSpreadElement(parent) && ts.isCallExpression(call) && call.arguments.length === 1;
		return isSole && declaration.parameters.length === 1 && family.mayBe(checker.getTypeAtLocation(call.expression));
	};
	const isRead = (node: TS.Node) => node !== rest.name && ts.isIdentifier(node) && node.text === text;
	return nodesIn(declaration).filter((node) => isRead(node) && !isPassedOn(node));
}
