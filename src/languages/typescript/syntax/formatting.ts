// Layout in JavaScript, TypeScript and JSON. The compiler reads these, as the grammar misreads some code without semicolons.
import type TS from "typescript";
import {
	type Essence,
	flatten,
	grouped,
	joinTexts,
	quoted,
	type Shape,
	type Token,
	token,
	wordsOf,
} from "../../../../fallback/formatting/essence.ts";
import { ts } from "./compiler.ts";
import { importsOf, isRequire, typesSeenByDecorators } from "./formatted-imports.ts";

const Kind = ts.SyntaxKind;
const ASSOCIATIVE = [Kind.AmpersandAmpersandToken, Kind.BarBarToken, Kind.QuestionQuestionToken];

/** The extension of `path` selects the dialect. */
export function ecmascriptEssence(path: string, text: string): Essence {
	const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
	const file = ts.createSourceFile(path.replace(/\.jsonc$/, ".json"), text, options, true);
	const seenByDecorators = typesSeenByDecorators(file);
	const imports: Token[] = [];
	const code: Shape[] = [];
	for (const statement of file.statements) {
		// Unlike an import, a `require` runs where it stands, so it may not move past other code.
		const required = isRequire(statement) && `${code.length} ${flatten(read(statement)).map((each) => each.text)}`;
		const entries = required ? [required] : importsOf(statement, seenByDecorators);
		for (const entry of entries ?? []) imports.push(tokenAt(statement, entry));
		if (!entries) code.push(...read(statement));
	}
	return { code: flatten(code), imports, words: commentWordsIn(file) };
}

const tokenAt = (node: TS.Node, text: string) => token({ start: node.getStart() }, text);

function commentWordsIn(file: TS.SourceFile): Token[] {
	const words: Token[] = [];
	const pending: TS.Node[] = [file];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (!ts.isToken(node)) for (const child of node.getChildren().toReversed()) pending.push(child);
		else if (!ts.isJsxText(node)) {
			const trivia = file.text.slice(node.pos, node.getStart());
			const start = node.pos + trivia.length - trivia.trimStart().length;
			for (const word of wordsOf(trivia)) words.push(token({ start }, word));
		}
	}
	return words;
}

function read(node: TS.Node): Shape[] {
	if (node.kind === Kind.SyntaxList) return node.getChildren().flatMap(read);
	if (isOptional(node)) return [];
	const literal = literalOf(node);
	return literal === undefined ? grouped(partsOf(node)) : [tokenAt(node, literal)];
}

function isOptional(node: TS.Node): boolean {
	const { kind, parent } = node;
	if (kind === Kind.SemicolonToken) return !ts.isForStatement(parent);
	if (kind === Kind.CommaToken) return !ts.isBinaryExpression(parent);
	if (kind === Kind.EmptyStatement) return "statements" in parent;
	// `new Cart` is `new Cart()`, and `x => x` is `(x) => x`.
	const isParenthesis = kind === Kind.OpenParenToken || kind === Kind.CloseParenToken;
	return isParenthesis && (ts.isNewExpression(parent) || ts.isArrowFunction(parent));
}

/** By its value. */
function literalOf(node: TS.Node): string | undefined {
	if (ts.isStringLiteral(node) || ts.isNumericLiteral(node)) {
		if (ts.isJsxAttribute(node.parent)) return node.text.replaceAll("&quot;", '"').replaceAll("&apos;", "'");
		const isKey =
			(node.parent as TS.NamedDeclaration).name === node || (node.parent as TS.BindingElement).propertyName === node;
		return isKey || ts.isNumericLiteral(node) ? node.text : `"${node.text}`;
	}
	if (ts.isBigIntLiteral(node)) return node.text.toLowerCase();
	if (ts.isRegularExpressionLiteral(node)) return node.text.replace(/\w*$/, (flags) => [...flags].sort().join(""));
	if (ts.isOmittedExpression(node) || ts.isEmptyStatement(node)) return "nothing here";
	// A template counts as written, since a tag can read that.
	return ts.isToken(node) ? node.getText().replaceAll("\r\n", "\n") : undefined;
}

function partsOf(node: TS.Node): Shape[] {
	if (ts.isParenthesizedTypeNode(node)) return read(node.type);
	if (ts.isParenthesizedExpression(node)) {
		// In `(a?.b).c` the parentheses end the chain.
		const endsChain = ts.isOptionalChain(node.expression) && isPlainAccessOf(node);
		return [...(endsChain ? [tokenAt(node, "(")] : []), ...read(node.expression)];
	}
	if (ts.isJsxElement(node) || ts.isJsxFragment(node)) return partsOfElement(node);
	const operator = associativeOperatorOf(node);
	if (!operator) return node.getChildren().flatMap(read);
	const operands = operandsOf(node, operator).flatMap(read);
	return operands.length > 1 ? [tokenAt(node, Kind[operator]), ...operands] : operands;
}

function isPlainAccessOf(node: TS.Node): boolean {
	const { parent } = node;
	const isAccess =
		ts.isPropertyAccessExpression(parent) || ts.isElementAccessExpression(parent) || ts.isCallExpression(parent);
	return isAccess && parent.expression === node && !parent.questionDotToken;
}

function associativeOperatorOf(node: TS.Node): TS.SyntaxKind | undefined {
	if (ts.isUnionTypeNode(node) || ts.isIntersectionTypeNode(node)) return node.kind;
	return ts.isBinaryExpression(node) ? ASSOCIATIVE.find((kind) => kind === node.operatorToken.kind) : undefined;
}

/** `a && (b && c)` is `a && b && c`. */
function operandsOf(node: TS.Node, operator: TS.SyntaxKind): TS.Node[] {
	if (ts.isParenthesizedExpression(node)) return operandsOf(node.expression, operator);
	if (ts.isParenthesizedTypeNode(node)) return operandsOf(node.type, operator);
	if (associativeOperatorOf(node) !== operator) return [node];
	const operands: readonly TS.Node[] = ts.isBinaryExpression(node)
		? [node.left, node.right]
		: (node as TS.UnionTypeNode).types;
	return operands.flatMap((operand) => operandsOf(operand, operator));
}

/** White space that holds a line break is dropped beside a tag, and is one space between words. So is `{" "}`. */
function partsOfElement(element: TS.JsxElement | TS.JsxFragment): Shape[] {
	const children = element
		.getChildren()
		.flatMap((child) => (child.kind === Kind.SyntaxList ? child.getChildren() : [child]));
	const parts = children.map((child) => {
		if (ts.isJsxText(child))
			return child.text
				.split(/[ \t]*\r?\n[ \t\r\n]*/)
				.filter(Boolean)
				.join(" ");
		const inner = ts.isJsxExpression(child) ? child.expression : undefined;
		return inner && ts.isStringLiteral(inner) && inner.text === " " ? " " : read(child);
	});
	const withSingleSpaces = joinTexts(parts).map((part) =>
		typeof part === "string" ? part.replace(/[ \t]+/g, " ") : part,
	);
	return quoted({ start: element.getStart() }, withSingleSpaces);
}
