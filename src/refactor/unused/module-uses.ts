// The uses of top-level names that module facts show. They follow imports, so a namesake elsewhere keeps nothing alive.
import type { Import, ImportBinding, NameUse, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import type { CodeSymbol } from "../../code/symbols.ts";
import { statementsAt } from "../effects/resolution.ts";
import type { Graph, Origin } from "../imports/graph.ts";
import { isPublished } from "../imports/module-imports.ts";
import type { Module } from "../imports/module-system.ts";
import { isModuleLevel, ownExports } from "../imports/modules.ts";
import { isExportList, isFacade } from "./exports.ts";
import { outsideUsersOf } from "./rules.ts";
import type { Root, UsageGraph, User } from "./usage-graph.ts";
import { wordIndexOf } from "./words.ts";

export class ModuleUses {
	readonly #usage: UsageGraph;
	readonly #graph: Graph;
	readonly #importers = new Map<string, Module[]>();
	readonly #offered = new Map<Module, CodeSymbol[]>();

	constructor(usage: UsageGraph, graph: Graph) {
		this.#usage = usage;
		this.#graph = graph;
		for (const module of graph.modules.values()) {
			for (const path of module.resolved.values())
				if (!this.#importers.get(path)?.push(module)) this.#importers.set(path, [module]);
		}
	}

	/** `loader` loads the module other than by an import, and may take any of its exports. */
	async add(module: Module, loader: Root | undefined): Promise<void> {
		this.#addMentions(module);
		this.#keepUndeclared(module);
		for (const entry of module.facts.imports)
			for (const binding of entry.bindings) this.#addImport(module, entry, binding);
		await this.#addExportLists(module);
		this.#addExports(module, loader);
	}

	#symbolAt(origin: Origin | undefined): CodeSymbol | undefined {
		return origin && this.#usage.named(origin.module.source, origin.name);
	}

	/** An outline also has what is no name of the module's scope, such as a function that is assigned to a property. */
	#keepUndeclared(module: Module): void {
		const { path } = module.source;
		// A script that needs no build can be put into any page, whose code then sees all of its names.
		const isGlobal =
			!module.facts.format && this.#graph.view.languageOf(module.source).names.compiledPath?.(path) === path;
		for (const symbol of this.#usage.symbolsIn(module.source).filter(({ container }) => container.length === 0)) {
			const statements = statementsAt({ module, name: symbol.name });
			// What a branch declares, or a later statement assigns again, cannot be cut out by itself.
			const isOwn = (statement: Statement) =>
				statement.assignsExport === undefined && symbol.parts.some((part) => holds(part, statement));
			if (isGlobal || statements.length === 0 || !statements.every(isOwn)) this.#usage.keep(symbol);
		}
	}

	#addMentions(module: Module): void {
		const { source, facts } = module;
		const lists = facts.exports.filter(isExportList);
		for (const statement of facts.statements.filter((each) => !lists.some((list) => holds(list, each)))) {
			for (const use of statement.uses) {
				const used = this.#symbolAt(this.#graph.originOf(module, use.name, use.path));
				if (!used) continue;
				// Facts give only the first of the uses that are alike, and the others may be in other members.
				const isShared = statement.isClass || statement.declares.length > 1;
				const alike = isShared ? (wordIndexOf(this.#graph.view, source).get(use.name) ?? []) : [];
				for (const start of [use.start, ...alike.filter((start) => holds(statement, { start }))]) {
					const user = this.#usage.userAt({ source, start });
					this.#usage.addUse(user, used);
					if (this.#listsMembers(use, used))
						for (const member of this.#usage.membersOf(used)) this.#usage.addUse(user, member);
				}
			}
		}
	}

	/** An enum that is handed on whole gives all its members, and one that is a type admits all their values. */
	#listsMembers({ name, path }: NameUse, used: CodeSymbol): boolean {
		return used.kind === "enum" && (path.at(-1) ?? name) === (path.length === 0 ? name : used.name);
	}

	#addImport(module: Module, entry: Import, binding: ImportBinding): void {
		const usage = this.#usage;
		const graph = this.#graph;
		const { source } = module;
		const imported = this.#symbolAt(graph.through(module, entry, binding, []));
		const isMeant = isPublished(graph.view, graph.system, module, { entry, binding });
		if (entry.form !== "export" && (isMeant || entry.suppressionStart !== undefined))
			usage.addUse("outsiders", imported);
		// A delete drops the imports at the top of a file that nothing uses. A template's uses are not among the facts.
		const isDropped = isModuleLevel(entry) && graph.system.isModulePath(source.path);
		if (!isDropped) usage.addUse(usage.userAt({ source, start: binding.start }), imported);

		const isUnfollowed = binding.imported === "*" && entry.form !== "export" && !isDropped && !binding.accesses;
		for (const { path, start } of isUnfollowed ? [{ path: [], start: binding.start }] : (binding.accesses ?? [])) {
			const user = usage.userAt({ source, start });
			usage.addUse(user, this.#symbolAt(graph.through(module, entry, binding, path)));
			this.#addAll(user, graph.at(module, graph.system.receiver(entry, binding, path)));
		}
		// A module that is passed on under a name can be held by anyone.
		if (entry.form === "export") this.#addAll("outsiders", graph.at(module, graph.system.receiver(entry, binding, [])));
	}

	/** The entries that a delete would not drop. */
	async #addExportLists(module: Module): Promise<void> {
		const graph = this.#graph;
		const { source, facts } = module;
		const lists = [...facts.exports, ...facts.imports.filter(isExportList)];
		const importersOf = (each: Module) => this.#importers.get(each.source.path) ?? [];
		const isOffered = lists.length > 0 && (await isFacade(graph.view, graph.system, module, importersOf));
		for (const { local } of lists
			.filter((list) => isOffered || !isExportList(list))
			.flatMap(({ bindings }) => bindings))
			this.#usage.addUse(
				isOffered ? "outsiders" : this.#usage.rootOf(source),
				this.#symbolAt(graph.exported(module, local)),
			);
	}

	#addExports(module: Module, loader: Root | undefined): void {
		const usage = this.#usage;
		const graph = this.#graph;
		const { source, facts } = module;
		for (const name of facts.publicNames ?? []) usage.addUse("outsiders", this.#symbolAt(graph.originOf(module, name)));
		for (const entry of facts.imports) {
			const isHeldWhole = entry.isExpression && entry.bindings.length === 0;
			if (isHeldWhole) this.#addAll(usage.userAt({ source, start: entry.start }), graph.at(module, entry.module));
		}
		const root = graph.system.isEntryPoint(graph.view, source.path) ? "outsiders" : loader;
		if (!root) return;
		const isPublic = (symbol: CodeSymbol) => !outsideUsersOf(graph.view, symbol.source)?.isPrivate(symbol);
		const user = usage.rootOf(source) === "tests" ? "tests" : root;
		for (const symbol of this.#offeredBy(module).filter(isPublic)) usage.addLookup(user, symbol);
	}

	#addAll(user: User, module: Module | undefined): void {
		for (const symbol of module ? this.#offeredBy(module) : []) this.#usage.addUse(user, symbol);
	}

	/** All that another module can take from this one. */
	#offeredBy(module: Module): CodeSymbol[] {
		const known = this.#offered.get(module);
		if (known) return known;
		const graph = this.#graph;
		const passedOn = new Set([module]);
		for (const each of passedOn) {
			const stars = each.facts.imports.filter(({ isStar }) => isStar);
			for (const other of stars.flatMap((star) => graph.at(each, star.module) ?? [])) passedOn.add(other);
		}
		const names = new Set([...passedOn].flatMap((each) => [...ownExports(each).keys()]));
		const offered = [...names].flatMap((name) => this.#symbolAt(graph.exported(module, name)) ?? []);
		this.#offered.set(module, offered);
		return offered;
	}
}
