import type TS from "typescript";
import { type Declared, distinctUses, type Import, type ModuleFacts, type Statement, type Use } from "../facts.ts";
import { ts } from "./compiler.ts";
import { accessesOf, assignedExport, importExpression, importStatement, spanOf } from "./imports.ts";
import { type Mention, mentionsIn, namesIn } from "./scopes.ts";

export function typescriptFacts(path: string, text: string): ModuleFacts {
	const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
	const file = ts.createSourceFile(path, text, options, true);
	const facts: ModuleFacts = { statements: [], imports: [], exports: [] };
	const mentions: Mention[][] = [];
	for (const node of file.statements) {
		const linking = importStatement(node);
		if (linking) (linking.module === "" ? facts.exports : facts.imports).push(linking);
		const isListed = ({ use }: Mention) =>
			linking?.bindings.some(({ imported, end }) => imported === use.name && end === use.start + use.name.length);
		const own = !linking || linking.form === "commonjs" ? mentionsIn(node).filter((mention) => !isListed(mention)) : [];
		mentions.push(own);
		facts.statements.push(
			linking ? { ...spanOf(node), declares: [], uses: own.map(({ use }) => use) } : statementOf(node, own),
		);
		if (!linking && /\b(import|require)\s*\(/.test(text.slice(node.pos, node.end)))
			collectExpressions(node, facts.imports);
	}

	const byName = Map.groupBy(mentions.flat(), ({ use }) => use.name);
	const exported = facts.exports.flatMap(({ bindings }) => bindings);
	for (const binding of facts.imports.flatMap(({ bindings }) => bindings)) {
		if (binding.imported !== "*" || binding.accesses) continue;
		const handedOn = exported
			.filter(({ imported }) => imported === binding.local)
			.map(({ start, end }) => ({ path: [], start, ends: [end] }));
		binding.accesses = [...(byName.get(binding.local) ?? []).flatMap(({ node }) => accessesOf(node)), ...handedOn];
	}
	return facts;
}

function collectExpressions(node: TS.Node, imports: Import[]): void {
	const found = importExpression(node);
	if (found) imports.push(found);
	ts.forEachChild(node, (child) => collectExpressions(child, imports));
}

function statementOf(node: TS.Statement, mentions: readonly Mention[]): Statement {
	const uses: Use[] = mentions.map(({ use }) => use);
	const hasJsx = (inner: TS.Node): boolean | undefined =>
		ts.isJsxOpeningLikeElement(inner) || ts.isJsxFragment(inner) || ts.forEachChild(inner, hasJsx);
	// The classic JSX transform calls this, unseen.
	if (/x$/.test(node.getSourceFile().fileName) && hasJsx(node)) {
		uses.push({
			name: "React",
			path: ["createElement"],
			start: node.getStart(),
			isType: false,
			isEager: false,
			isCalled: false,
		});
	}
	if (/\.[cm]?jsx?$/.test(node.getSourceFile().fileName)) uses.push(...documentedTypes(node));
	const statement: Statement = { ...spanOf(node), declares: declaredBy(node), uses: distinctUses(uses) };
	if (
		statement.declares.length > 0 ||
		ts.isExportAssignment(node) ||
		ts.isModuleDeclaration(node) ||
		ts.isEmptyStatement(node)
	)
		return statement;
	const expression = ts.isExpressionStatement(node) ? node.expression : undefined;
	const assigned =
		expression && ts.isBinaryExpression(expression) && /^([\w$]+)(\.[\w$]+)+$/.exec(expression.left.getText())?.[1];
	if (assigned) statement.augments = assigned;
	const isOwn = assigned
		? !/^(globalThis|window|global|process|[A-Z]\w*)$/.test(assigned)
		: expression && ts.isStringLiteral(expression);
	return isOwn ? statement : { ...statement, hasEffect: true };
}

/** In JavaScript, the names in `@param {Name}` and the like are uses. Types are taken to begin with a capital. */
function documentedTypes(node: TS.Statement): Use[] {
	return [...node.getFullText().matchAll(/(?<=\*\s+@\w+\s+\{)[^\n]*(?=\})/g)].flatMap((type) =>
		[...type[0].matchAll(/(?<![\w$."'/])[A-Z][\w$]*/g)].map(({ 0: name, index }) => ({
			name,
			path: [],
			start: node.pos + type.index + index,
			isType: true,
			isEager: false,
			isCalled: false,
		})),
	);
}

function declaredBy(node: TS.Statement): Declared[] {
	const assigned = assignedExport(node);
	if (assigned?.name) return [{ name: assigned.name, exportedAs: assigned.name }];
	const modifiers = (ts.canHaveModifiers(node) && ts.getModifiers(node)) || [];
	const has = (kind: TS.SyntaxKind) => modifiers.some((modifier) => modifier.kind === kind);
	const isDefault = has(ts.SyntaxKind.DefaultKeyword) || ts.isExportAssignment(node);
	const { name } = node as TS.Node as TS.NamedDeclaration;
	const names = ts.isVariableStatement(node)
		? node.declarationList.declarations.flatMap((declaration) => namesIn(declaration.name))
		: name && ts.isIdentifier(name) && !(node.flags & ts.NodeFlags.GlobalAugmentation)
			? [name.text]
			: isDefault
				? ["default"]
				: [];
	const decorator = ts.canHaveDecorators(node) ? ts.getDecorators(node)?.at(-1) : undefined;
	const exportAt = decorator
		? decorator.end + node.getSourceFile().text.slice(decorator.end).search(/\S/)
		: node.getStart();
	return names.map((each) => ({
		name: each,
		exportAt,
		isType: isOnlyTypes(node),
		isHoisted: ts.isFunctionDeclaration(node) || has(ts.SyntaxKind.DeclareKeyword),
		...((isDefault || has(ts.SyntaxKind.ExportKeyword)) && { exportedAs: isDefault ? "default" : each }),
	}));
}

function isOnlyTypes(node: TS.Node): boolean {
	if (ts.isModuleDeclaration(node)) return node.body === undefined || isOnlyTypes(node.body);
	if (ts.isModuleBlock(node)) return node.statements.every(isOnlyTypes);
	return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}
