// Modules with all that they import, so that a name can be followed to its declaration without waiting.

import type { Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { countBefore } from "../../../text/spans.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import { declarationsOf, isModuleLevel, moduleAt } from "./modules.ts";

/** A name in the scope of the module that declares it. */
export interface Origin {
	module: Module;
	name: string;
}

type Imported = { entry: Import; binding: ImportBinding; index: number };

interface Scope {
	/** The statements that declare each name, by their index. */
	declared: Map<string, number[]>;
	imported: Map<string, Imported[]>;
	/** The imported names that other modules can import in turn. */
	reexported: Map<string, Imported[]>;
	stars: Import[];
	/** The declared name, by the name that its own statement exports it by. */
	exported: Map<string, string>;
}

const bindsHere = ({ form }: Import) => form !== "export";
const scopes = new WeakMap<Module["facts"], Scope>();

export function scopeOf({ facts }: Module): Scope {
	const known = scopes.get(facts);
	if (known) return known;
	const all = facts.imports.filter(isModuleLevel).flatMap((entry) => {
		const index = countBefore(facts.statements, entry.start + 1) - 1;
		return entry.bindings.map((binding) => ({ entry, binding, index }));
	});
	const byName = (isMeant: (entry: Import) => unknown) =>
		Map.groupBy(
			all.filter(({ entry }) => isMeant(entry)),
			({ binding }) => binding.local,
		);
	const imported = byName(bindsHere);
	const reexported = byName((entry) => entry.isReexported);
	const stars = facts.imports.filter(({ isStar }) => isStar);
	const scope: Scope = { declared: new Map(), exported: new Map(), imported, reexported, stars };
	for (const [index, { declares }] of facts.statements.entries()) {
		for (const { name, exportedAs } of declares) {
			scope.declared.set(name, [...(scope.declared.get(name) ?? []), index]);
			if (exportedAs) scope.exported.set(exportedAs, name);
		}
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
	originOf(module: Module, name: string, path: readonly string[] = [], seen = new Set<string>()): Origin | undefined {
		const { declared, imported, stars } = scopeOf(module);
		if (declared.has(name)) return { module, name };
		return this.#follow(module, imported.get(name), stars.filter(bindsHere), name, path, seen);
	}

	/** Like `originOf`, for a name as other modules import it. `seen` ends a circle of modules that pass it on. */
	exported(module: Module, name: string, path: readonly string[] = [], seen = new Set<string>()): Origin | undefined {
		const { exported, reexported, stars } = scopeOf(module);
		const declared = exported.get(name);
		if (declared) return { module, name: declared };
		const key = `${name} ${path.length} ${module.source.path}`;
		if (seen.has(key)) return undefined;
		seen.add(key);
		const listed = module.facts.exports.flatMap(({ bindings }) => bindings).find(({ local }) => local === name);
		if (listed) return this.originOf(module, listed.imported, path, seen);
		return this.#follow(module, reexported.get(name), stars, name, path, seen);
	}

	isType(origin: Origin | undefined): boolean {
		const declarations = origin ? declarationsOf(origin.module, origin.name) : [];
		return declarations.length > 0 && declarations.every(({ isType }) => isType);
	}

	/** Where what an import binds, or the first of its members if it is a module, is declared. */
	through(
		module: Module,
		entry: Import,
		binding: ImportBinding,
		path: readonly string[],
		seen?: Set<string>,
	): Origin | undefined {
		for (let depth = path.length - 1; depth >= 0; depth--) {
			const receiver = this.at(module, this.system.receiver(entry, binding, path.slice(0, depth)));
			if (receiver) return this.exported(receiver, path[depth] as string, path.slice(depth + 1), seen);
		}
		const other = binding.imported === "*" ? undefined : this.at(module, entry.module);
		return other && other !== module ? this.exported(other, binding.imported, path, seen) : undefined;
	}

	/** Follows the imports that bind the name, or else the stars. */
	#follow(
		module: Module,
		named: Imported[] | undefined,
		stars: Import[],
		name: string,
		path: readonly string[],
		seen: Set<string>,
	) {
		for (const { entry, binding } of named ?? []) {
			const found = this.through(module, entry, binding, path, seen);
			if (found) return found;
		}
		for (const entry of named ? [] : stars) {
			const other = this.at(module, entry.module);
			const found =
				other && (other.facts.publicNames?.includes(name) ?? true) && this.exported(other, name, path, seen);
			if (found) return found;
		}
		return undefined;
	}
}
