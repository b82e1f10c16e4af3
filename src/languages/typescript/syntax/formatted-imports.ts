// What a module's imports and export lists bind, whatever their order and grouping.
import type TS from "typescript";
import { ts } from "./compiler.ts";

/** Undefined for a statement that has to stay as it is, such as an import for its effect alone. */
export function importsOf(statement: TS.Statement, seenByDecorators: Set<string>): string[] | undefined {
	if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) return undefined;
	const bindings = ts.isImportDeclaration(statement) ? importedBy(statement, seenByDecorators) : exportedBy(statement);
	const module = (statement.moduleSpecifier as TS.StringLiteral | undefined)?.text;
	if (bindings.length === 0 && module !== undefined) return undefined;
	const attributes = statement.attributes?.elements.map(({ name, value }) => [
		name.text,
		(value as TS.StringLiteral).text,
	]);
	// An `export {}` says only that the file is a module, as any of these does.
	return ["a module", ...bindings.map((binding) => JSON.stringify([binding, module, attributes?.sort()]))];
}

/** `const a = require("a")`, also with a member taken, or `import a = require("a")`. */
export function isRequire(statement: TS.Statement): boolean {
	if (ts.isImportEqualsDeclaration(statement)) return ts.isExternalModuleReference(statement.moduleReference);
	const loadsModule = (value: TS.Expression | undefined): boolean => {
		if (value && ts.isPropertyAccessExpression(value)) return loadsModule(value.expression);
		return value !== undefined && ts.isCallExpression(value) && value.expression.getText() === "require";
	};
	return (
		ts.isVariableStatement(statement) &&
		statement.declarationList.declarations.every((each) => loadsModule(each.initializer))
	);
}

function importedBy({ importClause }: TS.ImportDeclaration, seenByDecorators: Set<string>): string[] {
	if (!importClause) return [];
	const { name, namedBindings, phaseModifier } = importClause;
	const entries = (imported: string, { text: local }: TS.Identifier, isMarkedType = false) => {
		const isValue = !isMarkedType && phaseModifier !== ts.SyntaxKind.TypeKeyword;
		const entry = `import ${imported} as ${local}`;
		return isValue && seenByDecorators.has(local) ? [entry, `${entry}, a value`] : [entry];
	};
	const byDefault = name ? entries("default", name) : [];
	if (!namedBindings) return byDefault;
	if (ts.isNamespaceImport(namedBindings)) return [...byDefault, ...entries("*", namedBindings.name)];
	const named = namedBindings.elements.flatMap((each) =>
		entries((each.propertyName ?? each.name).text, each.name, each.isTypeOnly),
	);
	return [...byDefault, ...named];
}

function exportedBy({ exportClause, isTypeOnly }: TS.ExportDeclaration): string[] {
	const keyword = (isMarkedType = false) => (isTypeOnly || isMarkedType ? "export type" : "export");
	if (!exportClause) return [`${keyword()} *`];
	if (ts.isNamespaceExport(exportClause)) return [`${keyword()} * as ${exportClause.name.text}`];
	return exportClause.elements.map(
		(each) => `${keyword(each.isTypeOnly)} ${(each.propertyName ?? each.name).text} as ${each.name.text}`,
	);
}

/** Injection by type reads the signature of what is decorated at run time, so those types have to be imported as values. */
export function typesSeenByDecorators(file: TS.SourceFile): Set<string> {
	const names = new Set<string>();
	const addType = (type: TS.Node): void => {
		if (ts.isTypeReferenceNode(type)) names.add(firstNameOf(type.typeName));
		else if (ts.isUnionTypeNode(type) || ts.isIntersectionTypeNode(type) || ts.isParenthesizedTypeNode(type))
			type.forEachChild(addType);
	};
	const visit = (node: TS.Node): void => {
		const signatures = ts.isDecorator(node) ? signaturesOf(node.parent) : [];
		for (const { type, parameters = [] } of signatures)
			for (const each of [type, ...parameters.map(typeOfParameter)]) if (each) addType(each);
		node.forEachChild(visit);
	};
	visit(file);
	return names;
}

const firstNameOf = (name: TS.EntityName): string => (ts.isIdentifier(name) ? name.text : firstNameOf(name.left));

const typeOfParameter = ({ type, dotDotDotToken }: TS.ParameterDeclaration) =>
	dotDotDotToken && type && ts.isArrayTypeNode(type) ? type.elementType : type;

function signaturesOf(decorated: TS.Node): Partial<Pick<TS.SignatureDeclarationBase, "type" | "parameters">>[] {
	if (ts.isClassLike(decorated)) return decorated.members.filter(ts.isConstructorDeclaration);
	if (ts.isParameter(decorated)) return [decorated.parent];
	return ts.isFunctionLike(decorated) || ts.isPropertyDeclaration(decorated) ? [decorated] : [];
}
