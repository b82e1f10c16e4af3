import type TS from "typescript";
import { type Member, markAfterConstruction } from "../../../../fallback/syntax/modules/construction.ts";
import {
	commentStartOf,
	type Declared,
	distinctUses,
	lazyUse,
	type ModuleFacts,
	type NameUse,
	type Quoted,
	type Statement,
} from "../../../../fallback/syntax/modules/facts.ts";
import { ts } from "./compiler.ts";
import { accessesOf, assignedExport, importExpression, importStatement, noteSuppression, spanOf } from "./imports.ts";
import { pragmasOf, quotedBy, quotedInComments } from "./quoted.ts";
import { chainOf, type Mention, mentionsIn, namesIn } from "./scopes.ts";

/** With `variableOf`, which says what variable a name stands for, all bindings get their accesses. */
export function typescriptFacts(path: string, text: string, variableOf?: (name: string) => string): ModuleFacts {
	const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
	const file = ts.createSourceFile(path, text, options, true);
	const facts: ModuleFacts = { statements: [], imports: [], exports: [], quotedNames: [], declaratorLists: [] };
	facts.pragmas = pragmasOf(file);
	facts.quoted = quotedIn(file);
	const head = facts.pragmas.map(({ start, end }) => text.slice(start, end)).join("\n");
	const named = [...head.matchAll(/@jsx(Frag)?\s+([\w$]+)/g)];
	const factories = [
		...(named.some(([, isFragment]) => !isFragment) ? [] : ["React"]),
		...named.map(([, , name]) => name as string),
	];
	const mentions: Mention[][] = [];
	for (const node of file.statements) {
		const linking = importStatement(node);
		const comments = (ts.getLeadingCommentRanges(text, node.pos) ?? []).map(({ pos, end }) => ({ start: pos, end }));
		const commentStart = commentStartOf(text, comments, node.getStart());
		const last = comments.findLast(({ start }) => start >= commentStart);
		if (linking && last) noteSuppression(linking, last.start, text.slice(last.start, last.end));
		if (linking) (linking.module === "" ? facts.exports : facts.imports).push(linking);
		const isListed = ({ use }: Mention) =>
			linking?.bindings.some(({ imported, end }) => imported === use.name && end === use.start + use.name.length);
		const own = !linking || linking.form === "commonjs" ? mentionsIn(node).filter((mention) => !isListed(mention)) : [];
		mentions.push(own);
		const uses = own.map(({ use }) => use);
		const getters: string[] = [];
		if (!linking) collect(node, facts, uses, getters, factories);
		const about = linking ? { declares: [], uses } : statementOf(node, uses);
		facts.statements.push({
			...spanOf(node),
			commentStart,
			assignsExport: assignedExport(node)?.name,
			getters,
			...about,
		});
	}
	const isCommonJs = ({ name, path }: NameUse) =>
		name === "require" || (name === "module" ? path[0] : name) === "exports";
	const links = [...facts.imports, ...facts.exports].filter(({ form }) => form !== "dynamic");
	if (ts.isExternalModule(file)) facts.format = "esm";
	else if (links.length > 0 || facts.statements.some(({ uses }) => uses.some(isCommonJs))) facts.format = "commonjs";

	const byName = Map.groupBy(mentions.flat(), ({ use }) => variableOf?.(use.name) ?? use.name);
	const exported = facts.exports.flatMap(({ bindings }) => bindings);
	for (const binding of facts.imports.flatMap(({ form, bindings }) => (form === "export" ? [] : bindings))) {
		if ((binding.imported !== "*" && !variableOf) || binding.accesses) continue;
		const handedOn = exported
			.filter(({ imported }) => imported === binding.local)
			.map(({ start, end }) => ({ path: [], start, ends: [end] }));
		binding.accesses = [...(byName.get(binding.local) ?? []).flatMap(({ node }) => accessesOf(node)), ...handedOn];
	}
	return facts;
}

/** What may stand at any depth, and the uses that no identifier shows. */
function collect(top: TS.Node, facts: ModuleFacts, uses: NameUse[], getters: string[], jsxFactories: string[]): void {
	const pending = [top];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (ts.isToken(node)) continue;
		const found = importExpression(node);
		if (found) facts.imports.push(found);
		if (ts.isGetAccessor(node)) getters.push(node.name.getText());
		// The classic JSX transform calls this, unseen.
		if (ts.isJsxOpeningLikeElement(node) || ts.isJsxFragment(node))
			uses.push(...jsxFactories.map((name) => ({ ...lazyUse(name, top.getStart()), isImplicit: true })));
		if (ts.isMetaProperty(node))
			uses.push(lazyUse([node.getText(), chainOf(node).members[0]?.text ?? ""].join("."), node.getStart()));
		if (ts.isVariableStatement(node) && node.declarationList.declarations.length > 1)
			facts.declaratorLists?.push({ ...spanOf(node), declarators: node.declarationList.declarations.map(spanOf) });
		const children: TS.Node[] = [];
		ts.forEachChild(node, (child) => void children.push(child));
		for (const child of children.reverse()) pending.push(child);
	}
}

function quotedIn(file: TS.SourceFile): Quoted[] {
	const found = new Map<number, Quoted>();
	const add = (quoted: Quoted) => found.has(quoted.start) || found.set(quoted.start, quoted);
	const readsComments = /@import|<reference|@\w+\s*\{.*import\(/.test(file.text);
	const pending: TS.Node[] = [file];
	for (let node = pending.pop(); node; node = pending.pop()) {
		if (readsComments && !ts.isJsxText(node)) quotedInComments(file.text, node).forEach(add);
		if (ts.isToken(node)) continue;
		quotedBy(node).forEach(add);
		ts.forEachChild(node, (child) => void pending.push(child));
	}
	return [...found.values()].sort((a, b) => a.start - b.start);
}

function statementOf(node: TS.Statement, uses: NameUse[]): Omit<Statement, "start" | "end" | "commentStart"> {
	if (/\.[cm]?jsx?$/.test(node.getSourceFile().fileName)) uses.push(...documentedTypes(node));
	const construction = markAfterConstruction(membersOf(node), uses);
	const statement = {
		declares: declaredBy(node),
		uses: distinctUses(uses),
		value: heldBy(node),
		isStateless: isStateless(node),
		isAmbient: isAmbient(node),
		isClass: ts.isClassDeclaration(node),
		callees: calleesOf(node),
		construction,
	};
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
	if (assigned)
		return {
			...statement,
			augments: assigned,
			hasEffect: /^(globalThis|window|global|process|[A-Z]\w*)$/.test(assigned),
		};
	const string = expression && ts.isStringLiteral(expression) ? expression.text : undefined;
	return { ...statement, hasEffect: string === undefined, isDirective: string?.startsWith("use ") };
}

/** Undefined for a class with a decorator or a base that has no name, since that may call any of them. */
function membersOf(node: TS.Statement): Member[] | undefined {
	if (!ts.isClassDeclaration(node) || ts.getDecorators(node)?.length) return undefined;
	let base = node.heritageClauses?.find(({ token }) => token === ts.SyntaxKind.ExtendsKeyword)?.types[0]?.expression;
	while (base && ts.isPropertyAccessExpression(base)) base = base.expression;
	if (base && !ts.isIdentifier(base)) return undefined;
	return node.members.map((member) => {
		const isMethod = (ts.isMethodDeclaration(member) || ts.isAccessor(member)) && ts.isMemberName(member.name);
		const name = member.name?.getText() ?? "";
		const found: Member = { ...spanOf(member), name, constructs: !isMethod, mentions: [], handsOnReceiver: false };
		const pending: TS.Node[] = [member];
		for (let inner = pending.pop(); inner; inner = pending.pop()) {
			if (ts.isPropertyAccessExpression(inner)) found.mentions.push(inner.name.text);
			if (inner.kind === ts.SyntaxKind.ThisKeyword && !ts.isPropertyAccessExpression(inner.parent))
				found.handsOnReceiver = true;
			ts.forEachChild(inner, (child) => void pending.push(child));
		}
		return found;
	});
}

const RUNS_UNNAMED_CODE = [
	ts.isNewExpression,
	ts.isTaggedTemplateExpression,
	ts.isAwaitExpression,
	ts.isClassLike,
	ts.isAccessor,
	ts.isJsxOpeningLikeElement,
];

function calleesOf(node: TS.Statement): string[] | undefined {
	const hasCode = ts.isFunctionDeclaration(node) ? node.body : ts.isVariableStatement(node) && heldBy(node);
	if (!hasCode) return undefined;
	const callees: string[] = [];
	const pending: TS.Node[] = [node];
	for (const inner of pending) {
		if (RUNS_UNNAMED_CODE.some((is) => is(inner))) return undefined;
		if (ts.isCallExpression(inner)) {
			if (!ts.isIdentifier(inner.expression)) return undefined;
			callees.push(inner.expression.text);
		}
		if (inner === node || !ts.isFunctionLike(inner)) ts.forEachChild(inner, (child) => void pending.push(child));
	}
	return callees;
}

function heldBy(node: TS.Statement): Statement["value"] {
	const values = (ts.isVariableStatement(node) ? node.declarationList.declarations : []).flatMap(({ initializer }) => {
		let value = initializer;
		while (value && (ts.isAsExpression(value) || ts.isSatisfiesExpression(value) || ts.isAwaitExpression(value)))
			value = value.expression;
		return value ?? [];
	});
	if (values.some((value) => ts.isIdentifier(value) || ts.isPropertyAccessExpression(value))) return "alias";
	const makers = [ts.isObjectLiteralExpression, ts.isArrayLiteralExpression, ts.isCallExpression, ts.isNewExpression];
	return values.some((value) => makers.some((isMaker) => isMaker(value))) ? "state" : undefined;
}

/** A regular expression is none, as it remembers where it last matched. */
function isConstant(node: TS.Expression | undefined): boolean {
	if (!node) return false;
	if (ts.isAsExpression(node) || ts.isParenthesizedExpression(node)) return isConstant(node.expression);
	if (ts.isPrefixUnaryExpression(node)) return isConstant(node.operand);
	if (ts.isBinaryExpression(node)) return isConstant(node.left) && isConstant(node.right);
	const { TrueKeyword, FalseKeyword, NullKeyword } = ts.SyntaxKind;
	const kinds = [ts.isStringLiteralLike, ts.isNumericLiteral, ts.isBigIntLiteral, ts.isFunctionLike];
	return [TrueKeyword, FalseKeyword, NullKeyword].includes(node.kind) || kinds.some((is) => is(node));
}

function isStateless(node: TS.Statement): boolean {
	if (ts.isVariableStatement(node))
		return node.declarationList.declarations.every(({ initializer }) => isConstant(initializer));
	return ts.isFunctionDeclaration(node) || ts.isTypeAliasDeclaration(node) || ts.isInterfaceDeclaration(node);
}

/** A constant enum is written in where it is used, and the names of a module's declaration file are that module's own. */
function isAmbient(node: TS.Statement): boolean {
	const modifiers = (ts.canHaveModifiers(node) && ts.getModifiers(node)?.map(({ kind }) => kind)) || [];
	const { DeclareKeyword, ExportKeyword, ConstKeyword } = ts.SyntaxKind;
	const file = node.getSourceFile();
	const isModule = ts.isExternalModule(file);
	// A global interface may add members to one of the platform's, such as `Window`.
	if (ts.isInterfaceDeclaration(node)) return file.isDeclarationFile && !isModule;
	if (!modifiers.includes(DeclareKeyword) || modifiers.includes(ExportKeyword) || modifiers.includes(ConstKeyword))
		return false;
	if (declaredBy(node).length === 0) return true;
	// The interfaces in a global namespace, such as `NodeJS`, may add members too.
	return file.isDeclarationFile ? !isModule && !ts.isTypeAliasDeclaration(node) : !isOnlyTypes(node);
}

/** In JavaScript, the names in `@param {Name}` and the like are uses. Types are taken to begin with a capital. */
function documentedTypes(node: TS.Statement): NameUse[] {
	return [...node.getFullText().matchAll(/(?<=\*\s+@\w+\s+\{)[^\n]*(?=\})/g)].flatMap((type) =>
		[...type[0].matchAll(/(?<![\w$."'/])[A-Z][\w$]*/g)].map(({ 0: name, index }) => ({
			...lazyUse(name, node.pos + type.index + index),
			isType: true,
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
		isAnonymous: each === "default",
		isType: isOnlyTypes(node),
		isEnum: ts.isEnumDeclaration(node),
		isHoisted: ts.isFunctionDeclaration(node) || has(ts.SyntaxKind.DeclareKeyword),
		...((isDefault || has(ts.SyntaxKind.ExportKeyword)) && { exportedAs: isDefault ? "default" : each }),
	}));
}

function isOnlyTypes(node: TS.Node): boolean {
	if (ts.isModuleDeclaration(node)) return node.body === undefined || isOnlyTypes(node.body);
	if (ts.isModuleBlock(node)) return node.statements.every(isOnlyTypes);
	return ts.isInterfaceDeclaration(node) || ts.isTypeAliasDeclaration(node);
}
