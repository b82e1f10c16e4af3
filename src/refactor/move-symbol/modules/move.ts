// The state of a move between modules while one strategy for it is being worked out.

import type { Import, NameUse, Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Gap } from "../../../code/gaps.ts";
import type { View } from "../../../code/view.ts";
import { Refusal } from "../../../refusal.ts";
import type { Graph } from "../../imports/graph.ts";
import { ImportEdits } from "../../imports/import-edits.ts";
import type { Where } from "../../imports/import-placement.ts";
import type { Module, ModuleSystem, NewImport, ResolvedSpecifier } from "../../imports/module-system.ts";
import {
	declarationsOf,
	declaring,
	exportedNames,
	importsBinding,
	importsOf,
	reaches,
	sectionOfModule,
	usesOfName,
} from "../../imports/modules.ts";
import type { FileMerge } from "../request.ts";
import { namesDeclaredBy } from "./dependencies.ts";
import type { MoveRules } from "./rules.ts";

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
		const samples = (like ? [] : [source, ...others]).flatMap(({ facts, resolved }) =>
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

	/** Imports a name for these uses: at `usual`, or as late as they allow if the strategy delays this module. */
	importFor(module: Module, newImport: NewImport, given: readonly NameUse[], usual: Where = "imports"): void {
		const { delay } = this.strategy;
		const edits = this.edits(module);
		if (!delay?.paths.has(module.source.path)) return void edits.add(newImport, usual);
		const uses = this.#quoted(module, this.withReadAnnotations(module, given));
		const running = uses.filter(({ isType }) => !isType);
		const bodies = new Set(running.map(({ body }) => body));
		const eager = running.find(({ isEager }) => isEager);
		const first = eager && module.facts.statements.find(({ end }) => end > eager.start);
		const what = `${this.display(module)} imports ${newImport.entries[0]?.local ?? newImport.module}`;
		this.delayed.paths.add(module.source.path);
		this.delayed.count += running.length > 0 ? bodies.size : 0;
		if (uses.length > 0 && running.length === 0) edits.add(newImport, "typing");
		else if (delay.manner === "inside" && running.length > 0 && !bodies.has(undefined)) {
			this.notes.add(`${what} inside the functions that use it, to avoid an import cycle.`);
			for (const body of bodies) edits.add(newImport, { above: body as number });
			if (uses.some(({ isType, body }) => isType && !bodies.has(body))) edits.add(newImport, "typing");
		} else {
			this.notes.add(`${what} below other code, to avoid an import cycle.`);
			edits.add(
				newImport,
				first ? { above: module.source.lines.startOf(module.source.lines.lineAt(first.commentStart)) } : "end",
			);
		}
	}

	/** Imports into the target what the moved code takes from the module at `path`: in its functions, if that is delayed. */
	importNeed(path: string | undefined, newImport: NewImport, given: readonly NameUse[], usual: Where): void {
		const { delay } = this.strategy;
		const isDelayed = path !== undefined && delay?.needs.has(path) && usual === "imports";
		const uses = isDelayed ? this.#quoted(this.source, given) : given;
		const running = uses.filter(({ isType }) => !isType);
		const bodies = new Set(running.map(({ body }) => body));
		const edits = this.edits(this.target);
		if (isDelayed && uses !== given) this.delayed.needs.add(path);
		if (uses !== given && running.length === 0) return void edits.add(newImport, "typing");
		if (!isDelayed || running.length === 0 || running.some(({ isEager }) => isEager)) {
			if (path !== undefined && usual === "imports" && running.length > 0) this.targetLoads.add(path);
			return void edits.add(newImport, usual);
		}
		this.delayed.needs.add(path);
		this.delayed.count += bodies.size;
		const isInside = delay?.manner === "inside" && !bodies.has(undefined);
		const where = isInside ? "inside the functions that use it" : "below other code";
		this.notes.add(
			`${this.display(this.target)} imports ${newImport.entries[0]?.local} ${where}, to avoid an import cycle.`,
		);
		if (!isInside) return void edits.add(newImport, "end");
		for (const body of bodies) this.edits(this.source).add(newImport, { above: body as number });
		if (uses.some(({ isType, body }) => isType && !bodies.has(body))) edits.add(newImport, "typing");
	}

	/** An annotation that is read at run time needs its names in the module's own scope, even if it is a string. */
	withReadAnnotations(module: Module, uses: readonly NameUse[]): NameUse[] {
		return uses.map((use) => {
			if (!use.isType || !this.rules.isReadAtRunTime?.(this, module, use)) return use;
			const isGuarded = importsBinding(module, use.name).some(({ entry }) => entry.level === "typing");
			if (isGuarded || this.graph.isType(this.graph.originOf(module, use.name))) return use;
			// It may be read as soon as its definition has run, unless it refers forward.
			const isForward = declaring(module, use.name).some(({ end }) => end > use.start);
			const { body, ...rest } = use;
			return { ...rest, isType: false, isEager: !isForward && body === undefined };
		});
	}

	/** If annotations are all that need the name while the module loads, they are put in quotes. */
	#quoted(module: Module, uses: readonly NameUse[]): readonly NameUse[] {
		const eager = uses.filter(({ isEager }) => isEager);
		const spans = eager.flatMap((use) => (this.rules.isReadAtRunTime?.(this, module, use) ? [] : (use.quotable ?? [])));
		if (!this.strategy.delay?.quotes || spans.length === 0 || spans.length < eager.length) return uses;
		for (const offset of spans.flatMap(({ start, end }) => [start, end]))
			this.edits(module).splice({ start: offset, end: offset, text: '"' });
		this.notes.add(
			`Annotations from ${this.display(module)} now quote \`${eager[0]?.name}\`, to avoid an import cycle.`,
		);
		return uses.map((use) => (use.quotable ? { ...use, isEager: false, isType: true } : use));
	}
}

/** Whether another module takes the name from the source, by name, as a member or through a star. */
export function isImported({ source, target, others, system }: MoveContext, name: string): boolean {
	return [target, ...others].some((user) => {
		const { statements, imports } = user.facts;
		const takes = importsOf(user, source.source.path).some(({ isStar, bindings }) =>
			isStar ? usesOfName(statements, name).length > 0 : bindings.some(({ imported }) => imported === name),
		);
		const ours = imports.filter((entry) => !system.isLibrary(user, entry));
		const accesses = ours.flatMap(({ bindings }) => bindings.flatMap((binding) => binding.accesses ?? []));
		return takes || (reaches(user, source) && accesses.some(({ path }) => path.includes(name)));
	});
}
