// Modules with all that they import, so that a name can be followed to its declaration without waiting.
import type { Binding, Import } from "../../../fallback/modules/facts.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import { isModuleLevel, moduleAt, ownExports } from "./modules.ts";

/** A name in the scope of the module that declares it. */
export interface Origin {
	module: Module;
	name: string;
}

interface Scope {
	/** The statements that declare each name, by their index. */
	declared: Map<string, number[]>;
	imported: Map<string, { entry: Import; binding: Binding; index: number }[]>;
}

const MOST_HOPS = 24;
const scopes = new WeakMap<Module["facts"], Scope>();

export function scopeOf({ facts }: Module): Scope {
	const known = scopes.get(facts);
	if (known) return known;
	const scope: Scope = { declared: new Map(), imported: new Map() };
	for (const [index, { declares }] of facts.statements.entries()) {
		for (const { name } of declares) scope.declared.set(name, [...(scope.declared.get(name) ?? []), index]);
	}
	for (const entry of facts.imports.filter((each) => isModuleLevel(each) && each.form !== "export")) {
		const index = facts.statements.findIndex(({ end }) => end >= entry.end);
		for (const binding of entry.bindings)
			scope.imported.set(binding.local, [...(scope.imported.get(binding.local) ?? []), { entry, binding, index }]);
	}
	scopes.set(facts, scope);
	return scope;
}

export class Graph {
	readonly view: View;
	readonly system: ModuleSystem;
	readonly modules = new Map<string, Module>();

	constructor(view: View, system: ModuleSystem) {
		this.view = view;
		this.system = system;
	}

	/** Adds these files and whatever they load. */
	async load(paths: Iterable<string>): Promise<this> {
		const seen = new Set(this.modules.keys());
		for (let wave = [...new Set(paths)]; wave.length > 0; ) {
			const fresh = wave.filter((path) => !seen.has(path) && seen.add(path));
			const modules = (await Promise.all(fresh.map((path) => moduleAt(this.view, this.system, path)))).flatMap(
				(each) => each ?? [],
			);
			for (const module of modules) this.modules.set(module.source.path, module);
			wave = modules.flatMap((module) => this.dependencies(module));
		}
		return this;
	}

	dependencies({ source, facts, resolved }: Module, atRunTime = false): string[] {
		const loaded = facts.imports
			.filter(({ level }) => level !== "nested" && !(atRunTime && level === "typing"))
			.flatMap(this.system.specifiersOf);
		return [...loaded.flatMap((specifier) => resolved.get(specifier) ?? []), ...this.parentsOf(source.path)];
	}

	parentsOf(path: string): string[] {
		return this.view.memo(`parents ${path}`, () => this.system.parentsOf(this.view, path));
	}

	at(from: Module, specifier: string | undefined): Module | undefined {
		return this.modules.get(from.resolved.get(specifier ?? "") ?? "");
	}

	/** Where a name in a module's scope, or the first of its members if it is a module, is declared. */
	originOf(module: Module, name: string, path: readonly string[] = [], hops = 0): Origin | undefined {
		const { declared, imported } = scopeOf(module);
		if (declared.has(name)) return { module, name };
		if (hops > MOST_HOPS) return undefined;
		for (const { entry, binding } of imported.get(name) ?? []) {
			const found = this.through(module, entry, binding, path, hops + 1);
			if (found) return found;
		}
		return imported.has(name) || !this.system.exportsEverything
			? undefined
			: this.#throughStars(module, name, path, hops + 1);
	}

	exported(
		module: Module,
		name: string,
		path: readonly string[] = [],
		hops = 0,
		passed = new Set<Module>(),
	): Origin | undefined {
		if (this.system.exportsEverything) return this.originOf(module, name, path, hops);
		const { statements, exports, imports } = module.facts;
		const own =
			scopeOf(module)
				.declared.get(name)
				?.flatMap((index) => statements[index]?.declares ?? []) ??
			(name === "default" ? statements.flatMap(({ declares }) => declares) : []);
		const direct = own.find(({ exportedAs }) => exportedAs === name);
		if (direct) return { module, name: direct.name };
		if (hops > MOST_HOPS) return undefined;
		for (const entry of [...exports, ...imports]) {
			const binding =
				entry.module === "" || entry.form === "export" ? entry.bindings.find(({ local }) => local === name) : undefined;
			if (binding)
				return entry.module === ""
					? this.originOf(module, binding.imported, path, hops + 1)
					: this.through(module, entry, binding, path, hops + 1);
		}
		return this.#throughStars(module, name, path, hops + 1, passed);
	}

	/** All that a module exports, with whether each is only a type. Undefined if some of it comes from a dependency. */
	exportsOf(module: Module, passed = new Set<Module>()): Map<string, boolean> | undefined {
		const names = new Map(
			[...ownExports(module)].map(([name, isType]) => [name, isType || this.isType(this.exported(module, name))]),
		);
		passed.add(module);
		for (const entry of module.facts.imports.filter(({ isStar }) => isStar)) {
			const other = this.at(module, entry.module);
			if (other && passed.has(other)) continue;
			const theirs = other && this.exportsOf(other, passed);
			if (!theirs) return undefined;
			for (const [name, isType] of theirs)
				if (name !== "default" && !names.has(name)) names.set(name, isType || Boolean(entry.isType));
		}
		return names;
	}

	isType(origin: Origin | undefined): boolean {
		const indexes = origin && scopeOf(origin.module).declared.get(origin.name);
		return (
			indexes?.every((index) => origin?.module.facts.statements[index]?.declares.every(({ isType }) => isType)) ?? false
		);
	}

	/** Where what an import binds, or the first of its members if it is a module, is declared. */
	through(module: Module, entry: Import, binding: Binding, path: readonly string[], hops = 0): Origin | undefined {
		for (let depth = path.length - 1; depth >= 0; depth--) {
			const receiver = this.at(module, this.system.receiver(entry, binding, path.slice(0, depth)));
			if (receiver) return this.exported(receiver, path[depth] as string, path.slice(depth + 1), hops);
		}
		const other = binding.imported === "*" ? undefined : this.at(module, entry.module);
		return other && other !== module ? this.exported(other, binding.imported, path, hops) : undefined;
	}

	#throughStars(
		module: Module,
		name: string,
		path: readonly string[],
		hops: number,
		passed = new Set<Module>(),
	): Origin | undefined {
		passed.add(module);
		for (const entry of module.facts.imports) {
			const other = entry.isStar ? this.at(module, entry.module) : undefined;
			const isOffered = other && !passed.has(other) && (other.facts.publicNames?.includes(name) ?? true);
			const found = isOffered
				? this.exported(other, name, path, hops + (this.system.exportsEverything ? 4 : 0), passed)
				: undefined;
			if (found) return found;
		}
		return undefined;
	}
}
