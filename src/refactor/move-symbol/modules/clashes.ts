// No name that the moved code declares or needs may mean something else in the target.
import { scopeOf } from "../../imports/graph.ts";
import type { Module } from "../../imports/module-system.ts";
import { declaring, importsBinding, usesOfName } from "../../imports/modules.ts";
import type { Imported } from "../../imports/rules.ts";
import { type ModuleMove, Obstacle } from "./move.ts";

export function clash(move: ModuleMove, name: string, why: string): Obstacle {
	const { source, facts } = move.target;
	const at =
		declaring(move.target, name)[0] ??
		importsBinding(move.target, name)[0]?.entry ??
		usesOfName(facts.statements, name)[0];
	const where = move.display(move.target) + (at ? `:${source.lines.lineAt(at.start)}` : "");
	return new Obstacle(`${where} already has a different \`${name}\`, ${why}. Rename one of them first`);
}

export const isBound = (module: Module, name: string) =>
	scopeOf(module).declared.has(name) || scopeOf(module).imported.has(name);

/** Whether the target means something else by the name: its own, an import, or a global that it uses. */
export function isTaken({ target, graph, source }: ModuleMove, name: string): boolean {
	const its = graph.originOf(target, name);
	const ours = graph.originOf(source, name);
	if (its && its.module === ours?.module && its.name === ours.name) return false;
	return isBound(target, name) || usesOfName(target.facts.statements, name).length > 0;
}

/** Equal for two imports that give the same thing. */
export function meaningOf({ rules }: ModuleMove, { resolved }: Module, { entry, binding }: Imported): string {
	const library = binding.imported === "*" ? entry.module : rules.libraryOf(entry.module);
	return `${resolved.get(entry.module) ?? library} ${binding.imported}`;
}
