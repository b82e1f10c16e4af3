// Whether running a statement can be noticed from outside its module. Only what is known to be pure is pure.
import type { Statement, Use } from "../../../fallback/modules/facts.ts";
import { type Graph, type Origin, scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";

/** What a language knows to be pure. */
export interface PureNames {
	/** `name` is dotted, and begins with the library that it is imported from unless it is a global. */
	has(name: string, isGlobal: boolean): boolean;
	/** Methods that leave their receiver as it is. */
	readers: ReadonlySet<string>;
}

const statementsAt = ({ module, name }: Origin): Statement[] =>
	(scopeOf(module).declared.get(name) ?? []).map((index) => module.facts.statements[index] as Statement);

export class Purity {
	readonly #graph: Graph;
	readonly #pure: PureNames;
	readonly #isOwn: (origin: Origin) => boolean;

	/** `isOwn` tells the variables that load with the statements asked about. To fill those is no effect. */
	constructor(graph: Graph, pure: PureNames, isOwn: (origin: Origin) => boolean) {
		this.#graph = graph;
		this.#pure = pure;
		this.#isOwn = isOwn;
	}

	hasEffect(module: Module, statement: Statement): boolean {
		if (statement.isMainOnly) return false;
		// A library keeps a callback for later; other code may well run it at once.
		const callsLibrary = statement.uses.some(
			({ name, path, isEager, runs }) => isEager && runs && !this.#graph.originOf(module, name, path),
		);
		const running = statement.uses.filter(({ isEager, isInCallback }) => isEager || (isInCallback && !callsLibrary));
		// The object that an export is assigned to is the module's own.
		const isExporting = ({ start }: Use) => statement.assignsExport !== undefined && start === statement.start;
		const others = running.filter((use) => !isExporting(use));
		return Boolean(statement.hasEffect) || this.#anyActs(module, others, new Set([statement]));
	}

	/** Whether a module, as it loads, is seen to change what is not its own. A library's functions are trusted here. */
	static reachesOut(graph: Graph, { readers }: PureNames, module: Module): boolean {
		const purity = new Purity(graph, { has: () => true, readers }, (origin) => origin.module === module);
		return graph.view.memo(`reaches out ${module.source.path}`, () =>
			module.facts.statements.some((statement) => purity.hasEffect(module, { ...statement, hasEffect: false })),
		);
	}

	/** The project's own classes that a use as a base leads to, nearest first. */
	ancestorsOf(module: Module, { name, path }: Use, seen = new Set<Statement>()): [Module, Statement][] {
		const origin = this.#graph.originOf(module, name, path);
		if (!origin) return [];
		return statementsAt(origin)
			.filter((statement) => !seen.has(statement) && seen.add(statement))
			.flatMap((statement): [Module, Statement][] => [
				[origin.module, statement],
				...statement.uses
					.filter(({ runs, isEager }) => isEager && runs === "base")
					.flatMap((base) => this.ancestorsOf(origin.module, base, seen)),
			]);
	}

	#anyActs(module: Module, uses: readonly Use[], seen: Set<Statement>): boolean {
		const callsOurs = uses.some(({ name, path, runs }) => runs === "call" && this.#graph.originOf(module, name, path));
		return uses.some((use) => this.#acts(module, use, callsOurs, seen));
	}

	#acts(module: Module, use: Use, callsOurs: boolean, seen: Set<Statement>): boolean {
		const { name, path, runs, isWrite, isMutated, isCalled } = use;
		const goesOn = use.further?.some((method) => !this.#pure.readers.has(method));
		const escapes = use.escapes && !use.isEager && path.length === 0;
		if (use.isType || use.isDeleted || !(runs || isWrite || isMutated || isCalled || goesOn || escapes)) return false;
		const origin = this.#graph.originOf(module, name, path);
		// A pure library's builders are chained for their value. A chain whose value is dropped does something else.
		const isDropped = goesOn && use.isDiscarded && scopeOf(module).imported.has(name);
		if (!origin) return runs || goesOn ? isDropped || !this.#isKnown(module, use) : Boolean(isWrite || isMutated);
		const declaring = statementsAt(origin);
		const holdsState = declaring.some(({ value }) => value === "state");
		const isOwn = this.#isOwn(origin) && declaring.every(({ value }) => value !== "alias");
		if (isWrite || isMutated) return !isOwn;
		if (goesOn && !isOwn) return true;
		// What a function does to its arguments, or to a value by another name, is not followed.
		if (!runs) return Boolean((callsOurs && isCalled) || escapes) && holdsState && !isOwn;
		if (runs !== "base" && path.length > 0 && path.at(-1) !== origin.name)
			return !isOwn && (Boolean(use.isDecorator) || !this.#pure.readers.has(path.at(-1) as string));
		if (runs === "metaclass" || (holdsState && (runs === "base" || !isOwn))) return true;
		return declaring.some((statement) => {
			if (seen.has(statement)) return false;
			seen.add(statement);
			if (statement.watchesSubclasses || (runs === "call" && this.#importsInside(origin.module, statement)))
				return true;
			const inner = statement.uses.flatMap((each): Use[] => {
				if (statement.value === "alias") return each.isEager ? [{ ...each, runs }] : [];
				const isInherited = each.isEager && (each.runs === "base" || each.runs === "metaclass");
				if (runs === "base") return isInherited ? [each] : [];
				return isInherited && each.runs === "base" ? [{ ...each, runs }] : each.isEager ? [] : [each];
			});
			return this.#anyActs(origin.module, inner, seen);
		});
	}

	/** What a function imports for itself is in no module's scope, so its uses are not followed. */
	#importsInside({ facts, resolved }: Module, { start, end }: Statement): boolean {
		return facts.imports.some(
			(entry) =>
				entry.level === "nested" &&
				!entry.isType &&
				start <= entry.start &&
				entry.end <= end &&
				this.#graph.view.isOurs(resolved.get(entry.module) ?? ""),
		);
	}

	#isKnown(module: Module, { name, path }: Use): boolean {
		const [first] = scopeOf(module).imported.get(name) ?? [];
		if (!first) return this.#pure.has([name, ...path].join("."), true);
		const { entry, binding } = first;
		if (this.#graph.at(module, entry.module)) return false;
		const member = ["*", "default"].includes(binding.imported) ? [] : [binding.imported];
		return this.#pure.has([binding.isRoot ? name : entry.module, ...member, ...path].join("."), false);
	}
}

/** A test for these dotted names and all below them. */
export function namesUnder(list: string): (name: string) => boolean {
	const names = new Set(list.trim().split(/\s+/));
	return (name) => name.split(".").some((_, index, parts) => names.has(parts.slice(0, index + 1).join(".")));
}
