// Makes room in the target for a name that the moved code declares.

import type { Span } from "../../../../text/lines.ts";
import { holds } from "../../../../text/spans.ts";
import { hitsIn } from "../../../code/hits.ts";
import { declaring, exportedNames, importsBinding, ownExports } from "../../imports/modules.ts";
import { importedIn } from "../../imports/orphans.ts";
import { aliasInTarget } from "./aliases.ts";
import { clash, isTaken, meaningOf } from "./clashes.ts";
import { type ModuleMove, Obstacle } from "./move.ts";
import { isRepeated } from "./repeats.ts";

export async function makeRoomFor(move: ModuleMove, name: string): Promise<void> {
	const { target, source, graph } = move;
	if (await isSharedImport(move, name)) return;
	if (isRepeated(move, name)) move.repeated.add(name);
	else if (!move.isAnonymous(name) && isTaken(move, name)) {
		// Outside a merge, a namesake in the target is more likely a duplicate, or a wrong target.
		const isFreed = move.merge && declaring(target, name).length === 0 && (await aliasInTarget(move, name));
		if (!isFreed) throw clash(move, name, "which the moved one would clash with");
	}
	for (const exported of exportedNames(source, name)) {
		const origin = graph.exported(target, exported);
		const isSame = origin?.name === name && origin.module === (move.repeated.has(name) ? target : source);
		if (ownExports(target).has(exported) && !isSame) {
			throw new Obstacle(
				`${move.display(target)} already exports something else as \`${exported}\`. Rename one of them first`,
			);
		}
	}
	for (const { binding } of importsBinding(target, name)) move.edits(target).remove(binding);
}

/** Both files bind the name only by importing one thing, one of them under a guard. Both imports can then stay. */
export async function isSharedImport(move: ModuleMove, name: string): Promise<boolean> {
	const { view, source, target } = move;
	const sides = [source, target].map((module) =>
		importedIn(module.facts.imports)
			.filter(({ entry, binding }) => entry.level !== "nested" && binding.local === name)
			.map((each) => meaningOf(move, module, each)),
	);
	if (sides.some((meanings) => meanings.length === 0) || new Set(sides.flat()).size > 1) return false;
	for (const module of [source, target]) {
		const hits = await hitsIn(view, [module.source], name);
		const isIn = (spans: readonly Span[], hit: Span) => spans.some((span) => holds(span, hit));
		const inGuards = hits.filter((hit) => isIn(declaring(module, name), hit) && !isIn(module.facts.imports, hit));
		// Any other mention in the guard but the receiver of a member may give the name another value.
		const mayAssign = inGuards.some(
			({ role, end }) => (role === "plain" || role === "declaration") && module.source.text[end] !== ".",
		);
		if (mayAssign) return false;
	}
	return true;
}
