// Every way that TypeScript and JavaScript name another module, or list what they export.
import type TS from "typescript";
import { isAboutNextLine } from "../../../../fallback/heuristics/directives.ts";
import type { Access, Import, ImportBinding } from "../../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../../text/lines.ts";
import { ts } from "./compiler.ts";
import { chainOf } from "./scopes.ts";

export const spanOf = (node: TS.Node): Span => ({ start: node.getStart(), end: node.end });

function named(node: TS.Node, literal: TS.Node | undefined, form: Import["form"]): Import {
	const [module, start] =
		literal && ts.isStringLiteralLike(literal) ? [literal.text, literal.getStart() + 1] : ["", node.end];
	const attributes = (node as TS.ImportDeclaration).attributes?.getText();
	const specifier = { start, end: Math.max(start, (literal?.end ?? 0) - 1) };
	return {
		...spanOf(node),
		form,
		module,
		specifier,
		level: ts.isSourceFile(node.parent) ? "top" : "nested",
		bindings: [],
		isHoisted: form === "import" || form === "export",
		isReexported: form === "export",
		...(attributes && { manner: { attributes } }),
	};
}

/** Records the comment directly above an import, if it silences a tool. */
export function noteSuppression(statement: Import, start: number, comment: string): void {
	if (!isAboutNextLine(comment)) return;
	statement.suppressionStart = start;
	// Of several bindings, the one that is copied may not have the error that is expected.
	const isExpected = comment.includes("@ts-expect-error") && statement.bindings.length === 1;
	if (isExpected || comment.includes("@ts-ignore")) statement.suppression = comment;
}

const listed = (element: TS.ImportSpecifier | TS.ExportSpecifier): ImportBinding => ({
	...spanOf(element),
	imported: (element.propertyName ?? element.name).text,
	local: element.name.text,
	isType: element.isTypeOnly,
	isListed: true,
});

const whole = (node: TS.Node, local: string): ImportBinding => ({ ...spanOf(node), imported: "*", local });

/** Of an import or export statement, or a `require` that is a statement of its own. */
export function importStatement(statement: TS.Statement): Import | undefined {
	if (ts.isImportDeclaration(statement)) {
		const result = named(statement, statement.moduleSpecifier, "import");
		const { name, namedBindings, phaseModifier } = statement.importClause ?? {};
		if (name) result.bindings.push({ ...spanOf(name), imported: "default", local: name.text });
		if (namedBindings && ts.isNamespaceImport(namedBindings))
			result.bindings.push(whole(namedBindings, namedBindings.name.text));
		else if (namedBindings)
			Object.assign(result, {
				list: spanOf(namedBindings),
				bindings: [...result.bindings, ...namedBindings.elements.map(listed)],
			});
		return { ...result, isType: phaseModifier === ts.SyntaxKind.TypeKeyword };
	}
	if (ts.isExportDeclaration(statement)) {
		const result = { ...named(statement, statement.moduleSpecifier, "export"), isType: statement.isTypeOnly };
		const clause = statement.exportClause;
		if (!clause) return { ...result, isStar: true };
		if (ts.isNamedExports(clause)) return { ...result, list: spanOf(clause), bindings: clause.elements.map(listed) };
		return {
			...result,
			bindings: [
				{ ...whole(clause, clause.name.text), accesses: [{ path: [], start: clause.getStart(), ends: [clause.end] }] },
			],
		};
	}
	if (ts.isImportEqualsDeclaration(statement) && ts.isExternalModuleReference(statement.moduleReference)) {
		return {
			...named(statement, statement.moduleReference.expression, "import"),
			bindings: [whole(statement.name, statement.name.text)],
			isType: statement.isTypeOnly,
			manner: { isAssigned: true },
		};
	}
	return requireStatement(statement) ?? exportStatement(statement);
}

const isRequire = (node: TS.Node | undefined): node is TS.CallExpression =>
	node !== undefined &&
	ts.isCallExpression(node) &&
	node.expression.getText() === "require" &&
	node.arguments.length === 1 &&
	ts.isStringLiteralLike(node.arguments[0] as TS.Node);

function requireStatement(statement: TS.Statement): Import | undefined {
	if (ts.isExpressionStatement(statement) && isRequire(statement.expression))
		return named(statement, statement.expression.arguments[0], "require");
	const [only, more] =
		ts.isVariableStatement(statement) && !statement.modifiers ? statement.declarationList.declarations : [];
	if (!only || more || !isRequire(only.initializer)) return undefined;
	const result = named(statement, only.initializer.arguments[0], "require");
	if (ts.isIdentifier(only.name)) return { ...result, bindings: [whole(only.name, only.name.text)] };
	if (
		!ts.isObjectBindingPattern(only.name) ||
		only.name.elements.some((each) => each.dotDotDotToken || each.initializer || !ts.isIdentifier(each.name))
	)
		return undefined;
	const bindings = only.name.elements.map((each) => ({
		...spanOf(each),
		imported: (each.propertyName ?? each.name).getText(),
		local: each.name.getText(),
		isListed: true,
	}));
	return { ...result, list: spanOf(only.name), bindings };
}

/** The name in `exports.name = …`, and the value. */
export function assignedExport(statement: TS.Statement): { name: string; value: TS.Expression } | undefined {
	const expression = ts.isExpressionStatement(statement) ? statement.expression : undefined;
	if (!expression || !ts.isBinaryExpression(expression) || expression.operatorToken.kind !== ts.SyntaxKind.EqualsToken)
		return undefined;
	const match = /^(?:module\.exports|(?:module\.)?exports\.([\w$]+))$/.exec(expression.left.getText());
	return match ? { name: match[1] ?? "", value: expression.right } : undefined;
}

function exportStatement(statement: TS.Statement): Import | undefined {
	const single = (form: Import["form"], value: TS.Identifier, local: string) => ({
		...named(statement, undefined, form),
		bindings: [{ ...spanOf(value), imported: value.text, local }],
	});
	if (ts.isExportAssignment(statement) && !statement.isExportEquals && ts.isIdentifier(statement.expression))
		return single("default", statement.expression, "default");
	const { name, value } = assignedExport(statement) ?? {};
	if (name && value && ts.isIdentifier(value)) return single("assignment", value, name);
	if (name !== "" || !value || !ts.isObjectLiteralExpression(value)) return undefined;
	const bindings = value.properties.map((property) => {
		const held = ts.isPropertyAssignment(property)
			? property.initializer
			: ts.isShorthandPropertyAssignment(property)
				? property.name
				: undefined;
		return {
			...spanOf(property),
			imported: held && ts.isIdentifier(held) ? held.text : "",
			local: property.name?.getText() ?? "",
			isListed: true,
		};
	});
	return { ...named(statement, undefined, "commonjs"), list: spanOf(value), bindings };
}

/** What is taken from the module that an expression stands for. */
export function accessesOf(node: TS.Node): Access[] {
	const { members } = chainOf(node);
	const { parent } = node;
	const start = node.getStart();
	const end = node.end;
	if (
		members.length === 0 &&
		ts.isVariableDeclaration(parent) &&
		parent.initializer === node &&
		ts.isObjectBindingPattern(parent.name)
	) {
		return patternAccesses(parent.name, { start, end }, parent.end);
	}
	return [{ path: members.map(({ text }) => text), start, ends: [end, ...members.map((member) => member.parent.end)] }];
}

function patternAccesses({ elements }: TS.ObjectBindingPattern, value: Span, end: number | undefined): Access[] {
	const entries = elements.map(spanOf);
	return elements.map((element) => {
		const key = element.propertyName ?? element.name;
		const path = !element.dotDotDotToken && (ts.isIdentifier(key) || ts.isStringLiteralLike(key)) ? [key.text] : [];
		return { path, start: value.start, ends: [value.end], pattern: { entry: spanOf(element), entries, end } };
	});
}

/** Of `require(…)`, `import(…)` or an import type, if the node is one. */
export function importExpression(node: TS.Node): Import | undefined {
	const taking = (result: Import, local: string, accesses: Access[]) => ({
		...result,
		level: "nested" as const,
		isExpression: true,
		bindings: [{ ...whole(node, local), accesses }],
	});
	if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) {
		const path = node.qualifier?.getText().split(".") ?? [];
		return taking({ ...named(node, node.argument.literal, "dynamic"), isType: true }, "", [
			{ path, start: node.getStart(), ends: [node.end] },
		]);
	}
	const isDynamic = ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword;
	const [literal] = isDynamic || isRequire(node) ? (node as TS.CallExpression).arguments : [];
	if (!literal || !ts.isStringLiteralLike(literal)) return undefined;
	const result = named(node, literal, isDynamic ? "dynamic" : "require");
	let value = node;
	while (
		ts.isAwaitExpression(value.parent) ||
		ts.isParenthesizedExpression(value.parent) ||
		ts.isAsExpression(value.parent)
	)
		value = value.parent;
	const { parent } = value;
	if (ts.isExpressionStatement(parent)) return taking(result, "", []);

	const callback =
		ts.isPropertyAccessExpression(parent) && parent.name.text === "then" && ts.isCallExpression(parent.parent)
			? parent.parent.arguments[0]
			: undefined;
	const parameter = callback && ts.isFunctionLike(callback) ? callback.parameters[0] : undefined;
	const variable = ts.isVariableDeclaration(parent) && parent.initializer === value ? parent : undefined;
	if (variable) result.declarator = { end: variable.end, value: spanOf(value) };
	const holder = (parameter ?? variable)?.name;
	if (parameter && holder && ts.isObjectBindingPattern(holder))
		return taking(result, "", patternAccesses(holder, spanOf(node), undefined));
	if (!holder || !ts.isIdentifier(holder)) return taking(result, "", accessesOf(value));
	const scope = ts.findAncestor(
		holder,
		(each) => ts.isBlock(each) || ts.isSourceFile(each) || ts.isFunctionLike(each),
	) as TS.Node;
	const accesses: Access[] = [];
	const visit = (inner: TS.Node) => {
		const isMember =
			ts.isPropertyAccessExpression(inner.parent ?? inner) &&
			(inner.parent as TS.PropertyAccessExpression).name === inner;
		if (ts.isIdentifier(inner) && inner.text === holder.text && inner !== holder && !isMember)
			accesses.push(...accessesOf(inner));
		ts.forEachChild(inner, visit);
	};
	visit(scope);
	return taking(result, holder.text, accesses);
}
