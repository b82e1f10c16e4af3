// The imports that a move makes necessary, of the moved code and between its two files. Code that moves into another
// package is reached as the rest of that package is: by its entry point.
import type { Module, NewImport, ResolvedSpecifier } from "../../imports/module-system.ts";
import { exportedNames, importsOf } from "../../imports/modules.ts";
import type { ModuleMove } from "./move.ts";

/** An import of one of the source's declarations, which ends up on `side`, for the other side. */
export async function importAcross(move: ModuleMove, side: "source" | "target", name: string): Promise<NewImport> {
	const { source, target } = move;
	const [home, user] = side === "source" ? [source, target] : [target, source];
	const [exported] = exportedNames(source, name);
	if (!exported) {
		move.newlyExported[side].add(name);
		move.rules.addExport?.(move, home, name);
	}
	const entries = [{ imported: exported ?? name, local: name, isType: move.isType(name) }];
	const found = side === "target" ? await specifierOfMoved(move, user, exported ?? name, name) : undefined;
	return { form: move.importForm(user), module: found ?? (await move.neededSpecifier(user, home)), entries };
}

/** The module from which a user is to import `name`, which the target exports as `exported`. */
export async function specifierOfMoved(
	move: ModuleMove,
	user: Module,
	exported: string,
	name: string,
	like?: ResolvedSpecifier,
): Promise<string | undefined> {
	const { target, graph, published } = move;
	const direct = await move.specifier(user, target, like);
	const index = direct === undefined && exported !== "default" ? await move.rules.indexFor?.(move, user) : undefined;
	if (!index) return direct;
	const { path } = index.source;
	await graph.load([path]);
	const module = await move.specifier(user, index);
	const own = await move.specifier(index, target);
	if (module === undefined || own === undefined || graph.exported(index, exported)) return undefined;
	published.set(path, (published.get(path) ?? new Set<string>()).add(exported));
	move.notes.add(`${move.display(index)} exports ${exported}, as users outside its package need it.`);
	if (importsOf(index, target.source.path).some(({ isStar }) => isStar)) return module;
	const last = index.facts.imports.findLast(({ form }) => form === "export");
	const entries = [{ imported: exported, local: exported, isType: move.isType(name) }];
	move.edits(index).add({ form: "export", module: own, entries }, last ? { beside: last } : "imports");
	return module;
}
