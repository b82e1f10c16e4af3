// Which imports a Rust module needs, where a name can be imported from, and how code names an item.
import { join } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { holds } from "../../../text/spans.ts";
import { type Hit, hitsIn, isCode } from "../../code/hits.ts";
import type { Source } from "../../code/source.ts";
import { type CodeSymbol, firstPart } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import type { ImportRules, ImportScope, Naming } from "../../refactor/imports/rules.ts";
import { WriteRefusal } from "../../refusal.ts";
import { spell } from "./crate-move.ts";
import {
	type Crate,
	conditionsOf,
	cratesAround,
	homeOf,
	type Import,
	type Module,
	modulesOf,
	selfOf,
} from "./crates.ts";
import { importOf, sectionOf } from "./import-section.ts";
import { packagesOf } from "./manifests.ts";
import { PRELUDE } from "./names.ts";
import {
	idOf,
	isForeign,
	isUnbound,
	isVisible,
	namedIn,
	type ResolvedName,
	stepsOf,
	stepsOfImport,
	type Target,
} from "./resolution.ts";
import { conditionsAt, expandedSitesIn, namedByImpl, type Site, sitesIn } from "./sites.ts";
import { bringsNeededTrait, codeIn, mayBringFreeName } from "./traits.ts";

/** By import, whether something that is built whenever it is goes through it. */
export function namedImports(crates: readonly Crate[]): Map<Import, boolean> {
	const named = new Map<Import, boolean>();
	const add = (steps: ResolvedName[][], conditions: string[]) => {
		for (const entry of steps.flat().flatMap(({ through, globs = [] }) => [...globs, ...(through ? [through] : [])])) {
			const own = [...conditionsOf(entry.module), ...entry.use.attributes];
			named.set(entry, named.get(entry) || conditions.every((each) => own.includes(each)));
		}
	};
	for (const module of modulesOf(crates)) {
		for (const site of expandedSitesIn(module)) {
			add(site.steps.slice(0, 1), conditionsAt(site));
			add(site.steps.slice(1), []);
		}
		for (const entry of module.imports) add(stepsOfImport(entry), []);
	}
	return named;
}

/** All the files of a package ask by its manifest, so that its crates are read once for them all. */
async function cratesOfPackage(view: View, path: string): Promise<Crate[]> {
	const folders = (await packagesOf(view)).map(({ folder }) => folder).filter((folder) => isInside(folder, path));
	const [innermost] = folders.sort((a, b) => b.length - a.length);
	return innermost === undefined ? [] : cratesAround(view, join(innermost, "Cargo.toml"));
}

/** A file that several crates share is there once for each of them. */
async function modulesIn(view: View, { path }: Source): Promise<Module[]> {
	return modulesOf(await cratesOfPackage(view, path)).filter(({ file }) => file.source.path === path);
}

async function isUsed(view: View, entry: Import): Promise<boolean> {
	if (entry.use.visibility.text) return true;
	const { crate } = entry.module;
	const named = view.memo("rust named imports", () => new Map<Crate, Map<Import, boolean>>());
	if (!named.has(crate)) named.set(crate, namedImports([crate]));
	return named.get(crate)?.has(entry) || mayBringFreeName(entry, codeIn) || bringsNeededTrait(view, entry, codeIn);
}

/** What a path would mean in a scope, if it stood at an offset. */
function resolveAt(scope: Module, words: readonly string[], start = 0): ResolvedName[][] {
	const segments = words.map((text) => ({ text, start, end: start }));
	return stepsOf(scope, segments);
}

const leadsTo = (steps: ResolvedName[][], { id }: Target) =>
	steps.at(-1)?.some(({ target }) => target.id === id) ?? false;

/** The item's own path, or that of a `pub use` where a private module is in the way. Undefined if it is out of reach. */
function pathTo(scope: Module, target: Target, name: string): string[] | undefined {
	const exporters = target.owner?.crate.modules.filter((each) => leadsTo([namedIn(each, name)], target)) ?? [];
	const own = spell(target.id, target, scope.crate);
	if (own[0] === "") return undefined;
	const paths = [own, ...exporters.map(({ id }) => spell(`${id}::${name}`, target, scope.crate))];
	const isOpen = (path: string[]) =>
		resolveAt(scope, path).every((step) => step.some((binding) => isVisible(binding, scope.id)));
	return paths.find(isOpen) ?? own;
}

/** `from` is a file, or else the path of a module or of the item. */
async function pathsOffering(view: View, scope: Module, name: string, from: string | undefined): Promise<string[]> {
	if (from !== undefined && !from.endsWith(".rs"))
		return [from.split("::").at(-1) === name ? from : `${from}::${name}`];
	const crates = [scope.crate, ...scope.crate.externs.values()].flatMap((crate) => crate ?? []);
	const holders = modulesOf(crates).filter((module) =>
		from === undefined
			? homeOf(module) === module
			: module.scope === 0 && module.file.source.path === view.resolve(from),
	);
	const paths = holders
		.flatMap((module) => namedIn(module, name))
		.filter(({ target }) => target.item || isForeign(target))
		.flatMap(({ target }) => pathTo(scope, target, name)?.join("::") ?? []);
	if (from !== undefined && paths.length === 0)
		throw new WriteRefusal(`${from} has no \`${name}\` that can be imported.`);
	return [...new Set(paths)];
}

/** The path of a module within its crate. */
const scopeId = ({ id, crate }: Module) => id.slice(crate.root.id.length);

/** `copies` are one scope, as each crate that builds its file has it. */
function scopeOf(view: View, copies: readonly Module[]): ImportScope {
	const module = copies[0] as Module;
	// The code in a block gets its imports from the module around it.
	const meaningsOf = (name: string) =>
		module.crate.modules
			.filter((each) => selfOf(each) === module)
			.flatMap(sitesIn)
			.flatMap(({ path, steps }) => (path.segments[0]?.text === name ? (steps[0] ?? []) : []));
	return {
		id: scopeId(module),
		section: sectionOf(module),
		async isUsed({ binding }) {
			const entries = copies.flatMap(({ imports }) => imports.filter(({ tree }) => tree.start === binding.start));
			for (const entry of entries) if (await isUsed(view, entry)) return true;
			return false;
		},
		async statusOf(name) {
			const meanings = meaningsOf(name);
			if (meanings.length === 0) return "unmentioned";
			return meanings.some(({ target }) => isUnbound(target)) ? "missing" : "bound";
		},
		offersOf: async (name, from, local) =>
			(await pathsOffering(view, module, name, from)).map((path) => ({
				origin: path,
				newImport: () =>
					importOf({ path: path.split("::").at(-1) === local ? path : `${path} as ${local}`, attributes: [] }),
				isInScope: () => meaningsOf(local).some(({ target }) => leadsTo(resolveAt(module, path.split("::")), target)),
			})),
	};
}

/** The item that a path to the symbol goes through: the symbol itself, or else the type that has it for a `member`. */
async function itemOf(view: View, user: Source, symbol: CodeSymbol) {
	const { name } = firstPart(symbol);
	const crates = [...(await cratesOfPackage(view, user.path)), ...(await cratesOfPackage(view, symbol.source.path))];
	const candidates = modulesOf(crates)
		.filter(({ file }) => file.source.path === symbol.source.path)
		.flatMap((owner) => owner.items.map((item) => ({ owner, item })));
	const declared = candidates.find(({ item }) => item.name?.start === name.start);
	const found = declared ?? candidates.find(({ item }) => item.kind !== "mod" && holds(item, name));
	if (!found) return undefined;
	const { owner, item } = found;
	const target = item.kind === "impl" ? namedByImpl(owner, item.typeEnd)[0] : { id: idOf(owner, item), item, owner };
	const word = target?.item?.name?.text;
	return target && word ? { target, word, member: declared ? [] : [symbol.name] } : undefined;
}

/** Whether the item around a site has a variable of this name, or may. */
async function mayBeHidden(view: View, site: Site, word: string): Promise<boolean> {
	const home = homeOf(site.scope);
	const around = home.items.find((item) => holds(item, site));
	const isItem = (hit: Hit) => home.file.paths.some((path) => !path.isLocal && holds(path, hit));
	const hits = await hitsIn(view, [site.source], word);
	return hits.some((hit) => holds(around, hit) && isCode(hit) && hit.role !== "member" && !isItem(hit));
}

const naming: Naming = {
	// A path can name a method too, which then takes its receiver as an argument.
	isStatic: (_view, { kind }) => kind !== "property",
	async redirect(view, use, old, substitute) {
		const site = (await modulesIn(view, use.source)).flatMap(sitesIn).find((each) => holds(each, use));
		const found = await itemOf(view, use.source, substitute);
		if (!site || !found || use.isShorthand) return undefined;
		const { scope, path } = site;
		const { target, word, member } = found;
		const leaving = await itemOf(view, use.source, old);
		const oldWords = path.segments.filter(({ start }) => start <= use.start).map(({ text }) => text);
		const qualifier = oldWords.slice(0, -1 - (leaving?.member.length ?? 0));
		const written = (words: string[]) => {
			const all = [...words, ...member];
			// A name in a format string cannot become a path.
			return path.isFixed && all.length > 1 ? undefined : { start: site.start, end: use.end, text: all.join("::") };
		};

		if (qualifier.length > 0 && leadsTo(resolveAt(scope, [...qualifier, word], site.start), target))
			return written([...qualifier, word]);
		const isHidden = await mayBeHidden(view, site, word);
		const bare = resolveAt(scope, [word], site.start);
		if (!isHidden && leadsTo(bare, target)) return written([word]);
		const full = pathTo(scope, target, word);
		if (!full) return undefined;
		// A name that the file mentions and that seems unbound may come from the prelude, a macro or a library's glob.
		const isMentioned =
			PRELUDE.has(word) || scope.file.paths.some(({ segments, isLocal }) => !isLocal && segments[0]?.text === word);
		const isUnknown = !isMentioned && bare[0]?.every((each) => isUnbound(each.target));
		const isVacated = leaving?.member.length === 0 && bare[0]?.every((each) => each.target.id === leaving.target.id);
		if (isHidden || qualifier.length > 0 || !(isUnknown || isVacated)) return written(full);
		const reference = written([word]);
		const newImport = importOf({ path: full.join("::"), attributes: [] });
		return reference && { ...reference, needs: { scope: scopeId(selfOf(scope)), newImport } };
	},
};

export const imports: ImportRules = {
	async scopesOf(view, source) {
		const byScope = Map.groupBy(await modulesIn(view, source), ({ scope }) => scope);
		return [...byScope.values()].map((copies) => scopeOf(view, copies));
	},
	naming,
};
