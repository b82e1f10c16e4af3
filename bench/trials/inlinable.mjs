// The functions and constants of a TypeScript package that someone might ask to inline, at any depth.
//
// Left out, by the compiler's own binding of names, are: what has no use; a function that uses itself; what the package's
// entry point exports; and a constant that holds a new object or the result of a call, and is read more than once. A read in
// a loop or a function that the declaration is outside of counts as more than one.
import { globSync, readFileSync } from "node:fs";
import { basename, join } from "node:path";
import ts from "typescript";

export const SCRIPTS = ".{ts,tsx,mts}";
const OPTIONS = { noLib: true, types: [], module: ts.ModuleKind.Preserve };

/** Gives a function that lists them for one file, as the package is at that time. */
export function inlinableFinder(root) {
	const parsed = new Map();
	const getSourceFile = (path) => {
		const text = readFileSync(path, "utf8");
		if (parsed.get(path)?.text !== text)
			parsed.set(path, ts.createSourceFile(path, text, ts.ScriptTarget.Latest, true));
		return parsed.get(path);
	};
	const host = { ...ts.createCompilerHost(OPTIONS), getSourceFile };
	return (file) => {
		const paths = globSync(`src/**/*${SCRIPTS}`, { cwd: root }).map((path) => join(root, path));
		const program = ts.createProgram(paths, OPTIONS, host);
		const checker = program.getTypeChecker();
		const [entry] = paths.filter((path) => basename(path) === "index.ts").sort((a, b) => a.length - b.length);
		const entryModule = entry && checker.getSymbolAtLocation(program.getSourceFile(entry));
		const api = entryModule ? exportsOf(checker, entryModule) : new Set();
		const source = program.getSourceFile(join(root, file));
		const isWanted = (node) =>
			!api.has(checker.getSymbolAtLocation(node.name)) && suitsUses(node, usesOf(program, node));
		return nodesIn(source)
			.filter((node) => isCandidate(node) && isWanted(node))
			.map(({ name }) => ({ name: name.text, line: source.getLineAndCharacterOfPosition(name.getStart()).line + 1 }));
	};
}

function nodesIn(node, enters = () => true, found = []) {
	found.push(node);
	if (enters(node)) ts.forEachChild(node, (child) => void nodesIn(child, enters, found));
	return found;
}

const originOf = (checker, symbol) =>
	symbol?.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;

/** With those of the namespaces among them. */
function exportsOf(checker, module, found = new Set()) {
	for (const each of checker.getExportsOfModule(module)) {
		const symbol = originOf(checker, each);
		if (found.has(symbol)) continue;
		found.add(symbol);
		if (symbol.flags & ts.SymbolFlags.Module) exportsOf(checker, symbol, found);
	}
	return found;
}

function isCandidate(node) {
	const isConstant = ts.isVariableDeclaration(node) && node.initializer && node.parent.flags & ts.NodeFlags.Const;
	return (isConstant || (ts.isFunctionDeclaration(node) && node.body)) && node.name && ts.isIdentifier(node.name);
}

function usesOf(program, declaration) {
	const { name } = declaration;
	const checker = program.getTypeChecker();
	const symbol = checker.getSymbolAtLocation(name);
	const owner = ts.findAncestor(declaration.parent, ts.isFunctionLike);
	const scopes = owner ? [owner] : program.getSourceFiles().filter(({ text }) => text.includes(name.text));
	const symbolAt = (node) =>
		ts.isShorthandPropertyAssignment(node.parent)
			? checker.getShorthandAssignmentValueSymbol(node.parent)
			: checker.getSymbolAtLocation(node);
	const isUse = (node) =>
		ts.isIdentifier(node) &&
		node.text === name.text &&
		node.parent.symbol !== symbol &&
		!ts.isImportOrExportSpecifier(node.parent) &&
		originOf(checker, symbolAt(node)) === symbol;
	return scopes.flatMap((scope) => nodesIn(scope).filter(isUse));
}

const MAKERS = [
	ts.isCallExpression,
	ts.isNewExpression,
	ts.isAwaitExpression,
	ts.isObjectLiteralExpression,
	ts.isArrayLiteralExpression,
];

function suitsUses(declaration, uses) {
	const isInside = (node, outer) => ts.findAncestor(node, (each) => each === outer) !== undefined;
	if (uses.length === 0 || uses.some((use) => isInside(use, declaration))) return false;
	const evaluated = declaration.initializer ? nodesIn(declaration.initializer, (node) => !ts.isFunctionLike(node)) : [];
	if (!evaluated.some((node) => MAKERS.some((is) => is(node)))) return true;
	const repeats = (node) => ts.isFunctionLike(node) || (ts.isIterationStatement(node) && !isIterated(node));
	const isIterated = (loop) =>
		(ts.isForOfStatement(loop) || ts.isForInStatement(loop)) && isInside(uses[0], loop.expression);
	const repeating = ts.findAncestor(uses[0], repeats);
	return uses.length === 1 && (!repeating || isInside(declaration, repeating));
}
