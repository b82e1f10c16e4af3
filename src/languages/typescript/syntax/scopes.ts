// Which names a statement takes from the module's scope, and when it needs them.
import type TS from "typescript";
import { ADDING_METHOD, type NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import { ts } from "./compiler.ts";

export interface Mention {
	node: TS.Identifier;
	use: NameUse;
}

export function namesIn(name: TS.BindingName): string[] {
	return ts.isIdentifier(name)
		? [name.text]
		: name.elements.flatMap((element) => (ts.isBindingElement(element) ? namesIn(element.name) : []));
}

const scopes = new WeakMap<TS.Node, Set<string>>();

const { SyntaxKind: Kind } = ts;
const SCOPES = new Set([
	Kind.Block,
	Kind.ModuleBlock,
	Kind.CaseBlock,
	Kind.CatchClause,
	Kind.ForStatement,
	Kind.ForInStatement,
	Kind.ForOfStatement,
	Kind.ClassExpression,
	Kind.EnumDeclaration,
	Kind.MappedType,
	Kind.ConditionalType,
]);

const opensScope = (node: TS.Node) =>
	SCOPES.has(node.kind) || ts.isFunctionLike(node) || (node as TS.ClassDeclaration).typeParameters !== undefined;

/** The names that a node declares for the code inside it. Those of types begin with a colon. */
function scopeOf(node: TS.Node): Set<string> {
	const known = scopes.get(node);
	if (known) return known;
	const names = new Set<string>();
	const addAll = (list: TS.VariableDeclarationList) => {
		for (const name of list.declarations.flatMap((declaration) => namesIn(declaration.name))) names.add(name);
	};
	const addStatement = (statement: TS.Node) => {
		if (ts.isVariableStatement(statement)) return addAll(statement.declarationList);
		const name = (statement as TS.NamedDeclaration).name;
		if (!name || !ts.isIdentifier(name)) return;
		if (!ts.isInterfaceDeclaration(statement) && !ts.isTypeAliasDeclaration(statement)) names.add(name.text);
		if (!ts.isFunctionLike(statement) && !ts.isEnumMember(statement)) names.add(`:${name.text}`);
	};
	const addHoisted = (inner: TS.Node) => {
		if (ts.isVariableDeclarationList(inner) && !(inner.flags & ts.NodeFlags.BlockScoped)) addAll(inner);
		else if (!ts.isFunctionLike(inner) && !ts.isExpression(inner)) ts.forEachChild(inner, addHoisted);
	};
	const addInferred = (inner: TS.Node) => {
		if (ts.isInferTypeNode(inner)) names.add(`:${inner.typeParameter.name.text}`);
		ts.forEachChild(inner, addInferred);
	};

	for (const { name } of (node as TS.ClassDeclaration).typeParameters ?? []) names.add(`:${name.text}`);
	if (ts.isFunctionLike(node)) {
		for (const name of node.parameters.flatMap((parameter) => namesIn(parameter.name))) names.add(name);
		const { body } = node as TS.FunctionDeclaration;
		if (body) ts.forEachChild(body, addHoisted);
	}
	if (ts.isFunctionExpression(node) || ts.isClassExpression(node)) addStatement(node);
	else if (ts.isBlock(node) || ts.isModuleBlock(node)) node.statements.forEach(addStatement);
	else if (ts.isCaseBlock(node)) node.clauses.flatMap(({ statements }) => statements).forEach(addStatement);
	else if (ts.isEnumDeclaration(node)) node.members.forEach(addStatement);
	else if (ts.isMappedTypeNode(node)) names.add(`:${node.typeParameter.name.text}`);
	else if (ts.isConditionalTypeNode(node)) addInferred(node.extendsType);
	else if (ts.isCatchClause(node) && node.variableDeclaration)
		for (const name of namesIn(node.variableDeclaration.name)) names.add(name);
	else if (ts.isIterationStatement(node, false) && "initializer" in node) {
		const initializer = node.initializer as TS.Node | undefined;
		if (initializer && ts.isVariableDeclarationList(initializer)) addAll(initializer);
	}
	scopes.set(node, names);
	return names;
}

function isReference(node: TS.Identifier): boolean {
	const parent = node.parent as TS.Node & Record<string, unknown>;
	if (ts.isShorthandPropertyAssignment(parent)) return true;
	const { name, propertyName, label, qualifier, parameterName } = parent;
	if ([name, propertyName, label, qualifier, parameterName].includes(node)) return false;
	if (ts.isQualifiedName(parent))
		return (
			parent.left === node &&
			!ts.findAncestor(
				parent,
				(each) => ts.isImportTypeNode(each.parent ?? each) && (each.parent as TS.ImportTypeNode).qualifier === each,
			)
		);
	return !(parent.tagName === node && /^[a-z]/.test(node.text)) && !ts.isJsxNamespacedName(parent);
}

/** The whole of `name.a.b` around a name, with its members. */
export function chainOf(node: TS.Node): { outer: TS.Node; members: (TS.Identifier | TS.StringLiteralLike)[] } {
	const members: (TS.Identifier | TS.StringLiteralLike)[] = [];
	let outer = node;
	for (;;) {
		const { parent } = outer;
		if (ts.isPropertyAccessExpression(parent) && parent.expression === outer)
			members.push(parent.name as TS.Identifier);
		else if (ts.isQualifiedName(parent) && parent.left === outer) members.push(parent.right);
		else if (
			ts.isElementAccessExpression(parent) &&
			parent.expression === outer &&
			ts.isStringLiteralLike(parent.argumentExpression)
		)
			members.push(parent.argumentExpression);
		else return { outer, members };
		outer = parent;
	}
}

const isCall = (node: TS.Node) =>
	ts.isCallExpression(node) || ts.isNewExpression(node) || ts.isTaggedTemplateExpression(node) || ts.isDecorator(node);
const isWrapper = (node: TS.Node) =>
	ts.isParenthesizedExpression(node) ||
	ts.isAsExpression(node) ||
	ts.isNonNullExpression(node) ||
	ts.isSatisfiesExpression(node);
const unwrapped = (node: TS.Node): TS.Node => (isWrapper(node.parent) ? unwrapped(node.parent) : node);
const isExtended = (node: TS.Node) =>
	ts.isExpressionWithTypeArguments(node) &&
	(!ts.isHeritageClause(node.parent) ||
		(node.parent.token === ts.SyntaxKind.ExtendsKeyword && ts.isClassLike(node.parent.parent)));

function isWritten(node: TS.Node): boolean {
	const { parent } = node;
	if (ts.isBinaryExpression(parent)) {
		const { kind } = parent.operatorToken;
		return parent.left === node && kind >= ts.SyntaxKind.FirstAssignment && kind <= ts.SyntaxKind.LastAssignment;
	}
	if (ts.isPrefixUnaryExpression(parent) || ts.isPostfixUnaryExpression(parent)) {
		return parent.operator === ts.SyntaxKind.PlusPlusToken || parent.operator === ts.SyntaxKind.MinusMinusToken;
	}
	if (ts.isForInStatement(parent) || ts.isForOfStatement(parent)) return parent.initializer === node;
	const isInPattern =
		ts.isArrayLiteralExpression(parent) ||
		ts.isObjectLiteralExpression(parent) ||
		ts.isObjectLiteralElement(parent) ||
		ts.isSpreadElement(parent);
	return isInPattern && isWritten(parent);
}

const isAccess = (node: TS.Node) => ts.isPropertyAccessExpression(node) || ts.isElementAccessExpression(node);

/** What is done to the result or the items of a dotted name. */
function furtherOf(name: TS.Node): Pick<NameUse, "further" | "isDiscarded"> {
	const further: string[] = [];
	let at = name;
	let isResult = false;
	for (let next = unwrapped(at).parent; isAccess(next) || isCall(next); next = unwrapped(at).parent) {
		if ((ts.isTaggedTemplateExpression(next) ? next.tag : next.expression) !== unwrapped(at)) break;
		if (isCall(next) && at !== name && isAccess(at))
			further.push(ts.isPropertyAccessExpression(at) ? at.name.text : "");
		isResult ||= isCall(next);
		at = next;
	}
	if (isResult && isWritten(at)) further.push("");
	return further.length > 0 ? { further, isDiscarded: ts.isExpressionStatement(at.parent) } : {};
}

/** An inner function that has a name, or is handed to a call, may run with the function around it. */
function takesAnotherCall(callable: TS.Node): boolean {
	if (!ts.findAncestor(callable.parent, ts.isFunctionLike)) return true;
	const holder = unwrapped(callable).parent;
	return !(ts.isFunctionDeclaration(callable) || ts.isVariableDeclaration(holder) || isCall(holder));
}

/** Undefined if a scope inside `top` declares the name. */
function useOf(node: TS.Identifier, top: TS.Node): NameUse | undefined {
	const { outer, members } = chainOf(node);
	const holder = outer.parent;
	const namesType = ts.isTypeReferenceNode(holder) || (ts.isExpressionWithTypeArguments(holder) && !isExtended(holder));
	const key = namesType ? `:${node.text}` : node.text;
	for (let at: TS.Node = node; at !== top; at = at.parent)
		if (opensScope(at.parent) && scopeOf(at.parent).has(key)) return undefined;
	const isCalled = isCall(unwrapped(outer).parent) || ts.isExpressionWithTypeArguments(holder);
	const path = members.map(({ text }) => text);
	const use: NameUse = { name: node.text, path, start: node.getStart(), isType: namesType, isEager: true, isCalled };
	Object.assign(use, furtherOf(outer));
	if ([ts.isReturnStatement, ts.isVariableDeclaration, ts.isArrowFunction].some((is) => is(unwrapped(outer).parent)))
		use.escapes = true;
	if (outer === node && isWritten(node)) use.isWrite = true;
	let whole = outer;
	while (isAccess(whole.parent) && whole.parent.expression === whole) whole = whole.parent;
	const isCallee = ts.isCallExpression(holder) && holder.expression === outer;
	if ((whole !== node && isWritten(whole)) || (isCallee && ADDING_METHOD.test(use.path.at(-1) ?? "")))
		use.isMutated = true;
	if (whole !== node && ts.isDeleteExpression(whole.parent)) use.isMutated = true;
	const callee = unwrapped(outer);
	const call = callee.parent;
	if (isCall(call) && (ts.isTaggedTemplateExpression(call) ? call.tag : call.expression) === callee) use.runs = "call";
	if (isExtended(holder) && holder.parent.parent === top) use.isBase = true;
	const decorator = isCallee ? holder.parent : holder;
	if (ts.isDecorator(decorator) && decorator.parent === top) use.isDecorator = true;
	let isAlwaysHandedOn = true;
	for (let child: TS.Node = node; child !== top; child = child.parent) {
		const { parent } = child;
		if ((ts.isTypeNode(parent) && !isExtended(parent)) || ts.isInterfaceDeclaration(parent)) use.isType = true;
		const runsWithParent =
			ts.isDecorator(child) ||
			ts.isComputedPropertyName(child) ||
			(ts.isParameter(child) && ts.findAncestor(node, ts.isDecorator));
		const isInstanceField =
			ts.isPropertyDeclaration(parent) && !(ts.getCombinedModifierFlags(parent) & ts.ModifierFlags.Static);
		if (runsWithParent || !(ts.isFunctionLike(parent) || isInstanceField)) continue;
		const user = unwrapped(parent).parent;
		if (ts.isCallExpression(user) && user.expression === unwrapped(parent)) continue;
		use.isEager = false;
		if (takesAnotherCall(parent)) use.depth = (use.depth ?? 0) + 1;
		isAlwaysHandedOn &&= isCall(user);
	}
	if (use.isType) return { ...use, isEager: false, isCalled: false };
	return !use.isEager && isAlwaysHandedOn ? { ...use, isInCallback: true } : use;
}

/** Each name in `top` that no scope inside it declares. */
export function mentionsIn(top: TS.Node): Mention[] {
	const mentions: Mention[] = [];
	const pending = [top];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (!ts.isIdentifier(node)) {
			ts.forEachChild(node, (child) => void pending.push(child));
			continue;
		}
		const use = isReference(node) && useOf(node, top);
		if (use) mentions.push({ node, use });
	}
	return mentions.reverse();
}
