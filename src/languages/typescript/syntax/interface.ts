// The interface of a TypeScript or JavaScript module, by the compiler's own parser.
import type TS from "typescript";
import {
	fingerprintOf,
	type InterfaceImport,
	type InterfacePart,
	type ModuleInterface,
	undividedInterface,
} from "../../../../fallback/syntax/modules/interface.ts";
import { ts } from "./compiler.ts";
import { namesIn } from "./scopes.ts";

const JAVASCRIPT = /\.[cm]?jsx?$/;
const ALWAYS_MODULE = /(?<!\.d)\.[cm][jt]s$/;
const COMMONJS_NAMES = ["require", "module", "exports"];

export function typescriptInterface(path: string, text: string): ModuleInterface {
	const options = { languageVersion: ts.ScriptTarget.Latest, jsDocParsingMode: ts.JSDocParsingMode.ParseNone };
	const file = ts.createSourceFile(path, text, options, true);
	const whole = scan(file, () => false);
	const isJavaScript = JAVASCRIPT.test(path);
	const isCommonJs = isJavaScript && whole.mentions.some((name) => COMMONJS_NAMES.includes(rootOf(name)));
	const isModule = ts.isExternalModule(file) || isCommonJs || ALWAYS_MODULE.test(path);
	const { parseDiagnostics } = file as TS.SourceFile & { parseDiagnostics: unknown[] };
	// In JavaScript, comments and assignments anywhere declare types.
	if (isJavaScript || parseDiagnostics.length > 0)
		return undividedInterface(text, isModule && !file.statements.some(isGlobal) ? "module" : "project");

	const variables = reassignableVariables(file);
	const isHidden = (node: TS.Node) =>
		isBehindAnnotation(node) && (variables.size === 0 || !mentionsAny(node, variables));
	const parts = file.statements.map((statement) => partOf(statement, isHidden, isModule));
	const untracked = whole.specifiers.map((specifier): InterfaceImport => ({ specifier, takes: "untracked" }));
	return {
		parts: [directivesOf(file), ...importParts(file), ...parts.flat()],
		imports: [...file.statements.flatMap(importsOf), ...untracked],
		mentions: whole.mentions,
	};
}

const rootOf = (name: string) => name.split(".", 1)[0] as string;

/** The names and the specifiers of expressions below a node, and its text, all without what is hidden. */
function scan(root: TS.Node, isHidden: (node: TS.Node) => boolean) {
	const { text } = root.getSourceFile();
	const mentions = new Set<string>();
	const specifiers: string[] = [];
	const shown: string[] = [];
	let shownFrom = root.getStart();
	const pending = [{ node: root, isInFunction: false }];
	for (let next = pending.pop(); next; next = pending.pop()) {
		const { node } = next;
		// Inside a function whose type is inferred, even an annotated closure changes how its variables narrow.
		if (!next.isInFunction && isHidden(node)) {
			shown.push(text.slice(shownFrom, node.pos));
			shownFrom = node.end;
			continue;
		}
		const name = dottedName(node);
		if (name !== undefined) {
			mentions.add(name);
			continue;
		}
		const specifier = loadedBy(node);
		if (specifier !== undefined) specifiers.push(specifier);
		if (ts.isImportDeclaration(node)) continue;
		const isInFunction = next.isInFunction || (ts.isBlock(node) && ts.isFunctionLike(node.parent));
		const children: TS.Node[] = [];
		ts.forEachChild(node, (child) => void children.push(child));
		for (const child of children.reverse()) pending.push({ node: child, isInFunction });
	}
	shown.push(text.slice(shownFrom, root.end));
	return { mentions: [...mentions], specifiers, text: shown.join("\0") };
}

/** Of an identifier, or of a chain of members that starts at one. */
function dottedName(node: TS.Node): string | undefined {
	const members: string[] = [];
	let at = node;
	while (ts.isPropertyAccessExpression(at) || ts.isQualifiedName(at)) {
		members.unshift(ts.isQualifiedName(at) ? at.right.text : at.name.text);
		at = ts.isQualifiedName(at) ? at.left : at.expression;
	}
	return ts.isIdentifier(at) ? [at.text, ...members].join(".") : undefined;
}

/** The specifier of `import("a")`, as a call or as a type, and of `import a = require("a")`. */
function loadedBy(node: TS.Node): string | undefined {
	let literal: TS.Node | undefined;
	if (ts.isExternalModuleReference(node)) literal = node.expression;
	else if (ts.isImportTypeNode(node) && ts.isLiteralTypeNode(node.argument)) literal = node.argument.literal;
	else if (ts.isCallExpression(node) && node.expression.kind === ts.SyntaxKind.ImportKeyword)
		[literal] = node.arguments;
	return literal && ts.isStringLiteralLike(literal) ? literal.text : undefined;
}

/** A body or an initial value from which the compiler infers nothing, because the type is written beside it. */
function isBehindAnnotation(node: TS.Node): boolean {
	const { parent } = node;
	if (ts.isPropertyDeclaration(parent)) return node === parent.initializer && parent.type !== undefined;
	// A variable whose type may be a union is narrowed by its initial value.
	if (ts.isVariableDeclaration(parent) && node === parent.initializer && parent.type)
		return ts.isFunctionTypeNode(parent.type) || ts.isTypeLiteralNode(parent.type);
	if (!ts.isFunctionLike(parent) || node !== (parent as TS.FunctionLikeDeclaration).body) return false;
	if (!ts.isConstructorDeclaration(parent)) return parent.type !== undefined || ts.isSetAccessor(parent);
	const isInferredHere = (member: TS.ClassElement) =>
		ts.isPropertyDeclaration(member) && !member.type && !member.initializer;
	return !parent.parent.members.some(isInferredHere);
}

/** An assignment to one of these, in whichever function, changes how it narrows in all others. */
function reassignableVariables(file: TS.SourceFile): Set<string> {
	const lists = file.statements.filter(ts.isVariableStatement).map(({ declarationList }) => declarationList);
	const reassignable = lists.filter(({ flags }) => !(flags & ts.NodeFlags.Const));
	return new Set(reassignable.flatMap(({ declarations }) => declarations.flatMap(({ name }) => namesIn(name))));
}

const mentionsAny = (node: TS.Node, names: ReadonlySet<string>) =>
	scan(node, () => false).mentions.some((name) => names.has(rootOf(name)));

/** `declare global`, `declare module "a"`, `export as namespace`, and the namespace that all JSX is checked by. */
function isGlobal(node: TS.Node): boolean {
	if (ts.isNamespaceExportDeclaration(node)) return true;
	if (!ts.isModuleDeclaration(node)) return false;
	if (ts.isStringLiteral(node.name) || ["global", "JSX"].includes(node.name.text)) return true;
	return node.body !== undefined && ts.isModuleBlock(node.body) && node.body.statements.some(isGlobal);
}

function partOf(statement: TS.Statement, isHidden: (node: TS.Node) => boolean, isModule: boolean): InterfacePart[] {
	if (importsOf(statement).length > 0) return [];
	if (ts.isExportDeclaration(statement)) return listedExports(statement);
	const { mentions, text } = scan(statement, isHidden);
	const part = { fingerprint: fingerprintOf(text), mentions, declares: [], exports: [] };
	if (!isModule || isGlobal(statement)) return [{ ...part, decidesAllOf: "project" }];
	if (ts.isExportAssignment(statement))
		return [{ ...part, exports: ["default"], decidesAllOf: statement.isExportEquals ? "module" : undefined }];
	const declares = declaredBy(statement);
	// Any other statement can assign to, narrow or add a property to what it names, and can hold a `var`.
	if (!declares) return [{ ...part, declares: [...new Set(mentions.map(rootOf))], mayEndModule: true }];
	const flags = ts.getCombinedModifierFlags(statement as TS.Node as TS.Declaration);
	const isExported = flags & ts.ModifierFlags.Export || statement.getSourceFile().isDeclarationFile;
	const exports = flags & ts.ModifierFlags.Default ? ["default"] : isExported ? declares : [];
	return [{ ...part, declares, exports }];
}

/** Undefined for a statement that is no declaration. */
function declaredBy(statement: TS.Statement): string[] | undefined {
	if (ts.isVariableStatement(statement))
		return statement.declarationList.declarations.flatMap(({ name }) => namesIn(name));
	const { name } = statement as TS.Node as TS.NamedDeclaration;
	if (name && ts.isIdentifier(name)) return [name.text];
	return ts.isFunctionDeclaration(statement) || ts.isClassDeclaration(statement) ? [] : undefined;
}

/** `export { a, b as c }`. */
function listedExports({ exportClause }: TS.ExportDeclaration): InterfacePart[] {
	const entries = exportClause && ts.isNamedExports(exportClause) ? exportClause.elements : [];
	return entries.map((entry) => ({
		fingerprint: `export ${ts.isTypeOnlyImportOrExportDeclaration(entry)} ${entry.getText()}`,
		declares: [],
		exports: [entry.name.text],
		mentions: [(entry.propertyName ?? entry.name).text],
	}));
}

type Imported = InterfaceImport & { isType?: boolean };

function importsOf(statement: TS.Statement): Imported[] {
	if (!ts.isImportDeclaration(statement) && !ts.isExportDeclaration(statement)) return [];
	if (!statement.moduleSpecifier || !ts.isStringLiteral(statement.moduleSpecifier)) return [];
	const specifier = statement.moduleSpecifier.text;
	const isExport = ts.isExportDeclaration(statement);
	const bind = (node: TS.Node, name: string, imported?: string): Imported => ({
		specifier,
		takes: imported === undefined ? "module" : "name",
		imported,
		[isExport ? "exportedAs" : "local"]: name,
		isType: ts.isTypeOnlyImportOrExportDeclaration(node),
	});
	const clause = isExport ? undefined : statement.importClause;
	const bindings = isExport ? statement.exportClause : clause?.namedBindings;
	if (isExport && !bindings) return [{ specifier, takes: "star", isType: statement.isTypeOnly }];
	const entries: Imported[] = [{ specifier, takes: "effect" }];
	if (clause?.name) entries.push(bind(clause, clause.name.text, "default"));
	if (!bindings) return entries;
	if ("name" in bindings) return [...entries, bind(bindings, bindings.name.text)];
	const named = bindings.elements.map((each) => bind(each, each.name.text, (each.propertyName ?? each.name).text));
	return [...entries, ...named];
}

/** One for each name, so that a change to a list leaves its other names alone. Their order has no bearing on types. */
function importParts(file: TS.SourceFile): InterfacePart[] {
	const parts = file.statements.flatMap((statement) => {
		const attributes = (statement as Partial<TS.ImportDeclaration>).attributes?.getText();
		return importsOf(statement).map(
			(entry): InterfacePart => ({
				fingerprint: JSON.stringify([entry, attributes]),
				declares: entry.local ? [entry.local] : [],
				exports: entry.exportedAs ? [entry.exportedAs] : [],
				mentions: [],
				decidesAllOf: entry.takes === "star" ? "module" : undefined,
			}),
		);
	});
	return parts.sort((a, b) => (a.fingerprint < b.fingerprint ? -1 : 1));
}

/** The comments at the head of the file that bring declarations into the project. */
function directivesOf(file: TS.SourceFile): InterfacePart {
	const directives = [file.referencedFiles, file.typeReferenceDirectives, file.libReferenceDirectives];
	const fingerprint = JSON.stringify(directives.map((list) => list.map(({ fileName }) => fileName)));
	const decidesAllOf = directives.flat().length > 0 ? "project" : undefined;
	return { fingerprint, declares: [], exports: [], mentions: [], decidesAllOf };
}
