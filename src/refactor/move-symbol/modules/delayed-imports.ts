// Where a new import goes: at the top, or later if the strategy delays it to get round a cycle.
//     from b import tax              def total():
//     def total():             →         from b import tax
//         return tax(1)                  return tax(1)

import type { NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import type { Where } from "../../imports/import-placement.ts";
import type { Module, NewImport } from "../../imports/module-system.ts";
import { declaring, importsBinding } from "../../imports/modules.ts";
import type { ModuleMove } from "./move.ts";

/** Imports a name for these uses: at `usual`, or as late as they allow if the strategy delays this module. */
export function importFor(
	move: ModuleMove,
	module: Module,
	newImport: NewImport,
	given: readonly NameUse[],
	usual: Where = "imports",
): void {
	const { delay } = move.strategy;
	const edits = move.edits(module);
	if (!delay?.paths.has(module.source.path)) return void edits.add(newImport, usual);
	const uses = quoted(move, module, withReadAnnotations(move, module, given));
	const running = uses.filter(({ isType }) => !isType);
	const bodies = new Set(running.map(({ body }) => body));
	const eager = running.find(({ isEager }) => isEager);
	const first = eager && module.facts.statements.find(({ end }) => end > eager.start);
	const what = `${move.display(module)} imports ${newImport.entries[0]?.local ?? newImport.module}`;
	move.delayed.paths.add(module.source.path);
	move.delayed.count += running.length > 0 ? bodies.size : 0;
	if (uses.length > 0 && running.length === 0) edits.add(newImport, "typing");
	else if (delay.manner === "inside" && running.length > 0 && !bodies.has(undefined)) {
		move.notes.add(`${what} inside the functions that use it, to avoid an import cycle.`);
		for (const body of bodies) edits.add(newImport, { above: body as number });
		if (uses.some(({ isType, body }) => isType && !bodies.has(body))) edits.add(newImport, "typing");
	} else {
		move.notes.add(`${what} below other code, to avoid an import cycle.`);
		edits.add(
			newImport,
			first ? { above: module.source.lines.startOf(module.source.lines.lineAt(first.commentStart)) } : "end",
		);
	}
}

/** Imports into the target what the moved code takes from the module at `path`: in its functions, if that is delayed. */
export function importNeed(
	move: ModuleMove,
	path: string | undefined,
	newImport: NewImport,
	given: readonly NameUse[],
	usual: Where,
): void {
	const { delay } = move.strategy;
	const isDelayed = path !== undefined && delay?.needs.has(path) && usual === "imports";
	const uses = isDelayed ? quoted(move, move.source, given) : given;
	const running = uses.filter(({ isType }) => !isType);
	const bodies = new Set(running.map(({ body }) => body));
	const edits = move.edits(move.target);
	if (isDelayed && uses !== given) move.delayed.needs.add(path);
	if (uses !== given && running.length === 0) return void edits.add(newImport, "typing");
	if (!isDelayed || running.length === 0 || running.some(({ isEager }) => isEager)) {
		if (path !== undefined && usual === "imports" && running.length > 0) move.targetLoads.add(path);
		return void edits.add(newImport, usual);
	}
	move.delayed.needs.add(path);
	move.delayed.count += bodies.size;
	const isInside = delay?.manner === "inside" && !bodies.has(undefined);
	const where = isInside ? "inside the functions that use it" : "below other code";
	move.notes.add(
		`${move.display(move.target)} imports ${newImport.entries[0]?.local} ${where}, to avoid an import cycle.`,
	);
	if (!isInside) return void edits.add(newImport, "end");
	for (const body of bodies) move.edits(move.source).add(newImport, { above: body as number });
	if (uses.some(({ isType, body }) => isType && !bodies.has(body))) edits.add(newImport, "typing");
}

/** An annotation that is read at run time needs its names in the module's own scope, even if it is a string. */
export function withReadAnnotations(move: ModuleMove, module: Module, uses: readonly NameUse[]): NameUse[] {
	return uses.map((use) => {
		if (!use.isType || !move.rules.isReadAtRunTime?.(move, module, use)) return use;
		const isGuarded = importsBinding(module, use.name).some(({ entry }) => entry.level === "typing");
		if (isGuarded || move.graph.isType(move.graph.originOf(module, use.name))) return use;
		// It may be read as soon as its definition has run, unless it refers forward.
		const isForward = declaring(module, use.name).some(({ end }) => end > use.start);
		const { body, ...rest } = use;
		return { ...rest, isType: false, isEager: !isForward && body === undefined };
	});
}

/** If annotations are all that need the name while the module loads, they are put in quotes. */
function quoted(move: ModuleMove, module: Module, uses: readonly NameUse[]): readonly NameUse[] {
	const eager = uses.filter(({ isEager }) => isEager);
	const spans = eager.flatMap((use) => (move.rules.isReadAtRunTime?.(move, module, use) ? [] : (use.quotable ?? [])));
	if (!move.strategy.delay?.quotes || spans.length === 0 || spans.length < eager.length) return uses;
	for (const offset of spans.flatMap(({ start, end }) => [start, end]))
		move.edits(module).splice({ start: offset, end: offset, text: '"' });
	move.notes.add(`Annotations from ${move.display(module)} now quote \`${eager[0]?.name}\`, to avoid an import cycle.`);
	return uses.map((use) => (use.quotable ? { ...use, isEager: false, isType: true } : use));
}
