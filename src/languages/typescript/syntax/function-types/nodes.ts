// What the syntax alone says of a function or a function type.
import { resolve } from "node:path";
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { nodesIn } from "../member-links/gates.ts";

export interface Extent {
	path: string;
	start: number;
	end: number;
}

export const extentOf = (node: TS.Node): Extent => ({
	path: resolve(node.getSourceFile().fileName),
	start: node.getStart(),
	end: node.end,
});

export const isFunctionLiteral = (node: TS.Node): node is TS.ArrowFunction | TS.FunctionExpression =>
	ts.isArrowFunction(node) || ts.isFunctionExpression(node);

export const isTypeSignature = (node: TS.Node): boolean =>
	ts.isFunctionTypeNode(node) || ts.isCallSignatureDeclaration(node);

/** The node at which the grammar reads a signature. The two parsers disagree on where a declaration begins. */
export const anchorOf = (node: TS.SignatureDeclaration): TS.Node =>
	isFunctionLiteral(node) || !node.name ? node : node.name;

/** The grammar does not count a call signature's semicolon, or `export default`, as part of the node. */
export function anchorExtentOf(node: TS.SignatureDeclaration): Extent {
	const anchor = anchorOf(node);
	if (anchor !== node) return extentOf(anchor);
	const end = ts.isCallSignatureDeclaration(node) ? (node.type?.end ?? node.parameters.end + 1) : node.end;
	const start = ts.isFunctionDeclaration(node) ? node.parameters.pos - 1 : node.getStart();
	return { ...extentOf(node), start, end };
}

/** The name that a function has, or that the variable has which it is the value of. */
export function nameOfFunction(node: TS.SignatureDeclaration): TS.Node | undefined {
	if (!isFunctionLiteral(node)) return node.name;
	return ts.isVariableDeclaration(node.parent) || ts.isPropertyDeclaration(node.parent) ? node.parent.name : undefined;
}

export const restOf = ({ parameters }: TS.SignatureDeclarationBase): TS.ParameterDeclaration | undefined =>
	parameters.find(({ dotDotDotToken }) => dotDotDotToken);

/** The most arguments that it looks at. Undefined if there is no most. */
export function arityOf({ declaration, parameters }: TS.Signature): number | undefined {
	if (!declaration || ts.isJSDocSignature(declaration)) return parameters.length;
	const readsArguments = nodesIn(declaration).some((node) => ts.isIdentifier(node) && node.text === "arguments");
	return restOf(declaration) || readsArguments ? undefined : parameters.length;
}

export const membersOfUnion = (type: TS.Type): TS.Type[] => (type.isUnion() ? type.types : [type]);
