// Users that hold a module as a whole. Some reach its names without spelling them, so that no server lists the use:
//     Object.values(handlers)     getattr(handlers, name)     require("./only")(1)
import type { Access, Import, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import { classify, mentionsOf } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Place, Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import { exportedNames, moduleOf } from "./modules.ts";

/** An access, and how many of its members it takes to reach the module. */
export interface ModuleAccess extends Access {
	depth: number;
}

export async function accessesTo(
	view: View,
	system: ModuleSystem,
	module: Source,
	user: Module,
	{ entry, binding }: { entry: Import; binding: ImportBinding },
): Promise<ModuleAccess[]> {
	const stem = moduleNameOf(view, module.path);
	const accesses: ModuleAccess[] = [];
	for (const access of binding.accesses ?? []) {
		for (let depth = 0; depth <= access.path.length; depth++) {
			const specifier =
				depth === 0 || access.path[depth - 1] === stem
					? system.receiver(entry, binding, access.path.slice(0, depth))
					: undefined;
			if (specifier === undefined) continue;
			const path =
				user.resolved.get(specifier) ??
				(specifier !== entry.module ? (await system.resolve(view, user.source.path, [specifier]))[0] : undefined);
			if (path === module.path) accesses.push({ ...access, depth });
		}
	}
	return accesses;
}

export const UNSPELT = "its module is used as a value here";

/** In `sources`, or else in all files that name the target's module. */
export async function unspeltUses({ view, home, claims, target }: Search, sources?: Source[]): Promise<Place[]> {
	const { modules: system } = view.languageOf(home.source);
	const { hasExportLists } = view.languageOf(home.source).names;
	if (!system?.isModulePath(home.source.path) || target.symbol?.container.length !== 0) return [];
	const claimed = claims.all();
	const isDefault = (await classify(view, claimed, true)).some(({ exported }) => exported === "default");
	const names = exportedNames(await moduleOf(view, system, home.source), target.name);
	if (hasExportLists && names.length === 0 && !isDefault) return [];
	const found: Place[] = [];
	for (const source of sources ?? (await mentionsOf(view, moduleNameOf(view, home.source.path))).sources) {
		if (view.languageOf(source).modules !== system || !system.isModulePath(source.path)) continue;
		const user = await moduleOf(view, system, source);
		const own = claimed.filter((place) => place.source === source);
		const bound = user.facts.imports.flatMap((entry) => entry.bindings.map((binding) => ({ entry, binding })));
		for (const each of bound.filter(({ entry }) => !entry.isType)) {
			for (const { path, depth, start, ends, pattern } of await accessesTo(view, system, home.source, user, each)) {
				const span = pattern?.entry ?? { start, end: ends[depth + 1] ?? ends[depth] ?? start };
				const mayReach = path.length === depth || (isDefault && path[depth] === "default");
				if (mayReach && !own.some((place) => holds(span, place))) found.push({ source, ...span });
			}
		}
	}
	const sites = await sitesAt(
		view,
		found.map((place) => ({ ...place, start: place.end - 1 })),
	);
	return found.filter((_, index) => {
		const { isType, isTested, isBesideName, call } = sites[index] ?? {};
		return !isType && !isTested && !isBesideName && (isDefault || !call);
	});
}
