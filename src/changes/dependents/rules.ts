// What a language says about which files can depend on which.
import type { ModuleInterface } from "../../../fallback/syntax/modules/interface.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import type { ChangedFile, Draft } from "../draft.ts";

/** What an import takes from a module: names that it spells, the module as an object, or all of its names. */
export type ImportedNames = { takes: "names"; names: readonly string[] } | { takes: "module" | "star" };

export interface Importer {
	source: Source;
	/** Whether one of its specifiers may lead to the file. Absent if it may depend on the file in some other way. */
	leadsThere?: ((specifier: string) => boolean) | undefined;
	/** All that its imports may take from the file, where the text shows that with no parse. */
	imported?: readonly ImportedNames[];
}

/** Each list may hold too much, which costs time. None may hold too little. */
export interface DependencyRules {
	/** The files that name this one. It may be of any kind, such as JSON, and need not be readable. */
	importersOf(view: View, path: string): Promise<Importer[]>;
	/** Where a module is a member of its package, so that code which imports only that can reach it. */
	packageOf?(view: View, path: string): { path: string; member: string } | undefined;
	/** Given where every import is a member of its module: the files that may read a member by one of these names. */
	readersOfMembers?(view: View, names: readonly string[]): Promise<string[]>;
	interfaceOf(view: View, source: Source): Promise<ModuleInterface>;
	/** The files that are compiled together with this one, and so see its global declarations. */
	projectOf(view: View, path: string): Promise<Source[]>;
	/** Whether a change to a file in no language of its own can be a change to what its code imports. */
	mayImport?(view: View, file: ChangedFile): boolean;
	/** The files that a file of settings applies to. By default, those in its folder. */
	configuredBy?(view: View, path: string): Promise<Source[]>;
	/** Changed files whose imports bring global declarations into their project, or stop doing so. */
	changingGlobals?(draft: Draft): Promise<string[]>;
	/**
	 * Given where checking a file takes little longer than reading its interface, so that reading many does not pay.
	 * True only if the text shows, with no parse, that the file declares nothing global.
	 */
	isPlainModule?(source: Source): boolean;
	/** The check stops at this many files, and says so. */
	mostFiles?: number;
}
