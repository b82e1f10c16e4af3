// The types that receive the value of an expression.
import type TS from "typescript";
import { ts } from "../compiler.ts";

type Found = TS.Type | undefined;

const CHOOSING_OPERATORS = [
	ts.SyntaxKind.QuestionQuestionToken,
	ts.SyntaxKind.BarBarToken,
	ts.SyntaxKind.AmpersandAmpersandToken,
];

export interface Flow {
	/** An expression, a type argument, or a class or an interface that has a base. */
	value: TS.Node;
	receiver: TS.Type;
}

export function* flowsAt(node: TS.Node, checker: TS.TypeChecker): Generator<Flow> {
	if (ts.isVariableDeclaration(node)) yield* growingListFlows(node, checker);
	if (ts.isHeritageClause(node))
		for (const base of node.types) yield { value: node.parent, receiver: checker.getTypeAtLocation(base) };
	if (ts.isTypeReferenceNode(node) || ts.isExpressionWithTypeArguments(node)) {
		for (const [index, value] of node.typeArguments?.entries() ?? []) {
			const receiver = typeParametersOf(node, checker)[index];
			if (receiver) yield { value, receiver };
		}
	} else if (mayHoldObject(node)) for (const receiver of receiversOf(node, checker)) yield { value: node, receiver };
}

export function mayHoldObject(node: TS.Node): node is TS.Expression {
	if (!ts.isExpression(node) || ts.isLiteralExpression(node) || ts.isTemplateExpression(node)) return false;
	const isName = (node.parent as TS.NamedDeclaration).name === node && !ts.isShorthandPropertyAssignment(node.parent);
	return !isName && !ts.isPartOfTypeNode(node);
}

function typeParametersOf(node: TS.TypeReferenceNode | TS.ExpressionWithTypeArguments, checker: TS.TypeChecker) {
	const symbol = checker.getSymbolAtLocation(ts.isTypeReferenceNode(node) ? node.typeName : node.expression);
	const meant = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
	const declaration = meant?.declarations?.[0] as TS.InterfaceDeclaration | undefined;
	return (declaration?.typeParameters ?? []).map((parameter) => checker.getTypeAtLocation(parameter));
}

function receiversOf(value: TS.Expression, checker: TS.TypeChecker): TS.Type[] {
	// A later key may overwrite what a spread brings. The rest is in the type of the whole object.
	if (ts.isSpreadAssignment(value.parent)) return [];
	const types = [
		checker.getContextualType(value) ?? spreadParameter(value, checker),
		genericParameter(value, checker),
		mergedType(value, checker),
	];
	return types.filter((type) => type !== undefined);
}

/** The compiler takes a tuple that is spread into a call apart, and then has no context for the whole. */
function spreadParameter(argument: TS.Expression, checker: TS.TypeChecker): Found {
	const call = argument.parent;
	if (!ts.isSpreadElement(argument) || !ts.isCallExpression(call)) return undefined;
	const signature = checker.getResolvedSignature(call);
	const index = call.arguments.indexOf(argument);
	const isLastParameter = signature && index >= signature.parameters.length - 1;
	return isLastParameter ? signature.getTypeParameterAtPosition(index) : undefined;
}

/** In `<T extends Row>(row: T)`, a call makes `T` the argument's own type. Only the declaration shows `Row`. */
function genericParameter(argument: TS.Expression, checker: TS.TypeChecker): Found {
	const call = argument.parent;
	if (!ts.isCallExpression(call) && !ts.isNewExpression(call)) return undefined;
	const index = call.arguments?.indexOf(argument) ?? -1;
	const declaration = index >= 0 && checker.getResolvedSignature(call)?.declaration;
	if (!declaration || ts.isJSDocSignature(declaration)) return undefined;
	const signature = checker.getSignatureFromDeclaration(declaration);
	return signature?.typeParameters && signature.getTypeParameterAtPosition(index);
}

/** Where the compiler infers one type from several values, it keeps only one of those that have the same shape. */
function mergedType(value: TS.Expression, checker: TS.TypeChecker): Found {
	const { parent } = value;
	const isBranch = ts.isConditionalExpression(parent) && parent.condition !== value;
	const isChoice = ts.isBinaryExpression(parent) && CHOOSING_OPERATORS.includes(parent.operatorToken.kind);
	if (isChoice && parent.operatorToken.kind === ts.SyntaxKind.AmpersandAmpersandToken && parent.left === value) return;
	if (isBranch || isChoice) return checker.getTypeAtLocation(parent);
	if (ts.isArrayLiteralExpression(parent)) return checker.getTypeAtLocation(parent).getNumberIndexType();
	if (!ts.isReturnStatement(parent) && !ts.isYieldExpression(parent)) return undefined;
	const callable = ts.findAncestor(parent, ts.isFunctionLike);
	const result = callable && checker.getSignatureFromDeclaration(callable)?.getReturnType();
	if (!result || ts.isReturnStatement(parent)) return result && checker.getAwaitedType(result);
	return parent.asteriskToken ? result : (result as TS.TypeReference).typeArguments?.[0];
}

/** The values that are pushed onto `const rows = []`, each with the item type that the list has where it is read. */
function* growingListFlows(list: TS.VariableDeclaration, checker: TS.TypeChecker) {
	const { name, type, initializer } = list;
	const isEmptyList = initializer && ts.isArrayLiteralExpression(initializer) && initializer.elements.length === 0;
	if (type || !isEmptyList || !ts.isIdentifier(name)) return;
	const symbol = checker.getSymbolAtLocation(name);
	const uses: TS.Node[] = [];
	const collect = (node: TS.Node): void => {
		if (ts.isIdentifier(node) && node.text === name.text) uses.push(node);
		ts.forEachChild(node, collect);
	};
	collect(ts.findAncestor(list, ts.isBlock) ?? list.getSourceFile());
	const symbolOf = (use: TS.Node) =>
		checker.getShorthandAssignmentValueSymbol(use.parent) ?? checker.getSymbolAtLocation(use);
	const own = uses.filter((use) => symbolOf(use) === symbol);
	const itemTypes = new Set(own.flatMap((use) => checker.getTypeAtLocation(use).getNumberIndexType() ?? []));
	for (const value of own.flatMap(addedBy)) for (const receiver of itemTypes) yield { value, receiver };
}

function addedBy({ parent: access }: TS.Node): readonly TS.Expression[] {
	const { parent } = access;
	const isAdding = ts.isPropertyAccessExpression(access) && ["push", "unshift"].includes(access.name.text);
	if (isAdding && ts.isCallExpression(parent)) return parent.arguments;
	const isAssigned = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
	return ts.isElementAccessExpression(access) && isAssigned && parent.left === access ? [parent.right] : [];
}
