// The object literals in an argument, and what a parameter asks of their keys.
import type TS from "typescript";
import type { ObjectLiteral } from "../../../../fallback/calls.ts";
import { ts } from "./compiler.ts";

function nodesIn(path: string, text: string): TS.Node[] {
	const nodes: TS.Node[] = [ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true)];
	for (const node of nodes) ts.forEachChild(node, (child) => void nodes.push(child));
	return nodes;
}

/** A reserved word is no variable, and `__proto__: a` sets the prototype where its shorthand does not. */
function hasShorthand(key: TS.PropertyName): boolean {
	if (!ts.isIdentifier(key) || key.text === "__proto__") return false;
	const kind = ts.identifierToKeywordKind(key);
	return kind === undefined || kind > ts.SyntaxKind.LastReservedWord;
}

const keyOf = (name: TS.Node | undefined) =>
	name && (ts.isIdentifier(name) || ts.isStringLiteral(name)) ? name.text : undefined;

export function objectLiterals(path: string, expression: string): ObjectLiteral[] {
	// The parenthesis keeps a brace from opening a block.
	const spanOf = (node: TS.Node) => ({ start: node.getStart() - 1, end: node.end - 1 });
	return nodesIn(path, `(${expression}\n)`)
		.filter(ts.isObjectLiteralExpression)
		.map((object) => ({
			...spanOf(object),
			entries: object.properties.map((entry) => ({
				...spanOf(entry),
				key: keyOf(entry.name),
				...(ts.isPropertyAssignment(entry) && {
					value: spanOf(entry.initializer),
					hasShorthand: hasShorthand(entry.name),
				}),
			})),
		}));
}

/** The keys that the types in some code require, the defaults that its patterns give, and the types that it names. */
export function keyDemands(path: string, code: string) {
	const nodes = nodesIn(path, code);
	const members = nodes.filter((node) => ts.isPropertySignature(node) || ts.isPropertyDeclaration(node));
	return {
		required: members.flatMap(({ name, questionToken }) => (questionToken ? [] : (keyOf(name) ?? []))),
		defaults: nodes.filter(ts.isBindingElement).flatMap(({ propertyName, name, initializer, parent }) => {
			const key = keyOf(propertyName ?? name);
			return key && initializer && ts.isParameter(parent.parent) ? { key, code: initializer.getText() } : [];
		}),
		types: nodes.flatMap((node) => {
			if (ts.isTypeReferenceNode(node)) return node.typeName.getText();
			return ts.isExpressionWithTypeArguments(node) ? node.expression.getText() : [];
		}),
	};
}
