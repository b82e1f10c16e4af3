// A language whose files are modules: how they name each other, what they export, and how an import is spelt.
import type { Import, ImportBinding, ModuleFacts } from "../../../fallback/syntax/modules/facts.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { EffectTable } from "../effects/table.ts";

export interface Module {
	source: Source;
	facts: ModuleFacts;
	/** The file that each specifier leads to, if it is one that we can find. */
	resolved: Map<string, string>;
}

export type Entry = Pick<ImportBinding, "imported" | "local" | "isType" | "isRestated">;

/** A statement to be written. */
export interface NewImport {
	form: Import["form"];
	module: string;
	entries: Entry[];
	isStar?: boolean;
	manner?: Import["manner"];
	suppression?: Import["suppression"];
	/** Other code stands on its line, so it can have no comment. */
	sharesLine?: boolean;
	/** The module is not the project's own. */
	isLibrary?: boolean;
}

/** How a module was named in an import that works, which a new import should follow. */
export interface ResolvedSpecifier {
	specifier: string;
	path: string;
}

export interface ModuleSystem {
	/** What the libraries that modules import are known to do. */
	effects: EffectTable;
	/** The statement for a body whose only import leaves. */
	emptyBody?: string;
	/** Whether the file can be imported by the language at all. */
	isModulePath(path: string): boolean;
	/** Whether an import whose names are not used still loads its module, where a compiler may drop it. */
	keepsUnusedImports?(view: View, source: Source): Promise<boolean>;
	facts(view: View, source: Source): Promise<ModuleFacts>;
	/** The specifiers that an import may name: its module, and the submodules that it may bring. */
	specifiersOf(entry: { module: string; bindings: readonly Pick<ImportBinding, "imported">[] }): string[];
	resolve(view: View, from: string, specifiers: string[]): Promise<(string | undefined)[]>;
	/** The specifier of the module that a binding, followed by these members, would be. */
	receiver(entry: Import, binding: ImportBinding, members: readonly string[]): string | undefined;
	/** An import of a module as a whole, in the manner of another, and what then stands for the module. */
	wholeImport(
		specifier: string,
		like: { entry: Import; binding: ImportBinding },
		name: string,
	): { newImport: NewImport; receiver: string };
	/** The modules that run before this one whenever it is imported, outermost first. */
	parentsOf(view: View, path: string): string[];
	/** How `from` should name `to`. Undefined if it cannot, as from another package. */
	specifierFor(view: View, from: Module, to: string, model: ResolvedSpecifier | undefined): Promise<string | undefined>;
	/** A specifier that `from` used, as a file at `to` must write it to mean the same. */
	relocated(view: View, specifier: string, from: string, to: string): string;
	/** Words of which a file that imports `path` must hold one. */
	clues(view: View, path: string): string[];
	/** False if no text around a clue names one of the files, which spares a parse. */
	mayName(view: View, source: Source, clues: readonly string[], paths: readonly string[]): Promise<boolean>;
	/** Whether code outside the workspace may import from it. */
	isEntryPoint(view: View, path: string): boolean;
	/** Whether a specifier is the name under which others install the package that holds the file. */
	isPackageOf?(view: View, specifier: string, path: string): boolean;
	/** Whether the module imports what a build makes of the file, and not the file itself. */
	importsOutputOf?(view: View, user: Module, path: string): boolean;
	/** Files that must exist for a new module to be part of its package. */
	scaffolding(view: View, path: string): string[];
	/** How a module is to import, where there are several ways. */
	importForm?(module: Module): Import["form"];
	isLibrary(module: Module, entry: Import): boolean;
	/** Whether a library comes with the language. */
	isStandard?(specifier: string): boolean;
	/** A blank line sets the imports of libraries apart from the project's own. */
	separatesLibraries?: boolean;
	/** Between imports and a function or class; 1 if not given. */
	blankLinesAboveDefinition?: number;
	/** The block that holds imports for the type checker alone, and the name that its opener needs from a module. */
	typeGuard?: { opener: string; module: string; name: string };
	/** Whether a new entry needs a statement of its own, as a whole module always does. */
	standsAlone?(entry: Entry, form: Import["form"]): boolean;
	/** What declares one more variable, or takes these keys from a value, at the end of a variable's declaration. */
	declarator?(target: string | string[], value: string): string;
	/** The whole statement, in the style of the first of `styles` that has one. Lines are joined by LF. */
	statement(newImport: NewImport, styles: readonly Module[]): string;
	/** Tells a linter that an import which its module does not use is there for other modules. */
	markPassedOn?(source: Source, binding: ImportBinding): Splice[];
	/** One entry of the list in an existing statement; undefined if it cannot stand there. */
	entry(entry: Entry, into: Import): string | undefined;
}
