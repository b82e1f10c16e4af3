// A module's path follows its file: its `mod` is renamed or goes to the new parent, and the modules in it go along.
import { basename, dirname, join, relative } from "node:path";
import { isInside } from "../../../system/paths.ts";
import { listedInline } from "../../../text/lists.ts";
import type { Draft, Move } from "../../changes/draft.ts";
import type { Gap } from "../../code/gaps.ts";
import { type Place, textOf } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { blocksOf } from "../../refactor/layout/blocks.ts";
import { EditSet } from "../../refactor/meanings/edit-set.ts";
import { Meanings } from "../../refactor/meanings/meanings.ts";
import type { FileMoves, Relocation } from "../../refactor/move-file/file-moves.ts";
import { cut } from "../../refactor/move-symbol/cut-and-paste.ts";
import { WriteRefusal } from "../../refusal.ts";
import { type CrateMove, idAfter, isPassedOn, isPublic, nameOf, spell } from "./crate-move.ts";
import {
	type Crate,
	conditionsIn,
	conditionsOf,
	cratesAround,
	folderOf,
	type Module,
	modulesOf,
	parentId,
	pathBase,
} from "./crates.ts";
import { declareModule, declareNewFile, type Home, homeFor, leaveAlias } from "./declare.ts";
import { isManifest, packagesOf } from "./manifests.ts";
import { pathUpdatesFor } from "./move-paths.ts";
import { rewriteFile, rewriteIncludes } from "./rewrite-paths.ts";
import type { Item } from "./syntax/facts.ts";
import { targetsNamedAt } from "./uses.ts";

type Declared = Module & { parent: Module; declaration: Item };

const MANIFEST_PATHS = /(?<=\b(?:path|build)\s*=\s*|\b(?:members|exclude)\s*=\s*\[[^\]]*)"([^"*,\s]+)"/dg;

const pathOf = ({ file }: Module) => file.source.path;
const isDeclared = (module: Module): module is Declared => module.scope === 0 && module.declaration !== undefined;

/** Where the files of a module's own modules belong, once its file is at its new place. */
function folderAfter(draft: Draft, module: Module): string {
	const { parent, declaration, scope, folder } = module;
	if (parent && scope !== 0) return join(folderAfter(draft, parent), relative(parent.folder, folder));
	const path = draft.pathAfter(pathOf(module));
	return parent && !declaration?.origin ? folderOf(path) : dirname(path);
}

/** A module's folder takes its file along, and its file those in its folder. */
function moveFollowers(draft: Draft, { from, to, before: view }: Relocation, modules: readonly Module[]): void {
	const moved: string[] = [];
	const follow = (path: string, target: string) => {
		if (draft.pathAfter(path) !== path || path === target) return;
		if (draft.view.isFile(target))
			throw new WriteRefusal(`${view.display(path)} has to go along, and ${view.display(target)} exists.`);
		draft.move(path, target);
		moved.push(view.display(target));
	};
	for (const module of modules.filter(isDeclared).filter(({ declaration }) => !declaration.origin)) {
		const path = pathOf(module);
		const { parent } = module;
		if (module.folder === from) follow(path, `${to}.rs`);
		else follow(path, join(folderAfter(draft, parent), relative(parent.folder, path)));
	}
	if (moved.length > 0) view.call.notes.add(`These modules went along: ${listedInline(moved, 12)}.`);
}

/** The modules that are no longer where their parent looks for them. */
function newHomes(draft: Draft, modules: readonly Module[]): Map<Declared, Home> {
	const homes = new Map<Declared, Home>();
	for (const module of modules.filter(isDeclared).filter(({ declaration }) => !declaration.origin)) {
		const path = draft.pathAfter(pathOf(module));
		const { parent } = module;
		const isFound =
			path.endsWith(".rs") &&
			folderOf(path) === join(folderAfter(draft, parent), relative(parent.folder, module.folder));
		if (!isFound) homes.set(module, homeFor(draft.base, module.crate, path, module));
	}
	return homes;
}

/** `#[path]` and `include!` count from their own file. */
function rewriteFiles(draft: Draft, modules: readonly Module[], edits: EditSet): void {
	const map = (path: string) => draft.pathAfter(path);
	for (const module of modules) {
		const { file, scope, items } = module;
		const base = scope === 0 ? dirname(map(pathOf(module))) : folderAfter(draft, module);
		const origins = items.flatMap(({ kind, origin, inner }) => (kind === "mod" && inner === undefined && origin) || []);
		edits.add(file.source, ...origins.flatMap((word) => rewriteFile(word, pathBase(module), base, map)));
		if (scope === 0)
			edits.add(file.source, ...rewriteIncludes(file.includes, pathOf(module), map(pathOf(module)), map));
	}
}

/** Takes the declaration from its parent, and gives it to the new one. */
async function redeclare(move: CrateMove, draft: Draft, module: Declared, home: Home): Promise<void> {
	const { origin, aliased } = move;
	const holder = idAfter(move, module.parent.id);
	const name = nameOf(home.id);
	const parent = modulesOf(await cratesAround(draft.view, origin)).find(({ id }) => id === holder);
	const item = parent?.items.find(
		(each) => each.kind === "mod" && each.name?.text === name && each.inner === undefined,
	);
	if (!parent || !item || parentId(home.id) === holder) return;
	const conditions = conditionsOf(module.parent).filter((each) => !conditionsOf(home.above).includes(each));
	const text = cut(draft, pathOf(parent), blocksOf({ source: parent.file.source, parts: [item] }));
	const code = [...conditions.map((each) => `#[${each}]`), ...text.split("\n").map((line) => line.trim())].join("\n");
	await declareModule(draft, origin, home, code, isPublic(module) && !aliased.has(module.id));
	const alias = {
		path: spell(home.id, home, module.crate).join("::"),
		attributes: conditionsIn(item.attributes),
		visibility: "pub",
	};
	await leaveAlias(draft, origin, holder, aliased.has(module.id) ? [alias] : []);
}

async function moveModules(
	relocation: Relocation,
	draft: Draft,
	crates: Crate[],
	homes: Map<Declared, Home>,
	force: boolean,
): Promise<Gap[]> {
	const { before: view } = relocation;
	const move: CrateMove = { view, origin: relocation.from, crates, ids: new Map(), aliased: new Set() };
	for (const [module, { id, above }] of homes) {
		const lacking = conditionsOf(above).find((each) => !conditionsOf(module).includes(each));
		if (lacking && !force)
			throw new WriteRefusal(
				`${view.display(pathOf(above))} is built only with \`${lacking}\`. Choose another path, or pass \`force\`.`,
			);
		move.ids.set(module.id, id);
		// What other crates could name must not drop out of their sight.
		const wouldHide = isPassedOn(module.parent) || (isPublic(module) && !isPublic(above));
		const isOffered = module.declaration.visibility.text === "pub";
		if (wouldHide && isOffered && parentId(id) !== module.parent.id) move.aliased.add(module.id);
	}
	const { edits, names, report } = await pathUpdatesFor(move, force);
	const meanings = await Meanings.record(view, names);
	rewriteFiles(draft, modulesOf(crates), edits);
	for (const [{ parent, declaration }, { id }] of homes)
		if (declaration.name && declaration.name.text !== nameOf(id))
			edits.add(parent.file.source, { ...declaration.name, text: nameOf(id) });
	for (const { source, splices } of edits.all) draft.edit(draft.pathAfter(source.path), splices);
	for (const [module, home] of homes) await redeclare(move, draft, module, home);
	await meanings.restore(draft);
	const gaps = await report();
	for (const { id } of [...homes.keys()].filter(isPublic))
		if (!move.aliased.has(id)) view.call.notes.add(`The public path of the module ${nameOf(id)} changes.`);
	return gaps;
}

async function finish(relocation: Relocation, draft: Draft, force: boolean): Promise<Gap[]> {
	const { before: view, from, paths, map } = relocation;
	const own = paths.filter((path) => path.endsWith(".rs"));
	const isIncluded = async () => (await view.containing([basename(from)])).paths.some((path) => path.endsWith(".rs"));
	if (own.length === 0 && !(await isIncluded())) return [];
	const crates = await cratesAround(view, from);
	const modules = modulesOf(crates);
	moveFollowers(draft, relocation, modules);
	const roots = new Set((await packagesOf(draft.view)).flatMap((each) => each.roots));
	const gap = (path: string, reason: string) => ({ path, line: 1, reason });
	const gaps = [
		...crates.flatMap(({ root }) =>
			roots.has(map(root.id)) ? [] : gap(root.id, "Cargo does not look for a crate at its new path"),
		),
		...own.flatMap((path) =>
			modules.some((each) => pathOf(each) === path)
				? []
				: gap(path, "no `mod` that can be read leads to it, so no path was updated"),
		),
	];
	const homes = newHomes(draft, modules);
	if (homes.size > 0) return [...gaps, ...(await moveModules(relocation, draft, crates, homes, force))];
	const edits = new EditSet();
	rewriteFiles(draft, modules, edits);
	for (const { source, splices } of edits.all) draft.edit(map(source.path), splices);
	return gaps;
}

export const moves: FileMoves = {
	adopt: declareNewFile,
	concernedFiles: async () => [],
	update: async () => ({ splices: [], gaps: [] }),
	finish,
	settings: {
		isFile: isManifest,
		update: ({ map }, { path, text }) =>
			[...text.matchAll(MANIFEST_PATHS)].flatMap(({ 1: written = "", indices }) => {
				const [start, end] = indices?.[1] ?? [0, 0];
				return rewriteFile({ start, end, text: written }, dirname(path), dirname(map(path)), map);
			}),
	},
};

/** A module that has a file is renamed by moving that. */
export async function renamedFile(view: View, place: Place, newName: string): Promise<Move | undefined> {
	const module = (await targetsNamedAt(view, place)).find((target) => target.module)?.module;
	if (!module || !isDeclared(module) || module.declaration.origin || textOf(place) !== nameOf(module.id))
		return undefined;
	const folder = join(dirname(module.folder), newName);
	return isInside(module.folder, pathOf(module))
		? { from: module.folder, to: folder }
		: { from: pathOf(module), to: `${folder}.rs` };
}
