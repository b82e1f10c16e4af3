import type { Occurrence } from "../../fallback/declarations.ts";
import { stemOf } from "../../system/paths.ts";
import type { Span } from "../../text/lines.ts";
import type { Place, Source } from "./source.ts";
import type { CodeSymbol } from "./symbols.ts";
import type { View } from "./view.ts";

/** What finding and renaming must know about a family of languages, whichever server reads it. */
export interface Language {
	/** `$` is part of a name. */
	dollarJoins?: boolean;
	/** Files that can import this language, and that its server does not read. */
	isForeignFile?(path: string): boolean;
	/** What an import calls a file, where that may be other than its stem: one can stand for its folder. */
	moduleName?(path: string): string;
	/** The path that a file has once it is compiled, by which an import may name it. */
	compiledPath?(path: string): string;
	/** A module offers only what it exports, and may do so under another name or as its default. */
	hasExportLists?: boolean;
	/** Whether a top-level name can change so and leave all types as they are. Not where a macro may make other names of it. */
	renameKeepsTypes?(name: string, newName: string): boolean;
	/** A declaration has the same type, and the same errors in its users, in whichever module it stands. */
	moveKeepsTypes?: boolean;
	/** Its files hold keys and values, and use no symbol by having its name. */
	isData?: boolean;
	/** Its files run commands, and so name paths and programs outside any string. */
	isScript?: boolean;
	/** A member that the runtime calls by name, where no reference shows it. */
	isCalledByRuntime?(name: string): boolean;
	/** The member that a call of its class runs, where the server does not connect the two. */
	isConstructor?(name: string): boolean;
	/** The parameter that holds the object whose method is called. */
	isReceiver?(name: string): boolean;
	/** A type that others fit by their shape, where that is not the rule. */
	isStructural?(type: CodeSymbol): boolean;
	/** The docs that stand inside a declaration's body. */
	docstringIn?(body: string): string | undefined;
	/** A place in a comment that the project's tests build and run. */
	isRunAsTest?(place: Place): boolean;
	/** Why a name cannot be used, if it cannot. */
	invalidName?(name: string, isMember: boolean): string | undefined;
	/**
	 * What a word is doing where its line leaves no doubt and it has no further form, which spares a parse.
	 * `isBound` says that a server has already called it a use of a top-level name.
	 */
	quickOccurrence?(text: string, start: number, end: number, isBound: boolean): Occurrence | undefined;
	/** What words are doing, in files that no one grammar reads. */
	occurrences?(view: View, source: Source, spans: Span[]): Promise<Occurrence[]>;
}

export const moduleNameOf = (view: View, path: string): string =>
	view.languageOf({ path }).moduleName?.(path) ?? stemOf(path);
