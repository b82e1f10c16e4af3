// Simulates the loading of modules, to find a name that is used before its declaration has run. No compiler sees that.
import { type Import, lazyUse, type NameUse, type Statement } from "../../../fallback/syntax/modules/facts.ts";
import { cycleFinder } from "../imports/cycles.ts";
import { type Graph, type Origin, scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import { reaches } from "../imports/modules.ts";

/** A statement of `module`, at `index`, must have run. */
interface Need extends Origin {
	index: number;
	/** The statement itself evaluates the name; otherwise only something that it may call does. */
	isCertain: boolean;
}

export interface LoadFailure {
	/** The modules that were loading, outermost first. The statement is in the last. */
	chain: Module[];
	statement: Statement;
	need: Need;
}

// Further down, calls lead along more paths that are never taken than ones that are: too many to refuse a move for.
const CALL_DEPTH = 4;

export class Loading {
	readonly #graph: Graph;
	readonly #callDepth: number;
	/** Some call was not followed to its end. */
	isCutShort = false;
	readonly #needs = new Map<Statement, Need[]>();
	readonly #failures = new Map<Module, LoadFailure[]>();
	readonly #loads = new Map<Module, Map<number, Import[]>>();

	/** By an entry, the modules that ran with it. */
	readonly #reached = new Map<Module, ReadonlyMap<Module, number>>();
	readonly #cycleOf: ((module: Module) => Module) | undefined;

	/**
	 * A module outside an entry's own cycle loads the same whoever imports it. With `"cycle"` it counts as loaded, unless
	 * an import of it is still to come, so that asking of every module costs no more than their cycles do.
	 */
	constructor(graph: Graph, extent: "all" | "cycle", callDepth = CALL_DEPTH) {
		this.#graph = graph;
		this.#callDepth = callDepth;
		this.#cycleOf = extent === "cycle" ? cycleFinder(graph) : undefined;
	}

	/** What goes wrong if this module is the first to be imported. */
	failuresFrom(entry: Module): LoadFailure[] {
		const known = this.#failures.get(entry);
		if (known) return known;
		const failures = this.#run(entry, []);
		// A package's conditional import may never run, so the order that it gives cannot be relied on.
		const doubtful = this.#graph
			.parentsOf(entry.source.path)
			.flatMap((path) => this.#graph.modules.get(path)?.facts.imports ?? [])
			.filter(({ level }) => level === "conditional");
		if (doubtful.length > 0)
			failures.push(...this.#run(entry, doubtful).filter(({ chain, need }) => chain.includes(need.module)));
		this.#failures.set(entry, failures);
		return failures;
	}

	#run(entry: Module, skipped: readonly Import[]): LoadFailure[] {
		const graph = this.#graph;
		const isFollowed = (module: Module) => this.#cycleOf?.(module) === this.#cycleOf?.(entry);
		// What its package loads anyway is loaded in the package's order.
		const parent = graph.modules.get(graph.parentsOf(entry.source.path).at(-1) ?? "");
		if (
			parent &&
			skipped.length === 0 &&
			isFollowed(parent) &&
			!entry.facts.statements.some(({ isMainOnly }) => isMainOnly)
		) {
			const shared = this.failuresFrom(parent);
			const reached = this.#reached.get(parent);
			if (reached?.has(entry)) {
				this.#reached.set(entry, reached);
				return shared;
			}
		}
		const failures: LoadFailure[] = [];
		/** How many statements of each module have run. */
		const progress = new Map<Module, number>();
		this.#reached.set(entry, progress);
		const chain: Module[] = [];
		const load = (module: Module | undefined) => {
			if (!module) return;
			for (const parent of graph.parentsOf(module.source.path)) run(graph.modules.get(parent));
			run(module);
		};
		const run = (module: Module | undefined) => {
			if (!module || progress.has(module)) return;
			if (!isFollowed(module)) return void progress.set(module, Number.POSITIVE_INFINITY);
			progress.set(module, 0);
			chain.push(module);
			const loads = this.#loadsOf(module);
			for (const entry of loads.get(-1) ?? []) load(graph.at(module, entry.module));
			for (const [index, statement] of module.facts.statements.entries()) {
				const check = (needs: Need[]) => {
					const unmet = needs.filter(
						(need) =>
							(progress.get(need.module) ?? -1) <= need.index &&
							(isFollowed(need.module) || chain.some((above) => above !== module && reaches(above, need.module))) &&
							!(need.module === module && need.index === index),
					);
					const need = unmet.find(({ isCertain }) => isCertain) ?? unmet[0];
					if (need) failures.push({ chain: [...chain], statement, need });
				};
				for (const entry of loads.get(index) ?? []) {
					if (skipped.includes(entry)) continue;
					load(graph.at(module, entry.module));
					for (const binding of entry.bindings) load(graph.at(module, graph.system.receiver(entry, binding, [])));
					if (entry.level === "top") check(this.#importNeeds(module, entry));
				}
				if (!statement.isMainOnly) check(this.#needsOf(module, statement));
				else if (module === entry) check(this.#needsOf(module, statement).filter((need) => need.module === module));
				progress.set(module, index + 1);
			}
			chain.pop();
		};
		load(entry);
		return failures;
	}

	/** The imports that load something, by the index of their statement; hoisted ones under -1. */
	#loadsOf(module: Module): Map<number, Import[]> {
		const graph = this.#graph;
		const { imports, exports, statements } = module.facts;
		const make = () => {
			const used = new Set([
				...statements.flatMap(({ uses }) => uses.filter(({ isType }) => !isType).map(({ name }) => name)),
				...exports.flatMap(({ bindings }) => bindings.map(({ imported }) => imported)),
			]);
			// The compiler drops an import of nothing but types.
			const isKept = (entry: Import) =>
				entry.bindings.length === 0 ||
				entry.bindings.some(
					({ local, isType }) =>
						!isType && (entry.form === "export" ? !graph.isType(graph.exported(module, local)) : used.has(local)),
				);
			const loading = imports.filter(
				(entry) => ["top", "conditional"].includes(entry.level) && !entry.isType && (!entry.isHoisted || isKept(entry)),
			);
			return Map.groupBy(loading, (entry) =>
				entry.isHoisted ? -1 : statements.findIndex(({ end }) => end >= entry.end),
			);
		};
		const loads = this.#loads.get(module) ?? make();
		this.#loads.set(module, loads);
		return loads;
	}

	/** An import that runs in place copies its values there and then. */
	#importNeeds(module: Module, entry: Import): Need[] {
		const other = this.#graph.at(module, entry.module);
		if (!other) return [];
		const { declared, imported } = scopeOf(other);
		return entry.bindings.flatMap((binding) => {
			const name = binding.imported;
			if (this.#graph.at(module, this.#graph.system.receiver(entry, binding, [])) && name !== "*") return [];
			const listing = other.facts.exports.find(({ isHoisted, list, bindings }) =>
				name === "*" ? list && !isHoisted : bindings.some(({ local }) => local === name),
			);
			const index = listing
				? other.facts.statements.findIndex(({ end }) => end >= listing.end)
				: (declared.get(name)?.[0] ?? imported.get(name)?.[0]?.index);
			return index === undefined ? [] : [{ module: other, name, index, isCertain: true }];
		});
	}

	/** The latest statement of each module that must have run, for certain and perhaps. */
	#needsOf(module: Module, statement: Statement): Need[] {
		const known = this.#needs.get(statement);
		if (known) return known;
		const latest = new Map<string, Need>();
		const need = (candidate: Need) => {
			const key = `${candidate.isCertain} ${candidate.module.source.path}`;
			const isOwn = candidate.module.facts.statements[candidate.index] === statement;
			if (!isOwn && candidate.index > (latest.get(key)?.index ?? Number.NEGATIVE_INFINITY)) latest.set(key, candidate);
		};
		const listed = module.facts.exports
			.filter(({ start, isHoisted }) => start === statement.start && !isHoisted)
			.flatMap(({ bindings }) => bindings);
		const own = listed.map(({ imported, start }): NameUse => ({ ...lazyUse(imported, start), isEager: true }));
		const followed = new Set([statement]);
		let wave = [...own, ...statement.uses.filter(({ isEager, isInCallback }) => isEager || isInCallback)].map(
			(use) => ({ module, use }),
		);
		for (let depth = 0; depth <= this.#callDepth && wave.length > 0; depth++) {
			wave = wave.flatMap(({ module: user, use }) => {
				const isCertain = depth === 0 && use.isEager;
				const imported = scopeOf(user).imported.get(use.name)?.[0];
				if (imported && !imported.entry.isHoisted)
					need({ module: user, name: use.name, index: imported.index, isCertain });
				const origin = this.#graph.originOf(user, use.name, use.path);
				if (!origin) return [];
				const { statements } = origin.module.facts;
				const isValue = (index: number) =>
					statements[index]?.declares.some(({ name, isType }) => name === origin.name && !isType);
				const indexes = scopeOf(origin.module).declared.get(origin.name)?.filter(isValue) ?? [];
				const [first] = indexes;
				if (first === undefined) return [];
				const isHoisted = statements[first]?.declares[0]?.isHoisted;
				need({ ...origin, index: isHoisted ? -1 : first, isCertain });
				const called = use.isCalled
					? indexes
							.map((index) => statements[index] as Statement)
							.filter((each) => !followed.has(each) && followed.add(each))
					: [];
				return called.flatMap(({ uses }) =>
					uses
						.filter(({ isType, isEager }) => !isType && !isEager)
						.map((inner) => ({ module: origin.module, use: inner })),
				);
			});
		}
		this.isCutShort ||= wave.length > 0;
		this.#needs.set(statement, [...latest.values()]);
		return [...latest.values()];
	}
}
