// Every other module that imports a moved name from the source is pointed at the target.

import { dirname } from "node:path";
import type { Import, ImportBinding } from "../../../../fallback/syntax/modules/facts.ts";
import { isInside } from "../../../../system/paths.ts";
import { moduleNameOf } from "../../../code/naming.ts";
import { serverFor } from "../../../code/server-start.ts";
import type { Entry, Module } from "../../imports/module-system.ts";
import { importsOf, usesOfName } from "../../imports/modules.ts";
import { replacementsOf } from "../../server-edits.ts";
import { useOwnName } from "../capture.ts";
import { importFor } from "./delayed-imports.ts";
import { isLoadedBefore, leavesEffects, loadedBy, losesEffects } from "./effects.ts";
import { type ModuleMove, Obstacle } from "./move.ts";
import { specifierOfMoved } from "./new-imports.ts";
import { updateReceivers } from "./receivers.ts";

export async function updateUsers(move: ModuleMove): Promise<void> {
	const { source, target } = move;
	const hasEffects = !move.merge && leavesEffects(move);
	for (const user of [target, ...move.others]) {
		const fromSource = importsOf(user, source.source.path);
		for (const entry of fromSource) {
			for (const binding of entry.bindings.filter(({ imported }) => move.exports.has(imported))) {
				await (user === target ? dissolve(move, entry, binding) : redirect(move, user, entry, binding));
			}
		}
		await updateReceivers(move, user);
		if (!move.merge) await keepEffects(move, user, fromSource, hasEffects);
	}
}

async function redirect(move: ModuleMove, user: Module, entry: Import, binding: ImportBinding): Promise<void> {
	const { source } = move;
	// From outside its folder, a package is reached by its entry point.
	const isOutside = !isInside(dirname(source.source.path), user.source.path);
	if (isOutside && move.servesOutsiders) return;
	if (hidesSource(move, user, binding)) {
		move.forwarding ??= `in ${move.display(user)} the name also means that module`;
		return;
	}
	const like = { specifier: entry.module, path: source.source.path };
	const module = await specifierOfMoved(
		move,
		user,
		binding.imported,
		move.exports.get(binding.imported) as string,
		like,
	);
	if (module === undefined) {
		move.forwarding ??= `${move.display(user)} cannot import ${move.display(move.target)}`;
		return;
	}
	move.edits(user).remove(binding);
	const newImport = {
		form: entry.form,
		module,
		entries: [{ imported: binding.imported, local: binding.local, isType: entry.isType || binding.isType }],
	};
	const uses = usesOfName(user.facts.statements, binding.local);
	if (entry.level === "top" && uses.length > 0 && !move.system.isEntryPoint(move.view, user.source.path))
		importFor(move, user, newImport, uses, { beside: entry });
	else move.edits(user).add(newImport, { beside: entry });
}

/**
 * A package gets a module's name as that module first loads. In `from .params import params` the function then replaces it.
 * Taken from another module, the function could itself be replaced, whenever the source came to load.
 */
function hidesSource(
	{ view, system, source: { source }, merge }: ModuleMove,
	user: Module,
	{ local }: ImportBinding,
): boolean {
	const isOwnPackage = system.parentsOf(view, source.path).at(-1) === user.source.path;
	return !merge && isOwnPackage && local === moduleNameOf(view, source.path);
}

/** Imports by name what a user's star import stops bringing. */
export async function addFromTarget(move: ModuleMove, user: Module, star: Import, entries: Entry[]): Promise<void> {
	if (entries.length === 0 || user === move.target) return;
	const like = { specifier: star.module, path: user.resolved.get(star.module) as string };
	const module = (await move.specifier(user, move.target, like)) ?? (await move.neededSpecifier(user, move.target));
	move.edits(user).add({ form: star.form, module, entries }, { beside: star });
}

/** The target has no need to import what it now declares. */
async function dissolve(move: ModuleMove, entry: Import, binding: ImportBinding): Promise<void> {
	const { target, view } = move;
	const edits = move.edits(target);
	const name = move.exports.get(binding.imported) as string;
	edits.remove(binding);
	if (entry.form === "export") {
		const entries = [{ ...binding, imported: name, isType: entry.isType || binding.isType }];
		if (!move.exports.has(binding.local)) edits.add({ form: "export", module: "", entries }, "end");
		return;
	}
	if (binding.local === name) return;
	if (move.isAnonymous(name))
		throw new Obstacle(
			`${move.display(target)} imports it as \`${binding.local}\`, and it has no name of its own. Give it one first`,
		);
	const link = await serverFor(view, target.source);
	const alias = { source: target.source, start: binding.end - binding.local.length, end: binding.end };
	const renames = link ? replacementsOf(view, link, await link.rename(alias, name)) : [];
	const inTarget = renames.filter(
		({ source, start }) => source.path === target.source.path && (start < entry.start || start >= entry.end),
	);
	if (inTarget.length === 0 && usesOfName(target.facts.statements, binding.local).length > 0) {
		throw new Obstacle(
			`${move.display(target)} imports it as \`${binding.local}\`. Rename that alias to \`${name}\` first`,
		);
	}
	await useOwnName(
		move,
		name,
		inTarget.map(({ start, end, text }) => ({ start, end, text })),
	);
}

/** A user whose last import of the source goes would no longer run what the source does while loading. */
async function keepEffects(move: ModuleMove, user: Module, fromSource: readonly Import[], hasEffects: boolean) {
	const loading = fromSource.filter(({ level, isType }) => level === "top" && !isType);
	const [first] = loading;
	if (!first || move.system.isEntryPoint(move.view, move.source.source.path)) return;
	const edits = move.edits(user);
	const isValue = ({ isType, imported }: ImportBinding) => !isType && !move.isType(move.exports.get(imported) ?? "");
	// A compiler may erase a statement that is left with only types.
	const isEmptied = loading.every(
		({ bindings }) => bindings.length > 0 && bindings.every((binding) => binding.isType || edits.isRemoved(binding)),
	);
	if (!isEmptied || !loading.some(({ bindings }) => bindings.some(isValue))) return;
	const { path } = move.source.source;
	if (move.targetLoads.has(path) && !move.strategy.delay) return;
	const kept = [...loadedBy(move.graph, user), move.target.source.path, ...move.targetLoads];
	const mayLose = () => hasEffects || losesEffects(move, user, loadedBy(move.graph, move.source), kept);
	// A module that takes only moved names from the source is about to stop loading it, too.
	const keepsLoading = (other: Module) =>
		importsOf(other, path).some(
			({ level, isType, bindings }) =>
				level === "top" &&
				!isType &&
				bindings.some(
					(each) =>
						each.imported !== "*" && !move.exports.has(each.imported) && !each.isType && !move.isType(each.imported),
				),
		);
	if (!mayLose() || (await isLoadedBefore(move, user, [move.target, ...move.others].filter(keepsLoading)))) return;
	// The user's packages may load the rest.
	await move.graph.load(move.graph.parentsOf(user.source.path));
	if (mayLose())
		edits.add(
			{ form: first.form === "export" ? "import" : first.form, module: first.module, entries: [] },
			{ beside: first },
		);
}
