// What code does to other code's values, which an import does not bring along.
import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import { wordOffsets } from "../../../../text/words.ts";
import { Effects } from "../../effects/effects.ts";
import { hasTrait, resolve } from "../../effects/resolution.ts";
import type { Graph } from "../../imports/graph.ts";
import type { Module } from "../../imports/module-system.ts";
import { declaring, moduleAt, usesOfName } from "../../imports/modules.ts";
import { type ModuleMove, type MoveContext, Obstacle } from "./move.ts";

export type Side = "moved" | "staying";

export const effectsOf = ({ graph, source, names }: ModuleMove, side: Side) =>
	new Effects(graph, ({ module, name }) => module === source && names.has(name) === (side === "moved"));

/** Whether the statements on one side of the move do something as they load that the other side, or anyone, may rely on. */
export function hasEffects(move: ModuleMove, side: Side): boolean {
	const effects = effectsOf(move, side);
	return move[side].some((statement) => effects.hasEffect(move.source, statement));
}

/** Whether users of the moved code may rely on what the rest of the source does while it loads. */
export function leavesEffects(move: ModuleMove): boolean {
	const { source, graph } = move;
	const loadsForEffect = source.facts.imports.some(
		({ level, form, bindings, isStar, list, module }) =>
			level === "top" && form !== "export" && bindings.length === 0 && !isStar && !list && graph.at(source, module),
	);
	return loadsForEffect || hasEffects(move, "staying");
}

/** Whether a module that acts on others is loaded through the paths `dropped`, and not through those `kept`. */
export function losesEffects(move: ModuleMove, user: Module, dropped: string[], kept: string[]): boolean {
	const { graph, source, target } = move;
	const loaded = loadedWith(move, user, kept);
	return [...loadedWith(move, user, dropped)].some((path) => {
		const module = graph.modules.get(path);
		if (!module || loaded.has(path) || [user, source, target].includes(module)) return false;
		return Effects.ofLoading(graph, module);
	});
}

/** The paths that a module loads for certain. */
export function loadedBy({ system }: Graph, module: Module): string[] {
	const used = new Set(
		module.facts.statements.flatMap(({ uses }) => uses.flatMap((use) => (use.isType ? [] : use.name))),
	);
	return module.facts.imports.flatMap((entry) => {
		const { level, isType, isHoisted, form, bindings } = entry;
		const kept = bindings.filter((each) => !each.isType && (!isHoisted || form === "export" || used.has(each.local)));
		const runs = level === "top" && !isType && (kept.length > 0 || bindings.length === 0);
		return runs ? system.specifiersOf(entry).flatMap((specifier) => module.resolved.get(specifier) ?? []) : [];
	});
}

/** The modules that run before any import of this one is done, and these, with all that they load for certain. */
export function loadedWith({ graph, source }: ModuleMove, user: Module, paths: Iterable<string>): Set<string> {
	const loaded = new Set([...graph.parentsOf(user.source.path), ...paths]);
	for (const path of loaded) {
		const module = graph.modules.get(path);
		// The imports of the source and of its users are about to change.
		if (!module || module === source || module === user) continue;
		for (const other of loadedBy(graph, module)) loaded.add(other);
	}
	return loaded;
}

/** Whether one of the modules runs before any import of the user is done. It reads no further than it must. */
export async function isLoadedBefore(move: ModuleMove, user: Module, sought: readonly Module[]): Promise<boolean> {
	const { view, system, graph, source } = move;
	const loaded = new Set(graph.parentsOf(user.source.path));
	const isFound = () => sought.some((module) => loaded.has(module.source.path));
	for (const path of loaded) {
		if (sought.length === 0 || isFound()) break;
		const module = await moduleAt(view, system, path);
		if (module && module !== source && module !== user) for (const other of loadedBy(graph, module)) loaded.add(other);
	}
	return isFound();
}

/** Whether a variable of the source holds what a library gives for a literal name, as a logger does, and never anything else. */
export function isLookupByName(context: MoveContext, name: string): boolean {
	const { graph, source } = context;
	const [statement, ...others] = declaring(source, name);
	if (statement?.value !== "state" || statement.declares.length > 1 || others.length > 0) return false;
	const [call, ...rest] = statement.uses.filter(({ isType, annotationAt }) => !isType && annotationAt === undefined);
	if (call?.runs !== "call" || call.further || rest.length > 0) return false;
	const isAssigned = usesOfName(source.facts.statements, name).some(({ isWrite }) => isWrite);
	if (isAssigned || isAssignedAsMember(context, name)) return false;
	return resolve(graph, source, call).every((each) => hasTrait(graph, each, "looksUpByName"));
}

/** Whether importing a moved name could give another value than taking it from its module at each use. */
export function mayBeReplaced(move: ModuleMove, name: string): boolean {
	const { source, target, others } = move;
	const isAssigned = usesOfName(source.facts.statements, name).some(({ isWrite }) => isWrite);
	// A test names in a string what it replaces.
	const isQuoted = ({ source: { text } }: Module) =>
		wordOffsets(text, name).some((at) => ['"', "'"].includes(text.charAt(at + name.length)) && isAfterOwner(text, at));
	const isAfterOwner = (text: string, at: number) => ['"', "'", "."].includes(text.charAt(at - 1));
	const mayBePatched = [target, ...others].some(isQuoted);
	return move.rules.copiesImports(move) && (isAssigned || mayBePatched || isAssignedAsMember(move, name));
}

/** `importing` and `declaring` are the statements on either side of a new import of the source's name. */
export function refuseAssigned(
	move: ModuleMove,
	name: string,
	importing: readonly Statement[],
	declaring: readonly Statement[],
): void {
	const assign = (statements: readonly Statement[]) => usesOfName(statements, name).some(({ isWrite }) => isWrite);
	if (assign(importing) || (move.rules.copiesImports(move) && (assign(declaring) || isAssignedAsMember(move, name)))) {
		throw new Obstacle(
			`\`${name}\` is assigned to, and an import of it could not follow that. Move the code that uses it together`,
		);
	}
}

/** As in `settings.LIMIT = 5`, where that changes the variable itself. */
export function isAssignedAsMember({ graph, source, target, others }: MoveContext, name: string): boolean {
	return [target, ...others].some((user) =>
		user.facts.imports.some((entry) =>
			entry.bindings.some((binding) =>
				binding.accesses?.some(({ path, isWrite }) => {
					const origin = isWrite && path.at(-1) === name ? graph.through(user, entry, binding, path) : undefined;
					return origin?.module === source && origin.name === name;
				}),
			),
		),
	);
}
