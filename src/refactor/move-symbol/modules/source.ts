import type { Import, ImportBinding, NameUse } from "../../../../fallback/syntax/modules/facts.ts";
import { scopeOf } from "../../imports/graph.ts";
import { isPublished } from "../../imports/module-imports.ts";
import {
	importsBinding,
	importsOf,
	isListed,
	isModuleLevel,
	leadsThrough,
	readsGlobal,
	usesOfName,
} from "../../imports/modules.ts";
import type { Imported } from "../../imports/rules.ts";
import { importFor } from "./delayed-imports.ts";
import { hasEffects, loadedWith, losesEffects, refuseAssigned } from "./effects.ts";
import { isLoadedByEveryImporter } from "./importers.ts";
import { isImported, type ModuleMove, Obstacle } from "./move.ts";
import { importAcross } from "./new-imports.ts";
import { isPatchedImport } from "./patched-imports.ts";

export async function updateSource(move: ModuleMove): Promise<void> {
	const { source, target, staying } = move;
	move.rules.moveExports?.(move);
	if (move.merge) return;
	const isCopied = move.rules.copiesImports(move);
	for (const name of move.names) {
		const uses = usesOfName(staying, name);
		const isForwarded = isCopied && move.forwards(name);
		if (uses.length === 0 && !isForwarded) continue;
		if (readsGlobal(source, name))
			throw new Obstacle(
				`\`${name}\` only describes a global, which cannot be imported, and code that stays reads it. Move that code too`,
			);
		if (uses.length > 0 || usesOfName(move.moved, name).some(({ isWrite }) => isWrite))
			refuseAssigned(move, name, staying, move.moved);
		// A name that is forwarded must be bound in the module itself, and not only in its functions.
		const eager = uses.filter(({ isEager }) => isEager);
		const newImport = await importAcross(move, "target", name);
		// Nothing else would tell a linter that the import is there to be passed on.
		if (uses.length === 0 && !isListed(source, name) && !move.system.isEntryPoint(move.view, source.source.path))
			for (const entry of newImport.entries) entry.isRestated = true;
		// What only a type checker sees cannot be imported while the program runs.
		if (move.isType(name)) move.edits(source).add(newImport, "typing");
		else importFor(move, source, newImport, isForwarded ? eager : uses);
	}
	if (move.forwarding !== undefined && !isCopied && move.exports.size > 0) {
		const entries = [...move.exports].map(([exported, name]) => ({
			imported: exported,
			local: exported,
			isType: move.isType(name),
		}));
		move.edits(source).add({ form: "export", module: await move.neededSpecifier(source, target), entries });
	}
	const takesValues = [...move.names].some((name) => usesOfName(staying, name).some(({ isType }) => !isType));
	const passesOn = [...move.names].some((name) => move.forwards(name) && !move.isType(name));
	const loadsTarget = (takesValues || passesOn) && !move.strategy.delay;
	const isKept = !loadsTarget && hasEffects(move, "moved") && isStillLoaded(move);
	if (isKept) await keepRunning(move);
	dropUnusedImports(move);
	if (!loadsTarget && !isKept && isStillLoaded(move)) await keepLoading(move);
}

/** False if the move takes all of its code and all of its importers. */
function isStillLoaded(move: ModuleMove): boolean {
	const { source, target, staying, others } = move;
	if (staying.some(({ declares, hasEffect, isMainOnly }) => declares.length > 0 || hasEffect || isMainOnly))
		return true;
	const imports = [target, ...others].flatMap((user) => importsOf(user, source.source.path));
	const takesMoved = ({ imported }: { imported: string }) => move.exports.has(imported);
	return imports.length === 0 || imports.some(({ bindings }) => bindings.length === 0 || !bindings.every(takesMoved));
}

async function keepRunning(move: ModuleMove): Promise<void> {
	const { source, target } = move;
	if (loadedWith(move, source, []).has(target.source.path)) return;
	move.notes.add(
		`${move.display(source)} imports ${move.display(target)}, so that what the moved code does as it loads still happens, now before the rest of it.`,
	);
	const module = await move.neededSpecifier(source, target);
	importFor(move, source, { form: move.importForm(source), module, entries: [] }, []);
}

/** An import that only the moved code used may also have run something for the code that stays. */
async function keepLoading(move: ModuleMove): Promise<void> {
	const { source, target, graph } = move;
	const edits = move.edits(source);
	const loading = source.facts.imports.filter(({ level, isType }) => level === "top" && !isType);
	// A compiler may erase a statement that is left with only types.
	const isDropped = ({ bindings }: Import) =>
		bindings.length > 0 && bindings.every((each) => each.isType || edits.isRemoved(each));
	const kept = loading.flatMap((entry) => (isDropped(entry) ? [] : (source.resolved.get(entry.module) ?? [])));
	const isRun = ({ local }: ImportBinding) => usesOfName(move.moved, local).some(({ isType }) => !isType);
	for (const entry of loading.filter((each) => isDropped(each) && each.bindings.some(isRun))) {
		const other = graph.at(source, entry.module);
		const acts = other?.facts.statements.some(
			({ hasEffect, isMainOnly, augments }) =>
				hasEffect && !isMainOnly && !(augments && scopeOf(other).declared.has(augments)),
		);
		if (!other || other === target || loadedWith(move, source, kept).has(other.source.path)) continue;
		if (!acts && !losesEffects(move, source, [other.source.path], kept)) continue;
		if (await isLoadedByEveryImporter(move, other, kept)) continue;
		kept.push(other.source.path);
		edits.add({ form: entry.form, module: entry.module, entries: [] }, { beside: entry });
		move.notes.add(`${move.display(source)} still imports ${move.display(other)}, for what that does as it loads.`);
	}
}

function dropUnusedImports(move: ModuleMove): void {
	const { source, system, staying } = move;
	const edits = move.edits(source);
	const drop = (name: string) => {
		for (const { entry, binding } of isListed(source, name) ? [] : importsBinding(source, name)) {
			if (isPublished(move.view, system, source, { entry, binding })) continue;
			const isTaken = entry.isReexported && isImported(move, name) && !isPatchedImport(move, name);
			if (isTaken) edits.splice(...(system.markPassedOn?.(source.source, binding) ?? []));
			else edits.remove(binding);
		}
	};
	for (const name of new Set(move.moved.flatMap(({ uses }) => uses.map((use) => use.name))))
		if (usesOfName(staying, name).length === 0) drop(name);
		else dropUnusedSubmodules(move, name);
	const guarded = edits.wantsTyping ? [] : source.facts.imports.filter((entry) => isModuleLevel(entry) && entry.guard);
	const emptied = [...Map.groupBy(guarded, ({ guard }) => guard?.start)].flatMap(([start, entries]) =>
		entries.every(({ bindings }) => bindings.every((binding) => edits.isRemoved(binding))) ? [start] : [],
	);
	// A guard goes with its last import, and may have been the last use of what its condition names.
	const left = staying.filter(({ start }) => !emptied.includes(start));
	for (const { name } of staying.flatMap(({ start, uses }) => (emptied.includes(start) ? uses : [])))
		if (usesOfName(left, name).length === 0) drop(name);
}

/** `import os.path` becomes `import os` once the code that stays only calls what `os` itself has. */
function dropUnusedSubmodules(move: ModuleMove, root: string): void {
	const { source, system } = move;
	const imports = importsBinding(source, root).filter(({ binding }) => binding.isRoot);
	const uses = usesOfName(move.staying, root);
	const hasLostUse = ({ entry }: Imported) =>
		entry.level === "top" &&
		entry.module !== root &&
		system.isLibrary(source, entry) &&
		usesOfName(move.moved, root).some((use) => leadsThrough(use, entry)) &&
		!uses.some((use) => leadsThrough(use, entry));
	const lost = imports.filter(hasLostUse);
	const kept = imports.filter((each) => !lost.includes(each));
	// Any other use may be of a module that only the lost import happens to load.
	const isServed = (use: NameUse) =>
		(use.path.length === 1 && use.isCalled) ||
		kept.some(({ entry }) => entry.module !== root && leadsThrough(use, entry));
	const [first] = lost;
	if (!first || !uses.every(isServed)) return;
	const edits = move.edits(source);
	for (const { binding } of lost) edits.remove(binding);
	if (kept.length > 0) return;
	const entries = [{ imported: "*", local: root }];
	edits.add({ form: first.entry.form, module: root, entries, isLibrary: true }, { beside: first.entry });
}
