// What a language knows about the users that no code in the workspace shows: other projects, tools and libraries.
import { pathFrom } from "../../../system/paths.ts";
import type { Place } from "../../code/source.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { LibraryName } from "../effects/table.ts";

export interface OutsideUsers {
	/** The path counts from the workspace's root, with `/`. */
	isTestFile(path: string): boolean;
	/** Whether its name or its modifiers keep a declaration from other projects. */
	isPrivate(symbol: CodeSymbol): boolean;
	/** Whether other projects can import it. Without an answer, that goes by the entry points among the modules. */
	isPublished?(view: View, symbol: CodeSymbol): boolean | Promise<boolean>;
	/** Whether its package offers the file to other projects without naming it. */
	isOfferedByPattern?(view: View, path: string): boolean;
	/** Whether a file that is named at this place is only inspected, as by a linter, and not loaded. */
	onlyInspects?(place: Place): boolean;
	/** Whether a tool or a library may find it by a convention, as a test runner finds a test. */
	isFoundByConvention(view: View, symbol: CodeSymbol): boolean;
	/** Whether it is a test that a runner finds by how its name begins. */
	isTest?(symbol: CodeSymbol): boolean;
	/** Whether a tool loads its file, as a file of settings, and may read a top-level name such as this. */
	mayBeSetting?(view: View, symbol: CodeSymbol): boolean | Promise<boolean>;
	/** Whether libraries call a method of this name on any object that has it, with no base to say so. */
	isProtocolMethod?(method: CodeSymbol): boolean;
	/** A library's class that has this method, and so many of its siblings that their class seems made to take its place. */
	imitatedClass?(view: View, method: CodeSymbol): Promise<string | undefined>;
	/** Whether a library's base or decorator has no ordinary methods to override, and calls none of its class. */
	isPlainBase?(base: LibraryName): boolean;
	/** Matches code that may get hold of a module in a way that has no type. */
	holdsModules?: RegExp;
	/** For a compiler that can be set to reject what is private and never read. */
	unread?: {
		isRejected(view: View, path: string): boolean;
		/** The offsets at which a class reads each of its private members. */
		privateReadsIn(type: CodeSymbol): Map<string, number[]>;
	};
}

export const outsideUsersOf = (view: View, file: { path: string }): OutsideUsers | undefined =>
	view.languageOf(file).unnamedUses?.outside;

export function isTestFile(view: View, file: { path: string }): boolean {
	const judge = () => outsideUsersOf(view, file)?.isTestFile(pathFrom(view.workspace.root, file.path)) ?? false;
	return view.memo(`is test ${file.path}`, judge);
}

/** It is assigned in one statement with other names, in a language where no share of that can be cut out. */
export const isInseparable = (view: View, { source, parts }: CodeSymbol): boolean =>
	Boolean(view.languageOf(source).layout?.isIndented) && parts.some(({ declarator }) => declarator);
