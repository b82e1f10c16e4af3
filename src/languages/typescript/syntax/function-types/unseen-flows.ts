// The ways for a function to reach other code that no assignment of one type to another shows.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { nodesIn } from "../member-links/gates.ts";
import type { Flow } from "../member-links/receivers.ts";
import type { Family } from "./family.ts";
import { restOf } from "./nodes.ts";

/** The compiler takes a type guard's word for what it is given, and an overload's for what its implementation takes. */
export function* trustedFlowsAt(node: TS.Node, checker: TS.TypeChecker): Generator<Flow> {
	if (ts.isTypePredicateNode(node) && node.type && ts.isIdentifier(node.parameterName))
		yield { value: node.parameterName, receiver: checker.getTypeFromTypeNode(node.type) };
	if (!(ts.isFunctionDeclaration(node) || ts.isMethodDeclaration(node) || ts.isConstructorDeclaration(node))) return;
	if (node.body) return;
	const implementation = nodesIn(node.parent).find(
		(each): each is TS.FunctionLikeDeclaration =>
			each.parent === node.parent &&
			each.kind === node.kind &&
			(each as typeof node).name?.getText() === node.name?.getText() &&
			(each as typeof node).body !== undefined,
	);
	for (const [index, value] of node.parameters.entries()) {
		const parameter = implementation?.parameters[index] ?? (implementation && restOf(implementation));
		const receiver = parameter && checker.getTypeAtLocation(parameter);
		if (receiver) yield { value, receiver: (parameter.dotDotDotToken && receiver.getNumberIndexType()) || receiver };
	}
	if (implementation?.type && node.type)
		yield { value: implementation.type, receiver: checker.getTypeFromTypeNode(node.type) };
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
