// What a language knows about its imports. The `imports` argument, `useInstead` and the pruning of orphans rest on this.
import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import type { Splice } from "../../../text/splices.ts";
import type { Hit } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { RedirectRules } from "../redirect/rules.ts";
import type { NewImport } from "./module-system.ts";
import type { ImportSection } from "./section.ts";

export interface ImportRules {
	/** The parts of a file that have imports of their own. In most languages that is the file alone. */
	scopesOf(view: View, source: Source): Promise<ImportScope[]>;
	/** How `useInstead` names a declaration. A language with `modules` has `redirects` in its place. */
	naming?: Naming;
	/** How a module comes to export a name. With neither this nor `naming`, `useInstead` is refused. */
	redirects?: RedirectRules | undefined;
}

/** One name that a statement imports. */
export interface Imported {
	entry: Import;
	binding: ImportBinding;
}

export interface ImportScope {
	/** Tells the scopes of a file apart, and stays the same when the file is edited. */
	id: string;
	section: ImportSection;
	/** Whether any code needs the import, or may. */
	isUsed(imported: Imported): boolean | Promise<boolean>;
	/** Whether an import that has lost its last use here has to stay all the same, as for the sake of other files. */
	mustStay?(imported: Imported): Promise<boolean>;
	/** Keeps a linter from removing such an import. */
	markAsKept?(imported: Imported): Splice[];
	/** Whether the module that a statement imports does something as it loads. */
	loadsWithEffect?(statement: Import): Promise<boolean>;
	/** Whether the code here mentions a name, and if so, whether anything gives it a meaning. */
	statusOf(name: string): Promise<"unmentioned" | "missing" | "bound">;
	/** The places that could give the name. `from` is a file or a library, as the call wrote it. `local` is its name here. */
	offersOf(name: string, from: string | undefined, local: string): Promise<Offer[]>;
}

export interface Offer {
	/** The file or the library, as a refusal lists it. */
	origin: string;
	newImport(): NewImport | Promise<NewImport>;
	/** Whether the name means this very thing in the scope already. */
	isInScope(): boolean | Promise<boolean>;
	/** The scope's section with the style of the offering file, for a scope that has no style of its own. */
	section?: ImportSection;
}

export interface Naming {
	/** Whether code can name the declaration without having an object of its type. */
	isStatic(view: View, symbol: CodeSymbol): boolean | Promise<boolean>;
	/** Rewrites a use of `old`, with its qualifiers, to mean `substitute`. Undefined where that cannot be done. */
	redirect(view: View, use: Hit, old: CodeSymbol, substitute: CodeSymbol): Promise<NewReference | undefined>;
}

export interface NewReference extends Splice {
	/** The import that the new text needs, and the `id` of the scope that gets it. */
	needs?: { scope: string; newImport: NewImport } | undefined;
}

/** The `id` of a scope that is a whole file. */
export const WHOLE_FILE = "";
