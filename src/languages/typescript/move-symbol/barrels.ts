// A module with `export *` from the source or the target of a move exports the same names afterwards.
import type { Import } from "../../../../fallback/syntax/modules/facts.ts";
import type { Graph } from "../../../refactor/imports/graph.ts";
import type { Entry, Module } from "../../../refactor/imports/module-system.ts";
import { ownExports, starOf } from "../../../refactor/imports/modules.ts";
import type { ModuleMove } from "../../../refactor/move-symbol/modules/move.ts";
import { addFromTarget } from "../../../refactor/move-symbol/modules/users.ts";

export async function updateBarrel(move: ModuleMove, barrel: Module): Promise<void> {
	const { source, target, graph, newlyExported } = move;
	const ofSource = starOf(barrel, source);
	const ofTarget = starOf(barrel, target);
	if (!ofSource && !ofTarget) return;
	await graph.load([barrel.source.path]);
	const own = ownExports(barrel);
	const entryFor = (name: string, isType: boolean, star: Import): Entry => ({
		imported: name,
		local: name,
		isType: isType || star.isType,
	});
	const isPassed = (name: string) => name !== "default" && !own.has(name);

	/** `export *` would let new names out, so it becomes the list of what it let out before. */
	const spellOut = (star: Import, module: Module, added: string[], isKept: (name: string) => boolean): boolean => {
		const names = exportsOf(graph, module);
		const published = (module === target && move.published.get(barrel.source.path)) || new Set<string>();
		const gained = added.filter((name) => isPassed(name) && !graph.exported(barrel, name) && !published.has(name));
		if (gained.length === 0) return false;
		if (!names) {
			move.notes.add(`${move.display(barrel)} now also exports ${gained.join(", ")}.`);
			return false;
		}
		move.edits(barrel).remove(star);
		for (const name of published) names.set(name, move.isType(move.exports.get(name) ?? name));
		const entries = [...names]
			.filter(([name]) => isPassed(name) && isKept(name))
			.map(([name, isType]) => entryFor(name, isType, star));
		if (entries.length > 0) move.edits(barrel).add({ form: "export", module: star.module, entries }, { beside: star });
		move.notes.add(
			`${move.display(barrel)} now lists what it exports from ${move.display(move.merge ? target : module)}, since \`export *\` would have added ${gained.join(", ")}.`,
		);
		return true;
	};
	if (move.merge) {
		const coming = exportsOf(graph, source);
		const there = exportsOf(graph, target);
		if (barrel === target) return;
		if (ofSource && ofTarget) return move.edits(barrel).remove(ofSource);
		// A star of the source that stays comes to name the target.
		if (ofSource) spellOut(ofSource, source, [...(there ?? ownExports(target)).keys()], () => true);
		if (ofTarget) spellOut(ofTarget, target, [...(coming ?? ownExports(source)).keys()], () => true);
		return;
	}
	const isForwarded = move.forwarding !== undefined;
	if (ofSource) spellOut(ofSource, source, [...newlyExported.source], (name) => isForwarded || !move.exports.has(name));
	const isListed =
		ofTarget !== undefined && spellOut(ofTarget, target, [...move.exports.keys(), ...newlyExported.target], () => true);
	if (!ofSource || isForwarded || (ofTarget && !isListed)) return;
	const lost = [...move.exports].filter(([exported]) => isPassed(exported));
	const entries = lost.map(([exported, name]) => entryFor(exported, move.isType(name), ofSource));
	await addFromTarget(move, barrel, ofSource, entries);
}

/** All that a module exports, with whether each is only a type. Undefined if some of it comes from a dependency. */
function exportsOf(graph: Graph, module: Module, passed = new Set<Module>()): Map<string, boolean> | undefined {
	const names = ownExports(module);
	for (const [name, isType] of names) names.set(name, isType || graph.isType(graph.exported(module, name)));
	passed.add(module);
	for (const entry of module.facts.imports.filter(({ isStar }) => isStar)) {
		const other = graph.at(module, entry.module);
		if (other && passed.has(other)) continue;
		const theirs = other && exportsOf(graph, other, passed);
		if (!theirs) return undefined;
		for (const [name, isType] of theirs)
			if (name !== "default" && !names.has(name)) names.set(name, isType || Boolean(entry.isType));
	}
	return names;
}
