// Whether the source can leave it to its importers to load a module.
import type { Statement } from "../../../../fallback/syntax/modules/facts.ts";
import type { Module } from "../../imports/module-system.ts";
import { importsOf, moduleAt, reaches, usesOfName } from "../../imports/modules.ts";
import { hasEffects, loadedBy } from "./effects.ts";
import type { ModuleMove } from "./move.ts";

/** `kept` are the paths that the source goes on loading. */
export async function isLoadedByEveryImporter(move: ModuleMove, sought: Module, kept: string[]): Promise<boolean> {
	const { view, system, source, target, others, staying } = move;
	// A program, and a module that registers something, may be loaded with no import.
	const mayStartAlone = staying.some(({ isMainOnly }) => isMainOnly) || hasEffects(move, "staying");
	if (mayStartAlone || move.strategy.delay || system.isEntryPoint(view, source.source.path)) return false;
	const takesOnlyTypes = (user: Module) => {
		const imports = importsOf(user, source.source.path);
		return imports.length > 0 && imports.every(({ isType, level }) => isType || level === "typing");
	};
	const importers = [target, ...others].filter((user) => reaches(user, source) && !takesOnlyTypes(user));
	// A source that nothing else imports is loaded in some other way.
	if (!importers.some((user) => user !== sought)) return false;
	for (const user of importers) if (!(await loadsInTime(move, user, sought, kept))) return false;
	return true;
}

/** Follows the user's imports in the order that they run. Once the source has begun, no code may run before `sought`. */
async function loadsInTime(move: ModuleMove, user: Module, sought: Module, kept: string[]): Promise<boolean> {
	const { view, system, graph, source, target } = move;
	const seen = new Set<string>();
	let hasSourceBegun = false;
	const importsIn = (module: Module) => {
		if (module === source) return kept;
		const own = loadedBy(graph, module);
		if (module === target) return [...own, ...move.targetLoads];
		if (!comesToImportTarget(move, module)) return own;
		return own.flatMap((path) => (path === source.source.path ? [path, target.source.path] : path));
	};
	/** Undefined if the module does not settle the question. */
	const load = async (path: string): Promise<boolean | undefined> => {
		if (path === sought.source.path) return true;
		if (seen.has(path)) return undefined;
		seen.add(path);
		hasSourceBegun ||= path === source.source.path;
		const module = [source, target].find((each) => each.source.path === path) ?? (await moduleAt(view, system, path));
		if (!module) return hasSourceBegun ? false : undefined;
		for (const next of [...graph.parentsOf(path), ...importsIn(module)]) {
			if (hasSourceBegun && importsBelowCode(module)) return false;
			const verdict = await load(next);
			if (verdict !== undefined) return verdict;
		}
		const code = module === source ? move.staying : module.facts.statements;
		return hasSourceBegun && code.some(runsAtLoad) ? false : undefined;
	};
	return (await load(user.source.path)) ?? false;
}

const runsAtLoad = ({ uses }: Statement) =>
	uses.some(({ isEager, annotationAt }) => isEager && annotationAt === undefined);

function importsBelowCode({ facts }: Module): boolean {
	const code = facts.statements.find(runsAtLoad);
	return facts.imports.some(
		({ level, isHoisted, start }) => code && level === "top" && !isHoisted && start > code.start,
	);
}

/** Whether a module takes a moved value by name, and so will import the target right after the source. */
function comesToImportTarget({ source, exports, forwarding }: ModuleMove, user: Module): boolean {
	const isRun = (name: string) => usesOfName(user.facts.statements, name).some(({ isType }) => !isType);
	const bindings = importsOf(user, source.source.path).flatMap((entry) =>
		entry.level === "top" ? entry.bindings : [],
	);
	return forwarding === undefined && bindings.some(({ imported, local }) => exports.has(imported) && isRun(local));
}
