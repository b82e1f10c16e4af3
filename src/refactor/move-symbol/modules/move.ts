// The state of a move between modules while one strategy for it is being worked out, and what a language adds to it.

import type { Import, NameUse, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Draft } from "../../../changes/draft.ts";
import type { Gap } from "../../../code/gaps.ts";
import type { View } from "../../../code/view.ts";
import { Refusal } from "../../../refusal.ts";
import type { Graph } from "../../imports/graph.ts";
import { ImportEdits } from "../../imports/import-edits.ts";
import type { Module, ModuleSystem, ResolvedSpecifier } from "../../imports/module-system.ts";
import {
	declarationsOf,
	declaring,
	exportedNames,
	importsOf,
	isGivenByStar,
	reaches,
	sectionOfModule,
	usesOfName,
} from "../../imports/modules.ts";
import { isTestFile } from "../../unused/rules.ts";
import type { FileMerge, SymbolMove } from "../request.ts";
import { namesDeclaredBy } from "./dependencies.ts";

const MOST_STYLE_SAMPLES = 30;

/** This way fails. Another may not. */
export class Obstacle extends Refusal {}

export type MoveContext = Pick<
	ModuleMove,
	"view" | "system" | "rules" | "graph" | "source" | "target" | "others" | "merge"
> &
	Partial<Pick<ModuleMove, "forwarding" | "force" | "dropsExports" | "asked">>;

/** Which statements move, and which imports are delayed to get round a cycle. */
export interface Strategy {
	moved: Statement[];
	/**
	 * How to import where an import at the top would fail: inside functions, or further down. The modules at `paths` do so
	 * with the moved names, and the moved code with what it takes from the modules at `needs`. With `quotes`, an annotation does not
	 * hold an import at the top.
	 */
	delay?: { manner: "inside" | "below"; paths: ReadonlySet<string>; needs: ReadonlySet<string>; quotes?: boolean };
}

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

export class ModuleMove {
	readonly view!: View;
	readonly system!: ModuleSystem;
	readonly rules!: MoveRules;
	readonly graph!: Graph;
	readonly source!: Module;
	readonly target!: Module;
	/** The other modules that may import the source or the target. */
	readonly others!: Module[];
	/** Set if all of the source moves, and the file goes. */
	readonly merge?: FileMerge;
	readonly force?: boolean | undefined;
	/** The source is an entry point, and stops exporting the moved names all the same. */
	readonly dropsExports?: boolean;
	/** The names that the call gave. Any others only go along. */
	readonly asked?: string[];
	readonly strategy: Strategy;
	readonly moved: Statement[];
	readonly staying: Statement[];
	/** Statements that stay, and that the target gets a copy of. */
	readonly copied: Statement[] = [];
	/** In a merge, the names that both files declare by the same statement, of which one copy is kept. */
	readonly repeated = new Set<string>();
	/** What the moved statements declare. */
	readonly names: Set<string>;
	/** By each name that the source exports of those, the declared name. */
	readonly exports: Map<string, string>;
	/** Names that a file exports only because of the move. */
	readonly newlyExported = { source: new Set<string>(), target: new Set<string>() };
	/** Places that the move affects and cannot update, even if the source goes on exporting the names. */
	readonly gaps: Gap[] = [];
	/** Like `gaps`, but places in the result. */
	readonly lateGaps: Gap[] = [];
	/** The part of the strategy's delay that was used, and how many imports it put out of their usual place. */
	readonly delayed = { paths: new Set<string>(), needs: new Set<string>(), count: 0 };
	/** By the path of the entry point of the target's package, the names that it passes on for the users left outside. */
	readonly published = new Map<string, Set<string>>();
	/** The modules that the target loads at its top for the sake of the moved code. */
	readonly targetLoads = new Set<string>();
	/** The names that were made up for imports whose own were taken. */
	readonly aliases = new Set<string>();
	/** By a name in the source, the alias that the moved code has for it in the target. */
	readonly renamed = new Map<string, string>();
	readonly notes = new Set<string>();
	/** Why the source has to go on exporting the moved names, if it has to. */
	forwarding: string | undefined;
	readonly #edits = new Map<string, ImportEdits>();

	constructor(context: MoveContext, strategy: Strategy) {
		Object.assign(this, context);
		this.strategy = strategy;
		this.moved = strategy.moved;
		this.staying = context.source.facts.statements.filter((statement) => !strategy.moved.includes(statement));
		this.names = namesDeclaredBy(strategy.moved);
		this.exports = new Map(
			[...this.names].flatMap((name) => exportedNames(context.source, name).map((exported) => [exported, name])),
		);
	}

	edits(module: Module): ImportEdits {
		const model = module === this.source ? (this.others[0] ?? this.target) : this.source;
		const edits =
			this.#edits.get(module.source.path) ??
			new ImportEdits(sectionOfModule(this.system, module, model, this.#neighbours()));
		this.#edits.set(module.source.path, edits);
		return edits;
	}

	*#neighbours(): Iterable<Module> {
		yield* this.others.slice(0, MOST_STYLE_SAMPLES);
		yield* this.graph.modules.values().take(MOST_STYLE_SAMPLES);
	}

	allEdits(): ImportEdits[] {
		return [...this.#edits.values()];
	}

	display({ source }: Module): string {
		return this.view.display(source.path);
	}

	/** Code outside the workspace may import the moved names from the source, and is to go on doing so. */
	get servesOutsiders(): boolean {
		return !this.dropsExports && this.system.isEntryPoint(this.view, this.source.source.path);
	}

	/** Whether the source goes on exporting a moved name. */
	forwards(name: string): boolean {
		if (this.merge) return false;
		const isHelper =
			this.asked?.includes(name) === false && this.rules.isPrivate(this, name, declaring(this.source, name));
		if (isHelper) return false;
		const isOffered = this.forwarding !== undefined && exportedNames(this.source, name).length > 0;
		return isOffered || (this.source.facts.publicNames?.includes(name) ?? false);
	}

	isType(name: string): boolean {
		return this.graph.isType({ module: this.source, name });
	}

	isAnonymous(name: string): boolean {
		return declarationsOf(this.source, name).some(({ isAnonymous }) => isAnonymous);
	}

	importForm(module: Module): Import["form"] {
		return this.rules.importForm?.(this, module) ?? "import";
	}

	/** How `from` names `to`; after `like`, if that import of it is being replaced. */
	specifier(from: Module, to: Module, like?: ResolvedSpecifier): Promise<string | undefined> {
		const { view, system, source, target, others } = this;
		// A test runner may resolve a spelling that the program's own loader does not.
		const { program = [], tests = [] } = Object.groupBy(like ? [] : [source, ...others], (module) =>
			isTestFile(view, module.source) ? "tests" : "program",
		);
		const samples = [...program, ...tests].flatMap(({ facts, resolved }) =>
			facts.imports.map(({ module }) => ({ specifier: module, path: resolved.get(module) ?? "" })),
		);
		const model = like ?? samples.find(({ path }) => view.isOurs(path) && system.isModulePath(path));
		const withTarget = view.memo(`with ${target.source.path}`, () => view.with([target.source]));
		return system.specifierFor(withTarget, from, to.source.path, model);
	}

	async neededSpecifier(from: Module, to: Module): Promise<string> {
		const specifier = await this.specifier(from, to);
		if (specifier !== undefined) return specifier;
		throw new Obstacle(
			`${this.display(from)} would have to import ${this.display(to)}, and has no name for it: it is in another package that does not export it, or its path is no module name`,
		);
	}
}

/** Whether another module takes the name from the source, by name, as a member or through a star. */
export function isImported({ source, target, others, system }: MoveContext, name: string): boolean {
	return [target, ...others].some((user) => {
		const { statements, imports } = user.facts;
		const needsStar = usesOfName(statements, name).length > 0 && isGivenByStar(user, source, name);
		const takes = importsOf(user, source.source.path).some(({ isStar, bindings }) =>
			isStar ? needsStar : bindings.some(({ imported }) => imported === name),
		);
		const ours = imports.filter((entry) => !system.isLibrary(user, entry));
		const accesses = ours.flatMap(({ bindings }) => bindings.flatMap((binding) => binding.accesses ?? []));
		return takes || (reaches(user, source) && accesses.some(({ path }) => path.includes(name)));
	});
}
