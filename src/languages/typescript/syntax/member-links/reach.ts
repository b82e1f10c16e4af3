// Spares the checker the files in which no value can have one of the namesakes.
// Each type in a file is made of what the file declares, what it imports, and globals. So if none of those holds a namesake,
// nothing there flows to or from one.
import type TS from "typescript";
import { ts } from "../compiler.ts";
import { TypeSearch } from "./type-search.ts";

function declaresGlobals(file: TS.SourceFile): boolean {
	const isAugmentation = (node: TS.Node) =>
		ts.isModuleDeclaration(node) && (ts.isStringLiteral(node.name) || node.name.text === "global");
	return !ts.isExternalModule(file) || file.statements.some(isAugmentation);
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

/** `declaring` are the files that declare a namesake. The program's roots must include all that declare globals. */
export function reachTest(
	program: TS.Program,
	declaring: ReadonlySet<TS.SourceFile | undefined>,
	hasNamesake: (type: TS.Type) => boolean,
): (file: TS.SourceFile) => boolean {
	const checker = program.getTypeChecker();
	const search = new TypeSearch(program, hasNamesake);
	const holds = (given: TS.Symbol | undefined, seen = new Set<TS.Symbol>()): boolean => {
		const symbol = given && given.flags & ts.SymbolFlags.Alias ? checker.getAliasedSymbol(given) : given;
		if (!symbol || seen.has(symbol)) return false;
		seen.add(symbol);
		// A type that is computed from its arguments shows its members only once it has them.
		if (isComputedType(symbol)) return true;
		if (search.holds(checker.getTypeOfSymbol(symbol)) || search.holds(checker.getDeclaredTypeOfSymbol(symbol)))
			return true;
		const isModule = (symbol.flags & ts.SymbolFlags.Module) !== 0;
		return isModule && checker.getExportsOfModule(symbol).some((each) => holds(each, seen));
	};
	const isComputedType = ({ declarations = [] }: TS.Symbol) =>
		declarations.some(
			(each) => ts.isTypeAliasDeclaration(each) && each.typeParameters && declaring.has(each.getSourceFile()),
		);
	const reaches = (file: TS.SourceFile) =>
		declaring.has(file) || importedBy(file).some((node) => holds(checker.getSymbolAtLocation(node)));
	const roots = program.getRootFileNames().flatMap((path) => program.getSourceFile(path) ?? []);
	const isGlobal = [...roots, ...declaring].some((file) => file && declaresGlobals(file) && reaches(file));
	return isGlobal ? () => true : reaches;
}
