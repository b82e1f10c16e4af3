// Finds the program of each file in a snapshot of TypeScript 7.
//
// Opening the files would do that too. But the compiler builds its program for the files that no config lists anew for each
// one that is opened, which takes a minute for a hundred tests. Here they all go into one program at once.
import { existsSync } from "node:fs";
import { dirname, join, parse, resolve } from "node:path";
import type { Program, Project, Snapshot } from "typescript-native/async";
import { foldersAbove, isInside } from "../../system/paths.ts";

/** Those that the language server gives a file with no config. */
async function defaultOptions() {
	const { JsxEmit, ModuleKind, ModuleResolutionKind, ScriptTarget } = await import("typescript-native/async");
	return {
		allowJs: true,
		allowImportingTsExtensions: true,
		// A script may have a shebang and no extension.
		allowNonTsExtensions: true,
		jsx: JsxEmit.ReactJSX,
		module: ModuleKind.ESNext,
		moduleResolution: ModuleResolutionKind.Bundler,
		noEmit: true,
		resolveJsonModule: true,
		target: ScriptTarget.ESNext,
	};
}

interface Placing {
	path: string;
	/** The configs that are still to be tried, the next one first. */
	configs: string[];
	tried: Project[];
}

/** By path. A file belongs to the nearest project that lists it, or else to one above it that imports it. */
export async function programsOf(first: Snapshot, paths: readonly string[]): Promise<Map<string, Program>> {
	const programs = new Map<string, Program>();
	const configsIn = memoized((folder: string) =>
		["tsconfig.json", "jsconfig.json"].map((name) => join(folder, name)).filter(existsSync),
	);
	const listedBy = memoized(({ program }: Project) => new Set(program.getRootFileNames().map((name) => resolve(name))));
	const files = paths.map((path): Placing => {
		return { path, configs: foldersAbove(path, parse(path).root).flatMap(configsIn), tried: [] };
	});

	let snapshot = first;
	const isWaiting = ({ path, configs }: Placing) => configs.length > 0 && !programs.has(path);
	for (let waiting = files.filter(isWaiting); waiting.length > 0; waiting = waiting.filter(isWaiting)) {
		const openProjects = [...new Set(waiting.map(({ configs }) => configs[0] as string))];
		snapshot = await snapshot.update({ openProjects, ensurePrograms: true });
		for (const file of waiting) {
			const project = snapshot.getConfiguredProject(file.configs.shift() as string);
			if (!project || file.tried.some(({ id }) => id === project.id)) continue;
			file.tried.push(project);
			if (listedBy(project).has(file.path)) programs.set(file.path, project.program);
			else file.configs.unshift(...referencesAround(project, file.path));
		}
	}

	const loadedBy = memoized(
		async ({ program }: Project) => new Set((await program.getSourceFileNames()).map((name) => resolve(name))),
	);
	for (const { path, tried } of files)
		for (const project of tried)
			if (!programs.has(path) && (await loadedBy(project)).has(path)) programs.set(path, project.program);

	const rootFiles = paths.filter((path) => !programs.has(path));
	if (rootFiles.length === 0) return programs;
	const compilerOptions = await defaultOptions();
	const { operation } = await snapshot.update({ createPrograms: [{ rootFiles, compilerOptions }] });
	for (const path of rootFiles) programs.set(path, operation.createdPrograms[0]);
	return programs;
}

/** The configs that a project refers to, in the folders above a file. */
function referencesAround({ program }: Project, path: string): string[] {
	const referenced = (program.getProjectReferences() ?? []).map((reference) => resolve(reference.path));
	const configs = referenced.map((each) => (each.endsWith(".json") ? each : join(each, "tsconfig.json")));
	return configs.filter((config) => isInside(dirname(config), path) && existsSync(config));
}

function memoized<Key, Value>(make: (key: Key) => Value): (key: Key) => Value {
	const known = new Map<Key, Value>();
	return (key) => {
		if (!known.has(key)) known.set(key, make(key));
		return known.get(key) as Value;
	};
}
