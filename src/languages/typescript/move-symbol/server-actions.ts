// Each value that a "use server" file exports is an endpoint that any client can call, and must be an async function.
import type { Draft } from "../../../changes/draft.ts";
import type { Module } from "../../../refactor/imports/module-system.ts";
import { moduleAt, ownExports } from "../../../refactor/imports/modules.ts";
import { type ModuleMove, Obstacle } from "../../../refactor/move-symbol/modules/move.ts";
import { modules } from "../modules.ts";

export const isServerDirective = (text: string): boolean => text.slice(1).startsWith("use server");

const isServerFile = ({ source, facts }: Module) =>
	facts.statements.some(
		({ isDirective, start, end }) => isDirective && isServerDirective(source.text.slice(start, end)),
	);

function exportedValues(module: Module | undefined): string[] {
	if (!module) return [];
	const stars = module.facts.imports.filter(({ form, isStar, isType }) => form === "export" && isStar && !isType);
	const named = [...ownExports(module)].flatMap(([name, isType]) => (isType ? [] : name));
	return [...named, ...stars.map((entry) => `* from "${entry.module}"`)];
}

const actionsOf = (module: Module | undefined) => (module && isServerFile(module) ? exportedValues(module) : []);

/** Whether the moved code holds a server action. A new file needs the directive only then. */
export const movesActions = (move: ModuleMove): boolean =>
	actionsOf(move.source).some((name) => move.merge || move.exports.has(name));

/** Why the files at `paths` do not offer the same server actions after the draft as before it, if they do not. */
export async function changeOfActions({ base, view }: Draft, paths: readonly string[]): Promise<string | undefined> {
	const before = await Promise.all(paths.map((path) => moduleAt(base, modules, path)));
	const after = await Promise.all(paths.map((path) => moduleAt(view, modules, path)));
	const old = before.flatMap(actionsOf);
	for (const module of after) {
		const gained = actionsOf(module).find((name) => !old.includes(name));
		if (module && gained)
			return `${view.display(module.source.path)} would export \`${gained}\` under "use server", where every export must be an async function and becomes a server action`;
	}
	const kept = after.flatMap(actionsOf);
	const elsewhere = after.flatMap((module) => (module && !isServerFile(module) ? exportedValues(module) : []));
	const wasElsewhere = before.flatMap((module) => (module && !isServerFile(module) ? exportedValues(module) : []));
	const lost = old.find((name) => !kept.includes(name) || (elsewhere.includes(name) && !wasElsewhere.includes(name)));
	return lost && `\`${lost}\` would stop being a server action, which only an export of a "use server" file is`;
}

export async function keepActions(move: ModuleMove, draft: Draft): Promise<void> {
	const { source, target } = move;
	if (!isServerFile(source) && !isServerFile(target)) return;
	const reason = await changeOfActions(draft, [source.source.path, target.source.path]);
	if (!reason) return;
	if (!move.force) throw new Obstacle(reason);
	move.notes.add(`Forced, though ${reason}.`);
}
