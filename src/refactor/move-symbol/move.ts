// One way of making a move, as it is being worked out.

import type { Statement, Use } from "../../../fallback/modules/facts.ts";
import { serverFor } from "../../code/server-link.ts";
import type { View } from "../../code/view.ts";
import { Refusal } from "../../refusal.ts";
import type { Graph } from "../imports/graph.ts";
import { ImportEdits } from "../imports/import-edits.ts";
import { lineAboveComments, type Where } from "../imports/import-placement.ts";
import type { Module, ModuleSystem, NewImport, ResolvedSpecifier } from "../imports/module-system.ts";
import { exportedNames, isCommonJs } from "../imports/modules.ts";
import { namesDeclaredBy } from "./dependencies.ts";

/** This way fails. Another may not. */
export class Obstacle extends Refusal {}

export interface MoveContext {
	view: View;
	system: ModuleSystem;
	graph: Graph;
	source: Module;
	target: Module;
	/** The other modules that may import the source or the target. */
	others: Module[];
}

export interface Strategy {
	moved: Statement[];
	/** How to import the moved names where an import at the top would fail: inside functions, or further down. */
	delay?: { manner: "inside" | "below"; paths: Set<string> };
}

export class Move {
	readonly view: View;
	readonly system: ModuleSystem;
	readonly graph: Graph;
	readonly source: Module;
	readonly target: Module;
	readonly others: Module[];
	readonly strategy: Strategy;
	readonly moved: Statement[];
	readonly staying: Statement[];
	/** What the moved declares. */
	readonly names: Set<string>;
	/** By each name that the source exports of those, the declared name. */
	readonly exports: Map<string, string>;
	/** Names that a file exports only because of the move. */
	readonly newlyExported = { source: new Set<string>(), target: new Set<string>() };
	readonly notes = new Set<string>();
	/** Why the source has to go on exporting the moved names, if it has to. */
	forwarding: string | undefined;
	readonly #edits = new Map<string, ImportEdits>();

	constructor(context: MoveContext, strategy: Strategy) {
		({
			view: this.view,
			system: this.system,
			graph: this.graph,
			source: this.source,
			target: this.target,
			others: this.others,
		} = context);
		this.strategy = strategy;
		this.moved = strategy.moved;
		this.staying = context.source.facts.statements.filter((statement) => !strategy.moved.includes(statement));
		this.names = namesDeclaredBy(strategy.moved);
		this.exports = new Map(
			[...this.names].flatMap((name) => exportedNames(context.source, name).map((exported) => [exported, name])),
		);
	}

	edits(module: Module): ImportEdits {
		const edits =
			this.#edits.get(module.source.path) ??
			new ImportEdits(this.system, module, module === this.source ? (this.others[0] ?? this.target) : this.source);
		this.#edits.set(module.source.path, edits);
		return edits;
	}

	allEdits(): ImportEdits[] {
		return [...this.#edits.values()];
	}

	display({ source }: Module): string {
		return this.view.display(source.path);
	}

	/** Whether the source goes on exporting a moved name. */
	forwards(name: string): boolean {
		const isOffered = this.forwarding !== undefined && exportedNames(this.source, name).length > 0;
		return isOffered || (this.source.facts.publicNames?.includes(name) ?? false);
	}

	async isBuiltIn(name: string): Promise<boolean> {
		const { source } = this.source;
		const start = usesOfName(this.moved, name)[0]?.start ?? 0;
		const found = await (await serverFor(this.view, source))?.definitions({ source, start, end: start + name.length });
		return (
			/^__\w+__$/.test(name) || (found?.places.some((place) => place.source.path.endsWith("builtins.pyi")) ?? false)
		);
	}

	/** Whether an import takes the value as it is then, and does not follow the variable. */
	get copiesImports(): boolean {
		return this.system.exportsEverything || this.importForm(this.source) === "require";
	}

	isType(name: string): boolean {
		return !this.system.exportsEverything && this.graph.isType({ module: this.source, name });
	}

	/** A file with no imports or exports yet takes after the source. */
	importForm(module: Module): "import" | "require" {
		const { text, path } = module.source;
		const takesAfterSource = /\.jsx?$/.test(path) && !/\b(import|export|exports|require)\b/.test(text);
		return isCommonJs(takesAfterSource ? this.source : module) ? "require" : "import";
	}

	/** How `from` names `to`; after `like`, if that import of it is being replaced. */
	specifier(from: Module, to: Module, like?: ResolvedSpecifier): Promise<string | undefined> {
		const sample = [this.source, ...this.others].flatMap(({ facts, resolved }) =>
			facts.imports.flatMap(({ module }) =>
				this.view.isOurs(resolved.get(module) ?? "") && this.system.isModulePath(resolved.get(module) ?? "")
					? [{ specifier: module, path: resolved.get(module) as string }]
					: [],
			),
		);
		return this.system.specifierFor(
			this.graph.view.with([this.target.source]),
			from,
			to.source.path,
			like ?? sample[0],
		);
	}

	async neededSpecifier(from: Module, to: Module): Promise<string> {
		const specifier = await this.specifier(from, to);
		if (specifier !== undefined) return specifier;
		throw new Obstacle(
			`${this.display(from)} would have to import ${this.display(to)}, and has no name for it: it is in another package that does not export it, or its path is no module name`,
		);
	}

	/** Imports a name for these uses: at `usual`, or as late as they allow if the strategy delays this module. */
	importFor(module: Module, newImport: NewImport, uses: readonly Use[], usual: Where = "imports"): void {
		const { delay } = this.strategy;
		const edits = this.edits(module);

		const running = uses.filter(({ isType }) => !isType);
		const bodies = new Set(running.map(({ body }) => body));
		const eager = running.find(({ isEager }) => isEager);
		const first = eager && module.facts.statements.find(({ end }) => end > eager.start);
		if (!delay?.paths.has(module.source.path)) edits.add(newImport, usual);
		else if (uses.length > 0 && running.length === 0) edits.add(newImport, "typing");
		else if (delay.manner === "inside" && running.length > 0 && !bodies.has(undefined)) {
			for (const body of bodies) edits.add(newImport, { above: body as number });
			if (uses.some(({ isType, body }) => isType && !bodies.has(body))) edits.add(newImport, "typing");
		} else
			edits.add(
				newImport,
				first ? { above: module.source.lines.startOf(lineAboveComments(module, first.start)) } : "end",
			);
	}
}

export const usesOfName = (statements: readonly Statement[], name: string): Use[] =>
	statements.flatMap(({ uses }) => uses.filter((use) => use.name === name));
