// How Python names modules.

import { basename, dirname, join, relative, sep } from "node:path";
import { foldersAbove, isInside, realPath, stemOf } from "../../../system/paths.ts";
import { declaredRoots, LAYOUT_FILES } from "../../../system/python-layout.ts";
import type { View } from "../../code/view.ts";
import type { Module, ModuleSystem, NewImport, ResolvedSpecifier } from "../../refactor/imports/module-system.ts";
import { addedRoots } from "./added-roots.ts";
import { effects } from "./effects.ts";
import { dotsOf, listEntry, markPassedOn, statement } from "./import-spelling.ts";
import { mayName } from "./importers.ts";
import { ask } from "./parser.ts";
import { isStandardName } from "./standard-library.ts";

export const INIT = "__init__.py";
const PROJECT_FILES = ["pyproject.toml", "setup.py", "setup.cfg"];
const DOTTED = /^[\p{ID_Continue}.]+$/u;

export const isPackage = (view: View, folder: string) => view.isFile(join(folder, INIT));
const submodule = (module: string, name: string): string =>
	module.endsWith(".") ? module + name : `${module}.${name}`;

const declaredIn = (view: View, folder: string) =>
	view.memo(`declared roots ${folder}`, () => declaredRoots(folder, (path) => view.readText(path)));

const isProject = (view: View, folder: string) =>
	folder === view.workspace.root || PROJECT_FILES.some((name) => view.isFile(join(folder, name)));

/** The folder above the file's outermost package, or else its own. */
function abovePackages(view: View, path: string): string {
	const outermost = foldersAbove(path, view.workspace.root).findLast((folder) => isPackage(view, folder));
	return dirname(outermost ?? path);
}

/** The folder from which the file's own name counts. Between a folder of sources and a package lie namespace packages. */
export function rootOf(view: View, path: string): string {
	const own = abovePackages(view, path);
	const project = projectRootOf(view, path);
	const isNamespaced =
		own !== dirname(path) &&
		!isProject(view, project) &&
		isInside(project, own) &&
		DOTTED.test(dottedName(project, own));
	return isNamespaced ? project : own;
}

/** The nearest folder that is on the import path by its settings or by custom: a project's own, or its `src`. */
export function projectRootOf(view: View, path: string): string {
	const { root } = view.workspace;
	const folders = foldersAbove(path, root);
	const declared = folders.flatMap((folder) => declaredIn(view, folder));
	const isSources = (folder: string) =>
		(declared.includes(folder) || (basename(folder) === "src" && isProject(view, dirname(folder)))) &&
		!isPackage(view, folder);
	return folders.find((folder) => isProject(view, folder) || isSources(folder)) ?? root;
}

export function dottedName(root: string, path: string): string {
	return relative(root, path)
		.replace(/([\\/]?__init__)?\.pyi?$/, "")
		.replaceAll(sep, ".");
}

function moduleAt(view: View, base: string, names: string[]): string | undefined {
	// Most roots have no folder for the first step, which spares a look for each deeper one.
	if (names.length > 1 && !view.isFolder(view.inRealFolder(join(base, names[0] as string)))) return undefined;
	const path = join(base, ...names);
	return [join(path, INIT), ...(names.length > 0 ? [`${path}.py`, `${path}.pyi`] : [])].find((candidate) =>
		view.isFile(view.inRealFolder(candidate)),
	);
}

export function baseOf(from: string, dots: number): string {
	return join(from, ...Array<string>(dots).fill(".."));
}

async function rootsFor(view: View, from: string): Promise<string[]> {
	const { root } = view.workspace;
	const files = await view.files();
	const shared = view.memo("python roots", () => {
		const projects = [root, ...files.filter((path) => LAYOUT_FILES.includes(basename(path))).map(dirname)];
		const packages = files
			.filter((path) => path.endsWith(INIT) && !isPackage(view, dirname(dirname(path))))
			.map((path) => abovePackages(view, path));
		return [
			...new Set([
				...projects.flatMap((folder) => [folder, ...declaredIn(view, folder), join(folder, "src")]),
				...packages,
			]),
		];
	});
	const added = await addedRoots(view);
	// What one file adds holds for all that are loaded after it.
	const addedByAny = view.memo("all added roots", () => [...added.values()].flatMap(({ folders }) => folders));
	const above = foldersAbove(from, root).filter((folder) => !isPackage(view, folder));
	return [...new Set([...(added.get(from)?.folders ?? []), ...above, ...shared, ...addedByAny])];
}

async function resolve(view: View, from: string, specifiers: string[]): Promise<(string | undefined)[]> {
	return (await pathsAsSpelt(view, from, specifiers)).map((path) => path && view.inRealFolder(path));
}

/**
 * The name of `to` for a file whose `specifier` goes through a linked folder, as the folder's real name may be out of its
 * reach. Undefined if it goes through none; with no `name` if `to` is not behind that link.
 */
export async function nameThroughLink(view: View, from: string, specifier: string, to: string) {
	const [spelt] = await pathsAsSpelt(view, from, [specifier]);
	if (!spelt || view.inRealFolder(spelt) === spelt) return undefined;
	const link = foldersAbove(spelt, view.workspace.root).find((folder) => view.isLink(folder));
	if (!link) return undefined;
	if (!isInside(realPath(link), to)) return { link };
	const alias = join(link, relative(realPath(link), to));
	const root = baseOf(spelt, specifier.split(".").length + Number(basename(spelt) === INIT));
	return { link, name: dotsOf(specifier) > 0 ? relativeName(from, alias) : dottedName(root, alias) };
}

/** The paths may go through linked folders. */
async function pathsAsSpelt(view: View, from: string, specifiers: string[]): Promise<(string | undefined)[]> {
	const roots = await rootsFor(view, from);
	return specifiers.map((specifier) => {
		const dots = dotsOf(specifier);
		const names = specifier.slice(dots).split(".").filter(Boolean);
		if (dots > 0) return moduleAt(view, baseOf(from, dots), names);
		const foundByRoot = view.memo(`python module ${specifier}`, () => new Map<string, string | undefined>());
		for (const root of roots) {
			if (!foundByRoot.has(root)) foundByRoot.set(root, moduleAt(view, root, names));
			const found = foundByRoot.get(root);
			if (found) return found;
		}
		return undefined;
	});
}

export function relativeName(from: string, to: string): string {
	const steps = relative(dirname(from), dirname(to)).split(sep).filter(Boolean);
	const ups = steps.filter((step) => step === "..").length;
	return ".".repeat(ups + 1) + [...steps.slice(ups), ...(stemOf(to) === "__init__" ? [] : [stemOf(to)])].join(".");
}

/** By the same root as the model's, which also holds for packages without `__init__.py`. */
export function absoluteName(view: View, to: string, model: ResolvedSpecifier | undefined): string {
	const depth =
		model && dotsOf(model.specifier) === 0
			? model.specifier.split(".").length + Number(basename(model.path) === INIT)
			: 0;
	const modelRoot = model && depth > 0 ? baseOf(model.path, depth) : undefined;
	const own = abovePackages(view, to);
	const fits =
		modelRoot !== undefined &&
		isInside(modelRoot, to) &&
		(own === dirname(to) ||
			isInside(modelRoot, own) === isInside(own, modelRoot) ||
			model?.specifier.split(".")[0] === dottedName(modelRoot, to).split(".")[0]);
	return dottedName(fits ? modelRoot : rootOf(view, to), to);
}

function sharePackage(view: View, a: string, b: string): boolean {
	const top = (path: string) => foldersAbove(path, view.workspace.root).findLast((folder) => isPackage(view, folder));
	return top(a) === top(b) && (top(a) !== undefined || dirname(a) === dirname(b));
}

/** The longer name, if the project's imports show that the folders above the file's packages are namespace packages. */
async function namespacedName(view: View, to: string, name: string): Promise<string> {
	const full = dottedName(projectRootOf(view, to), to);
	if (!full.endsWith(`.${name}`)) return name;
	const namespace = full.slice(0, -name.length - 1);
	const clues = [`from ${namespace}.`, `from ${namespace} import `, `import ${namespace}.`];
	const { paths } = await view.memo(`imports of ${namespace}`, () => view.containing(clues));
	return paths.some(modules.isModulePath) ? full : name;
}

async function specifierFor(
	view: View,
	from: Module,
	to: string,
	given: ResolvedSpecifier | undefined,
): Promise<string | undefined> {
	const written = new Set(from.facts.imports.map(({ module }) => module));
	const own = [...from.resolved].filter(
		([specifier]) =>
			written.has(specifier) ||
			written.has(specifier.replace(/\.?\w+$/, "")) ||
			written.has(specifier.replace(/\w+$/, "")),
	);
	const existing = own.find(([, path]) => path === to)?.[0];
	if (existing) return existing;
	const linked = given && (await nameThroughLink(view, from.source.path, given.specifier, to));
	if (linked) return linked.name;
	const isOwn = own.some(([specifier]) => specifier === given?.specifier);
	const relatives = own.filter(([specifier]) => dotsOf(specifier) > 0).length;
	const prefersRelative =
		given && (isOwn || own.length === 0) ? dotsOf(given.specifier) > 0 : relatives * 2 > own.length;
	const [specifier, path] = own.find(([each]) => dotsOf(each) === 0) ?? [];
	const model = given && dotsOf(given.specifier) === 0 ? given : specifier && path ? { specifier, path } : undefined;
	const name =
		prefersRelative && sharePackage(view, from.source.path, to)
			? relativeName(from.source.path, to)
			: absoluteName(view, to, model);
	// In a package without `__init__.py`, a bare name is found only from that very folder.
	const isOutOfReach = name === stemOf(to) && !(await rootsFor(view, from.source.path)).includes(dirname(to));
	const reachable = isOutOfReach
		? dottedName(projectRootOf(view, to), to)
		: model || dotsOf(name) > 0
			? name
			: await namespacedName(view, to, name);
	return DOTTED.test(reachable) ? reachable : undefined;
}

export const modules: ModuleSystem = {
	effects,
	isModulePath: (path) => /\.pyi?$/.test(path),
	facts: (view, { text }) => ask(view, "facts", text),
	specifiersOf: ({ module, bindings }) => [
		module,
		...bindings.flatMap(({ imported }) => (imported === "*" ? [] : submodule(module, imported))),
	],
	resolve,
	receiver({ module }, { imported, local }, members) {
		const root = imported !== "*" ? submodule(module, imported) : local === module.split(".")[0] ? local : module;
		return [root, ...members].join(".");
	},
	wholeImport(specifier, { entry, binding }, name) {
		const [, parent = "", last = ""] = /^(.*?)(\w+)$/.exec(specifier) ?? [];
		const newImport = (module: string, imported: string, local: string): NewImport => ({
			form: "import",
			module,
			entries: [{ imported, local }],
		});
		const isDotted = binding.imported === "*" && binding.local === entry.module.split(".")[0];
		if (isDotted && parent !== "" && dotsOf(specifier) === 0)
			return { newImport: newImport(specifier, "*", specifier.split(".")[0] as string), receiver: specifier };
		const isPlain = parent === "" || (binding.imported === "*" && dotsOf(specifier) === 0);
		return {
			newImport: isPlain ? newImport(specifier, "*", name) : newImport(parent.replace(/(\w)\.$/, "$1"), last, name),
			receiver: name,
		};
	},
	parentsOf: (view, path) =>
		foldersAbove(path, view.workspace.root)
			.map((folder) => join(folder, INIT))
			.filter((init) => init !== path && view.isFile(init))
			.reverse(),
	specifierFor,
	relocated(view, specifier, from, to) {
		const dots = dotsOf(specifier);
		if (dots === 0 || dirname(from) === dirname(to)) return specifier;
		const path = join(baseOf(from, dots), ...specifier.slice(dots).split(".").filter(Boolean), INIT);
		return sharePackage(view, path, to) ? relativeName(to, path) : dottedName(rootOf(view, from), path);
	},
	clues: (_view, path) => (basename(path) === INIT ? [basename(dirname(path)), ". import"] : [stemOf(path)]),
	mayName: async (_view, { text }, clues) => clues.some((clue) => mayName(text, clue)),
	isEntryPoint: (_view, path) => basename(path) === INIT,
	scaffolding(view, path) {
		const folders = foldersAbove(path, view.workspace.root);
		const made = folders.filter((folder) => !view.isFolder(folder));
		const parent = folders[made.length];
		return parent !== undefined && isPackage(view, parent)
			? made.map((folder) => join(folder, INIT)).filter((init) => init !== path)
			: [];
	},
	isLibrary: ({ resolved }, entry) =>
		dotsOf(entry.module) === 0 && !modules.specifiersOf(entry).some((each) => resolved.has(each)),
	isStandard: (specifier) => isStandardName(specifier.split(".")[0] as string),
	emptyBody: "pass",
	separatesLibraries: true,
	blankLinesAboveDefinition: 2,
	typeGuard: { opener: "if TYPE_CHECKING:", module: "typing", name: "TYPE_CHECKING" },
	statement,
	markPassedOn,
	entry: (entry, into) =>
		entry.imported === "*" || into.isStar || into.bindings[0]?.imported === "*" ? undefined : listEntry(entry),
};
