// Spares the checker the files in which no value can have one of the namesakes.
// Each type in a file is made of what the file declares, what it imports, and globals. So if none of those holds a namesake,
// nothing there flows to or from one.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { Gates, mentions } from "./gates.ts";
import { TypeSearch } from "./type-search.ts";

/** What is added to a module of the project is not global: it reaches other files as that module's exports. */
function declaresGlobals(
	file: TS.SourceFile,
	checker: TS.TypeChecker,
	isOwn: (file: TS.SourceFile) => boolean,
): boolean {
	const isGlobal = (node: TS.Node) => {
		if (!ts.isModuleDeclaration(node)) return false;
		if (!ts.isStringLiteral(node.name)) return node.name.text === "global";
		return !checker.getSymbolAtLocation(node.name)?.declarations?.filter(ts.isSourceFile).some(isOwn);
	};
	return !ts.isExternalModule(file) || file.statements.some(isGlobal);
}

/** The names that an import brings. For any other mention of a module, its specifier. */
function importedBy(file: TS.SourceFile): TS.Node[] {
	const { imports } = file as TS.SourceFile & { imports: readonly TS.Node[] };
	return imports.flatMap((specifier): TS.Node[] => {
		const clause = ts.isImportDeclaration(specifier.parent) ? specifier.parent.importClause : undefined;
		const list = clause?.namedBindings;
		return list && ts.isNamedImports(list) && !clause.name ? list.elements.map(({ name }) => name) : [specifier];
	});
}

export interface Namesakes {
	name: string;
	/** The files that declare one. */
	declaring: ReadonlySet<TS.SourceFile>;
	isIn(type: TS.Type): boolean;
	/** Whether any member of that name, a namesake or not, is anywhere in the type. */
	holdsName(type: TS.Type): boolean;
}

/** What a file imports, with all that those modules export. Its own exports count, as other files may add to them. */
function importedSymbols(file: TS.SourceFile, checker: TS.TypeChecker): Set<TS.Symbol> {
	const meant = (symbol: TS.Symbol) =>
		symbol.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(symbol) : symbol;
	const symbols = new Set(
		[file, ...importedBy(file)].flatMap((node) => checker.getSymbolAtLocation(node) ?? []).map(meant),
	);
	for (const symbol of symbols) {
		if (!(symbol.flags & ts.SymbolFlags.Module)) continue;
		const assigned = symbol.exports?.get(ts.InternalSymbolName.ExportEquals) ?? [];
		for (const each of checker.getExportsOfModule(symbol).concat(assigned)) symbols.add(meant(each));
	}
	return symbols;
}

const hasKeyof = (node: TS.Node): boolean =>
	(ts.isTypeOperatorNode(node) && node.operator === ts.SyntaxKind.KeyOfKeyword) ||
	Boolean(ts.forEachChild(node, hasKeyof));

/** With `keyof`, or by `Object.values` and `Object.entries` on a copy, code gets at members that it does not name. */
function mayListMembers(file: TS.SourceFile, imported: ReadonlySet<TS.Symbol>): boolean {
	if (mentions(file, "values") || mentions(file, "entries")) return true;
	const isListing = (node: TS.Node) => !ts.isSourceFile(node) && node.getText().includes("keyof") && hasKeyof(node);
	return file.statements.some(isListing) || [...imported].some(({ declarations }) => declarations?.some(isListing));
}

/** The program's roots must include all that declare globals. */
export function reachTest(program: TS.Program, namesakes: Namesakes): (file: TS.SourceFile) => boolean {
	const { name, declaring } = namesakes;
	const checker = program.getTypeChecker();
	const roots = new Set(program.getRootFileNames().flatMap((path) => program.getSourceFile(path) ?? [])).union(
		declaring,
	);
	const isOwn = (file: TS.SourceFile) => roots.has(file) || !file.fileName.includes("/node_modules/");
	const files = program.getSourceFiles().filter(isOwn);
	const imports = new Map(files.map((file) => [file, importedSymbols(file, checker)]));
	const gates = new Gates(program, files, namesakes.holdsName);
	const reached = new Set(declaring);
	const isDeclaredIn = (some: ReadonlySet<TS.SourceFile>, node: TS.Node) => some.has(node.getSourceFile());

	const progress = () => reached.size + gates.names.size + gates.open.size;
	for (let known = 0; known < progress(); ) {
		known = progress();
		// A gate that has opened makes the last search's answers stale.
		const search = new TypeSearch(program, namesakes.isIn, gates.isClosed);
		const holds = (symbol: TS.Symbol) => {
			const { declarations = [] } = symbol;
			// To ask for a type can cost as much as to check a function. Only a file that is reached can pass a namesake on.
			if (declarations.length > 0 && !declarations.some((each) => isDeclaredIn(reached, each))) return false;
			// A type that is computed from its arguments shows its members only once it has them.
			if (
				declarations.some(
					(each) => ts.isTypeAliasDeclaration(each) && each.typeParameters && isDeclaredIn(declaring, each),
				)
			)
				return true;
			return search.holds(checker.getTypeOfSymbol(symbol)) || search.holds(checker.getDeclaredTypeOfSymbol(symbol));
		};
		for (const file of reached) gates.addFrom(file, (type) => search.holds(type));
		const closed = [...gates.names.difference(gates.open)];
		for (const [file, symbols] of imports) {
			if (reached.has(file)) continue;
			const passesGate =
				closed.length > 0 && ([name, ...closed].some((each) => mentions(file, each)) || mayListMembers(file, symbols));
			if (passesGate || [...symbols].some(holds)) reached.add(file);
		}
	}
	const spreadsGlobally = (file: TS.SourceFile) =>
		declaresGlobals(file, checker, isOwn) && (declaring.has(file) || importedBy(file).length > 0);
	const isGlobal = [...reached.intersection(roots)].some(spreadsGlobally);
	return (file) => isGlobal || reached.has(file);
}
