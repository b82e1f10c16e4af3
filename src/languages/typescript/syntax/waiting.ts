// Where `async`, `Promise<T>` and `await` go in a script.
import type TS from "typescript";
import { type CallHead, type FunctionHead, insertion, type WaitingFacts } from "../../../../fallback/waiting.ts";
import type { Span } from "../../../../text/lines.ts";
import type { Splice } from "../../../../text/splices.ts";
import { ts } from "./compiler.ts";

const PROMISE_METHODS = ["then", "catch", "finally"];

const spanOf = (node: TS.Node): Span => ({ start: node.getStart(), end: node.end });

export function waitingFacts(path: string, text: string): WaitingFacts {
	const facts: WaitingFacts = { functions: [], calls: [] };
	const visit = (node: TS.Node) => {
		if (ts.isFunctionLike(node)) facts.functions.push(functionHead(node));
		if (ts.isCallExpression(node) || ts.isTaggedTemplateExpression(node)) facts.calls.push(callHead(node));
		ts.forEachChild(node, visit);
	};
	visit(ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
	return facts;
}

/** With the parentheses and casts around it. */
function wrapped(node: TS.Node): TS.Node {
	const { parent } = node;
	const isWrapper =
		ts.isParenthesizedExpression(parent) ||
		ts.isParenthesizedTypeNode(parent) ||
		ts.isAssertionExpression(parent) ||
		ts.isSatisfiesExpression(parent) ||
		ts.isNonNullExpression(parent);
	return isWrapper ? wrapped(parent) : node;
}

function functionHead(node: TS.SignatureDeclaration): FunctionHead {
	const { body } = node as TS.FunctionLikeDeclaration;
	const modifiers = (ts.canHaveModifiers(node) && ts.getModifiers(node)) || [];
	const isAsync = modifiers.some(({ kind }) => kind === ts.SyntaxKind.AsyncKeyword);
	const name = nameOf(node);
	const { parent } = wrapped(node);
	const isCalled = ts.isCallExpression(parent) && parent.expression === wrapped(node);
	const keyword = body ? [insertion(keywordOffset(node), "async ")] : [];
	const object = [node.parent, parent.parent].find((each) => each && ts.isObjectLiteralExpression(each));
	return {
		...spanOf(node),
		name: name && (ts.isStringLiteral(name) ? { start: name.getStart() + 1, end: name.end - 1 } : spanOf(name)),
		body: body && spanOf(body),
		isAsync,
		splices: isAsync ? [] : [...keyword, ...promisedResult(node, Boolean(body))],
		obstacle: obstacleOf(node, name),
		object: object && (isNamed(object) ? "named" : "handed on"),
		callEnd: isCalled ? parent.end : undefined,
		parameterCount: node.parameters.length,
	};
}

function obstacleOf(node: TS.SignatureDeclaration, name: TS.Node | undefined): string | undefined {
	if (node.type && ts.isTypePredicateNode(node.type)) return "narrows a type, which an async function cannot";
	return name && ts.isComputedPropertyName(name) ? "has a computed name, so its callers cannot be found" : undefined;
}

function isNamed(object: TS.Node): boolean {
	const { parent } = wrapped(object);
	if (ts.isPropertyAssignment(parent)) return isNamed(parent.parent);
	return ts.isVariableDeclaration(parent) || ts.isBinaryExpression(parent) || ts.isPropertyDeclaration(parent);
}

function nameOf(node: TS.SignatureDeclaration): TS.Node | undefined {
	if (ts.isFunctionDeclaration(node))
		return node.name ?? node.modifiers?.find(({ kind }) => kind === ts.SyntaxKind.DefaultKeyword);
	if (!ts.isFunctionExpression(node) && !ts.isArrowFunction(node) && !ts.isFunctionTypeNode(node)) return node.name;
	const { parent } = wrapped(node);
	const isHolder =
		ts.isVariableDeclaration(parent) ||
		ts.isPropertyAssignment(parent) ||
		ts.isPropertyDeclaration(parent) ||
		ts.isPropertySignature(parent);
	if (isHolder) return parent.name;
	const isAssigned = ts.isBinaryExpression(parent) && parent.operatorToken.kind === ts.SyntaxKind.EqualsToken;
	if (!isAssigned || !ts.isPropertyAccessExpression(parent.left)) return undefined;
	// Any other member that is given a function, such as `onclick`, belongs to whoever calls it.
	const isExport = /^(module\.)?exports$|\.prototype$/.test(parent.left.expression.getText());
	return isExport ? parent.left.name : undefined;
}

/** `async` follows all other modifiers. */
function keywordOffset(node: TS.SignatureDeclaration): number {
	const modifiersEnd = (ts.canHaveModifiers(node) && node.modifiers?.end) || node.getStart();
	return (
		node
			.getChildren()
			.find((child) => child.getStart() >= modifiersEnd)
			?.getStart() ?? modifiersEnd
	);
}

function promised(type: TS.TypeNode): TS.TypeNode | undefined {
	const isPromise = ts.isTypeReferenceNode(type) && ["Promise", "PromiseLike"].includes(type.typeName.getText());
	return isPromise ? type.typeArguments?.[0] : undefined;
}

function promisedResult(node: TS.SignatureDeclaration, hasBody: boolean): Splice[] {
	const type = node.type ?? ts.getJSDocReturnType(node);
	if (!type) return [];
	const members = ts.isUnionTypeNode(type) ? [...type.types] : [type];
	if (!members.some(promised)) return [insertion(type.getStart(), "Promise<"), insertion(type.end, ">")];
	// A signature that allows a promise already fits an async function.
	if (!hasBody) return [];
	const values = new Set(members.map((member) => (promised(member) ?? member).getText()));
	return [{ ...spanOf(type), text: `Promise<${[...values].join(" | ")}>` }];
}

function callHead(node: TS.CallExpression | TS.TaggedTemplateExpression): CallHead {
	const called = ts.isCallExpression(node) ? node.expression : node.tag;
	const needsParentheses = bindsTighterThanAwait(node);
	return {
		...spanOf(node),
		fate: fateOf(node),
		before: needsParentheses ? "(await " : "await ",
		after: needsParentheses ? [insertion(node.end, ")"), ...chainRepair(node)] : [],
		needsSemicolon: needsParentheses && followsOpenStatement(node),
		obstacle: ts.isDecorator(node.parent) ? "is called in a decorator" : undefined,
		callee: namesTo(node),
		member: ts.isPropertyAccessExpression(called) ? spanOf(called.name) : undefined,
		arguments: ts.isCallExpression(node) ? node.arguments.map(spanOf) : [],
	};
}

function bindsTighterThanAwait(node: TS.Node): boolean {
	const { parent } = node;
	if (ts.isBinaryExpression(parent))
		return parent.left === node && parent.operatorToken.kind === ts.SyntaxKind.AsteriskAsteriskToken;
	const isLink =
		ts.isPropertyAccessExpression(parent) ||
		ts.isElementAccessExpression(parent) ||
		ts.isCallExpression(parent) ||
		ts.isTaggedTemplateExpression(parent) ||
		ts.isNonNullExpression(parent) ||
		ts.isExpressionWithTypeArguments(parent);
	return isLink && parent.getStart() === node.getStart();
}

/** Parentheses end an optional chain, so `a?.f().b` becomes `(await a?.f())?.b`. */
function chainRepair(node: TS.Node): Splice[] {
	const { parent } = node;
	if (!ts.isOptionalChain(node) || !ts.isOptionalChain(parent)) return [];
	if (ts.isNonNullExpression(parent)) return chainRepair(parent);
	if (parent.questionDotToken) return [];
	const next = parent.getChildAt(1).getStart();
	return [insertion(next, ts.isPropertyAccessExpression(parent) ? "?" : "?.")];
}

function followsOpenStatement(node: TS.Node): boolean {
	const statement = ts.findAncestor(node, ts.isExpressionStatement);
	if (statement?.getStart() !== node.getStart()) return false;
	const siblings: readonly TS.Node[] = (statement.parent as TS.Block).statements ?? [];
	const previous = siblings[siblings.indexOf(statement) - 1];
	const last = previous?.getLastToken();
	if (!previous || !last || last.kind === ts.SyntaxKind.SemicolonToken) return false;
	const endsInBlock = ts.isBlock(last.parent) && !ts.isExpression(last.parent.parent);
	return !endsInBlock;
}

function fateOf(call: TS.Node): CallHead["fate"] {
	const node = wrapped(call);
	const { parent } = node;
	if (ts.isAwaitExpression(parent)) return "awaited";
	if (ts.isPropertyAccessExpression(parent)) return PROMISE_METHODS.includes(parent.name.text) ? "awaited" : "used";
	if (ts.isExpressionStatement(parent) || ts.isVoidExpression(parent)) return "dropped";
	if (ts.isConditionalExpression(parent)) return parent.condition === node ? "used" : fateOf(parent);
	if (ts.isBinaryExpression(parent)) return parent.operatorToken.kind === ts.SyntaxKind.EqualsToken ? "kept" : "used";
	if (ts.isCallOrNewExpression(parent)) return parent.expression === node ? "used" : "kept";
	if (ts.isVariableDeclaration(parent)) return ts.isIdentifier(parent.name) ? "kept" : "used";
	const isKept =
		ts.isReturnStatement(parent) ||
		ts.isArrowFunction(parent) ||
		ts.isArrayLiteralExpression(parent) ||
		ts.isPropertyAssignment(parent) ||
		ts.isPropertyDeclaration(parent);
	return isKept ? "kept" : "used";
}

function namesTo(node: TS.Node): string[] {
	if (ts.isCallExpression(node)) return namesTo(node.expression);
	if (ts.isTaggedTemplateExpression(node)) return namesTo(node.tag);
	if (ts.isPropertyAccessExpression(node)) return [...namesTo(node.expression), node.name.text];
	return [ts.isIdentifier(node) ? node.text : ""];
}
