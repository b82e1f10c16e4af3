// Strings and comments that may mean something to a tool: a path that is handed to a call, or a pragma.
import type TS from "typescript";
import type { Quoted } from "../../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../../text/lines.ts";
import { ts } from "./compiler.ts";
import { spanOf } from "./imports.ts";
import { bare, nameOf } from "./keys.ts";

type Factory = NonNullable<Quoted["factory"]>;

const PRAGMA = /@jsx\w*\s|@ts-(no)?check\b|@flow\b|^\/[/*]\s*(eslint-disable(?!-)|biome-ignore-all\b)/;
const PATH_IN_COMMENT = /^\/\/\/\s*<reference\s+path=["']([^"'\n]+)/dg;
const MODULE_IN_COMMENT = /(?:@\w+\s*\{[^}\n]*?\bimport\(|@import\b[^"'@]*)["']([^"'\n]+)/dg;

/** The comments at the head of a file that tell a tool how to read it. */
export function pragmasOf({ text, statements }: TS.SourceFile): Span[] {
	const code = statements.find((each) => !(ts.isExpressionStatement(each) && ts.isStringLiteral(each.expression)));
	return [...new Set([0, code?.pos ?? 0])]
		.flatMap((at) => ts.getLeadingCommentRanges(text, at) ?? [])
		.map(({ pos, end }) => ({ start: pos, end }))
		.filter(({ start, end }) => PRAGMA.test(text.slice(start, end)));
}

/** In the comments before a node. */
export function quotedInComments(text: string, node: TS.Node): Quoted[] {
	const ranges = [ts.getLeadingCommentRanges, ts.getTrailingCommentRanges].flatMap((of) => of(text, node.pos) ?? []);
	return ranges.flatMap(({ pos, end }) =>
		[PATH_IN_COMMENT, MODULE_IN_COMMENT].flatMap((pattern) =>
			[...text.slice(pos, end).matchAll(pattern)].map(({ 1: name = "", indices }) => {
				const start = pos + (indices?.[1]?.[0] ?? 0);
				const taker = pattern === PATH_IN_COMMENT ? "reference" : "import type";
				return { taker, text: name, start, end: start + name.length, whole: { start: pos, end } };
			}),
		),
	);
}

export function quotedBy(node: TS.Node): Quoted[] {
	const quoted = (taker: string, string: TS.StringLiteralLike | TS.TemplateHead, more?: Partial<Quoted>): Quoted => {
		const isPrefix = ts.isTemplateHead(string);
		const span = { start: string.getStart() + 1, end: string.end - (isPrefix ? 2 : 1) };
		return { taker, text: string.text, ...span, isPrefix, whole: spanOf(node), ...more };
	};
	if (ts.isModuleDeclaration(node) && ts.isStringLiteral(node.name)) return [quoted("declare module", node.name)];
	if (!ts.isCallExpression(node) && !ts.isNewExpression(node)) return [];
	const [first, second] = node.arguments ?? [];
	const callee = calleeOf(node.expression);
	if (!first || !callee) return [];
	if (second && ts.isStringLiteralLike(second) && ts.isIdentifier(bare(first)))
		return [quoted(callee, second, { receiver: bare(first).getText() })];
	const base = second && calleeOf(second);
	const taker = ts.isNewExpression(node) ? `new ${callee}(${base})` : callee;
	const isLoading = ts.isCallExpression(first) && first.expression.kind === ts.SyntaxKind.ImportKeyword;
	const values = isLoading ? first.arguments : ts.isArrayLiteralExpression(first) ? first.elements : [first];
	return values.flatMap((value) => {
		const string = ts.isTemplateExpression(value) ? value.head : ts.isStringLiteralLike(value) && value;
		const isStatement = ts.isExpressionStatement(node.parent) && ts.isSourceFile(node.parent.parent);
		const statement = isStatement ? spanOf(node.parent) : undefined;
		return string ? quoted(taker, string, { statement, factory: second && factoryOf(second) }) : [];
	});
}

/** `a.b.c`, of an expression that is nothing more. Of a chain of calls, only the last name. */
function calleeOf(node: TS.Node): string | undefined {
	if (ts.isPropertyAccessExpression(node)) return `${calleeOf(node.expression) ?? ""}.${node.name.text}`;
	const isName = ts.isIdentifier(node) || ts.isMetaProperty(node) || node.kind === ts.SyntaxKind.ImportKeyword;
	return isName ? node.getText() : undefined;
}

function factoryOf(argument: TS.Expression): Factory {
	const value = bare(argument);
	const body = ts.isArrowFunction(value) || ts.isFunctionExpression(value) ? bare(value.body) : undefined;
	const objects = ts.isObjectLiteralExpression(value)
		? value.properties.flatMap((each) =>
				ts.isPropertyAssignment(each) ? [{ key: nameOf(each), value: each.initializer }] : [],
			)
		: (body && ts.isBlock(body) ? returnedBy(body) : [body ?? value]).map((each) => ({ key: undefined, value: each }));
	const entries = objects.flatMap(({ key: under, value: each }): Factory["entries"] => {
		const object = bare(each);
		if (!ts.isObjectLiteralExpression(object)) return [{ ...spanOf(object), under, name: undefined }];
		return object.properties.map((entry) => ({
			...spanOf(entry),
			under,
			name: nameOf(entry),
			key: entry.name && spanOf(entry.name),
		}));
	});
	return {
		entries,
		isOptions: ts.isObjectLiteralExpression(value),
		isLiteral: body && ts.isObjectLiteralExpression(body),
	};
}

/** A variable that is returned stands for its first value. */
function returnedBy({ statements }: TS.Block): TS.Node[] {
	const variables = statements.filter(ts.isVariableStatement).flatMap((each) => each.declarationList.declarations);
	return statements.filter(ts.isReturnStatement).flatMap(({ expression }) => {
		const variable = variables.find(({ name }) => name.getText() === expression?.getText());
		return variable?.initializer ?? expression ?? [];
	});
}
