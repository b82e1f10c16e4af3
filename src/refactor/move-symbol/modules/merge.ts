// A file merges into another: its code moves as declarations do, and what names the file follows as if it had moved.
//     a.ts: export const one = 1;    b.ts: import { one } from "../a.js"; use(one);
//     a.ts is gone                   b.ts: export const one = 1; use(one);

import { distinctGaps } from "../../../code/gaps.ts";
import { Refusal, WriteRefusal } from "../../../refusal.ts";
import type { ModuleSystem } from "../../imports/module-system.ts";
import { importsOf, reaches } from "../../imports/modules.ts";
import { refuseImportingGaps } from "../../refusals.ts";
import type { WaySearch } from "../driver.ts";
import type { FileMerge } from "../request.ts";
import type { MoveRules } from "./move.ts";
import { newlyRunGaps } from "./scripts.ts";
import { modulesAround } from "./select.ts";
import { firstThatLoads } from "./strategies.ts";

export async function selectModule(request: FileMerge, system: ModuleSystem, rules: MoveRules): Promise<WaySearch> {
	const { view, source, target, anchor, force } = request;
	const name = view.display(source.path);
	if (anchor?.container.length) throw new Refusal("A file's code cannot stand among members. Give a top-level anchor.");
	if (system.isEntryPoint(view, source.path))
		throw new WriteRefusal(`${name} is its package's entry point, and has to stay. Name the declarations to move.`);
	const known = view.languageOf(source).unnamedUses?.knownAs?.(view, source);
	if (known && !force)
		throw new WriteRefusal(`${name} is loaded as ${known}, and has to stay. Name the declarations to move.`);
	const modules = await modulesAround(view, system, source, target, []);
	const users = modules.others.filter((user) => reaches(user, modules.source) || reaches(user, modules.target));
	await modules.graph.load(users.map((user) => user.source.path));
	// What the target loaded first goes on running first.
	const runsFirst =
		importsOf(modules.target, source.path).some(({ level }) => level === "top") &&
		importsOf(modules.source, target.path).every(({ level }) => level !== "top") &&
		modules.source.facts.statements.some(({ hasEffect, isMainOnly }) => hasEffect && !isMainOnly);
	const position = request.position ?? (runsFirst ? { side: "top" as const } : undefined);
	const context = { view, system, rules, force, ...modules, merge: request };
	return firstThatLoads(context, {
		names: [],
		position,
		force,
		async finish(move, draft) {
			const early = [...move.gaps, ...(await newlyRunGaps(move, draft.view))];
			const gaps = distinctGaps([...early.map((gap) => draft.followLine(gap)), ...move.lateGaps]);
			if (!force) refuseImportingGaps(view, name, gaps);
			for (const note of move.notes) view.call.notes.add(note);
			return { backEnd: "syntax", gaps, isAfter: true };
		},
	});
}
