import type { Import, NameUse, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../../changes/draft.ts";
import type { Gap } from "../../../code/gaps.ts";
import type { Module } from "../../imports/module-system.ts";
import type { SymbolMove } from "../request.ts";
import type { ModuleMove, MoveContext } from "./move.ts";

/** What a language adds to the planner for moves between modules. The steps are listed in the order that they run in. */
export interface MoveRules {
	/** How a module is to import, where there are several ways. */
	importForm?(move: ModuleMove, module: Module): Import["form"];
	/** Whether an import takes the value as it is then, and does not follow the variable. */
	copiesImports(move: ModuleMove): boolean;
	/** An import may stand further down or in a function, where one at the top would fail. */
	delaysImports?: boolean;
	/** Whether a name, which these statements of the source declare, is no other module's business. */
	isPrivate(context: MoveContext, name: string, statements: readonly Statement[]): boolean;
	/** Whether the same statement in another file is as good as this one. */
	isInterchangeable?(statement: Statement): boolean;
	/** One name for the libraries that offer the same things. */
	libraryOf(module: string): string;
	/** Globals that say which file the code is in. */
	ownFileNames: string[];
	/** Added to a module's name where a variable has that name. */
	moduleSuffix: string;
	/** What the list of a module's public names is called. */
	publicList?: string;
	/** Whether a statement describes its module, and so is no code to merge into another. */
	isAboutModule?(statement: Statement, index: number): boolean;
	/** Whether a use stands in an annotation that the program may read as it runs. */
	isReadAtRunTime?(context: MoveContext, module: Module, use: NameUse): boolean;
	/** Whether this member of a class bears on how its subclasses are made. */
	isClassHook?(member: string): boolean;
	/** Refuses what the target cannot hold, or sets it up. */
	prepareTarget(move: ModuleMove): void;
	/** Brings the target a name that the source has without naming it in an import. */
	importUnbound?(move: ModuleMove, name: string): Promise<void>;
	/** Makes a declaration importable from the module that it ends up in, where not all are. */
	addExport?(move: ModuleMove, module: Module, name: string): void;
	/** The entry point of the target's package, if the code comes from outside that and the user can import it. */
	indexFor?(move: ModuleMove, user: Module): Promise<Module | undefined>;
	/** Takes along the exports that stand apart from their declarations. */
	moveExports?(move: ModuleMove): void;
	/** Keeps what a user gets by taking all of the source or the target. */
	updateStars(move: ModuleMove, user: Module): Promise<void>;
	/** Keeps what the code has from its place and not by a name, or says what it loses. */
	keepContext?(move: ModuleMove): Promise<void>;
	/** Runs once the code is in its place. */
	finish?(move: ModuleMove, draft: Draft): Promise<void>;
	/** Refuses a result that means something else to a framework. */
	verify?(move: ModuleMove, draft: Draft): Promise<void>;
	/** Updates the strings that name the old place, once a way to move is chosen. Returns those that it cannot. */
	updateStrings?(move: ModuleMove, draft: Draft): Promise<Gap[]>;
	/** The places that reached the code without importing it, and no longer do. It is asked last. */
	lostUses?(request: SymbolMove, move: ModuleMove, draft: Draft): Promise<Gap[]>;
}
