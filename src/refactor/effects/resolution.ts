// What a name in a module's scope stands for, through imports, re-exports and aliases.
import type { Import, ImportBinding, Statement } from "../../../fallback/syntax/modules/facts.ts";
import { type Graph, type Origin, scopeOf } from "../imports/graph.ts";
import type { Module } from "../imports/module-system.ts";
import type { LibraryName, Trait } from "./table.ts";

export type Resolution =
	| ({ kind: "library" } & LibraryName)
	/** `members` are taken from the declaration, one after another. */
	| ({ kind: "project"; members: readonly string[] } & Origin)
	| { kind: "unknown" };

/** A name with the members that are taken from it. */
export interface DottedName {
	name: string;
	path: readonly string[];
}

const UNKNOWN: Resolution = { kind: "unknown" };

export const statementsAt = ({ module, name }: Origin): Statement[] =>
	(scopeOf(module).declared.get(name) ?? []).map((index) => module.facts.statements[index] as Statement);

/** A name has several resolutions where branches bind it differently. It has at least one. */
export function resolve(graph: Graph, module: Module, dotted: DottedName, open: readonly string[] = []): Resolution[] {
	const { name, path } = dotted;
	const key = `${name} ${module.source.path}`;
	if (open.includes(key)) return [UNKNOWN];
	const inner = [...open, key];
	const { declared, imported, reexported, stars } = scopeOf(module);
	const imports = imported.get(name) ?? (open.length > 0 ? reexported.get(name) : undefined) ?? [];
	const found = imports.flatMap(({ entry, binding }) => resolveImport(graph, module, entry, binding, path, inner));
	// What a branch declares where another imports stands in for that import.
	const isStandIn = imports.some(({ entry }) => entry.level === "conditional");
	if (declared.has(name) && !isStandIn) return resolveDeclared(graph, { module, name }, path, inner);
	if (found.length > 0) return found;
	const origin = graph.originOf(module, name, path);
	if (origin) return resolveOrigin(graph, origin, path, inner);
	const member = [name, ...path].join(".");
	const offered = stars
		.filter((entry) => !graph.at(module, entry.module))
		.map((entry): Resolution => ({ kind: "library", module: entry.module, name: member }));
	const global: Resolution = { kind: "library", module: "", name: member };
	const isBuiltIn = graph.system.effects.has("pure", { module: "", name: member });
	return offered.length > 0 && !isBuiltIn ? offered : [global];
}

function resolveImport(
	graph: Graph,
	module: Module,
	entry: Import,
	binding: ImportBinding,
	path: readonly string[],
	open: readonly string[],
): Resolution[] {
	const origin = graph.through(module, entry, binding, path);
	if (origin) return resolveOrigin(graph, origin, path, open);
	const members = ["*", "default"].includes(binding.imported) ? path : [binding.imported, ...path];
	const other = graph.at(module, entry.module);
	if (!other)
		return [{ kind: "library", module: binding.isRoot ? binding.local : entry.module, name: members.join(".") }];
	// A module of the project may pass on what it has from a library.
	const [name = "", ...rest] = members;
	const { imported, reexported } = scopeOf(other);
	return imported.has(name) || reexported.has(name) ? resolve(graph, other, { name, path: rest }, open) : [UNKNOWN];
}

/** The path may lead through modules before it comes to the declaration. */
function resolveOrigin(graph: Graph, origin: Origin, path: readonly string[], open: readonly string[]): Resolution[] {
	return resolve(graph, origin.module, { name: origin.name, path: path.slice(path.indexOf(origin.name) + 1) }, open);
}

function resolveDeclared(graph: Graph, origin: Origin, path: readonly string[], open: readonly string[]): Resolution[] {
	return statementsAt(origin).flatMap(({ value, declares, uses }) => {
		const [only, ...others] = uses.filter(({ isEager }) => isEager);
		const isAlias = value === "alias" && declares.length === 1 && only && others.length === 0 && !only.runs;
		if (!isAlias) return { kind: "project", ...origin, members: path };
		return resolve(graph, origin.module, { name: only.name, path: [...only.path, ...path] }, open);
	});
}

export const hasTrait = (graph: Graph, resolution: Resolution, trait: Trait): boolean =>
	resolution.kind === "library" && graph.system.effects.has(trait, resolution);
