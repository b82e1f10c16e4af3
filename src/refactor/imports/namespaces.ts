// Users that hold a module as a whole. Some reach its names without spelling them, so that no server lists the use:
//     Object.values(handlers)     getattr(handlers, name)     require("./only")(1)
import type { Access, ImportBinding } from "../../../fallback/syntax/modules/facts.ts";
import { holds } from "../../../text/spans.ts";
import { classify, mentionsOf } from "../../code/hits.ts";
import { moduleNameOf } from "../../code/naming.ts";
import { sitesAt } from "../../code/sites.ts";
import type { Place, Source } from "../../code/source.ts";
import type { Search } from "../../code/uses/search.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem } from "./module-system.ts";
import { declaring, exportedNames, importsBinding, moduleAt, moduleOf } from "./modules.ts";
import type { Imported } from "./rules.ts";

/** An access, and how many of its members it takes to reach the module. */
export interface ModuleAccess extends Access {
	depth: number;
	/** The module that imports it and passes it on, as `app` does in `app.errors` after `from app.lib import errors`. */
	holder?: Module;
}

/** `isSought` picks the members for which it is worth following a name other than the module's own. */
export async function accessesTo(
	view: View,
	system: ModuleSystem,
	module: Source,
	user: Module,
	imported: Imported,
	isSought = (_member: string) => false,
): Promise<ModuleAccess[]> {
	const stem = moduleNameOf(view, module.path);
	const accesses: ModuleAccess[] = [];
	for (const access of imported.binding.accesses ?? []) {
		for (let depth = 0; depth <= access.path.length; depth++) {
			const members = access.path.slice(0, depth);
			const isNamed = (members.at(-1) ?? imported.binding.imported) === stem;
			const isLikely = isNamed || isSought(access.path[depth] ?? "");
			if (depth > 0 && !isLikely) continue;
			const reached = await (isLikely ? moduleReached : moduleSpelt)(view, system, user, imported, members);
			if (reached?.path === module.path)
				accesses.push({ ...access, depth, ...(reached.holder && { holder: reached.holder }) });
		}
	}
	return accesses;
}

type Reached = { path: string; holder?: Module } | undefined;

/** The module whose own name is that of a binding, followed by these members. */
async function moduleSpelt(
	view: View,
	system: ModuleSystem,
	user: Module,
	{ entry, binding }: Imported,
	members: readonly string[],
): Promise<Reached> {
	const specifier = system.receiver(entry, binding, members);
	if (specifier === undefined) return undefined;
	const path =
		user.resolved.get(specifier) ??
		(specifier !== entry.module ? (await system.resolve(view, user.source.path, [specifier]))[0] : undefined);
	return path === undefined ? undefined : { path };
}

/** Like `moduleSpelt`, but also through the modules that pass an import on. `seen` ends a circle of those. */
async function moduleReached(
	view: View,
	system: ModuleSystem,
	user: Module,
	imported: Imported,
	members: readonly string[],
	seen = new Set<ImportBinding>(),
): Promise<Reached> {
	const spelt = await moduleSpelt(view, system, user, imported, members);
	if (spelt) return spelt;
	const outer =
		members.length > 0
			? (await moduleReached(view, system, user, imported, members.slice(0, -1), seen))?.path
			: user.resolved.get(imported.entry.module);
	const holder = await moduleAt(view, system, outer);
	const name = members.at(-1) ?? imported.binding.imported;
	const [only, ...rivals] = holder && declaring(holder, name).length === 0 ? importsBinding(holder, name) : [];
	if (!holder || !only?.entry.isReexported || rivals.length > 0 || seen.has(only.binding)) return undefined;
	const inner = await moduleReached(view, system, holder, only, [], seen.add(only.binding));
	return inner && { path: inner.path, holder };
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
