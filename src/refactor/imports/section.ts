// What a language tells the import editor about one scope: the imports that it has, and how to spell one more.
//
// An import names a `module` and takes `entries` from it. The entry `*` stands for the module or for all that it has:
//     import { a as b } from "m"     m, { imported: "a", local: "b" }
//     import x "m/n"                 m/n, { imported: "*", local: "x" }
//     import static m.N.a;           m.N, { imported: "a", local: "a" }, with the prefix "static "
//     pub use m::n::a;               m::n, { imported: "a", local: "a" }, with the prefix "pub "
import type { Import, ImportBinding, Statement } from "../../../fallback/syntax/modules/facts.ts";
import type { Span } from "../../../text/lines.ts";
import type { Source } from "../../code/source.ts";
import type { Entry, NewImport } from "./module-system.ts";

export interface ImportSection {
	source: Source;
	/** The import and export statements, in source order. */
	statements: readonly Import[];
	order: RunOrder | SortedOrder;
	/** Returns the whole statement, with its lines joined by LF. */
	spell(newImport: NewImport): string;
	/** Returns an entry for the list of an existing statement, if it can stand there. Without this, there are no lists. */
	spellEntry?(entry: Entry, into: Import): string | undefined;
	/** The project lists types and values in one statement. */
	mixesTypes?: boolean | undefined;
	/** Whether an entry needs a statement of its own, although the language has lists. */
	standsAlone?(entry: Entry, form: Import["form"]): boolean;
	/** Where lists nest, returns the statement as it reads with only these of its bindings. */
	spellWithOnly?(statement: Import, kept: readonly ImportBinding[]): string;
	/** Whether two specifiers that differ lead to one module. */
	isSameModule?(specifier: string, other: string): boolean;
	/** The file whose line breaks to follow if this one is empty. */
	model?: Source;
}

/** Imports run as they are met, so a new one goes below the others of its kind, and above the code that needs it. */
export interface RunOrder {
	kind: "run";
	/** The top-level statements of the file. */
	code: readonly Statement[];
	isLibrary(statement: Import): boolean;
	/** A blank line sets the imports of libraries apart from the project's own. */
	separatesLibraries?: boolean | undefined;
	/** The blank lines between imports and a function or class; 1 if not given. */
	blankLinesAboveDefinition?: number | undefined;
	/** The block that holds imports for the type checker alone, and the name that its opener needs from a module. */
	typeGuard?: { opener: string; module: string; name: string } | undefined;
	/** The statement for a body whose only import leaves. */
	emptyBody?: string | undefined;
}

/** The order of imports means nothing, and custom has them in groups that are sorted by path. */
export interface SortedOrder {
	kind: "sorted";
	/** Returns the words of the path by which an import is sorted. */
	pathOf(newImport: NewImport): string[];
	/** Groups stand in the order of these numbers. */
	groupOf(newImport: NewImport): number;
	/** Whether a blank line parts two different groups. */
	separates(group: number, other: number): boolean;
	/** A first import goes below a clause, or else above the code at an offset. */
	start: { below: Span } | { above: number };
	/** For imports that share one keyword. The `guard` of each is the whole declaration, and its `list` the brackets. */
	enclose?(lines: string): string;
}

export const isSameEntry = (a: Entry, b: Entry): boolean => a.imported === b.imported && a.local === b.local;

/** Describes an existing statement as one would ask for it. */
export const asNewImport = ({ form, module, bindings, manner }: Import): NewImport => ({
	form,
	module,
	entries: bindings,
	manner,
});

/** The facts of a statement in a language that has one form of import, and no import that runs. */
export function plainImport(span: Span, module: string, bindings: ImportBinding[], prefix = ""): Import {
	const { start, end } = span;
	return { start, end, form: "import", level: "top", module, specifier: span, bindings, manner: { prefix } };
}

export function newImportOf(module: string, imported: string, local = imported, prefix = ""): NewImport {
	return { form: "import", module, entries: [{ imported, local }], manner: { prefix } };
}
