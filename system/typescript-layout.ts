// How a TypeScript project lies on disk: what its configs say, and where its build writes.

import { createRequire } from "node:module";
import { basename, dirname, join, resolve } from "node:path";
import { attempt } from "./attempt.ts";
import { entriesOf, isInside, readIfPresent } from "./paths.ts";

const require = createRequire(import.meta.url);
const CONFIG_NAME = /^[tj]sconfig(\..+)?\.json$/;
const DECLARATIONS_FOLDER = /^(?:\.\/)?([\w-]+)\/.*\.d\.[cm]?ts$/;
const USUAL_OUTPUT = ["dist", "build"];

interface Config {
	extends?: string | string[];
	compilerOptions?: Record<string, unknown>;
}

export const readJson = <Shape>(path: string) => parseJson<Shape>(readIfPresent(path));

/** Takes comments and trailing commas, and gives what it can of a broken text. */
export function parseJson<Shape>(text: string | undefined): Shape | undefined {
	if (text === undefined) return undefined;
	return attempt(() => JSON.parse(text)) ?? require("jsonc-parser").parse(text) ?? undefined;
}

/** A compiler option that holds a path, through `extends`, made absolute. Null where a config switches it off. */
function pathOption(path: string, option: string, origin = path, depth = 0): string | null | undefined {
	const config = depth < 16 ? readJson<Config>(path) : undefined;
	const own = config?.compilerOptions?.[option];
	if (typeof own === "string") return resolve(dirname(path), own.replace(/^\$\{configDir\}/, dirname(origin)));
	if (own === null) return null;
	for (const parent of [config?.extends ?? []].flat().toReversed()) {
		const found = typeof parent === "string" && extended(path, parent);
		const inherited = found ? pathOption(found, option, origin, depth + 1) : undefined;
		if (inherited !== undefined) return inherited;
	}
	return undefined;
}

function extended(from: string, name: string): string | undefined {
	return [name, `${name}.json`, `${name}/tsconfig.json`]
		.map((candidate) => attempt(() => createRequire(from).resolve(candidate)))
		.find((found) => found?.endsWith(".json"));
}

export function usesBaseUrl(files: readonly string[]): boolean {
	return files.some(
		(path) => path.endsWith(".json") && CONFIG_NAME.test(basename(path)) && pathOption(path, "baseUrl"),
	);
}

const stringsIn = (value: unknown): string[] =>
	typeof value === "string" ? [value] : Object.values(value ?? {}).flatMap(stringsIn);

/** Where a package's build may write: its configs' output folders, its manifest's `types`, and the usual names. */
export function outputFolders(packageFolder: string): string[] {
	const configs = entriesOf(packageFolder).filter(({ name }) => CONFIG_NAME.test(name));
	const configured = configs.flatMap(({ name }) =>
		["outDir", "declarationDir"].flatMap((option) => pathOption(join(packageFolder, name), option) ?? []),
	);
	const manifest = readJson(join(packageFolder, "package.json"));
	const typed = stringsIn(manifest).flatMap((path) => DECLARATIONS_FOLDER.exec(path)?.[1] ?? []);
	const named = [...typed, ...USUAL_OUTPUT].filter((name) => name !== "src").map((name) => join(packageFolder, name));
	return [...new Set([...configured, ...named])].filter((folder) => !isInside(folder, packageFolder));
}

export function declarationFilesIn(folder: string): string[] {
	return entriesOf(folder).flatMap((entry) => {
		const path = join(folder, entry.name);
		if (entry.isDirectory()) return entry.name === "node_modules" ? [] : declarationFilesIn(path);
		return /\.d\.[cm]?ts$/.test(entry.name) ? [path] : [];
	});
}

export function versionIn(manifest: string): string | undefined {
	return readJson<{ version?: string }>(manifest)?.version;
}
