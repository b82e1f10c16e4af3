// The tree of modules in each crate, under every `cfg` at once.
import { basename, dirname, join, resolve } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { parserFor } from "../../code/parser.ts";
import type { Place, Source } from "../../code/source.ts";
import { byGrammar } from "../../code/symbols.ts";
import type { View } from "../../code/view.ts";
import { WriteRefusal } from "../../refusal.ts";
import { crateName, type Package, packagesOf } from "./manifests.ts";
import type { Item, RustFacts, UseDeclaration, UseTree, Word } from "./syntax/facts.ts";
import type { StoredAs } from "./syntax/serde.ts";

const ask = parserFor<typeof import("./syntax/requests.ts")>(new URL("./syntax/requests.ts", import.meta.url));

export interface RustFile extends RustFacts {
	source: Source;
}

export interface Crate {
	owner: Package;
	root: Module;
	/** The crates that it can name. Those that are not read have no value. */
	externs: Map<string, Crate | undefined>;
	/** With their blocks, each before those in it. */
	modules: Module[];
	isDocTest?: boolean;
}

/** A module, or a block that holds items. */
export interface Module {
	/** The path of the crate's root file, then `::` and a name for each level. A block's name is `{}`. */
	id: string;
	crate: Crate;
	file: RustFile;
	scope: number;
	parent?: Module | undefined;
	declaration?: Item | undefined;
	/** Where the files of its modules are sought. */
	folder: string;
	items: Item[];
	imports: Import[];
	children: Module[];
}

/** One name or `*` of a `use`. */
export interface Import {
	module: Module;
	use: UseDeclaration;
	tree: UseTree;
	/** Without the `self` of `a::{self}`. */
	segments: Word[];
	/** `*` for a glob. */
	name: string;
}

const known = new WeakMap<Source, RustFile>();

export const isWithin = (outer: string, id: string): boolean =>
	outer === "" || id === outer || id.startsWith(`${outer}::`);
export const parentId = (id: string): string => id.slice(0, Math.max(0, id.lastIndexOf("::")));
export const isBlock = ({ file, scope }: Module): boolean => file.scopes[scope]?.isBlock ?? false;
export const isLibrary = ({ owner, root }: Crate): boolean => owner.library?.path === root.id;
export const modulesOf = (crates: readonly Crate[]): Module[] => crates.flatMap(({ modules }) => modules);
export const hasAttribute = ({ attributes }: { attributes: string[] }, name: string): boolean =>
	attributes.some((each) => each === name || each.startsWith(`${name}(`));

/** What `self` means. */
export const selfOf = (module: Module): Module => (isBlock(module) && module.parent ? selfOf(module.parent) : module);
/** The nearest module that has a path. */
export const homeOf = (module: Module): Module =>
	module.id.includes("::{}") && module.parent ? homeOf(module.parent) : module;

export const conditionsIn = (attributes: readonly string[]): string[] =>
	attributes.filter((each) => each.startsWith("cfg("));

export function conditionsOf(module: Module | undefined): string[] {
	if (!module) return [];
	const own = [...(module.declaration?.attributes ?? []), ...(module.scope === 0 ? module.file.attributes : [])];
	return [...conditionsOf(module.parent), ...conditionsIn(own)];
}

/** `text` stands in for the file's own, with everything at the same offsets. */
export async function parseFile(view: View, source: Source, text = source.text): Promise<RustFile> {
	const facts = await byGrammar(view, source, () => ask(view, "facts", text));
	if (!facts) throw new WriteRefusal(`${view.display(source.path)} could not be parsed.`);
	return { ...facts, source };
}

export async function fileOf(view: View, source: Source): Promise<RustFile> {
	const file = known.get(source) ?? (await parseFile(view, source));
	if (!known.has(source)) known.set(source, file);
	return known.get(source) as RustFile;
}

function importsIn(module: Module, use: UseDeclaration, tree: UseTree, prefix: Word[]): Import[] {
	const all = [...prefix, ...tree.segments];
	if (tree.list) return tree.list.trees.flatMap((each) => importsIn(module, use, each, all));
	const segments = !tree.isGlob && all.length > 1 && all.at(-1)?.text === "self" ? all.slice(0, -1) : all;
	return [{ module, use, tree, segments, name: tree.isGlob ? "*" : ((tree.alias ?? segments.at(-1))?.text ?? "") }];
}

/** What the `#[path]` of a module in this one counts from. */
export const pathBase = ({ scope, file, folder }: Module): string => (scope === 0 ? dirname(file.source.path) : folder);
export const folderOf = (path: string): string => (basename(path) === "mod.rs" ? dirname(path) : path.slice(0, -3));

async function readModule(view: View, place: Omit<Module, "items" | "imports" | "children">): Promise<Module> {
	const { id, crate, file, scope, folder } = place;
	const items = file.items.filter((item) => item.scope === scope);
	const module: Module = { ...place, items, imports: [], children: [] };
	module.imports = file.uses.flatMap((use) => (use.scope === scope ? importsIn(module, use, use.tree, []) : []));
	const isOpen = (path: string, at?: Module): boolean =>
		at !== undefined && (at.file.source.path === path || isOpen(path, at.parent));
	const declared = items.map(async (declaration) => {
		const { kind, name, origin, inner } = declaration;
		if (kind !== "mod" || !name) return [];
		const stem = name.text.replace("r#", "");
		const own = origin ? resolve(pathBase(module), origin.text) : join(folder, stem);
		const child = { id: `${id}::${name.text}`, crate, parent: module, declaration };
		if (inner !== undefined) return readModule(view, { ...child, file, scope: inner, folder: own });
		const source = origin ? view.tryRead(own) : (view.tryRead(`${own}.rs`) ?? view.tryRead(join(own, "mod.rs")));
		if (!source || isOpen(source.path, module)) return [];
		return readModule(view, {
			...child,
			file: await fileOf(view, source),
			scope: 0,
			folder: origin ? dirname(own) : own,
		});
	});
	const blocks = file.scopes.flatMap((each, index) =>
		each.isBlock && each.parent === scope
			? readModule(view, { id: `${id}::{}`, crate, file, scope: index, parent: module, folder })
			: [],
	);
	module.children = (await Promise.all([...declared, ...blocks])).flat();
	return module;
}

export async function readCrate(view: View, owner: Package, file: RustFile, id = file.source.path): Promise<Crate> {
	const crate = { owner, externs: new Map() } as Crate;
	const all = (module: Module): Module[] => [module, ...module.children.flatMap(all)];
	crate.root = await readModule(view, { id, crate, file, scope: 0, folder: dirname(file.source.path) });
	crate.modules = all(crate.root);
	return crate;
}

/** The crates of the packages that hold the path or lie in it, and of all that depend on those. */
export function cratesAround(view: View, path: string): Promise<Crate[]> {
	return view.memo(`rust crates ${path}`, async () => {
		const all = await packagesOf(view);
		const packages = new Set(all.filter(({ folder }) => isInside(folder, path) || isInside(path, folder)));
		for (const { name } of packages)
			for (const other of all) if ([...other.dependencies.values()].includes(name)) packages.add(other);
		const read = [...packages].flatMap((owner) =>
			owner.roots.map(async (root) => readCrate(view, owner, await fileOf(view, view.read(root)))),
		);
		const crates = await Promise.all(read);
		const libraryOf = (name: string) => crates.find((each) => each.owner.name === name && isLibrary(each));
		for (const crate of crates) {
			const { dependencies, name: own } = crate.owner;
			for (const [key, name] of [...dependencies, ...(isLibrary(crate) ? [] : [[own, own] as const])]) {
				const library = libraryOf(name);
				crate.externs.set((key === name && library?.owner.library?.name) || crateName(key), library);
			}
		}
		return crates;
	});
}

/** The word that gives its type to each value which is cast to a number. */
export async function castWordsIn(view: View, source: Source): Promise<Place[]> {
	const words = await byGrammar(view, source, () => ask(view, "casts", source.text));
	return (words ?? []).map((word) => ({ source, ...word }));
}

export function storedAs(view: View, { source, start, end }: Place): Promise<StoredAs | undefined> {
	return byGrammar(view, source, () => ask(view, "stored", source.text, { start, end }));
}
