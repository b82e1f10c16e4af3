// Which scripts may import which file, told without parsing them. It holds every real import, and some that are in comments.
import { basename, dirname, join } from "node:path";
import { foldersAbove, isInside, realPath } from "../../../system/paths.ts";
import { CONFIG_NAME, compilerOption } from "../../../system/typescript-layout.ts";
import { specifiersInText } from "../../../system/typescript-text.ts";
import type { Importer } from "../../changes/dependents/rules.ts";
import type { Source } from "../../code/source.ts";
import type { View } from "../../code/view.ts";
import { starIn } from "./outputs.ts";
import { packageOf } from "./packages.ts";
import { resolveAll } from "./resolve.ts";
import { packageNameOf, SCRIPT } from "./specifiers.ts";

// A source lives on, from call to call, for as long as its file stays the same.
const knownSpecifiers = new WeakMap<Source, string[]>();

export function possibleSpecifiers(source: Source): string[] {
	const specifiers = knownSpecifiers.get(source) ?? specifiersInText(source.text);
	knownSpecifiers.set(source, specifiers);
	return specifiers;
}

export function scriptsOf(view: View): Promise<Source[]> {
	return view.memo("scripts", async () =>
		(await view.files()).filter((path) => SCRIPT.test(path)).flatMap((path) => view.tryRead(path) ?? []),
	);
}

export async function configsOf(view: View): Promise<string[]> {
	return (await view.files()).filter((path) => path.endsWith(".json") && CONFIG_NAME.test(basename(path)));
}

interface ImportGraph {
	/** By the imported file: each importer, with the specifiers that lead there. */
	files: Map<string, Map<Source, Set<string>>>;
	/** By the package's folder: the files that import what its build makes, which may come from any of its sources. */
	packages: Map<string, Set<Source>>;
}

export async function importersOf(view: View, path: string): Promise<Importer[]> {
	const { files, packages } = await view.memo("import graph", () => graphOf(view));
	// The resolver leads to the JavaScript that a declaration file describes.
	const described = path.replace(/\.d\.([cm]?)ts$/, ".$1js");
	const direct = [...new Set([path, described])].flatMap((each) => [...(files.get(each) ?? [])]);
	const throughBuild = packages.get(packageOf(view, path) ?? "") ?? [];
	return [
		...direct.map(([source, specifiers]) => ({ source, leadsThere: (each: string) => specifiers.has(each) })),
		...[...throughBuild].map((source) => ({ source })),
	];
}

async function graphOf(view: View): Promise<ImportGraph> {
	const graph: ImportGraph = { files: new Map(), packages: new Map() };
	const listed = new Set(await view.files());
	const packages = packagesByName(view, listed);
	const isAlias = await aliasTest(view);
	const link = async (source: Source) => {
		const mayBeOurs = (specifier: string) =>
			/^[.#/]/.test(specifier) ||
			isAlias(specifier) ||
			packages.has(packageNameIn(specifier)) ||
			isLinkedPackage(view, source.path, packageNameIn(specifier));
		const specifiers = possibleSpecifiers(source).filter(mayBeOurs);
		const targets = await resolveAll(view, source.path, specifiers);
		for (const [index, specifier] of specifiers.entries()) {
			const found = targets[index];
			const target = found && (listed.has(found) ? found : realPath(found));
			if (target) {
				const importers = graph.files.get(target) ?? new Map<Source, Set<string>>();
				graph.files.set(target, importers.set(source, (importers.get(source) ?? new Set<string>()).add(specifier)));
			}
			if (target && (listed.has(target) || !view.isOurs(target))) continue;
			const built = target ? [packageOf(view, target) ?? []].flat() : (packages.get(packageNameIn(specifier)) ?? []);
			for (const folder of built)
				graph.packages.set(folder, (graph.packages.get(folder) ?? new Set<Source>()).add(source));
		}
	};
	await Promise.all((await scriptsOf(view)).map(link));
	return graph;
}

const packageNameIn = (specifier: string) => specifier.split("/", specifier.startsWith("@") ? 2 : 1).join("/");

function packagesByName(view: View, files: Iterable<string>): Map<string | undefined, string[]> {
	const folders = [...files].filter((path) => basename(path) === "package.json").map(dirname);
	return Map.groupBy(folders, (folder) => packageNameOf(view, folder));
}

/** Whether the `paths` or the `baseUrl` of any config may apply to a specifier. */
async function aliasTest(view: View): Promise<(specifier: string) => boolean> {
	const configs = await configsOf(view);
	const values = (option: string) =>
		configs.flatMap((config) => compilerOption(config, option, (path) => view.readText(path))?.value ?? []);
	if (values("baseUrl").length > 0) return () => true;
	const patterns = [...new Set(values("paths").flatMap((paths) => Object.keys(Object(paths))))];
	return (specifier) => patterns.some((pattern) => pattern === specifier || starIn(pattern, specifier) !== undefined);
}

/** A folder of the workspace can be installed under any name. */
function isLinkedPackage(view: View, from: string, name: string): boolean {
	const { root } = view.workspace;
	const owner = packageOf(view, from) ?? root;
	return view.memo(`linked package ${name} ${owner}`, () =>
		foldersAbove(join(owner, "package.json"), root).some((folder) => {
			const installed = join(folder, "node_modules", name);
			if (!view.isFolder(installed)) return false;
			const real = realPath(installed);
			return isInside(root, real) && view.isOurs(join(real, "package.json"));
		}),
	);
}
