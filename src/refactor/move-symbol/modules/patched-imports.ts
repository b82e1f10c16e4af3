// A test may replace what a module imports. If only the moved code used that import, the test has to replace the target's.
//
//     prof.cProfile = Stub()    →    profiler.cProfile = Stub()
import type { Access } from "../../../../fallback/syntax/modules/facts.ts";
import type { Module } from "../../imports/module-system.ts";
import { importsBinding, importsOf, isListed, usesOfName } from "../../imports/modules.ts";
import { importedIn } from "../../imports/orphans.ts";
import { isBound } from "./clashes.ts";
import type { ModuleMove } from "./move.ts";

/** Whether the uses of this import as a member of the source go to the target, along with the code that needs it. */
export function isPatchedImport(move: ModuleMove, name: string): boolean {
	const { source, target, others, staying, moved } = move;
	const isPassedOn = importsBinding(source, name).some(({ entry }) => entry.isReexported);
	const isNeededByMoved = usesOfName(moved, name).some(({ isType }) => !isType);
	const isNeededBySource = usesOfName(staying, name).length > 0 || isListed(source, name);
	if (move.merge || !isPassedOn || !isNeededByMoved || isNeededBySource) return false;
	if (isBound(target, name) || usesOfName(target.facts.statements, name).length > 0) return false;

	const takesOtherwise = (user: Module) =>
		membersTaken(move, user).some(({ member }) => member === undefined || (user === target && member === name)) ||
		importsOf(user, source.source.path).some(
			({ isStar, bindings }) => isStar || bindings.some(({ imported }) => imported === name),
		);
	const replacesIt = (user: Module) =>
		membersTaken(move, user).some(({ member, access }) => member === name && access.isWrite);
	return others.some(replacesIt) && ![target, ...others].some(takesOtherwise);
}

/** Each use of the source as a value, with the member that it takes. Without one, the module is handed on whole. */
function membersTaken({ source, system }: ModuleMove, user: Module): { member: string | undefined; access: Access }[] {
	return importedIn(user.facts.imports).flatMap(({ entry, binding }) =>
		(binding.accesses ?? []).flatMap((access) => {
			const isSourceAt = (depth: number) =>
				user.resolved.get(system.receiver(entry, binding, access.path.slice(0, depth)) ?? "") === source.source.path;
			const depth = [...access.path.keys(), access.path.length].find(isSourceAt);
			return depth === undefined ? [] : { member: access.path[depth], access };
		}),
	);
}
