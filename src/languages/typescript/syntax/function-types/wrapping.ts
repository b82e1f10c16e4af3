// Where a function that is handed to the type can be wrapped, and whether code could notice that.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { isInLibrary } from "../member-links/type-search.ts";
import type { Family } from "./family.ts";

const EQUALITY = [
	ts.SyntaxKind.EqualsEqualsEqualsToken,
	ts.SyntaxKind.ExclamationEqualsEqualsToken,
	ts.SyntaxKind.EqualsEqualsToken,
	ts.SyntaxKind.ExclamationEqualsToken,
];
/** What in the standard library compares its first argument, or the items of that, with other values. */
const COMPARING = "Set WeakSet add delete get has set includes indexOf lastIndexOf is".split(" ");

/** A wrapper reads the name at each call, so that has to mean the same function for good. */
function isConstant(name: TS.Identifier, { checker, program }: Family): boolean {
	const symbol = checker.getShorthandAssignmentValueSymbol(name.parent) ?? checker.getSymbolAtLocation(name);
	const meant = symbol && symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
	const declaration = meant?.valueDeclaration;
	if (!declaration) return false;
	const isConst = (ts.getCombinedNodeFlags(declaration) & ts.NodeFlags.Const) !== 0;
	return isConst || ts.isFunctionDeclaration(declaration) || isInLibrary(declaration, program);
}

/** The code around a wrapper in the value's place. Undefined if none can stand there. */
export function wrappingOf(value: TS.Node, type: TS.Type, family: Family) {
	if (!ts.isIdentifier(value) || !isConstant(value, family)) return undefined;
	// A wrapper has neither the function's `this` nor types of its own.
	if (type.getCallSignatures().some(({ thisParameter }) => thisParameter)) return undefined;
	if (!family.mayBe(family.checker.getContextualType(value))) return undefined;
	const { parent } = value;
	if (ts.isShorthandPropertyAssignment(parent)) return { before: `${value.text}: `, after: "" };
	const isOperand = ts.isBinaryExpression(parent)
		? parent.operatorToken.kind !== ts.SyntaxKind.EqualsToken
		: ts.isAssertionExpression(parent) || ts.isSatisfiesExpression(parent) || ts.isNonNullExpression(parent);
	return isOperand ? { before: "(", after: ")" } : { before: "", after: "" };
}

/** Whether the node compares a value of the type with another function, as `===`, `indexOf` and a set do. */
export function comparesValues(node: TS.Node, family: Family): boolean {
	const { checker, program } = family;
	const typeOf = (value: TS.Node) => checker.getTypeAtLocation(value);
	if (ts.isBinaryExpression(node) && EQUALITY.includes(node.operatorToken.kind)) {
		const types = [node.left, node.right].map(typeOf);
		const isNothing = ({ flags }: TS.Type) => (flags & (ts.TypeFlags.Null | ts.TypeFlags.Undefined)) !== 0;
		return types.some(family.mayBe) && !types.some(isNothing);
	}
	if (ts.isSwitchStatement(node)) return family.mayBe(typeOf(node.expression));
	const first = (ts.isCallExpression(node) || ts.isNewExpression(node)) && node.arguments?.[0];
	if (!first || !family.mayBeOrList(checker.getContextualType(first) ?? typeOf(first))) return false;
	const callee = checker.getResolvedSignature(node)?.declaration;
	if (!callee || !isInLibrary(callee, program)) return false;
	const name = ts.isPropertyAccessExpression(node.expression) ? node.expression.name : node.expression;
	return !program.isSourceFileDefaultLibrary(callee.getSourceFile()) || COMPARING.includes(name.getText());
}
