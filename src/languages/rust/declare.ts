// The module that a file's path makes it, and the `mod` declarations that lead there.
import { basename, join, relative, sep } from "node:path";
import { isInside } from "../../../system/paths.ts";
import type { Draft } from "../../changes/draft.ts";
import type { View } from "../../code/view.ts";
import { type Refusal, WriteRefusal } from "../../refusal.ts";
import { type Crate, cratesAround, fileOf, folderOf, homeOf, isLibrary, type Module, modulesOf } from "./crates.ts";
import { addImports, addModule, type NewImport } from "./import-section.ts";
import { invalidName } from "./names.ts";

export interface Home {
	/** The nearest module above it that exists. */
	above: Module;
	/** From there down to it. */
	names: string[];
	id: string;
}

export const otherCrate = (view: View, path: string): Refusal =>
	new WriteRefusal(
		`${view.display(path)} is not in the same crate, and code moves only within its own. Copy it with insert_symbol, and then use delete_symbol.`,
	);

/** `leaving` is a module that moves, and so can hold nothing. */
export function homeFor(view: View, crate: Crate, path: string, leaving?: Module): Home {
	const folder = folderOf(path);
	const stays = (module?: Module): boolean => !module || (module !== leaving && stays(module.parent));
	const [above] = crate.modules
		.filter((each) => homeOf(each) === each && stays(each) && each.folder !== folder && isInside(each.folder, folder))
		.sort((a, b) => b.folder.length - a.folder.length);
	const isRoot = ["src/lib.rs", "src/main.rs"].some((root) => path === join(crate.owner.folder, root));
	const isProgram =
		isInside(join(crate.owner.folder, "src", "bin"), path) &&
		!isInside(join(crate.owner.folder, "src", "bin"), crate.root.id);
	if (!above || isRoot || isProgram) throw otherCrate(view, path);
	const names = relative(above.folder, folder).split(sep);
	for (const name of names) {
		const why = path.endsWith(".rs") ? invalidName(name) : `${basename(path)} does not end in .rs`;
		if (why) throw new WriteRefusal(`\`${name}\` cannot name a module: ${why}. Choose another path.`);
	}
	const taken = above.children.find((child) => child !== leaving && child.declaration?.name?.text === names[0]);
	if (taken)
		throw new WriteRefusal(
			`${view.display(above.file.source.path)} already has a module \`${names[0]}\`, in ${view.display(taken.file.source.path)}. Choose another path.`,
		);
	return { above, names, id: [above.id, ...names].join("::") };
}

/** `code` declares the last of the names. Those before it get files of their own, in the crate's manner. */
export async function declareModule(
	draft: Draft,
	origin: string,
	{ above, names }: Home,
	code: string,
	isPublic: boolean,
): Promise<void> {
	const usesModFiles = above.crate.modules.some(({ file }) => basename(file.source.path) === "mod.rs");
	let id = above.id;
	let folder = above.folder;
	for (const [index, name] of names.entries()) {
		const isLast = index === names.length - 1;
		const parent = modulesOf(await cratesAround(draft.view, origin)).find((each) => each.id === id) as Module;
		const declaration = isLast ? code : `${isPublic ? "pub " : ""}mod ${name};`;
		if (!parent.items.some((item) => item.kind === "mod" && item.name?.text === name))
			draft.edit(parent.file.source.path, [addModule(parent, name, declaration, code.includes("#[macro_use]"))]);
		id = `${id}::${name}`;
		folder = join(folder, name);
		const files = [`${folder}.rs`, join(folder, "mod.rs")];
		if (!isLast && !files.some((path) => draft.view.isFile(path)))
			draft.edit(files[Number(usesModFiles)] as string, []);
	}
}

/** Declares the module of a new file, unless Cargo or a `mod` leads to it already. It is public if one of its items is. */
export async function declareNewFile(draft: Draft, path: string): Promise<void> {
	const { view } = draft;
	const crates = await cratesAround(view, path);
	if (modulesOf(crates).some(({ file }) => file.source.path === path)) return;
	const owners = crates.filter(({ root }) => isInside(root.folder, path));
	const crate = owners.find(isLibrary) ?? owners[0];
	if (!crate) return void view.call.notes.add(`No \`mod\` leads to ${view.display(path)}, so it is not built.`);
	const home = homeFor(view, crate, path);
	const isPublic = (await fileOf(view, draft.read(path))).items.some(({ visibility }) => visibility.text === "pub");
	await declareModule(draft, path, home, `${isPublic ? "pub " : ""}mod ${home.names.at(-1)};`, isPublic);
}

/** Leaves a `use` by which the old path goes on working. */
export async function leaveAlias(draft: Draft, origin: string, holder: string, imports: NewImport[]): Promise<void> {
	const module = modulesOf(await cratesAround(draft.view, origin)).find(({ id }) => id === holder);
	if (module) draft.edit(module.file.source.path, addImports(module, imports));
}
